package complextostandard

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
)

// nearsOverflow tests whether e^x is too large for a float, or nearly so. Its product with a sine may still be one,
// so it is then split into four factors.
func (b builder) nearsOverflow(x *mlir.Value) *mlir.Value {
	return b.Compare(x, arith.FloatOGT, b.Const(gomath.Floor(float64(b.Format().MaxExponent())*gomath.Ln2)))
}

// onEllipse returns (axes.Re cos y + i axes.Im sin y) factor³, for z = x + iy and axes that depend on x.
func (b builder) onEllipse(z, axes number, factor *mlir.Value) number {
	part := func(axis, wave *mlir.Value) *mlir.Value {
		return b.zeroWins(axis, wave, b.Mul(b.Mul(b.Mul(b.Mul(wave, factor), factor), factor), axis))
	}
	cosine := b.apply(math.CosDef, z.Im)
	point := b.number(part(axes.Re, cosine), part(axes.Im, b.apply(math.SinDef, z.Im)))
	// Where the angle is unknown, only an axis that is exactly zero or infinite tells anything.
	exact := b.Or(b.equals(z.Re, 0), b.isInf(z.Re))
	vague := b.choose(exact, b.number(b.Select(b.isInf(axes.Re), axes.Re, point.Re), point.Im), b.number(cosine, cosine))
	return b.choose(b.isNaN(cosine), vague, point)
}

func (b builder) exp(z number) number {
	split := b.nearsOverflow(z.Re)
	radius := b.apply(math.ExpDef, b.Select(split, b.Mul(z.Re, b.Const(0.25)), z.Re))
	return b.onEllipse(z, b.number(radius, radius), b.Select(split, radius, b.Const(1)))
}

// expm1 uses cos(y) - 1 = -2 sin²(y/2), which does not cancel near zero.
func (b builder) expm1(z number) number {
	power, sine := b.exp(z), b.apply(math.SinDef, b.half(z.Im))
	small := b.Sub(b.Mul(b.apply(math.Expm1Def, z.Re), b.apply(math.CosDef, z.Im)), b.Mul(b.Add(sine, sine), sine))
	return b.number(b.Select(b.Compare(b.Abs(z.Re), arith.FloatOLT, b.Const(1)), small, b.Sub(power.Re, b.Const(1))), power.Im)
}

// hyperbolic returns sinh(x) and cosh(x), each over the cube of a factor.
func (b builder) hyperbolic(x *mlir.Value) (sinh, cosh, factor *mlir.Value) {
	split, quarter := b.nearsOverflow(b.Abs(x)), b.apply(math.ExpDef, b.Mul(b.Abs(x), b.Const(0.25)))
	sinh = b.Select(split, b.CopySign(b.half(quarter), x), b.apply(math.SinhDef, x))
	return sinh, b.Select(split, b.half(quarter), b.apply(math.CoshDef, x)), b.Select(split, quarter, b.Const(1))
}

// mirror swaps the parts. Between two of them, an odd hyperbolic function becomes the circular one.
func (b builder) mirror(z number) number { return b.number(z.Im, z.Re) }

func (b builder) sin(z number) number {
	sinh, cosh, factor := b.hyperbolic(z.Im)
	return b.mirror(b.onEllipse(b.mirror(z), b.number(sinh, cosh), factor))
}

func (b builder) cos(z number) number {
	sinh, cosh, factor := b.hyperbolic(z.Im)
	return b.onEllipse(b.mirror(z), b.number(cosh, b.Neg(sinh)), factor)
}

func (b builder) tan(z number) number { return b.mirror(b.tanh(b.mirror(z))) }

// tanh is (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y). Where sinh² x swamps the other term, it may also overflow.
func (b builder) tanh(z number) number {
	sinh, cosine := b.apply(math.SinhDef, z.Re), b.apply(math.CosDef, z.Im)
	wave, inverse := b.Mul(b.apply(math.SinDef, z.Im), cosine), b.Div(b.Const(1), complexmath.Norm(b, b.number(sinh, cosine)))
	near := b.number(b.times(b.Mul(sinh, b.apply(math.CoshDef, z.Re)), inverse), b.times(wave, inverse))
	far := b.number(b.CopySign(b.Const(1), z.Re), b.Select(b.isNaN(wave), b.Const(0), b.Div(b.Div(wave, sinh), sinh)))
	swamps := b.Compare(b.Abs(z.Re), arith.FloatOGT, b.Const(float64(b.Format().Precision())))
	return b.choose(b.Or(b.isInf(z.Re), b.And(swamps, b.Compare(wave, arith.FloatORD, wave))), far, near)
}
