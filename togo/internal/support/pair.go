package support

import (
	"math"
	"math/big"
)

// A floatPair is the sum of two floats, the second less than half a unit in the last place of the first. It has about 104 bits.
type floatPair struct{ hi, lo float64 }

func pairOf(x float64) floatPair { return floatPair{x, 0} }

func pairOfSum(x, y float64) floatPair {
	sum := x + y
	part := sum - x
	return floatPair{sum, (x - (sum - part)) + (y - part)}
}

func pairOfProduct(x, y float64) floatPair {
	product := float64(x * y)
	return floatPair{product, math.FMA(x, y, -product)}
}

func (a floatPair) add(b floatPair) floatPair {
	high, low := pairOfSum(a.hi, b.hi), pairOfSum(a.lo, b.lo)
	high = pairOfSum(high.hi, high.lo+low.hi)
	return pairOfSum(high.hi, high.lo+low.lo)
}

func (a floatPair) sub(b floatPair) floatPair { return a.add(floatPair{-b.hi, -b.lo}) }

func (a floatPair) offset(x float64) floatPair { return a.add(pairOf(x)) }

func (a floatPair) mul(b floatPair) floatPair {
	product := pairOfProduct(a.hi, b.hi)
	return pairOfSum(product.hi, product.lo+(a.hi*b.lo+a.lo*b.hi))
}

func (a floatPair) div(b floatPair) floatPair {
	first := a.hi / b.hi
	return pairOfSum(first, a.sub(b.mul(pairOf(first))).hi/b.hi)
}

func (a floatPair) root() floatPair {
	if a.hi == 0 {
		return a
	}
	first := math.Sqrt(a.hi)
	return pairOfSum(first, a.sub(pairOfProduct(first, first)).hi/(2*first))
}

func (a floatPair) shift(n int) floatPair { return floatPair{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

// round returns a times 2 to the n, rounded only once also where that is subnormal.
func (a floatPair) round(n int) float64 {
	result := math.Ldexp(a.hi, n)
	if lost := a.hi - math.Ldexp(result, -n); n < 0 && math.Abs(lost) == math.Ldexp(1, -1075-n) && lost*a.lo > 0 {
		return math.Nextafter(result, math.Copysign(math.Inf(1), lost))
	}
	return result
}

var pairLn2 = floatPair{0.6931471805599453, 2.3190468138462996e-17}

var pairLn10 = floatPair{2.302585092994046, -2.1707562233822494e-16}

var pairRootPi = floatPair{1.772453850905516, -7.666586499825799e-17}

var halfPiParts = [...]float64{1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33}

// halfPiDigits has enough of them to reduce the largest float.
const halfPiDigits = "1.57079632679489661923132169163975144209858469968755291048747229615390820314310449931401741267105853" +
	"3991074043256641153323546922304775291115862679704064240558725142051350969260552779822311474477465190" +
	"9822144054878329667230642378241168933915826356009545728242834617301743052271633241066968036301245706" +
	"3686229350330315779408744076046048141462704585768218394629518000566526527441023326069207347597075580"

var halfPi, _, _ = big.ParseFloat(halfPiDigits, 10, 1300, big.ToNearestEven)

var inverseFactorials = func() (table [30]floatPair) {
	table[0] = pairOf(1)
	for n := 1; n < len(table); n++ {
		table[n] = table[n-1].div(pairOf(float64(n)))
	}
	return table
}()

// series sums powers of a, each over the factorial of one of first, first+step and so on up to last.
func (a floatPair) series(first, last, step int) floatPair {
	sum := inverseFactorials[last]
	for n := last - step; n >= first; n -= step {
		sum = sum.mul(a).add(inverseFactorials[n])
	}
	return sum
}

// exp returns e and n so that the exponential is (1 + e) times 2 to the n.
func (a floatPair) exp() (e floatPair, n int) {
	if math.Abs(a.hi) > 2000 {
		return floatPair{}, int(math.Copysign(3000, a.hi))
	}
	whole := math.Round(a.hi / math.Ln2)
	small := a.sub(pairLn2.mul(pairOf(whole))).mul(pairOf(0x1p-5))
	e = small.mul(small.series(1, 12, 1))
	for range 5 {
		e = e.mul(e.offset(2))
	}
	return e, int(whole)
}

func (a floatPair) roundedExp() float64 {
	e, n := a.exp()
	return e.offset(1).round(n)
}

func (a floatPair) expm1() floatPair {
	e, n := a.exp()
	if n == 0 {
		return e
	}
	return e.offset(1).shift(n).offset(-1)
}

func (a floatPair) log1p() floatPair {
	if math.Abs(a.hi) > 0.5 {
		return a.offset(1).log()
	}
	first := math.Log1p(a.hi)
	e := pairOf(first).expm1()
	return a.sub(e).div(e.offset(1)).offset(first)
}

func (a floatPair) log() floatPair {
	fraction, n := math.Frexp(a.hi)
	if fraction < 0.7 {
		n--
	}
	return a.shift(-n).offset(-1).log1p().add(pairLn2.mul(pairOf(float64(n))))
}

// quarterTurns returns how many times x has half of pi, modulo 4, and what remains.
func quarterTurns(x float64) (turns int, rest floatPair) {
	if math.Abs(x) < 1<<20 {
		n := math.Round(x / halfPiParts[0])
		rest = pairOf(x)
		for _, part := range halfPiParts {
			rest = rest.sub(pairOfProduct(n, part))
		}
		return int(n) & 3, rest
	}
	exact := new(big.Float).Quo(big.NewFloat(x), halfPi)
	n, _ := new(big.Float).Add(exact, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	exact.Mul(exact.Sub(exact, new(big.Float).SetInt(n)), halfPi)
	rest.hi, _ = exact.Float64()
	rest.lo, _ = exact.Sub(exact, big.NewFloat(rest.hi)).Float64()
	return int(n.Bit(1)<<1 | n.Bit(0)), rest
}

// sinCos serves up to an eighth of a turn.
func (a floatPair) sinCos() (sin, cos floatPair) {
	square := pairOf(0).sub(a.mul(a))
	return a.mul(square.series(1, 29, 2)), square.series(0, 28, 2)
}

func sineAndCosine(x float64) (sin, cos floatPair) {
	turns, rest := quarterTurns(x)
	sin, cos = rest.sinCos()
	for range turns {
		sin, cos = cos, pairOf(0).sub(sin)
	}
	return sin, cos
}

// pairAngle returns that of a point whose greater coordinate is near 1.
func pairAngle(y, x floatPair) float64 {
	first := math.Atan2(y.hi, x.hi)
	sin, cos := sineAndCosine(first)
	return y.mul(cos).sub(x.mul(sin)).div(x.mul(cos).add(y.mul(sin))).offset(first).hi
}

// erf serves up to 6.
func (a floatPair) erf() floatPair {
	square := a.mul(a)
	sum, term := a, a
	for n := 1.5; math.Abs(term.hi) > 0x1p-110*math.Abs(sum.hi); n++ {
		term = term.mul(square).div(pairOf(n))
		sum = sum.add(term)
	}
	e, n := square.exp()
	return sum.div(e.offset(1).mul(pairRootPi)).shift(1 - n)
}
