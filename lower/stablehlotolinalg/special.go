package stablehlotolinalg

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/math"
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
		chlo.ErfInvDef: inDouble(erfInv),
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

func topK(l *lowering, op *chlo.TopKOp) []val {
	x, shape := l.operand(op.Operand()), shapeOf(op.Values())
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
