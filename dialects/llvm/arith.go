package llvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// foldArithmetic takes the place of [opcode.Fold]. MLIR folds only these three ops, and only on constant scalars.
func foldArithmetic(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	if def := op.Def(); def != OrDef && def != ShlDef && def != ZExtDef {
		return nil
	}
	if !is[*mlir.IntegerAttr](consts[0]) || !is[*mlir.IntegerAttr](consts[len(consts)-1]) {
		return nil
	}
	return opcode.FoldConstants(op, consts)
}

// scalarInt returns the value that a constant has as one of type t, which need not be its own.
func scalarInt(t mlir.Type, a mlir.Attribute) (apint.Int, bool) {
	n, ok := a.(*mlir.IntegerAttr)
	if !ok || !mlir.IsSignless(t) {
		return apint.Int{}, false
	}
	return IntValue(n, mlir.BitWidth(t)), true
}

// IntValue returns the bits that an integer attribute stands for in a constant of
// the given width. It is truncated, or sign-extended unless it is unsigned or an i1.
func IntValue(a *mlir.IntegerAttr, width int) apint.Int {
	t, ok := a.Type().(*mlir.IntegerType)
	if ok && t.Width() < width && (t.Width() == 1 || t.Signedness() == mlir.Unsigned) {
		return a.Value().ZExt(width)
	}
	return resize(a.Value(), width)
}

func resize(n apint.Int, width int) apint.Int {
	if width < n.Width() {
		return n.Trunc(width)
	}
	return n.SExt(width)
}
