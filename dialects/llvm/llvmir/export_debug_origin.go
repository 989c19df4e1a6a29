package llvmir

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// originExport is the state for writing the nodes that import kept: see originalDebugInfo.
type originExport struct {
	nodes map[mlir.Attribute]*ll.Node
	units []*ll.Node
	refs  ll.NodeMap[string]
	queue []*ll.Node // those that have a reference and are not yet written
}

// readOrigins finds the original debug info in the location of the module.
func (x *Exporter) readOrigins() {
	kept := mlir.Cast[*mlir.DictAttr](x.module.Loc().Metadata())
	if kept.Get(debugTextAttr) == nil {
		return
	}
	source, err := ll.Read(mlir.StringValue(kept.Get(debugTextAttr)), ll.Options{Poll: x.poller.Poll})
	if err != nil {
		x.failf("has '%s' in its location, which cannot be read: %v", debugTextAttr, err)
	}
	o, attrs := &x.debug.origins, mlir.Cast[*mlir.ArrayAttr](kept.Get(debugOriginsAttr)).Elems()
	o.nodes = make(map[mlir.Attribute]*ll.Node, len(attrs))
	for _, named := range source.Metadata {
		switch {
		case named.Name != originsName:
			o.units = append(o.units, named.Nodes...)
		case len(named.Nodes) != len(attrs):
			x.failf("has %d attributes as '%s' in its location, but the nodes of %d", len(attrs), debugOriginsAttr, len(named.Nodes))
		default:
			for i, n := range named.Nodes {
				o.nodes[attrs[i]] = n
			}
		}
	}
}

// originalNode returns the reference to a node, which putOriginalNodes will write.
func (x *Exporter) originalNode(n *ll.Node) string {
	o := &x.debug.origins
	ref := o.refs.Get(n)
	if ref == "" {
		ref, o.queue = x.meta.reserve(), append(o.queue, n)
		o.refs.Set(n, ref)
	}
	return ref
}

func (x *Exporter) putOriginalNodes() {
	o := &x.debug.origins
	for _, unit := range o.units {
		ref := x.originalNode(unit)
		x.addNamed("llvm.dbg.cu", ref)
		if added := x.debug.globals[ref]; added != nil {
			x.addGlobalsTo(unit, added.texts)
		}
	}
	for i := 0; i < len(o.queue); i++ {
		x.poller.Poll()
		text := append(append(x.meta.text, o.refs.Get(o.queue[i])...), " = "...)
		x.meta.text = append(o.queue[i].AppendText(text, "", x.appendOriginalOperand), '\n')
	}
}

// addGlobalsTo lists in an original compile unit the variables that were made since.
func (x *Exporter) addGlobalsTo(unit *ll.Node, refs []string) {
	if list := unit.Field("globals").Tuple(); list != nil {
		for _, variable := range list.Operands {
			refs = append(refs, string(x.appendOriginalOperand(nil, variable)))
		}
	}
	unit.Operands = slices.DeleteFunc(unit.Operands, func(field ll.Operand) bool { return field.Name == "globals" })
	unit.Operands = append(unit.Operands, ll.Operand{Name: "globals", Text: x.Tuple(refs...)})
}

func (x *Exporter) appendOriginalOperand(buf []byte, operand ll.Operand) []byte {
	switch v := operand.Value(); {
	case operand.Node == nil, v != nil && v.Kind == ll.Address && x.symbols.Lookup(v.Global.Name.Text) == nil:
		return append(buf, "null"...)
	case v != nil:
		return append(buf, operand.Text...)
	case operand.Node.Kind == "DIExpression":
		return operand.Node.AppendText(buf, "", x.appendOriginalOperand)
	}
	return append(buf, x.originalNode(operand.Node)...)
}
