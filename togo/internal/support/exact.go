package support

import "math"

// The functions of this file round correctly, unless the true result is within about 2^-95 of its size from the middle
// between two floats. Package math gives the results at the edges.

// isWithin reports whether the size of x is between two bounds. That of a NaN is not.
func isWithin(x, least, most float64) bool { return least < math.Abs(x) && math.Abs(x) < most }

// tinyArgument is so small that a function which starts like x rounds to x.
const tinyArgument = 0x1p-60

func exactExp(x float64) float64 {
	if !isWithin(x, 0, 1000) {
		return math.Exp(x)
	}
	if math.Abs(x) < 650 {
		e := quickExp(pairOf(x))
		if y, ok := e.settled(0x1p-67 * e.hi); ok {
			return y
		}
	}
	return pairOf(x).roundedExp()
}

func exactExp2(x float64) float64 { return exactPow(2, x) }

func exactExp10(x float64) float64 { return exactPow(10, x) }

func exactExpm1(x float64) float64 {
	switch {
	case x > 100:
		return exactExp(x)
	case !isWithin(x, tinyArgument, 101):
		return math.Expm1(x)
	}
	return pairOf(x).expm1().hi
}

func exactLogBy(x float64, base floatPair) float64 {
	if x <= 0 || !isWithin(x, 0, math.Inf(1)) {
		return math.Log(x)
	}
	return pairOf(x).log().div(base).hi
}

func exactLog(x float64) float64 {
	if 1e-280 < x && x < 1e280 {
		if y, ok := quickLog(x).settled(0x1p-67); ok {
			return y
		}
	}
	return exactLogBy(x, pairOf(1))
}

func exactLog2(x float64) float64  { return exactLogBy(x, pairLn2) }
func exactLog10(x float64) float64 { return exactLogBy(x, pairLn10) }

func exactLog1p(x float64) float64 {
	if x <= -1 || !isWithin(x, tinyArgument, math.Inf(1)) {
		return math.Log1p(x)
	}
	return pairOf(x).log1p().hi
}

func exactPow(x, y float64) float64 {
	switch {
	case !isWithin(x, 0, math.Inf(1)) || !isWithin(y, 0, math.Inf(1)) || math.Abs(x) == 1 && y == math.Trunc(y):
		return math.Pow(x, y)
	case y == math.Trunc(y) && math.Abs(y) < 1<<62:
		return exactPowi(x, int64(y))
	case x < 0 && y != math.Trunc(y):
		return math.NaN()
	case 1e-280 < x && x < 1e280:
		if power := quickLog(x).mul(pairOf(y)); math.Abs(power.hi) < 650 {
			e := quickExp(power)
			if z, ok := e.settled(0x1p-67 * (1 + math.Abs(y)) * e.hi); ok {
				return z
			}
		}
	}
	return pairOf(math.Abs(x)).log().mul(pairOf(min(max(y, -0x1p100), 0x1p100))).roundedExp()
}

func exactPowi(x float64, n int64) float64 {
	if !isWithin(x, 0, math.Inf(1)) {
		return powInt(x, n)
	}
	var magnitude float64
	fraction, exponent := math.Frexp(math.Abs(x))
	if 0 <= n && n <= 64 {
		// A product is exact where the result is in the very middle between two floats.
		product := pairOf(1)
		for range n {
			product = product.mul(pairOf(fraction))
		}
		magnitude = product.round(exponent * int(n))
	} else if fraction == 0.5 {
		magnitude = math.Ldexp(1, (exponent-1)*int(min(max(n, -5000), 5000)))
	} else {
		magnitude = pairOf(math.Abs(x)).log().mul(pairOfSum(float64(n&^0xffff), float64(n&0xffff))).roundedExp()
	}
	if n&1 != 0 {
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

func exactSin(x float64) float64 {
	if !isWithin(x, tinyArgument, math.Inf(1)) {
		return math.Sin(x)
	}
	if y, ok := quickSine(x, 0); ok && math.Abs(x) < 1e5 {
		return y
	}
	sin, _ := sineAndCosine(x)
	return sin.hi
}

func exactCos(x float64) float64 {
	if !isWithin(x, tinyArgument, math.Inf(1)) {
		return math.Cos(x)
	}
	if y, ok := quickSine(x, 256); ok && math.Abs(x) < 1e5 {
		return y
	}
	_, cos := sineAndCosine(x)
	return cos.hi
}

func exactTan(x float64) float64 {
	if !isWithin(x, tinyArgument, math.Inf(1)) {
		return math.Tan(x)
	}
	sin, cos := sineAndCosine(x)
	return sin.div(cos).hi
}

func exactAtan2(y, x float64) float64 {
	switch {
	case !isWithin(x, 0, math.Inf(1)) || !isWithin(y, 0, math.Inf(1)):
		return math.Atan2(y, x)
	case math.Abs(y/x) < tinyArgument && x > 0:
		return y / x
	case math.Abs(y/x) < tinyArgument:
		return math.Copysign(math.Pi, y)
	}
	_, n := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return pairAngle(pairOf(y).shift(-n), pairOf(x).shift(-n))
}

func exactAtan(x float64) float64 { return exactAtan2(x, 1) }

func exactAsin(x float64) float64 {
	if !isWithin(x, tinyArgument, 1) {
		return math.Asin(x)
	}
	return pairAngle(pairOf(x), pairOfSum(1, x).mul(pairOfSum(1, -x)).root())
}

func exactAcos(x float64) float64 {
	if !isWithin(x, tinyArgument, 1) {
		return math.Acos(x)
	}
	return pairAngle(pairOfSum(1, x).mul(pairOfSum(1, -x)).root(), pairOf(x))
}

func exactCosh(x float64) float64 {
	if !isWithin(x, tinyArgument, 1000) {
		return math.Cosh(x)
	}
	e, n := pairOf(math.Abs(x)).exp()
	return e.offset(1).add(pairOf(1).div(e.offset(1)).shift(-2 * n)).round(n - 1)
}

func exactSinh(x float64) float64 {
	switch {
	case math.Abs(x) > 100:
		return math.Copysign(exactCosh(x), x)
	case !isWithin(x, tinyArgument, 101):
		return x
	}
	e := pairOf(math.Abs(x)).expm1()
	return math.Copysign(e.add(e.div(e.offset(1))).hi/2, x)
}

func exactTanh(x float64) float64 {
	if !isWithin(x, tinyArgument, 30) {
		return math.Tanh(x)
	}
	square := quickExp(pairOf(2 * x))
	if y, ok := square.offset(-1).div(square.offset(1)).settled(0x1p-67); ok {
		return y
	}
	e := pairOf(2 * math.Abs(x)).expm1()
	return math.Copysign(e.div(e.offset(2)).hi, x)
}

func exactAsinh(x float64) float64 {
	size := pairOf(math.Abs(x))
	switch {
	case !isWithin(x, tinyArgument, math.Inf(1)):
		return x
	case size.hi > 0x1p60:
		return math.Copysign(size.log().add(pairLn2).hi, x)
	}
	square := size.mul(size)
	return math.Copysign(square.div(square.offset(1).root().offset(1)).add(size).log1p().hi, x)
}

func exactAcosh(x float64) float64 {
	switch {
	case x > 0x1p60:
		return exactAsinh(x)
	case x <= 1 || math.IsNaN(x):
		return math.Acosh(x)
	}
	above := pairOfSum(x, -1)
	return above.mul(above.offset(2)).root().add(above).log1p().hi
}

func exactAtanh(x float64) float64 {
	if !isWithin(x, tinyArgument, 1) {
		return math.Atanh(x)
	}
	return math.Copysign(pairOf(2*math.Abs(x)).div(pairOfSum(1, -math.Abs(x))).log1p().hi/2, x)
}

func exactCbrt(x float64) float64 {
	if !isWithin(x, 0, math.Inf(1)) {
		return x
	}
	return math.Copysign(pairOf(math.Abs(x)).log().div(pairOf(3)).roundedExp(), x)
}

func exactRsqrt(x float64) float64 {
	if x < 0 || !isWithin(x, 0, math.Inf(1)) {
		return 1 / math.Sqrt(x)
	}
	_, n := math.Frexp(x)
	return pairOf(1).div(pairOf(x).shift(n / 2 * -2).root()).round(-n / 2)
}

func exactErf(x float64) float64 {
	switch {
	case !isWithin(x, 0, 6):
		return math.Erf(x)
	case math.Abs(x) < tinyArgument:
		return pairOf(x).shift(200).div(pairRootPi).round(-199)
	}
	return pairOf(x).erf().hi
}

func exactErfc(x float64) float64 {
	switch {
	case !isWithin(x, tinyArgument, 28) || x < -6:
		return math.Erfc(x)
	case x < 2:
		return pairOf(1).sub(pairOf(x).erf()).hi
	}
	fraction := pairOf(x)
	for k := math.Ceil(700/(x*x)) + 30; k > 0; k-- {
		fraction = pairOf(k / 2).div(fraction).offset(x)
	}
	e, n := pairOfProduct(-x, x).exp()
	return e.offset(1).div(fraction.mul(pairRootPi)).round(n)
}
