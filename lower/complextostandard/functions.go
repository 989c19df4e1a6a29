package complextostandard

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
)

var inf = gomath.Inf(1)

func (b builder) add(x, y number) number { return b.number(b.Add(x.Re, y.Re), b.Add(x.Im, y.Im)) }
func (b builder) sub(x, y number) number { return b.number(b.Sub(x.Re, y.Re), b.Sub(x.Im, y.Im)) }
func (b builder) mul(x, y number) number { return complexmath.Mul(b, x, y) }
func (b builder) neg(z number) number    { return b.number(b.Neg(z.Re), b.Neg(z.Im)) }
func (b builder) conj(z number) number   { return b.number(z.Re, b.Neg(z.Im)) }
func (b builder) timesI(z number) number { return b.number(b.Neg(z.Im), z.Re) }
func (b builder) overI(z number) number  { return b.number(z.Im, b.Neg(z.Re)) }

func (b builder) angle(z number) *mlir.Value { return b.apply(math.Atan2Def, z.Im, z.Re) }

// sides returns the larger magnitude of the parts, and the square of the smaller over it.
// Working from these, nothing overflows that the result does not.
func (b builder) sides(z number) (larger, ratioSquared *mlir.Value) {
	b = b.careful()
	re, im := b.Abs(z.Re), b.Abs(z.Im)
	larger, smaller := arith.MaximumF(b.to, re, im), arith.MinimumF(b.to, re, im)
	ratio := b.Select(b.Compare(smaller, arith.FloatOEQ, larger), b.Const(1), b.Div(smaller, larger))
	return larger, b.Mul(ratio, ratio)
}

func (b builder) abs(z number) *mlir.Value {
	larger, ratioSquared := b.sides(z)
	return b.Mul(larger, b.apply(math.SqrtDef, b.Add(ratioSquared, b.Const(1))))
}

func (b builder) sign(z number) number {
	b = b.careful()
	length := b.abs(z)
	return complexmath.Choose(b, b.isZero(z), z, b.number(b.Div(z.Re, length), b.Div(z.Im, length)))
}

// exp multiplies by the root of the magnitude twice, since that may overflow while the parts do not.
func (b builder) exp(z number) number {
	root := b.apply(math.ExpDef, b.half(z.Re))
	part := func(def *mlir.OpDef) *mlir.Value {
		return b.careful().times(root, b.careful().times(root, b.apply(def, z.Im)))
	}
	return b.number(part(math.CosDef), part(math.SinDef))
}

// expm1 uses cos(y) - 1 = -2 sin²(y/2), which does not cancel near zero.
func (b builder) expm1(z number) number {
	sine := b.apply(math.SinDef, b.half(z.Im))
	re := b.Sub(b.Mul(b.apply(math.Expm1Def, z.Re), b.apply(math.CosDef, z.Im)), b.Mul(b.Add(sine, sine), sine))
	return b.number(re, b.careful().times(b.apply(math.ExpDef, z.Re), b.apply(math.SinDef, z.Im)))
}

func (b builder) log(z number) number {
	larger, ratioSquared := b.sides(z)
	return b.number(b.Add(b.apply(math.LogDef, larger), b.half(b.apply(math.Log1pDef, ratioSquared))), b.angle(z))
}

// log1p takes the logarithm of the real part without first adding 1, where that part is the larger.
func (b builder) log1p(z number) number {
	shifted := b.number(b.Add(z.Re, b.Const(1)), z.Im)
	larger, ratioSquared := b.sides(shifted)
	c := b.careful()
	main := c.Select(c.Compare(shifted.Re, arith.FloatOEQ, larger), c.apply(math.Log1pDef, z.Re), c.apply(math.LogDef, larger))
	return b.number(b.Add(main, b.half(b.apply(math.Log1pDef, ratioSquared))), b.angle(shifted))
}

// sqrt finds the larger part of the root from (|z| + |re|) / 2, which does not cancel, and the smaller from that.
func (b builder) sqrt(z number) number {
	b = b.careful()
	larger := b.apply(math.SqrtDef, b.Add(b.abs(complexmath.Scale(b, z, b.Const(0.5))), b.half(b.Abs(z.Re))))
	smaller := b.Select(b.equals(z.Im, 0), b.Const(0), b.Div(b.half(b.Abs(z.Im)), larger))
	root := complexmath.Choose(b, b.Compare(z.Re, arith.FloatOLT, b.Const(0)), b.number(smaller, larger), b.number(larger, smaller))
	root = complexmath.Choose(b, b.equals(b.Abs(z.Im), inf), b.number(b.Const(inf), b.Const(inf)), root)
	return b.number(root.Re, b.CopySign(root.Im, z.Im))
}

func (b builder) rsqrt(z number) number {
	return complexmath.Improved.Div(b.careful(), b.number(b.Const(1), b.Const(0)), b.sqrt(z))
}

func (b builder) cosh(z number) number {
	return b.number(b.Mul(b.apply(math.CoshDef, z.Re), b.apply(math.CosDef, z.Im)), b.Mul(b.apply(math.SinhDef, z.Re), b.apply(math.SinDef, z.Im)))
}

func (b builder) sinh(z number) number {
	return b.number(b.Mul(b.apply(math.SinhDef, z.Re), b.apply(math.CosDef, z.Im)), b.Mul(b.apply(math.CoshDef, z.Re), b.apply(math.SinDef, z.Im)))
}

func (b builder) cos(z number) number { return b.cosh(b.timesI(z)) }
func (b builder) sin(z number) number { return b.overI(b.sinh(b.timesI(z))) }
func (b builder) tan(z number) number { return b.overI(b.tanh(b.timesI(z))) }

// tanh is (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), and ±1 where that overflows.
func (b builder) tanh(z number) number {
	b = b.careful()
	sinh, cos := b.apply(math.SinhDef, z.Re), b.apply(math.CosDef, z.Im)
	norm := complexmath.Norm(b, b.number(sinh, cos))
	re := b.Mul(b.Div(sinh, norm), b.apply(math.CoshDef, z.Re))
	return b.number(b.Select(b.equals(norm, inf), b.CopySign(b.Const(1), z.Re), re), b.Div(b.Mul(b.apply(math.SinDef, z.Im), cos), norm))
}

// pow is exp(y log x). Anything to the power 0 is 1, and 0 to a positive power is 0.
func (b builder) pow(x, y number) number {
	b = b.careful()
	zero, log := b.Const(0), b.log(x)
	exponent := b.number(b.Sub(b.times(log.Re, y.Re), b.Mul(log.Im, y.Im)), b.Add(b.times(log.Re, y.Im), b.Mul(log.Im, y.Re)))
	power := complexmath.Choose(b, b.And(b.isZero(x), b.Compare(y.Re, arith.FloatOGT, zero)), b.number(zero, zero), b.exp(exponent))
	return complexmath.Choose(b, b.isZero(y), b.number(b.Const(1), zero), power)
}

// atan2 is -i log((x + iy) / sqrt(x² + y²)).
func (b builder) atan2(y, x number) number {
	length := b.sqrt(b.add(b.mul(x, x), b.mul(y, y)))
	return b.overI(b.log(complexmath.Improved.Div(b, b.add(x, b.timesI(y)), length)))
}
