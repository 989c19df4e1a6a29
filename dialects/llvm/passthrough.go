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

// Passthrough returns the attributes of LLVM IR that a function or call site has no properties for. A function
// of another dialect has them as a discardable attribute until it is lowered.
func Passthrough(op mlir.OpLike) []mlir.Attribute {
	list := op.Op().Attr(PassthroughAttrName)
	if mlir.Is[mlir.Function](op) {
		list = op.Op().Attr("passthrough")
	}
	return mlir.Cast[*mlir.ArrayAttr](list).Elems()
}

// SplitAttr returns the name and the value, if any, of an element of [Passthrough].
func SplitAttr(entry mlir.Attribute) (name, value string) {
	if pair, ok := entry.(*mlir.ArrayAttr); ok && pair.Len() == 2 {
		return mlir.StringValue(pair.At(0)), mlir.StringValue(pair.At(1))
	}
	return mlir.StringValue(entry), ""
}

// FindAttr returns the value of an attribute in [Passthrough], such as "strictfp", and whether it is there.
func FindAttr(op mlir.OpLike, name string) (value string, ok bool) {
	for _, entry := range Passthrough(op) {
		if key, value := SplitAttr(entry); key == name {
			return value, true
		}
	}
	return "", false
}

// HasAttr reports whether [FindAttr] finds the attribute.
func HasAttr(op mlir.OpLike, name string) bool {
	_, ok := FindAttr(op, name)
	return ok
}
