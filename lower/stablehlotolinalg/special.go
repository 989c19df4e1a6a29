package stablehlotolinalg

import (
	gomath "math"
	"slices"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/mlir"
)

// specialFormulas are those of chlo. Only the last two take complex numbers.
func specialFormulas() map[*mlir.OpDef]formula {
	inDouble := func(f func(val) val) formula {
		return unary(func(x val) val { return f(x.convert(mlir.F64)).convert(x.elem) })
	}
	return map[*mlir.OpDef]formula{
		chlo.AcosDef: direct(forms{float: math.AcosDef}), chlo.AcoshDef: direct(forms{float: math.AcoshDef}),
		chlo.AsinDef: direct(forms{float: math.AsinDef}), chlo.AsinhDef: direct(forms{float: math.AsinhDef}),
		chlo.AtanDef: direct(forms{float: math.AtanDef}), chlo.AtanhDef: direct(forms{float: math.AtanhDef}),
		chlo.CoshDef: direct(forms{float: math.CoshDef}), chlo.SinhDef: direct(forms{float: math.SinhDef}),
		chlo.ErfDef: direct(forms{float: math.ErfDef}), chlo.ErfcDef: direct(forms{float: math.ErfcDef}),
		chlo.TanDef:    direct(forms{float: math.TanDef}),
		chlo.ErfInvDef: inDouble(erfInv), chlo.LgammaDef: inDouble(lgamma), chlo.DigammaDef: inDouble(digamma),
		chlo.NextAfterDef: binary(nextAfter),
		chlo.MulhiDef: binary(func(x, y val) val {
			wide := x.l.Context().IntType(2 * x.width())
			_, high := x.resize(wide).mul(y.resize(wide)).halves()
			return high.resize(x.elem)
		}),
		chlo.SquareDef: unary(func(x val) val { return x.mul(x) }),
		chlo.ConjDef:   unary(val.conj),
	}
}

// erfInv starts from Winitzki's approximation, which is within 0.2%, and refines that by Halley's method.
func erfInv(x val) val {
	c := func(n float64) val { return x.l.float(mlir.F64, n) }
	const a = 0.147
	// Near 0 the approximation has no finite derivative, and the tangent is the better start.
	negative := x.less(c(0))
	size := negative.choose(x.neg(), x)
	small, whole := size.less(c(0.1)), size.equal(c(1))
	size = whole.choose(c(0.5), size)
	large := small.choose(c(0.5), size)
	log := c(1).sub(large).mul(c(1).add(large)).apply(math.LogDef)
	t := c(2 / (gomath.Pi * a)).add(log.mul(c(0.5)))
	y := small.choose(size.mul(c(gomath.SqrtPi/2)), t.mul(t).sub(log.div(c(a))).apply(math.SqrtDef).sub(t).apply(math.SqrtDef))
	for range 3 {
		miss := small.choose(y.apply(math.ErfDef).sub(size), c(1).sub(size).sub(y.apply(math.ErfcDef)))
		step := miss.mul(y.mul(y).apply(math.ExpDef)).mul(c(gomath.SqrtPi / 2))
		y = y.sub(step.div(c(1).add(y.mul(step))))
	}
	y = whole.choose(c(gomath.Inf(1)), y)
	return negative.choose(y.neg(), y)
}

// stirlingShift is how far the argument of a gamma function is moved up, to where six terms of Stirling's series suffice.
const stirlingShift = 12

// bernoulli has the Bernoulli numbers B2, B4 and so on.
var bernoulli = [...]float64{1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730}

// stirlingTail sums B(2k) / (divisor(2k) z^(2k-2)).
func stirlingTail(z val, divisor func(n float64) float64) val {
	sum, step := z.constant(0), z.constant(1).div(z.mul(z))
	for i, b := range slices.Backward(bernoulli[:]) {
		sum = sum.mul(step).add(z.l.float(z.elem, b/divisor(float64(2*i+2))))
	}
	return sum
}

// reflect returns whether x is negative, then 1 - x if it is and else x, and pi times the distance of a negative x from a whole number.
func reflect(x val) (negative, positive, angle val) {
	negative = x.less(x.constant(0))
	turn := negative.choose(x.sub(x.apply(math.RoundDef)), x.l.float(x.elem, 0.25))
	return negative, negative.choose(x.constant(1).sub(x), x), turn.mul(x.l.float(x.elem, gomath.Pi))
}

func lgamma(x val) val {
	c := func(n float64) val { return x.l.float(mlir.F64, n) }
	log := func(x val) val { return x.apply(math.LogDef) }
	negative, z, angle := reflect(x)
	isSmall, product := z.less(c(stirlingShift)), c(1)
	for i := range stirlingShift {
		product = product.mul(isSmall.choose(z.add(c(float64(i))), c(1)))
	}
	z = isSmall.choose(z.add(c(stirlingShift)), z)
	tail := stirlingTail(z, func(n float64) float64 { return n * (n - 1) }).div(z)
	y := z.sub(c(0.5)).mul(log(z).sub(c(1))).add(c(gomath.Log(2*gomath.Pi)/2 - 0.5)).add(tail).sub(log(product))
	y = negative.choose(c(gomath.Log(gomath.Pi)).sub(log(abs(angle.apply(math.SinDef)))).sub(y), y)
	// The series is right to 14 places, which would leave the two roots inexact. There the tangent stands in.
	y = x.equal(c(1)).or(x.equal(c(2))).choose(x.sub(x.apply(math.RoundDef)).mul(x.apply(math.RoundDef).sub(c(1+eulerGamma))).add(c(0)), y)
	return abs(x).equal(c(gomath.Inf(1))).choose(abs(x), y)
}

const eulerGamma = 0.5772156649015329

// digamma is NaN at its poles.
func digamma(x val) val {
	c := func(n float64) val { return x.l.float(mlir.F64, n) }
	negative, z, angle := reflect(x)
	y := c(0)
	for range stirlingShift {
		y, z = y.sub(c(1).div(z)), z.add(c(1))
	}
	y = y.add(z.apply(math.LogDef)).sub(c(0.5).div(z)).sub(stirlingTail(z, func(n float64) float64 { return n }).div(z.mul(z)))
	y = negative.choose(y.sub(c(gomath.Pi).div(angle.apply(math.TanDef))), y)
	return x.equal(c(0)).or(angle.equal(c(0))).choose(c(gomath.NaN()), y)
}

func nextAfter(x, y val) val {
	n, wide := x.bits(), x.atLeastSingle()
	zero, least := wide.constant(0), n.constant(1)
	outward := x.less(y).equal(zero.less(wide))
	next := outward.choose(n.add(least), n.sub(least)).fromBits(x.elem)
	// Some formats have their NaN where the negative zero would be.
	reachesZero := outward.not().and(abs(x).equal(least.fromBits(x.elem)))
	next = reachesZero.choose(zero.apply(math.CopySignDef, wide).convert(x.elem), next)
	next = wide.equal(zero).choose(least.fromBits(x.elem).apply(math.CopySignDef, y), next)
	return x.differs(x).or(y.differs(y)).choose(x.add(y), x.equal(y).choose(y, next))
}

func topK(l *lowering, op *chlo.TopKOp) []val {
	x, shape := l.operand(op.Operand()), shaped.ShapeOf(op.Values())
	last := int64(len(shape) - 1)
	order := l.order(x.shape(), last, func(at []val, i, j val) val {
		a, b := x.along(last, at, i), x.along(last, at, j)
		if x.is(stablehlo.Floating) {
			a, b = a.rank(), b.rank()
		}
		return b.less(a)
	}).slice(box(shape))
	return []val{x.permuted(last, order), order.converted(mlir.I32)}
}
