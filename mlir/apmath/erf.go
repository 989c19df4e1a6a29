package apmath

import "math"

// Erf returns the error function of x.
func Erf(x Float) Float { return unary(x, erf[pair], erf[wide]) }

// Erfc returns 1 - Erf(x).
func Erfc(x Float) Float { return unary(x, erfc[pair], erfc[wide]) }

var (
	erfCurve  = curve{quick: erfRatio[pair], slow: erfRatio[wide]}
	erfcCurve = curve{quick: erfcRatio[pair], slow: erfcRatio[wide]}
	rootPi    = constant{compute: func(one wide) wide { return one.value(&pi).sqrt() }}
)

// erfRatio returns erf(x) / x.
func erfRatio[N number[N]](x N) N {
	total := series(square(x), func(k float64) (float64, float64) { return 2*k - 1, -k * (2*k + 1) })
	return total.div(x.value(&rootPi)).scale(1)
}

// erfcRatio returns x e^(x²) erfc(x), for x = 1/u.
func erfcRatio[N number[N]](u N) N {
	if math.Abs(u.near()) > 0.5 {
		x := reciprocal(u)
		squared := square(x)
		return x.sub(squared.mul(erfRatio(x))).mul(squared.mul(expRatio(squared)).plus(1))
	}
	// Laplace's continued fraction, whose value lies between any two convergents that follow each other.
	step := square(u).scale(-1)
	convergent := func(depth int) N {
		tail := u.of(1)
		for k := depth; k > 0; k-- {
			tail = step.times(float64(k)).div(tail).plus(1)
		}
		return reciprocal(tail)
	}
	digits := float64(u.bits()) * math.Ln2
	depth := int(digits*digits*step.near()/4 + digits)
	value := convergent(depth)
	return value.blur(value.sub(convergent(depth + 1))).div(u.value(&rootPi))
}

func erf[N number[N]](x N) N {
	if math.Abs(x.near()) > 1 {
		return withSign(erfc(abs(x)).neg().plus(1), x)
	}
	return x.mul(abs(x).along(&erfCurve))
}

func erfc[N number[N]](x N) N {
	if !(x.near() > 1) {
		return erf(x).neg().plus(1)
	}
	u := reciprocal(x)
	return exp(square(x).neg()).mul(u).mul(u.along(&erfcCurve))
}
