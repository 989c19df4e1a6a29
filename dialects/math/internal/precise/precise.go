// Package precise has elementary functions that are rounded once, from many more bits
// than a float64 has. Those of package math are off in the last place now and then, and
// not in the same way on every machine, so constants cannot be folded with them.
package precise

import "math"

// The functions. Outside the given interval, and at zero, package math is exact.
var (
	Exp   = refine(math.Exp, -farOut, farOut, exp)
	Exp2  = func(x float64) float64 { return Pow(2, x) }
	Expm1 = nearIdentity(refine(math.Expm1, -farOut, farOut, func(x number) number { return exp(x).plus(-1) }))
	Log   = refine(math.Log, 0, inf, log)
	Log2  = refine(math.Log2, 0, inf, func(x number) number { return log(x).div(ln2()) })
	Log10 = refine(math.Log10, 0, inf, func(x number) number { return log(x).div(ln10()) })
	Log1p = nearIdentity(refine(math.Log1p, -1, inf, func(x number) number { return log(x.plus(1)) }))

	Sin  = refine(math.Sin, -inf, inf, func(x number) number { return sin(x, 0) })
	Cos  = refine(math.Cos, -inf, inf, func(x number) number { return sin(x, 1) })
	Tan  = refine(math.Tan, -inf, inf, func(x number) number { return sin(x, 0).div(sin(x, 1)) })
	Asin = refine(math.Asin, -1, 1, asin)
	Acos = refine(math.Acos, -1, 1, func(x number) number { return pi().scaled(-1).sub(asin(x)) })
	Atan = refine(math.Atan, -inf, inf, atan)

	Sinh  = nearIdentity(refine(math.Sinh, -farOut, farOut, func(x number) number { return exp(x).sub(exp(x.neg())).scaled(-1) }))
	Cosh  = refine(math.Cosh, -farOut, farOut, func(x number) number { return exp(x).add(exp(x.neg())).scaled(-1) })
	Tanh  = nearIdentity(refine(math.Tanh, -farOut, farOut, tanh))
	Asinh = nearIdentity(refine(math.Asinh, -inf, inf, asinh))
	Acosh = refine(math.Acosh, 1, inf, func(x number) number { return log(x.mul(x).plus(-1).sqrt().add(x)) })
	Atanh = nearIdentity(refine(math.Atanh, -1, 1, func(x number) number { return oddLog(x).scaled(-1) }))

	Erf  = refine(math.Erf, -7, 7, erf)
	Erfc = refine(math.Erfc, -7, 28, erfc)
)

var inf = math.Inf(1)

// farOut is an exponent whose power overflows or vanishes.
const farOut = 800

func refine(rough func(float64) float64, low, high float64, exact func(number) number) func(float64) float64 {
	return func(x float64) float64 {
		if x != 0 && low < x && x < high {
			return exact(numberOf(x)).float()
		}
		return rough(x)
	}
}

// nearIdentity spares f the arguments that would cancel, and that it maps to themselves.
func nearIdentity(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if math.Abs(x) < 0x1p-60 {
			return x
		}
		return f(x)
	}
}

func asin(x number) number { return atan(x.div(x.mul(x).neg().plus(1).sqrt())) }

func oddLog(x number) number { return log(x.plus(1).div(x.neg().plus(1))) }

func tanh(x number) number {
	power := exp(x.scaled(1))
	return power.plus(-1).div(power.plus(1))
}

func asinh(x number) number {
	if x.f.Sign() < 0 {
		return asinh(x.neg()).neg()
	}
	return log(x.mul(x).plus(1).sqrt().add(x))
}

func erfc(x number) number {
	cancelled := uint(x.float() * x.float() * math.Log2E)
	return erf(x.withBits(workingBits + cancelled)).neg().plus(1)
}

func ordinary(x float64) bool { return x != 0 && math.Abs(x) < inf }

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Atan2(y, x)
	}
	angle := atan(numberOf(y).div(numberOf(x)))
	if x < 0 {
		angle = angle.add(pi().mul(numberOf(math.Copysign(1, y))))
	}
	return angle.float()
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if !ordinary(x) || !ordinary(y) || math.IsNaN(rough) {
		return rough
	}
	exponent := log(numberOf(math.Abs(x))).mul(numberOf(y))
	if math.Abs(exponent.float()) > farOut {
		return rough
	}
	// An exact power may lie halfway between two floats: shed the error of the series first.
	return math.Copysign(exp(exponent).withBits(workingBits-64).float(), rough)
}
