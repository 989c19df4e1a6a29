package convention

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// mayStartComplex reports whether the argument, whose values are next in q, may be the real part of a _Complex double.
// That passes just as two doubles do, so only debug info tells.
func (a *argument) mayStartComplex(q queue) bool {
	params, _ := a.fn.Signature()
	if len(q) == 0 || q[0].partial || a.first+1 == len(params) || params[a.first] != mlir.F64 || params[a.first+1] != mlir.F64 {
		return false
	}
	source, ok := a.fn.Op().Loc().Metadata().(*llvm.DISubprogramAttr)
	if !ok || source.Type() == nil || len(source.Type().Types()) == 0 {
		return false
	}
	return slices.ContainsFunc(source.Type().Types()[1:], isComplexDouble)
}

func isComplexDouble(t mlir.Attribute) bool {
	switch t := t.(type) {
	case *llvm.DIDerivedTypeAttr:
		renames := []llvm.DwarfTag{llvm.DwarfTagTypedef, llvm.DwarfTagConstType, llvm.DwarfTagVolatileType}
		return slices.Contains(renames, t.Tag()) && isComplexDouble(t.BaseType())
	case *llvm.DIBasicTypeAttr:
		return t.Encoding() == llvm.DwarfEncodingComplexFloat && t.SizeInBits() == 128
	}
	return false
}
