// Package complexmath writes the arithmetic of complex numbers in terms of that of their
// parts, in either the arith and math dialects or the LLVM dialect.
package complexmath

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// A Number is the two parts of a complex number.
type Number struct{ Re, Im *mlir.Value }

// Floats builds ops on floats of one type.
type Floats interface {
	Const(x float64) *mlir.Value
	Add(x, y *mlir.Value) *mlir.Value
	Sub(x, y *mlir.Value) *mlir.Value
	Mul(x, y *mlir.Value) *mlir.Value
	Div(x, y *mlir.Value) *mlir.Value
	Abs(x *mlir.Value) *mlir.Value
	CopySign(x, sign *mlir.Value) *mlir.Value
	// Compare builds an i1, and ignores fast-math flags, since it is what tells special values.
	Compare(x *mlir.Value, p arith.FloatPredicate, y *mlir.Value) *mlir.Value
	And(a, b *mlir.Value) *mlir.Value
	Or(a, b *mlir.Value) *mlir.Value
	Select(condition, x, y *mlir.Value) *mlir.Value
}

// A Range says how much care a division takes.
type Range uint8

// The ranges.
const (
	// Improved avoids needless overflow, and follows C's rules for infinities and zeros.
	Improved Range = iota
	// Basic is the formula of the textbook.
	Basic
	// None is the same as Basic.
	None
)

// RangeOption returns the option of a pass that chooses a [Range].
func RangeOption(fallback Range) *pass.Option[Range] {
	return pass.Enum("complex-range", fallback, "whether division guards against overflow and special values", "improved", "basic", "none")
}

// Choose returns x if the condition holds, and otherwise y.
func Choose(f Floats, condition *mlir.Value, x, y Number) Number {
	return Number{f.Select(condition, x.Re, y.Re), f.Select(condition, x.Im, y.Im)}
}

// Scale multiplies both parts by a float.
func Scale(f Floats, x Number, factor *mlir.Value) Number {
	return Number{f.Mul(x.Re, factor), f.Mul(x.Im, factor)}
}

// Mul returns x * y.
func Mul(f Floats, x, y Number) Number {
	return Number{f.Sub(f.Mul(x.Re, y.Re), f.Mul(x.Im, y.Im)), f.Add(f.Mul(x.Im, y.Re), f.Mul(x.Re, y.Im))}
}

// Norm returns the square of the magnitude.
func Norm(f Floats, x Number) *mlir.Value { return f.Add(f.Mul(x.Re, x.Re), f.Mul(x.Im, x.Im)) }

func mulConjugate(f Floats, x, y Number) Number {
	return Number{f.Add(f.Mul(x.Re, y.Re), f.Mul(x.Im, y.Im)), f.Sub(f.Mul(x.Im, y.Re), f.Mul(x.Re, y.Im))}
}

// Div returns x / y.
func (r Range) Div(f Floats, x, y Number) Number {
	if r == Improved {
		return recoverSpecials(f, x, y, smith(f, x, y))
	}
	norm := Norm(f, y)
	product := mulConjugate(f, x, y)
	return Number{f.Div(product.Re, norm), f.Div(product.Im, norm)}
}

// smith multiplies both numbers by the conjugate of y scaled down by its larger part, so that nothing is squared.
func smith(f Floats, x, y Number) Number {
	one := f.Const(1)
	steep := f.Compare(f.Abs(y.Re), arith.FloatOLT, f.Abs(y.Im))
	direction := Choose(f, steep, Number{f.Div(y.Re, y.Im), one}, Number{one, f.Div(y.Im, y.Re)})
	length := f.Add(f.Mul(y.Re, direction.Re), f.Mul(y.Im, direction.Im))
	product := mulConjugate(f, x, direction)
	return Number{f.Div(product.Re, length), f.Div(product.Im, length)}
}

// recoverSpecials replaces a quotient that is all NaN by the infinity or zero that Annex G of the C standard asks for.
func recoverSpecials(f Floats, x, y, quotient Number) Number {
	zero, one, inf := f.Const(0), f.Const(1), f.Const(gomath.Inf(1))
	both := func(z Number, p arith.FloatPredicate, limit *mlir.Value) *mlir.Value {
		return f.And(f.Compare(f.Abs(z.Re), p, limit), f.Compare(f.Abs(z.Im), p, limit))
	}
	// direction keeps only the signs of z and which of its parts are infinite.
	direction := func(z Number) (unit Number, infinite *mlir.Value) {
		re, im := f.Compare(f.Abs(z.Re), arith.FloatOEQ, inf), f.Compare(f.Abs(z.Im), arith.FloatOEQ, inf)
		return Number{f.CopySign(f.Select(re, one, zero), z.Re), f.CopySign(f.Select(im, one, zero), z.Im)}, f.Or(re, im)
	}
	xUnit, xInfinite := direction(x)
	yUnit, yInfinite := direction(y)

	special := Choose(f, f.And(yInfinite, both(x, arith.FloatONE, inf)), Scale(f, mulConjugate(f, x, yUnit), zero), quotient)
	special = Choose(f, f.And(xInfinite, both(y, arith.FloatONE, inf)), Scale(f, mulConjugate(f, xUnit, y), inf), special)
	special = Choose(f, both(y, arith.FloatOEQ, zero), Scale(f, x, f.CopySign(inf, y.Re)), special)
	return Choose(f, both(quotient, arith.FloatUNO, zero), special, quotient)
}
