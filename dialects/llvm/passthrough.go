package llvm

import "github.com/gomlir/gomlir/mlir"

// The discardable attributes that hold what LLVM IR can say and an op has no property for.
// They are made of attributes that MLIR 22 reads too.
const (
	// PassthroughAttrName lists the attributes of a call site, in the form of a function's passthrough.
	// Among the attributes of an argument or result, it lists those that are quoted in LLVM IR.
	PassthroughAttrName = "llvm.passthrough"
	// MetadataAttrName is a dictionary from each kind of attached metadata to an array of its nodes.
	// On a module, it holds the named metadata.
	MetadataAttrName = "llvm.metadata"
)

// FindAttr returns the value of an attribute of LLVM IR that a function or call site holds in its
// passthrough, such as "strictfp", and whether it is there.
func FindAttr(op mlir.OpLike, name string) (value string, ok bool) {
	list := op.Op().Attr(PassthroughAttrName)
	if op.Op().Def() == FuncDef {
		list = op.Op().Prop("passthrough")
	}
	for _, entry := range mlir.Cast[*mlir.ArrayAttr](list).Elems() {
		var given mlir.Attribute
		if pair, ok := entry.(*mlir.ArrayAttr); ok && pair.Len() == 2 {
			entry, given = pair.At(0), pair.At(1)
		}
		if key, ok := entry.(*mlir.StringAttr); ok && key.Text() == name {
			return mlir.StringValue(given), true
		}
	}
	return "", false
}

// HasAttr reports whether [FindAttr] finds the attribute.
func HasAttr(op mlir.OpLike, name string) bool {
	_, ok := FindAttr(op, name)
	return ok
}
