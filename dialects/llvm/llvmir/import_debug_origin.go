package llvmir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// The dialect's attributes hold only a part of LLVM's debug info: no enumerators, template parameters or bit fields,
// for example, and cycles only by unrolling them. So the original nodes travel too, as LLVM text in the metadata of
// the module's location, where they are printed and stripped with the other locations. A list beside the text says
// which attribute came from which node. Export writes that node for the attribute, and so a pass that makes
// another attribute gets what that one says.

// originsName is the named metadata of the text that lists the node of each attribute.
const originsName = "origins"

// origins holds the first node that each attribute came from.
type origins struct {
	attrs  []mlir.Attribute
	firsts []*ll.Node // of each of attrs
	nodes  map[mlir.Attribute]*ll.Node
	twins  map[mlir.Attribute]int64 // how many other blocks have come to an attribute
}

func (o *origins) add(attr mlir.Attribute, n *ll.Node) {
	if attr != nil && o.nodes[attr] == nil {
		o.attrs, o.firsts, o.nodes[attr] = append(o.attrs, attr), append(o.firsts, n), n
	}
}

// tellApart keeps two blocks that start at one place, as those of a macro do, from becoming one attribute.
func (d *debugImporter) tellApart(attr mlir.Attribute, n *ll.Node) mlir.Attribute {
	if n.Kind != "DILexicalBlock" {
		return attr
	}
	if first := d.origins.nodes[attr]; first == nil || first == n {
		return attr
	}
	d.origins.twins[attr]++
	return d.ctx.DefinedAttr(llvm.DILexicalBlockFileDef, attr, paramNamed(attr, "file"), d.ctx.IntAttr(mlir.UI32, d.origins.twins[attr]))
}

// isPlace reports whether a node is something that code refers to, as opposed to a type.
func isPlace(n *ll.Node) bool {
	switch n.Kind {
	case "DILocalVariable", "DILexicalBlock", "DILexicalBlockFile", "DILabel", "DICompileUnit":
		return true
	}
	return n.Kind == "DISubprogram" && n.Distinct
}

// usualNodeText is a little more than the bytes that a node of debug info takes on average.
const usualNodeText = 128

// An originWriter writes the nodes that origins lead to.
type originWriter struct {
	*importer
	text    []byte
	numbers ll.NodeMap[int32] // one more than the number in the text
	queue   []*ll.Node
	globals textList
}

// originalDebugInfo returns the metadata of the module's location, or nil if there is no debug info.
func (im *importer) originalDebugInfo() mlir.Attribute {
	var units []*ll.Node
	for _, named := range im.module.Metadata {
		if named.Name == "llvm.dbg.cu" {
			units = append(units, named.Nodes...)
		}
	}
	known := &im.debug.origins
	if units == nil {
		return nil
	}
	w := &originWriter{importer: im, text: make([]byte, 0, usualNodeText*im.debug.numNodes)}
	for _, n := range known.firsts {
		w.number(n)
	}
	w.putList("llvm.dbg.cu", units)
	w.putList(originsName, known.firsts)
	for i := 0; i < len(w.queue); i++ {
		im.poller.Poll()
		w.text = append(strconv.AppendInt(append(w.text, '!'), int64(i), 10), " = "...)
		// The locations lose the groups of instructions that this field promises.
		w.text = append(w.queue[i].AppendText(w.text, "keyInstructions", w.appendOperand), '\n')
	}
	for _, declaration := range w.globals.texts {
		w.text = append(w.text, declaration...)
	}
	return im.ctx.DictAttr(
		mlir.NamedAttr{Name: debugOriginsAttr, Value: im.ctx.ArrayAttr(known.attrs...)},
		mlir.NamedAttr{Name: debugTextAttr, Value: im.ctx.StringAttr(string(w.text))})
}

func (w *originWriter) putList(name string, nodes []*ll.Node) {
	w.text = append(w.text, "!"+name+" = !{"...)
	for i, n := range nodes {
		if i > 0 {
			w.text = append(w.text, ", "...)
		}
		w.text = w.appendOperand(w.text, ll.Operand{Node: n})
	}
	w.text = append(w.text, "}\n"...)
}

func (w *originWriter) appendOperand(buf []byte, operand ll.Operand) []byte {
	n := operand.Node
	switch v := n.Value; {
	case v != nil && v.Kind == ll.Address:
		name := "@" + identifierText(w.symbolName(v.Global))
		w.globals.add(fmt.Sprintf("%s = external addrspace(%d) global i8\n", name, v.Type.N))
		return append(buf, v.Type.String()+" "+name...)
	case v != nil && strings.ContainsAny(operand.Text, "@%"):
		w.losses.add(lostDebugInfo, n.Pos, "a constant that is made of addresses or named types")
		return append(buf, "null"...)
	case v != nil:
		return append(buf, operand.Text...)
	}
	if w.numbers.Get(n) == 0 {
		w.numbers.Set(n, w.number(w.representative(n)))
	}
	return strconv.AppendInt(append(buf, '!'), int64(w.numbers.Get(n)-1), 10)
}

// number returns what numbers has for n, which it queues if it is new.
func (w *originWriter) number(n *ll.Node) int32 {
	if w.numbers.Get(n) == 0 {
		w.queue = append(w.queue, n)
		w.numbers.Set(n, int32(len(w.queue)))
	}
	return w.numbers.Get(n)
}

// representative returns the one node for all that have one attribute, such as two variables of a macro.
// The code no longer tells them apart, so the lists of their scopes must not either.
func (w *originWriter) representative(n *ll.Node) *ll.Node {
	if isPlace(n) {
		if state := w.debug.nodes.Get(n); state != nil && w.debug.origins.nodes[state.attr] != nil {
			return w.debug.origins.nodes[state.attr]
		}
	}
	return n
}
