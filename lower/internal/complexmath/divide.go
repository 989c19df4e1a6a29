package complexmath

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// Div returns x / y.
func (r Range) Div(f Floats, x, y Number) Number {
	if r == Improved {
		factor := commonFactor(f, x, y)
		return recoverSpecials(f, x, y, smith(f, Scale(f, x, factor), Scale(f, y, factor)))
	}
	norm := Norm(f, y)
	return Over(f, MulConjugate(f, x, y), norm)
}

// commonFactor returns a power of two for both operands, which keeps [smith] from overflowing or underflowing where the quotient
// does not. Its sums overflow only near the largest float. A product that underflows matters only if both operands are small.
func commonFactor(f Floats, x, y Number) *mlir.Value {
	xSize, _ := Sides(f, x)
	ySize, _ := Sides(f, y)
	size, huge := Max(f, xSize, ySize), PowerOfTwo(f, f.Format().MaxExponent()-1)
	halve := f.And(f.Compare(size, arith.FloatOGT, huge), f.Compare(ySize, arith.FloatOGT, f.Const(0.25)))
	return f.Select(f.Compare(size, arith.FloatOLT, f.Const(1)), huge, f.Select(halve, f.Const(0.5), f.Const(1)))
}

// smith divides both x times the conjugate of y, and the norm of y, by the larger side of y, so that nothing is squared.
func smith(f Floats, x, y Number) Number {
	larger, smaller := Sides(f, y)
	ratio := f.Div(smaller, larger)
	// The division is applied to y, unless a part of that would underflow.
	lopsided := f.And(f.Compare(ratio, arith.FloatOLT, f.Exact(f.Format().SmallestNormal(false))),
		f.And(f.Compare(smaller, arith.FloatOGT, f.Const(0)), f.Compare(larger, arith.FloatOGE, f.Const(1))))
	shrunk := Over(f, Choose(f, lopsided, x, y), larger)
	product := MulConjugate(f, Choose(f, lopsided, shrunk, x), Choose(f, lopsided, y, shrunk))
	return Over(f, product, f.Add(larger, f.Mul(smaller, ratio)))
}

// recoverSpecials replaces a quotient that is all NaN by the infinity or zero that Annex G of the C standard asks for.
func recoverSpecials(f Floats, x, y, quotient Number) Number {
	zero, one, inf := f.Const(0), f.Const(1), f.Const(gomath.Inf(1))
	both := func(z Number, p arith.FloatPredicate, limit *mlir.Value) *mlir.Value {
		return f.And(f.Compare(f.Abs(z.Re), p, limit), f.Compare(f.Abs(z.Im), p, limit))
	}
	// direction keeps only the signs of z and which of its parts are infinite.
	direction := func(z Number) (unit Number, infinite *mlir.Value) {
		re, im := IsInf(f, z.Re), IsInf(f, z.Im)
		return Number{f.CopySign(f.Select(re, one, zero), z.Re), f.CopySign(f.Select(im, one, zero), z.Im)}, f.Or(re, im)
	}
	xUnit, xInfinite := direction(x)
	yUnit, yInfinite := direction(y)

	signs := MulConjugate(f, x, yUnit)
	zeros := Number{f.CopySign(zero, signs.Re), f.CopySign(zero, signs.Im)}
	special := Choose(f, f.And(yInfinite, both(x, arith.FloatONE, inf)), zeros, quotient)
	special = Choose(f, f.And(xInfinite, both(y, arith.FloatONE, inf)), Scale(f, MulConjugate(f, xUnit, y), inf), special)
	special = Choose(f, both(y, arith.FloatOEQ, zero), Scale(f, x, f.CopySign(inf, y.Re)), special)
	return Choose(f, both(quotient, arith.FloatUNO, zero), special, quotient)
}
