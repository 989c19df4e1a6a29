package llvmir

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// metadataTable returns the entries of an llvm.metadata, each an array of nodes.
func (x *Exporter) metadataTable(table mlir.Attribute) []mlir.NamedAttr {
	if table != nil && !mlir.AnyDictAttr.AcceptsAttr(table) {
		x.failf("needs a dictionary as '%s'", llvm.MetadataAttrName)
	}
	entries := mlir.Cast[*mlir.DictAttr](table).Entries()
	for _, entry := range entries {
		x.listOf(entry.Value, mlir.AnyAttr, entry.Name)
	}
	return entries
}

// attachTable attaches the nodes of an llvm.metadata. Those of a loop are properties of its node.
func (x *Exporter) attachTable(table mlir.Attribute) {
	for _, entry := range x.metadataTable(table) {
		for _, node := range entry.Value.(*mlir.ArrayAttr).Elems() {
			if entry.Name == "llvm.loop" && !mlir.IsSymbol(x.op) {
				x.extras.loopProperties = append(x.extras.loopProperties, x.nodeRef(node))
			} else {
				x.Attach(metadataName(entry.Name), x.nodeRef(node))
			}
		}
	}
}

// nodeRef is node where LLVM IR needs a node, and not a string or a value.
func (x *Exporter) nodeRef(a mlir.Attribute) string {
	ref := x.node(a)
	if ref[0] != '!' || ref[1] == '"' {
		x.failf("has %s where LLVM IR needs a metadata node, such as an array", mlir.Brief(a))
	}
	return ref
}

// metadataName returns the name of a kind of metadata as it stands after "!", where there are no quotes.
func metadataName(name string) string {
	var text strings.Builder
	for i, c := range []byte(name) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("-$._", c) >= 0 || i > 0 && '0' <= c && c <= '9' {
			text.WriteByte(c)
		} else {
			fmt.Fprintf(&text, `\%02X`, c)
		}
	}
	return text.String()
}

// distinctNode returns the tuple that a distinct attribute wraps.
func (x *Exporter) distinctNode(a *mlir.DistinctAttr) string {
	ref := x.meta.reserve()
	var elems []string
	for _, elem := range x.listOf(a.Referenced(), mlir.AnyAttr, "distinct") {
		if mlir.Cast[*mlir.DictAttr](elem).Get(selfKey) != nil {
			elems = append(elems, ref)
		} else {
			elems = append(elems, x.node(elem))
		}
	}
	return x.meta.define(ref, "distinct "+tupleText(elems...))
}

// typedLiteral returns the text of a constant that is given as a dictionary of its type and value.
func (x *Exporter) typedLiteral(a mlir.Attribute) string {
	dict := mlir.Cast[*mlir.DictAttr](a)
	t, ok := dict.Get(constantTypeKey).(mlir.Type)
	if !ok || dict.Get(constantValueKey) == nil {
		x.failf("has %s where it needs a dictionary with a '%s' and a '%s'", mlir.Brief(a), constantTypeKey, constantValueKey)
	}
	x.checkConstantType(t)
	return x.capture(func() { x.putTypedConstant(x.constantOfAttr(t, dict.Get(constantValueKey))) })
}
