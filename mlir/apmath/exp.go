package apmath

import "math"

// Exp returns e to the power x.
func Exp(x Float) Float { return unary(x, exp[pair], exp[wide]) }

// Exp2 returns 2 to the power x.
func Exp2(x Float) Float { return unary(x, exp2[pair], exp2[wide]) }

// Exp10 returns 10 to the power x.
func Exp10(x Float) Float { return unary(x, exp10[pair], exp10[wide]) }

// Expm1 returns Exp(x) - 1.
func Expm1(x Float) Float { return unary(x, expm1[pair], expm1[wide]) }

// Log returns the natural logarithm of x.
func Log(x Float) Float { return unary(x, log[pair], log[wide]) }

// Log2 returns the logarithm of x to base 2.
func Log2(x Float) Float { return unary(x, log2[pair], log2[wide]) }

// Log10 returns the logarithm of x to base 10.
func Log10(x Float) Float { return unary(x, log10[pair], log10[wide]) }

// Log1p returns Log(1 + x).
func Log1p(x Float) Float { return unary(x, log1p[pair], log1p[wide]) }

var (
	expCurve = curve{quick: expRatio[pair], slow: expRatio[wide]}
	logCurve = curve{quick: logRatio[pair], slow: logRatio[wide]}
)

// expRatio returns (e^x - 1) / x.
func expRatio[N number[N]](x N) N {
	return series(x, func(k float64) (float64, float64) { return 1, k + 1 })
}

// logRatio returns log(1 + x) / x, by way of log(1 + x) = 2 atanh(x / (2 + x)).
func logRatio[N number[N]](x N) N {
	divisor := x.plus(2)
	return series(square(x.div(divisor)), func(k float64) (float64, float64) { return 2*k - 1, 2*k + 1 }).div(divisor).scale(1)
}

// farOut is an exponent whose power of e, or of 2, is out of every format's range even when multiplied by any float.
const farOut = 1 << 16

func exp[N number[N]](x N) N {
	switch v := x.near(); {
	case v == -inf:
		return x.of(0)
	case !(v < inf):
		return x
	case math.Abs(v) > farOut:
		// Any power of two that far out will do. The quotient is 1, or unknown if x is too vague to be sure of that.
		return x.div(x).scale(int(math.Copysign(farOut, v)))
	}
	rest, doublings := x.reduce(&ln2)
	return rest.mul(rest.along(&expCurve)).plus(1).scale(doublings)
}

func exp2[N number[N]](x N) N  { return exp(x.mul(x.value(&ln2))) }
func exp10[N number[N]](x N) N { return exp(x.mul(x.value(&ln10))) }

func expm1[N number[N]](x N) N {
	if math.Abs(x.near()) < math.Ln2/2 {
		return x.mul(x.along(&expCurve))
	}
	return exp(x).plus(-1)
}

func log[N number[N]](x N) N {
	switch v := x.near(); {
	case v < 0:
		return x.of(nan)
	case v == 0:
		return reciprocal(abs(x)).neg() // infinite only if x is exactly zero
	case !(v < inf):
		return x
	}
	halvings := x.times(math.Sqrt2).exponent() - 1
	excess := x.scale(-halvings).plus(-1)
	y := excess.mul(excess.along(&logCurve))
	if halvings == 0 {
		return y
	}
	return y.add(x.value(&ln2).times(float64(halvings)))
}

func log2[N number[N]](x N) N  { return log(x).div(x.value(&ln2)) }
func log10[N number[N]](x N) N { return log(x).div(x.value(&ln10)) }

func log1p[N number[N]](x N) N {
	if math.Abs(x.near()) < 0.25 {
		return x.mul(x.along(&logCurve))
	}
	return log(x.plus(1))
}
