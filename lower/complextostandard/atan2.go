package complextostandard

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apmath"
)

// atan2 is -i log(p / sqrt(pq)), for p = x + iy and q = x - iy. So its parts are half the differences of the angles and
// of the logarithms of p and q. Where those cancel, it works from y times the conjugate of x.
func (b builder) atan2(y, x number) number {
	zero := b.Const(0)
	p, pFactor := b.sumsInRange(x, b.number(b.Neg(y.Im), y.Re))
	q, qFactor := b.sumsInRange(x, b.number(y.Im, b.Neg(y.Re)))
	xSize, _ := complexmath.Sides(b, x)
	ySize, _ := complexmath.Sides(b, y)
	size := complexmath.Max(b, xSize, ySize)
	xUnit, yUnit := complexmath.Over(b, x, size), complexmath.Over(b, y, size)
	mixed := complexmath.MulConjugate(b, yUnit, xUnit)

	// |q|² - |p|² is 4 mixed.Im.
	qIsSmaller := b.less(mixed.Im, 0)
	smaller := complexmath.Over(b, complexmath.Over(b, b.choose(qIsSmaller, q, p), size), b.Select(qIsSmaller, qFactor, pFactor))
	growth := b.apply(math.Log1pDef, b.Div(b.Mul(b.Abs(mixed.Im), b.Const(4)), complexmath.Norm(b, smaller)))
	logRatio := b.half(b.Add(b.Sub(b.log(q).Re, b.log(p).Re), b.apply(math.LogDef, b.Div(pFactor, qFactor))))
	// The square of a ratio this far from 1 nears the end of the range.
	moderate := b.less(b.Abs(logRatio), float64(b.Format().MaxExponent())*gomath.Ln2/5)
	im := b.Select(moderate, b.Add(b.CopySign(b.Mul(growth, b.Const(0.25)), mixed.Im), zero), logRatio)

	re := b.turn(y, x, b.angle(p), b.angle(q))
	gap := b.Sub(complexmath.Norm(b, xUnit), complexmath.Norm(b, yUnit))
	small := b.half(b.apply(math.Atan2Def, b.Add(mixed.Re, mixed.Re), gap))
	re = b.Select(b.And(b.less(b.Abs(re), 1), b.less(b.Abs(im), 0.5)), small, re)
	re = b.Select(b.Or(b.isZero(p), b.isZero(q)), zero, re)

	result := b.choose(b.isNaN(mixed.Re), b.number(b.Const(nan), b.Const(nan)), b.number(re, im))
	areReal := b.And(b.equals(y.Im, 0), b.equals(x.Im, 0))
	return b.choose(areReal, b.number(b.apply(math.Atan2Def, y.Re, x.Re), zero), result)
}

func (b builder) less(x *mlir.Value, c float64) *mlir.Value {
	return b.Compare(x, arith.FloatOLT, b.Const(c))
}

// sumsInRange returns x + y times a factor, which is 1 unless that overflows.
func (b builder) sumsInRange(x, y number) (sum number, factor *mlir.Value) {
	sum = b.add(x, y)
	factor = b.Select(b.Or(b.isInf(sum.Re), b.isInf(sum.Im)), b.Const(0.5), b.Const(1))
	return b.add(complexmath.Scale(b, x, factor), complexmath.Scale(b, y, factor)), factor
}

// turn returns the real part of atan2 from the angles of p and q. Near a branch cut their rounding hides the side, so exact signs decide.
func (b builder) turn(y, x number, pAngle, qAngle *mlir.Value) *mlir.Value {
	pi, sum, difference := b.pi(), b.Add(pAngle, qAngle), b.half(b.Sub(pAngle, qAngle))
	// The root is negated if the sum lies beyond ±π, and so on the other side of the real axis than pq does.
	side := b.CopySign(b.Const(1), b.signOfProducts(x.Re, x.Im, y.Re, y.Im))
	negated := b.Or(b.less(b.Mul(sum, side), -gomath.Pi/2), b.less(b.Neg(b.Abs(sum)), -1.5*gomath.Pi))
	angle := b.Select(negated, b.Sub(difference, b.CopySign(pi, difference)), difference)
	// The sine of twice the angle has the sign of these products. An angle of exactly π is positive.
	sine := b.signOfProducts(y.Re, x.Re, y.Im, x.Im)
	nearPi := b.Select(b.Compare(sine, arith.FloatOGT, b.Const(0)), b.Neg(b.Abs(angle)), b.Abs(angle))
	return b.Select(b.less(b.Abs(angle), 0.75*gomath.Pi), angle, nearPi)
}

// pi is as exact as the type allows, which may be more than a constant of Go's float64.
func (b builder) pi() *mlir.Value {
	minusOne := apfloat.FromFloat64(b.Format(), -1)
	return b.Exact(apmath.Acos(minusOne))
}

// signOfProducts returns a number with the sign of the exact uv + wz, which is zero only if that is.
func (b builder) signOfProducts(u, v, w, z *mlir.Value) *mlir.Value {
	b.flags = 0
	top := b.Format().MaxExponent()
	larger := complexmath.Max(b, b.Abs(b.Mul(u, v)), b.Abs(b.Mul(w, z)))
	huge := b.Compare(larger, arith.FloatOGT, complexmath.PowerOfTwo(b, top-2))
	tiny := b.Compare(larger, arith.FloatOLT, complexmath.PowerOfTwo(b, 2*b.Format().Precision()+2-top))
	factor := b.Select(huge, complexmath.PowerOfTwo(b, -top*3/5), b.Select(tiny, complexmath.PowerOfTwo(b, top*3/5), b.Const(1)))
	// Of two factors, the one that is scaled is that which stays in range.
	rescale := func(s, t *mlir.Value) (scaled, kept *mlir.Value) {
		sIsSmaller := b.Compare(b.Abs(s), arith.FloatOLT, b.Abs(t))
		first := arith.CmpI(b.to, sIsSmaller, tiny, arith.IntEQ)
		return b.Mul(b.Mul(b.Select(first, s, t), factor), factor), b.Select(first, t, s)
	}
	u, v = rescale(u, v)
	w, z = rescale(w, z)
	// This is Kahan's formula for a determinant, whose relative error is small even if the terms cancel.
	product := b.Mul(w, z)
	return b.Sub(b.apply(math.FMADef, u, v, product), b.apply(math.FMADef, b.Neg(w), z, product))
}
