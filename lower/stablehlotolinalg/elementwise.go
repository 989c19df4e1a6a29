package stablehlotolinalg

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A formula gives an element of an op's result from one of each operand.
type formula func(op *mlir.Op, x []val) val

func direct(f forms) formula {
	return func(_ *mlir.Op, x []val) val { return x[0].by(f, x[1:]...) }
}

func unary(f func(x val) val) formula { return func(_ *mlir.Op, x []val) val { return f(x[0]) } }

func binary(f func(x, y val) val) formula {
	return func(_ *mlir.Op, x []val) val { return f(x[0], x[1]) }
}

// widened computes on floats below 16 bits in f32, as machines have no arithmetic for them.
func widened(f formula) formula {
	return func(op *mlir.Op, x []val) val {
		if !x[0].is(stablehlo.Floating) || x[0].width() >= 16 {
			return f(op, x)
		}
		return f(op, lists.Map(x, val.atLeastSingle)).convert(shaped.ElemOf(op.Result(0)))
	}
}

func formulas() map[*mlir.OpDef]formula {
	return map[*mlir.OpDef]formula{
		stablehlo.CeilDef:                direct(forms{float: math.CeilDef}),
		stablehlo.FloorDef:               direct(forms{float: math.FloorDef}),
		stablehlo.RoundNearestAFZDef:     direct(forms{float: math.RoundDef}),
		stablehlo.RoundNearestEvenDef:    direct(forms{float: math.RoundEvenDef}),
		stablehlo.PopcntDef:              direct(forms{signed: math.CtPopDef}),
		stablehlo.CountLeadingZerosDef:   direct(forms{signed: math.CtlzDef}),
		stablehlo.CosineDef:              direct(forms{float: math.CosDef, complex: complex.CosDef}),
		stablehlo.SineDef:                direct(forms{float: math.SinDef, complex: complex.SinDef}),
		stablehlo.TanDef:                 direct(forms{float: math.TanDef, complex: complex.TanDef}),
		stablehlo.TanhDef:                direct(forms{float: math.TanhDef, complex: complex.TanhDef}),
		stablehlo.ExponentialDef:         direct(forms{float: math.ExpDef, complex: complex.ExpDef}),
		stablehlo.ExponentialMinusOneDef: direct(forms{float: math.Expm1Def, complex: complex.Expm1Def}),
		stablehlo.LogDef:                 direct(forms{float: math.LogDef, complex: complex.LogDef}),
		stablehlo.LogPlusOneDef:          direct(forms{float: math.Log1pDef, complex: complex.Log1pDef}),
		stablehlo.SqrtDef:                direct(forms{float: math.SqrtDef, complex: complex.SqrtDef}),
		stablehlo.RsqrtDef:               direct(forms{float: math.RsqrtDef, complex: complex.RsqrtDef}),
		stablehlo.Atan2Def:               direct(forms{float: math.Atan2Def, complex: complex.Atan2Def}),

		stablehlo.NegateDef:   unary(val.neg),
		stablehlo.NotDef:      unary(val.not),
		stablehlo.RealDef:     unary(val.re),
		stablehlo.ImagDef:     unary(val.im),
		stablehlo.AbsDef:      unary(abs),
		stablehlo.SignDef:     unary(sign),
		stablehlo.CbrtDef:     unary(cbrt),
		stablehlo.LogisticDef: unary(logistic),
		stablehlo.IsFiniteDef: unary(func(x val) val { return x.cast(math.IsFiniteDef, mlir.I1) }),

		stablehlo.AddDef:       binary(val.add),
		stablehlo.SubtractDef:  binary(val.sub),
		stablehlo.MultiplyDef:  binary(val.mul),
		stablehlo.MaximumDef:   binary(val.max),
		stablehlo.MinimumDef:   binary(val.min),
		stablehlo.AndDef:       binary(val.and),
		stablehlo.OrDef:        binary(val.or),
		stablehlo.XorDef:       binary(val.xor),
		stablehlo.ComplexDef:   binary(val.join),
		stablehlo.DivideDef:    binary(divide),
		stablehlo.RemainderDef: binary(remainder),
		stablehlo.PowerDef:     binary(power),

		stablehlo.ShiftLeftDef:         binary(func(x, n val) val { return n.below(int64(x.width())).choose(x.shl(n), x.constant(0)) }),
		stablehlo.ShiftRightLogicalDef: binary(func(x, n val) val { return n.below(int64(x.width())).choose(x.shr(n), x.constant(0)) }),
		stablehlo.ShiftRightArithmeticDef: binary(func(x, n val) val {
			return x.apply(arith.ShRSIDef, n.apply(arith.MinUIDef, n.constant(int64(x.width()-1))))
		}),

		stablehlo.SelectDef:  func(_ *mlir.Op, x []val) val { return x[0].choose(x[1], x[2]) },
		stablehlo.ClampDef:   func(_ *mlir.Op, x []val) val { return x[1].max(x[0]).min(x[2]) },
		stablehlo.CompareDef: func(op *mlir.Op, x []val) val { return compare((*stablehlo.CompareOp)(op), x[0], x[1]) },
		stablehlo.ReducePrecisionDef: func(op *mlir.Op, x []val) val {
			format := (*stablehlo.ReducePrecisionOp)(op)
			return x[0].reducePrecision(format.ExponentBits(), format.MantissaBits())
		},
	}
}

func compare(op *stablehlo.CompareOp, x, y val) val {
	if order, _ := op.CompareType(); order == stablehlo.OrderTOTALORDER {
		x, y = x.rank(), y.rank()
	}
	return x.compare(op.ComparisonDirection(), y)
}

func abs(x val) val {
	if x.is(stablehlo.ComplexNumber) {
		return x.l.val(complex.Abs(x.l, x.Value))
	}
	return x.by(forms{signed: math.AbsIDef, float: math.AbsFDef})
}

func sign(x val) val {
	if x.is(stablehlo.ComplexNumber) {
		return x.apply(complex.SignDef)
	}
	zero := x.constant(0)
	if x.is(stablehlo.Floating) {
		// A copy of x would pass its derivative on.
		zero = zero.apply(math.CopySignDef, x)
		return x.less(zero).choose(x.constant(-1), zero.less(x).choose(x.constant(1), x.equal(x).choose(zero, x)))
	}
	return x.max(x.constant(-1)).min(x.constant(1))
}

func cbrt(x val) val {
	if x.is(stablehlo.Floating) {
		return x.apply(math.CbrtDef)
	}
	radius := abs(x).apply(math.CbrtDef)
	angle := x.l.val(complex.Angle(x.l, x.Value)).div(radius.constant(3))
	return radius.mul(angle.apply(math.CosDef)).join(radius.mul(angle.apply(math.SinDef)))
}

func logistic(x val) val {
	wide := x.atLeastSingle()
	one := wide.constant(1)
	// Only a power of at most 1 is taken, so neither the value nor its derivative overflows.
	negative := wide.re().less(wide.re().constant(0))
	power := negative.choose(wide, wide.neg()).by(forms{float: math.ExpDef, complex: complex.ExpDef})
	return negative.choose(power, one).div(one.add(power)).convert(x.elem)
}

// safeDivisor returns 1 in place of an integer that is 0, or that x would overflow by.
func safeDivisor(x, y val) (safe, isZero val) {
	isZero = y.equal(y.constant(0))
	unsafe := isZero
	if x.is(stablehlo.Signed) {
		unsafe = isZero.or(x.equal(x.constant(-1 << (x.width() - 1))).and(y.equal(y.constant(-1))))
	}
	return unsafe.choose(y.constant(1), y), isZero
}

func divide(x, y val) val {
	if x.is(stablehlo.Floating | stablehlo.ComplexNumber) {
		return x.div(y)
	}
	safe, isZero := safeDivisor(x, y)
	return isZero.choose(x.constant(-1), x.div(safe))
}

func remainder(x, y val) val {
	if x.is(stablehlo.Floating) {
		return x.rem(y)
	}
	safe, isZero := safeDivisor(x, y)
	return isZero.choose(x, x.rem(safe))
}

func power(x, y val) val {
	if x.is(stablehlo.Floating | stablehlo.ComplexNumber) {
		return x.by(forms{float: math.PowFDef, complex: complex.PowDef}, y)
	}
	one := x.constant(1)
	product := x.l.repeat(x.l.index(int64(x.width())), []val{one, x, y}, func(_ val, carried []val) []val {
		product, square, rest := carried[0], carried[1], carried[2]
		return []val{rest.and(one).equal(one).choose(product.mul(square), product), square.mul(square), rest.shr(one)}
	})[0]
	if x.is(stablehlo.Unsigned) {
		return product
	}
	// Only 1 and -1 have a reciprocal that does not round to 0.
	return y.less(y.constant(0)).and(abs(x).differs(one)).choose(x.constant(0), product)
}
