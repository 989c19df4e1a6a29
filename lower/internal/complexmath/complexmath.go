// Package complexmath writes the arithmetic of complex numbers in terms of that of their
// parts, in either the arith and math dialects or the LLVM dialect.
package complexmath

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/pass"
)

// A Number is the two parts of a complex number.
type Number struct{ Re, Im *mlir.Value }

// Floats builds ops on floats of one type.
type Floats interface {
	Format() *apfloat.Format
	Exact(x apfloat.Float) *mlir.Value
	Const(x float64) *mlir.Value
	Add(x, y *mlir.Value) *mlir.Value
	Sub(x, y *mlir.Value) *mlir.Value
	Mul(x, y *mlir.Value) *mlir.Value
	Div(x, y *mlir.Value) *mlir.Value
	Sqrt(x *mlir.Value) *mlir.Value
	Abs(x *mlir.Value) *mlir.Value
	CopySign(x, sign *mlir.Value) *mlir.Value
	// Compare builds an i1, and ignores fast-math flags, since it is what tells special values.
	Compare(x *mlir.Value, p arith.FloatPredicate, y *mlir.Value) *mlir.Value
	And(a, b *mlir.Value) *mlir.Value
	Or(a, b *mlir.Value) *mlir.Value
	Select(condition, x, y *mlir.Value) *mlir.Value
}

// A Range says how much care a quotient or a magnitude takes.
type Range uint8

// The ranges.
const (
	// Improved avoids needless overflow and underflow, and follows C's rules for infinities and zeros.
	Improved Range = iota
	// Basic is the formula of the textbook.
	Basic
	// None is the same as Basic.
	None
)

// RangeOption returns the option of a pass that chooses a [Range].
func RangeOption() *pass.Option[Range] {
	return pass.Enum("complex-range", Improved, "whether to guard against overflow and special values", "improved", "basic", "none")
}

// WorkingType returns the type in which to compute with care on parts of type t.
// Scaling needs more exponents than a narrow type has.
func WorkingType(t mlir.Type) mlir.Type {
	if mlir.BitWidth(t) < 32 {
		return mlir.F32
	}
	return t
}

// Choose returns x if the condition holds, and otherwise y.
func Choose(f Floats, condition *mlir.Value, x, y Number) Number {
	return Number{f.Select(condition, x.Re, y.Re), f.Select(condition, x.Im, y.Im)}
}

// Scale multiplies both parts by a float.
func Scale(f Floats, x Number, factor *mlir.Value) Number {
	return Number{f.Mul(x.Re, factor), f.Mul(x.Im, factor)}
}

// Over divides both parts by a float.
func Over(f Floats, x Number, divisor *mlir.Value) Number {
	return Number{f.Div(x.Re, divisor), f.Div(x.Im, divisor)}
}

// MulConjugate returns x times the conjugate of y.
func MulConjugate(f Floats, x, y Number) Number {
	return Number{f.Add(f.Mul(x.Re, y.Re), f.Mul(x.Im, y.Im)), f.Sub(f.Mul(x.Im, y.Re), f.Mul(x.Re, y.Im))}
}

// Norm returns the square of the magnitude.
func Norm(f Floats, x Number) *mlir.Value { return f.Add(f.Mul(x.Re, x.Re), f.Mul(x.Im, x.Im)) }

// IsInf builds the test for an infinity of either sign.
func IsInf(f Floats, x *mlir.Value) *mlir.Value {
	return f.Compare(f.Abs(x), arith.FloatOEQ, f.Const(gomath.Inf(1)))
}

// Sides returns the magnitudes of the parts in order. If one is NaN, the order is open.
func Sides(f Floats, z Number) (larger, smaller *mlir.Value) {
	re, im := f.Abs(z.Re), f.Abs(z.Im)
	steep := f.Compare(re, arith.FloatOLT, im)
	return f.Select(steep, im, re), f.Select(steep, re, im)
}

// Max returns the greater of two floats.
func Max(f Floats, x, y *mlir.Value) *mlir.Value {
	return f.Select(f.Compare(x, arith.FloatOLT, y), y, x)
}

// PowerOfTwo builds the constant 2^n.
func PowerOfTwo(f Floats, n int) *mlir.Value {
	x, _ := apfloat.FromFloat64(f.Format(), 1).Scale(n, apfloat.NearestEven)
	return f.Exact(x)
}

// ScaledAbs returns the magnitude of z times a factor. The factor is a power of four, chosen so that
// no square on the way overflows or underflows, and is 1 for everyday numbers.
func ScaledAbs(f Floats, z Number) (length, factor *mlir.Value) {
	top := f.Format().MaxExponent()
	limit, step := top*3/10, top*3/8*2
	larger, _ := Sides(f, z)
	factor = f.Select(f.Compare(larger, arith.FloatOLT, PowerOfTwo(f, -limit)), PowerOfTwo(f, step), f.Const(1))
	factor = f.Select(f.Compare(larger, arith.FloatOGT, PowerOfTwo(f, limit)), PowerOfTwo(f, -step), factor)
	return f.Select(f.Or(IsInf(f, z.Re), IsInf(f, z.Im)), f.Const(gomath.Inf(1)), f.Sqrt(Norm(f, Scale(f, z, factor)))), factor
}

// Abs returns the magnitude of z.
func (r Range) Abs(f Floats, z Number) *mlir.Value {
	if r == Improved {
		return f.Div(ScaledAbs(f, z))
	}
	return f.Sqrt(Norm(f, z))
}
