package facts

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func attachLinking(r *mlir.Registry) {
	mlir.Implement(r, llvm.FuncDef, func(op *mlir.Op) dataflow.Interposable { return linkageOf(op) })
	mlir.ImplementAttr(r, llvm.LinkageDef, func(a mlir.Defined) dataflow.Interposable { return linkage(mlir.EnumValue(a)) })
	mlir.Implement(r, llvm.ModuleFlagsDef, func(op *mlir.Op) dataflow.Interposer {
		return interposition(slices.ContainsFunc((*llvm.ModuleFlagsOp)(op).Flags().Elems(), turnsOnInterposition))
	})
}

type linkage llvm.Linkage

// linkageOf takes a function of any dialect. Those of others have their linkage as an attribute.
func linkageOf(fn *mlir.Op) linkage {
	if fn, ok := mlir.As[*llvm.FuncOp](fn); ok {
		return linkage(fn.Linkage())
	}
	if attr := fn.Attr("llvm.linkage"); attr != nil {
		return linkage(mlir.EnumValue(attr))
	}
	return linkage(llvm.LinkageExternal)
}

func (l linkage) Interposable() bool {
	switch llvm.Linkage(l) {
	case llvm.LinkageWeak, llvm.LinkageLinkonce, llvm.LinkageExternWeak, llvm.LinkageCommon:
		return true
	}
	return false
}

// interposition says that the dynamic linker may replace any function that is not known to be local.
type interposition bool

func turnsOnInterposition(a mlir.Attribute) bool {
	flag, ok := a.(*llvm.ModuleFlagAttr)
	return ok && flag.Key() == "SemanticInterposition" && !mlir.IsInt(flag.Value(), 0)
}

func (on interposition) Interposes(fn *mlir.Op) bool {
	if kind := llvm.Linkage(linkageOf(fn)); !bool(on) || kind == llvm.LinkagePrivate || kind == llvm.LinkageInternal {
		return false
	}
	return fn.Attr("dso_local") == nil && mlir.EnumValue(fn.Prop("visibility_")) == 0
}
