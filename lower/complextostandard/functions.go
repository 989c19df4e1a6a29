package complextostandard

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
)

var inf, nan = gomath.Inf(1), gomath.NaN()

func (b builder) add(x, y number) number { return b.number(b.Add(x.Re, y.Re), b.Add(x.Im, y.Im)) }
func (b builder) conj(z number) number   { return b.number(z.Re, b.Neg(z.Im)) }

func (b builder) angle(z number) *mlir.Value { return b.apply(math.Atan2Def, z.Im, z.Re) }

// sign applies the factor of the magnitude first if that enlarges and last if it shrinks, so that the smaller part does not underflow.
func (b builder) sign(z number) number {
	length, factor := complexmath.ScaledAbs(b, z)
	first := complexmath.Max(b, factor, b.Const(1))
	unit := complexmath.Scale(b, complexmath.Over(b, complexmath.Scale(b, z, first), length), b.Div(factor, first))
	return b.choose(b.isZero(z), z, unit)
}

// largerRoot returns the larger side of the square root of z, from (|z| + |re|) / 2, which does not cancel.
// It also returns the root of |z|.
func (b builder) largerRoot(z number) (larger, rootOfAbs *mlir.Value) {
	length, factor := complexmath.ScaledAbs(b, z)
	unscale := b.Sqrt(factor)
	return b.Div(b.Sqrt(b.half(b.Add(length, b.Mul(b.Abs(z.Re), factor)))), unscale), b.Div(b.Sqrt(length), unscale)
}

// likeRoot makes a number of two sides that lies as the square root of z does.
func (b builder) likeRoot(z number, larger, smaller *mlir.Value) number {
	root := b.choose(b.Compare(z.Re, arith.FloatOLT, b.Const(0)), b.number(smaller, larger), b.number(larger, smaller))
	return b.number(root.Re, b.CopySign(root.Im, z.Im))
}

func (b builder) sqrt(z number) number {
	larger, _ := b.largerRoot(z)
	root := b.likeRoot(z, larger, b.Div(b.Abs(z.Im), b.Add(larger, larger)))
	return b.choose(b.Or(b.isInf(z.Im), b.isZero(z)), b.number(b.Abs(z.Im), z.Im), root)
}

// rsqrt is the conjugate of the root over |z|. That may not be a float, so it divides twice by its root.
func (b builder) rsqrt(z number) number {
	larger, rootOfAbs := b.largerRoot(z)
	overAbs := func(x *mlir.Value) *mlir.Value { return b.Div(b.Div(x, rootOfAbs), rootOfAbs) }
	inverse := b.likeRoot(z, overAbs(larger), b.Div(overAbs(b.Abs(z.Im)), b.Add(larger, larger)))
	inverse = b.choose(b.isInf(rootOfAbs), b.number(b.Const(0), b.CopySign(b.Const(0), z.Im)), inverse)
	return b.choose(b.isZero(z), b.number(b.Const(inf), b.Const(nan)), b.conj(inverse))
}

// logSides splits log |z| into the larger side, whose logarithm is still to be taken, and the rest.
func (b builder) logSides(z number) (larger, rest *mlir.Value) {
	larger, smaller := complexmath.Sides(b, z)
	infinite := b.Or(b.isInf(z.Re), b.isInf(z.Im))
	ratio := b.Select(b.Or(infinite, b.isZero(z)), b.Const(0), b.Div(smaller, larger))
	return b.Select(infinite, b.Const(inf), larger), b.half(b.apply(math.Log1pDef, b.Mul(ratio, ratio)))
}

func (b builder) log(z number) number {
	larger, rest := b.logSides(z)
	return b.number(b.Add(b.apply(math.LogDef, larger), rest), b.angle(z))
}

// log1p takes the logarithm of the real part without first adding 1, where that part is the larger.
func (b builder) log1p(z number) number {
	shifted := b.number(b.Add(z.Re, b.Const(1)), z.Im)
	larger, rest := b.logSides(shifted)
	main := b.Select(b.Compare(shifted.Re, arith.FloatOEQ, larger), b.apply(math.Log1pDef, z.Re), b.apply(math.LogDef, larger))
	return b.number(b.Add(main, rest), b.angle(shifted))
}

// pow is exp(y log x), except that anything to the power 0 is 1.
func (b builder) pow(x, y number) number {
	log := b.log(x)
	power := b.exp(b.number(b.Sub(b.times(log.Re, y.Re), b.times(log.Im, y.Im)), b.Add(b.times(log.Im, y.Re), b.times(log.Re, y.Im))))
	unknown := b.Or(b.isNaN(log.Re), b.Compare(y.Re, arith.FloatUNO, y.Im))
	return b.choose(b.isZero(y), b.number(b.Const(1), b.Const(0)), b.choose(unknown, b.number(b.Const(nan), b.Const(nan)), power))
}
