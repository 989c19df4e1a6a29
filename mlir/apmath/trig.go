package apmath

// Sin returns the sine of x radians.
func Sin(x Float) Float { return unary(x, sin[pair], sin[wide]) }

// Cos returns the cosine of x radians.
func Cos(x Float) Float { return unary(x, cos[pair], cos[wide]) }

// Tan returns the tangent of x radians.
func Tan(x Float) Float { return unary(x, tan[pair], tan[wide]) }

// SinPi returns Sin(πx). At a whole number it is a zero with the sign of x.
func SinPi(x Float) Float { return unary(x, sinPi[pair], sinPi[wide]) }

// CosPi returns Cos(πx). Its zeros are positive.
func CosPi(x Float) Float { return unary(x, cosPi[pair], cosPi[wide]) }

// TanPi returns SinPi(x) / CosPi(x).
func TanPi(x Float) Float { return unary(x, tanPi[pair], tanPi[wide]) }

// Asin returns the inverse sine of x, in radians.
func Asin(x Float) Float { return unary(x, asin[pair], asin[wide]) }

// Acos returns the inverse cosine of x, in radians.
func Acos(x Float) Float { return unary(x, acos[pair], acos[wide]) }

// Atan returns the inverse tangent of x, in radians.
func Atan(x Float) Float { return unary(x, atan[pair], atan[wide]) }

// Atan2 returns the angle of the point (x, y), from -π to π. The signs of zeros count, also at the origin.
func Atan2(y, x Float) Float { return binary(y, x, atan2[pair], atan2[wide]) }

// AsinPi returns Asin(x) / π.
func AsinPi(x Float) Float { return unary(x, asinPi[pair], asinPi[wide]) }

// AcosPi returns Acos(x) / π.
func AcosPi(x Float) Float { return unary(x, acosPi[pair], acosPi[wide]) }

// AtanPi returns Atan(x) / π.
func AtanPi(x Float) Float { return unary(x, atanPi[pair], atanPi[wide]) }

// Atan2Pi returns Atan2(y, x) / π.
func Atan2Pi(y, x Float) Float { return binary(y, x, atan2Pi[pair], atan2Pi[wide]) }

var (
	sinCurve  = curve{quick: sinRatio[pair], slow: sinRatio[wide]}
	cosCurve  = curve{quick: cosSeries[pair], slow: cosSeries[wide]}
	atanCurve = curve{quick: atanRatio[pair], slow: atanRatio[wide]}
)

// sinRatio returns sin(x) / x.
func sinRatio[N number[N]](x N) N {
	return series(square(x), func(k float64) (float64, float64) { return 1, -2 * k * (2*k + 1) })
}

func cosSeries[N number[N]](x N) N {
	return series(square(x), func(k float64) (float64, float64) { return 1, -2 * k * (2*k - 1) })
}

// atanRatio returns atan(x) / x by Euler's series, which converges even at 1.
func atanRatio[N number[N]](x N) N {
	divisor := square(x).plus(1)
	return series(square(x).div(divisor), func(k float64) (float64, float64) { return 2 * k, 2*k + 1 }).div(divisor)
}

// wave returns the sine of some quarter turns and a rest of at most an eighth.
func wave[N number[N]](rest N, quarters int) (y N) {
	if quarters&1 == 0 {
		y = rest.mul(rest.along(&sinCurve))
	} else {
		y = rest.along(&cosCurve)
	}
	if quarters&2 != 0 {
		return y.neg()
	}
	return y
}

func sin[N number[N]](x N) N { return wave(x.reduce(&halfPi)) }

func cos[N number[N]](x N) N {
	rest, quarters := x.reduce(&halfPi)
	return wave(rest, quarters+1)
}

func sinCos[N number[N]](x N) (sine, cosine N) {
	rest, quarters := x.reduce(&halfPi)
	return wave(rest, quarters), wave(rest, quarters+1)
}

func tan[N number[N]](x N) N {
	sine, cosine := sinCos(x)
	return sine.div(cosine)
}

func sinPi[N number[N]](x N) N {
	rest, quarters := x.reduce(&half)
	if rest.isZero() && quarters&1 == 0 {
		return withSign(x.of(0), x)
	}
	return wave(rest.mul(x.value(&pi)), quarters)
}

func cosPi[N number[N]](x N) N {
	rest, quarters := x.reduce(&half)
	if rest.isZero() && quarters&1 == 1 {
		return x.of(0)
	}
	return wave(rest.mul(x.value(&pi)), quarters+1)
}

func tanPi[N number[N]](x N) N { return sinPi(x).div(cosPi(x)) }

// angleOf returns the angle of (x, |y|) as half turns, which are exact on the axes and diagonals, and a rest in radians.
func angleOf[N number[N]](y, x N) (halfTurns float64, rest N) {
	small := func(tangent N) N { return tangent.mul(tangent.along(&atanCurve)) }
	up, across := abs(y), abs(x)
	switch excess := up.sub(across); {
	case up.isZero() && across.isZero():
		rest = up
	case excess.isZero() || isInf(up) && isInf(across):
		halfTurns, rest = 0.25, x.of(0)
	case excess.near() < 0:
		rest = small(up.div(across))
	default:
		halfTurns, rest = 0.5, small(across.div(up)).neg()
	}
	if signbit(x) {
		return 1 - halfTurns, rest.neg()
	}
	return halfTurns, rest
}

func atan2[N number[N]](y, x N) N {
	halfTurns, rest := angleOf(y, x)
	return withSign(rest.add(x.value(&pi).times(halfTurns)), y)
}

func atan2Pi[N number[N]](y, x N) N {
	halfTurns, rest := angleOf(y, x)
	return withSign(rest.div(x.value(&pi)).plus(halfTurns), y)
}

// otherLeg returns the square root of 1 - x².
func otherLeg[N number[N]](x N) N { return x.neg().plus(1).mul(x.plus(1)).sqrt() }

func asin[N number[N]](x N) N   { return atan2(x, otherLeg(x)) }
func acos[N number[N]](x N) N   { return atan2(otherLeg(x), x) }
func atan[N number[N]](x N) N   { return atan2(x, x.of(1)) }
func asinPi[N number[N]](x N) N { return atan2Pi(x, otherLeg(x)) }
func acosPi[N number[N]](x N) N { return atan2Pi(otherLeg(x), x) }
func atanPi[N number[N]](x N) N { return atan2Pi(x, x.of(1)) }
