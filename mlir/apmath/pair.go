package apmath

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A pair is a number within err * 2^exp of (hi + lo) * 2^exp, where hi is the sum rounded.
// Its size, |hi| + err, is zero or moderate, so that no step overflows or underflows. A pair has no infinities or NaNs:
// it is unknown instead.
//
// Go may fuse a product with a sum unless the product is converted. That matters only where a rounding error is recovered.
type pair struct {
	hi, lo, err float64
	exp         int
}

const (
	// moderate is the greatest size of a pair, and its reciprocal the least.
	moderate = 0x1p128
	// roundoff bounds the relative error of an operation on pairs.
	roundoff = 0x1p-101
)

var unknown = pair{hi: nan, err: inf}

func pairOf(x Float) pair {
	switch f := x.Format(); {
	case f.Width() <= 64:
		return pair{hi: x.Float64()}.normal()
	case f == apfloat.F80:
		return newWide(128, x.Big(), exact).pair()
	}
	return unknown
}

func (x pair) size() float64 { return math.Abs(x.hi) + x.err }

// normal makes the size moderate.
func (x pair) normal() pair {
	if size := x.size(); size < moderate && size > 1/moderate {
		return x
	}
	return x.rescaled()
}

func (x pair) rescaled() pair {
	size := x.size()
	switch {
	case size == 0:
		return pair{hi: x.hi}
	case !(size < inf):
		return unknown
	}
	_, n := math.Frexp(size)
	return pair{math.Ldexp(x.hi, -n), math.Ldexp(x.lo, -n), math.Ldexp(x.err, -n), x.exp + n}
}

// withExp restates x with an exponent that is within 1000 of its own.
func (x pair) withExp(exp int) pair {
	factor := math.Float64frombits(uint64(1023+x.exp-exp) << 52)
	return pair{float64(x.hi * factor), float64(x.lo * factor), x.err * factor, exp}
}

// twoSum returns a + b rounded, and the exact rest.
func twoSum(a, b float64) (sum, rest float64) {
	sum = a + b
	bPart := sum - a
	return sum, (a - (sum - bPart)) + (b - bPart)
}

// orderedSum is twoSum for an a that is at least as large as b.
func orderedSum(a, b float64) (sum, rest float64) {
	sum = a + b
	return sum, b - (sum - a)
}

// twoProduct returns a * b rounded, and the exact rest.
func twoProduct(a, b float64) (product, rest float64) {
	product = float64(a * b)
	return product, math.FMA(a, b, -product)
}

func (pair) of(v float64) pair      { return pair{hi: v}.normal() }
func (pair) value(c *constant) pair { return c.pair() }
func (pair) bits() int              { return 104 }
func (x pair) isZero() bool         { return x.size() == 0 }
func (x pair) neg() pair            { return pair{-x.hi, -x.lo, x.err, x.exp} }
func (x pair) sub(y pair) pair      { return x.add(y.neg()) }
func (x pair) plus(v float64) pair  { return x.add(pair{hi: v}) }
func (x pair) times(v float64) pair { return x.mul(pair{hi: v}) }
func (x pair) over(v float64) pair  { return x.div(pair{hi: v}) }
func (x pair) blur(y pair) pair     { return x.add(pair{err: y.size(), exp: y.exp}) }

func (x pair) near() float64 {
	if x.exp == 0 {
		return x.hi
	}
	return saturated(x.hi, x.exp)
}

func (x pair) exponent() int { return int(math.Float64bits(x.hi)>>52&0x7FF) - 1022 + x.exp }

func (x pair) scale(n int) pair {
	x.exp += n
	if -256 <= x.exp && x.exp <= 256 {
		x = x.withExp(0)
	}
	return x.normal()
}

func (x pair) add(y pair) pair {
	if x.exp != y.exp {
		x, y = aligned(x, y)
	}
	hi, lo := twoSum(x.hi, y.hi)
	err := x.err + y.err
	if x.lo != 0 || y.lo != 0 {
		low, lowest := twoSum(x.lo, y.lo)
		hi, lo = orderedSum(hi, lo+low)
		hi, lo = orderedSum(hi, lo+lowest)
		err += math.Abs(hi) * roundoff
	}
	return pair{hi, lo, err, x.exp}.normal()
}

// aligned gives two pairs one exponent, and may swap them.
func aligned(x, y pair) (pair, pair) {
	if x.isZero() || x.exp < y.exp && !y.isZero() {
		x, y = y, x
	}
	// The error covers a y that is too far below to be restated, and what underflows of any other.
	const farthest, lost = 500, moderate * 0x1p-500
	switch {
	case y.isZero() || math.IsNaN(y.hi):
		y.exp = x.exp
	case x.exp-y.exp > farthest:
		y = pair{err: lost, exp: x.exp}
	default:
		y = y.withExp(x.exp)
		y.err += lost
	}
	return x, y
}

func (x pair) mul(y pair) pair {
	hi, lo := twoProduct(x.hi, y.hi)
	err := x.err*y.size() + y.err*math.Abs(x.hi)
	if (x.lo != 0 || y.lo != 0) && hi != 0 {
		hi, lo = orderedSum(hi, lo+(x.hi*y.lo+x.lo*y.hi))
		err += math.Abs(hi) * roundoff
	}
	return pair{hi, lo, err, x.exp + y.exp}.normal()
}

func (x pair) div(y pair) pair {
	if !(y.err < math.Abs(y.hi)/2) {
		return unknown
	}
	hi, lo := x.hi/y.hi, 0.0
	err := (x.err+math.Abs(hi)*y.err)/(math.Abs(y.hi)-y.err) + math.Abs(hi)*roundoff
	if hi != 0 {
		hi, lo = orderedSum(hi, (math.FMA(-hi, y.hi, x.hi)+(x.lo-hi*y.lo))/y.hi)
	}
	return pair{hi, lo, err, x.exp - y.exp}.normal()
}

func (x pair) sqrt() pair {
	switch {
	case x.isZero():
		return x
	case !(x.err < x.hi/2):
		return unknown
	}
	x = x.withExp(x.exp &^ 1)
	root := math.Sqrt(x.hi)
	hi, lo := orderedSum(root, (math.FMA(-root, root, x.hi)+x.lo)/(2*root))
	return pair{hi, lo, x.err/root + root*roundoff, x.exp / 2}.normal()
}

func (x pair) reduce(c *constant) (rest pair, count int) {
	unit := c.pair()
	switch n := math.RoundToEven(x.near() / unit.hi); {
	case n == 0:
		return x, 0
	case math.Abs(n) < 0x1p52:
		return x.sub(unit.times(n)), int(int32(int64(n)))
	}
	return unknown, 0
}

// round returns the float nearest to x, and reports whether the error leaves no doubt about it.
func (x pair) round(f *apfloat.Format) (Float, bool) {
	if math.IsNaN(x.hi) {
		return Float{}, false
	}
	// The bounds are themselves rounded, which the factor and the second term make up for.
	err := 2*x.err + math.Abs(x.lo)*0x1p-50
	var low, high float64
	switch {
	case x.lo == 0 && x.err == 0 && f.Width() <= 64:
		low, high = x.hi, x.hi
	case f == apfloat.F64:
		low, high = x.hi+(x.lo-err), x.hi+(x.lo+err)
	case f.Width() < 64:
		err += math.Abs(x.hi) * 0x1p-51
		low, high = x.hi-err, x.hi+err
	default:
		return x.wide().round(f)
	}
	if x.exp != 0 {
		if e := x.exponent(); -1080 < e && e < -1020 {
			return x.wide().round(f) // scaling would round a second time
		}
		low, high = math.Ldexp(low, x.exp), math.Ldexp(high, x.exp)
	}
	y := apfloat.FromFloat64(f, low)
	return y, y == apfloat.FromFloat64(f, high) && x.err <= math.Abs(x.hi)/4
}

func (x pair) wide() wide {
	hi, lo := newWide(128, big.NewFloat(x.hi), math.Log2(x.err)), newWide(128, big.NewFloat(x.lo), exact)
	if x.lo != 0 {
		hi = hi.add(lo)
	}
	return hi.scale(x.exp)
}
