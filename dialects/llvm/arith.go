package llvm

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Fold computes the or of two constants.
func (op *OrOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x, y, ok := scalarInts(op.Res().Type(), consts)
	if !ok {
		return nil
	}
	return intResult(op.Res(), x.Or(y))
}

// Fold shifts a constant by a constant that is less than its width.
func (op *ShlOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x, by, ok := scalarInts(op.Res().Type(), consts)
	if !ok || !by.IsUint64() || by.Uint64() >= uint64(x.Width()) {
		return nil
	}
	return intResult(op.Res(), x.Shl(uint(by.Uint64())))
}

func scalarInts(t mlir.Type, consts []mlir.Attribute) (x, y apint.Int, ok bool) {
	x, okX := scalarInt(t, consts[0])
	y, okY := scalarInt(t, consts[1])
	return x, y, okX && okY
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

func intResult(result *mlir.Value, n apint.Int) mlir.FoldResult {
	return result.Context().WideIntAttr(result.Type(), n)
}
