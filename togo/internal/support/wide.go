package support

import (
	"math"
	"math/big"
	"math/bits"
)

// A Wide is a signed integer of more than 64 bits. Int is nil for zero, and never changes.
type Wide struct{ Int *big.Int }

func wideOf(n int64) Wide { return Wide{big.NewInt(n)} }

func parseWide(decimal string) Wide {
	n, _ := new(big.Int).SetString(decimal, 10)
	return Wide{n}
}

func wideOfFloat(x float64) Wide {
	if math.IsNaN(x) {
		return Wide{}
	}
	n, _ := big.NewFloat(x).Int(nil)
	return Wide{n}
}

func (x Wide) number() *big.Int {
	if x.Int == nil {
		return new(big.Int)
	}
	return x.Int
}

func (x Wide) with(f func(z, x, y *big.Int) *big.Int, y Wide) Wide {
	return Wide{f(new(big.Int), x.number(), y.number())}
}

func (x Wide) plus(y Wide) Wide   { return x.with((*big.Int).Add, y) }
func (x Wide) minus(y Wide) Wide  { return x.with((*big.Int).Sub, y) }
func (x Wide) times(y Wide) Wide  { return x.with((*big.Int).Mul, y) }
func (x Wide) over(y Wide) Wide   { return x.with((*big.Int).Quo, y) }
func (x Wide) rest(y Wide) Wide   { return x.with((*big.Int).Rem, y) }
func (x Wide) and(y Wide) Wide    { return x.with((*big.Int).And, y) }
func (x Wide) or(y Wide) Wide     { return x.with((*big.Int).Or, y) }
func (x Wide) xor(y Wide) Wide    { return x.with((*big.Int).Xor, y) }
func (x Wide) compare(y Wide) int { return x.number().Cmp(y.number()) }
func (x Wide) magnitude() Wide    { return Wide{new(big.Int).Abs(x.number())} }
func (x Wide) low() uint64        { return x.unsigned(64).number().Uint64() }

// shifted goes to the left, or for a negative n to the right.
func (x Wide) shifted(n int) Wide {
	if n < 0 {
		return Wide{new(big.Int).Rsh(x.number(), uint(-n))}
	}
	return Wide{new(big.Int).Lsh(x.number(), uint(n))}
}

func (x Wide) left(n Wide, width int) Wide  { return x.shifted(int(n.low() % uint64(width))) }
func (x Wide) right(n Wide, width int) Wide { return x.shifted(-int(n.low() % uint64(width))) }

// unsigned returns the low bits of x as a number that is not negative.
func (x Wide) unsigned(width int) Wide {
	if x.number().Sign() >= 0 && x.number().BitLen() <= width {
		return x
	}
	return x.and(wideOf(1).shifted(width).minus(wideOf(1)))
}

// wrap returns the low bits of x as a signed number.
func (x Wide) wrap(width int) Wide {
	if x.number().BitLen() < width {
		return x
	}
	half := wideOf(1).shifted(width - 1)
	return x.plus(half).unsigned(width).minus(half)
}

func (x Wide) lesser(y Wide) Wide {
	if x.compare(y) < 0 {
		return x
	}
	return y
}

func (x Wide) greater(y Wide) Wide { return x.plus(y).minus(x.lesser(y)) }

func (x Wide) clampSigned(width int) Wide {
	return x.greater(wideOf(-1).shifted(width - 1)).lesser(wideOf(-1).unsigned(width - 1))
}

func (x Wide) clampUnsigned(width int) Wide {
	return x.greater(Wide{}).lesser(wideOf(-1).unsigned(width))
}

// rounded divides, and rounds up for a direction of 1 or down for -1.
func (x Wide) rounded(y Wide, direction int) Wide {
	if x.rest(y).number().Sign()*y.number().Sign() == direction {
		return x.over(y).plus(wideOf(int64(direction)))
	}
	return x.over(y)
}

func (x Wide) raised(n Wide, width int) Wide {
	if n.number().Sign() < 0 && x.number().BitLen() != 1 {
		return Wide{}
	}
	return Wide{new(big.Int).Exp(x.unsigned(width).number(), n.magnitude().number(), wideOf(1).shifted(width).number())}
}

func (x Wide) ones() Wide {
	n := 0
	for _, word := range x.number().Bits() {
		n += bits.OnesCount(uint(word))
	}
	return wideOf(int64(n))
}

func (x Wide) leadingZeros(width int) Wide { return wideOf(int64(width - x.number().BitLen())) }

func (x Wide) trailingZeros(width int) Wide {
	return wideOf(int64(x.or(wideOf(1).shifted(width)).number().TrailingZeroBits()))
}

// reversed returns the groups of so many bits in the opposite order.
func (x Wide) reversed(width, group int) (result Wide) {
	for i := 0; i < width; i += group {
		result = result.shifted(group).or(x.shifted(-i).unsigned(group))
	}
	return result
}

func (x Wide) funnel(low, amount Wide, width int, toLeft bool) Wide {
	n := int(amount.rest(wideOf(int64(width))).low())
	if toLeft {
		n = width - n
	}
	return x.shifted(width).or(low).shifted(-n)
}

// float rounds to the nearest, or else so that rounding again to fewer bits is like rounding only once.
func (x Wide) float(again bool) float64 {
	exact := new(big.Float).SetInt(x.number())
	if spare := x.number().BitLen() - 53; again && spare > 0 && int(x.number().TrailingZeroBits()) < spare {
		exact.SetInt(x.shifted(-spare).or(wideOf(1)).shifted(spare).number())
	}
	value, _ := exact.Float64()
	return value
}
