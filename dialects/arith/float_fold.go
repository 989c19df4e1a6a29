package arith

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold negates a constant, and simplifies -(-x).
func (op *NegFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := sourceOf(op.Operand(), NegFDef); x != nil {
		return x
	}
	return constfold.Unary(op.Result(), consts[0], apfloat.Float.Neg)
}

// Fold adds constants, and simplifies x + -0.
func (op *AddFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldRounded(op.Op(), consts, isNegativeZero, apfloat.Float.Add)
}

// Fold subtracts constants, and simplifies x - 0.
func (op *SubFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldRounded(op.Op(), consts, isPositiveZero, apfloat.Float.Sub)
}

// Fold multiplies constants, and simplifies x * 1, and x * 0 if the flags allow.
func (op *MulFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if floatIs(consts[1], apfloat.Float.IsZero) && op.Fastmath().Has(FastMathNoNaNs|FastMathNoSignedZeros) {
		return op.RHS()
	}
	return foldRounded(op.Op(), consts, isFloatOne, apfloat.Float.Mul)
}

// Fold divides constants, and simplifies x / 1.
func (op *DivFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldRounded(op.Op(), consts, isFloatOne, apfloat.Float.Div)
}

// Fold divides constants.
func (op *RemFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.Binary(op.Result(), consts[0], consts[1], func(x, y apfloat.Float) apfloat.Float {
		remainder, _ := x.Mod(y)
		return remainder
	})
}

// Fold compares constants, and simplifies equal operands and negative infinity.
func (op *MaximumFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldFloatExtremum(op.Op(), consts, isNegativeInf, apfloat.Float.Maximum)
}

// Fold compares constants, and simplifies equal operands and positive infinity.
func (op *MinimumFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldFloatExtremum(op.Op(), consts, isPositiveInf, apfloat.Float.Minimum)
}

// Fold compares constants, and simplifies equal operands and NaN.
func (op *MaxNumFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldFloatExtremum(op.Op(), consts, apfloat.Float.IsNaN, apfloat.Float.MaxNum)
}

// Fold compares constants, and simplifies equal operands and NaN.
func (op *MinNumFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldFloatExtremum(op.Op(), consts, apfloat.Float.IsNaN, apfloat.Float.MinNum)
}

type roundedFunc func(x, y apfloat.Float, mode apfloat.RoundingMode) (apfloat.Float, apfloat.Status)

func foldRounded(op *mlir.Op, consts []mlir.Attribute, identity func(apfloat.Float) bool, f roundedFunc) mlir.FoldResult {
	if floatIs(consts[1], identity) {
		return op.Operand(0)
	}
	return constfold.Binary(op.Result(0), consts[0], consts[1], func(x, y apfloat.Float) apfloat.Float {
		result, _ := f(x, y, apfloat.NearestEven)
		return result
	})
}

func foldFloatExtremum(op *mlir.Op, consts []mlir.Attribute, identity func(apfloat.Float) bool, f func(x, y apfloat.Float) apfloat.Float) mlir.FoldResult {
	if op.Operand(0) == op.Operand(1) || floatIs(consts[1], identity) {
		return op.Operand(0)
	}
	return constfold.Binary(op.Result(0), consts[0], consts[1], f)
}

func isNegativeZero(x apfloat.Float) bool { return x.IsZero() && x.IsNegative() }
func isPositiveZero(x apfloat.Float) bool { return x.IsZero() && !x.IsNegative() }
func isNegativeInf(x apfloat.Float) bool  { return x.IsInf() && x.IsNegative() }
func isPositiveInf(x apfloat.Float) bool  { return x.IsInf() && !x.IsNegative() }
func isFloatOne(x apfloat.Float) bool     { return x == apfloat.FromFloat64(x.Format(), 1) }
