package apmath

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A wide is a number within 2^radius of mid. It is immutable.
type wide struct {
	// mid is nil for a NaN.
	mid *big.Float
	// size is the logarithm of the magnitude of mid, to base two as the radius is.
	size, radius float64
	precision    uint
}

// exact is the radius of a number without an error.
var exact = math.Inf(-1)

func newWide(precision uint, mid *big.Float, radius float64) wide {
	x := wide{mid: mid, radius: radius, precision: precision}
	if mid != nil {
		fraction, exp := x.split()
		x.size = math.Log2(math.Abs(fraction)) + float64(exp)
	}
	return x
}

func (x wide) split() (fraction float64, exp int) {
	var mantissa big.Float
	exp = x.mid.MantExp(&mantissa)
	fraction, _ = mantissa.Float64()
	return fraction, exp
}

// logSum returns the logarithm of a sum, given those of its terms.
func logSum(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if b == exact || a == inf {
		return a
	}
	return a + math.Log2(1+math.Exp2(b-a))
}

// logProduct returns the logarithm of a product, in which a zero wins.
func logProduct(a, b float64) float64 {
	if a == exact || b == exact {
		return exact
	}
	return a + b
}

func (x wide) blank() *big.Float { return new(big.Float).SetPrec(x.precision) }
func (x wide) unknown() wide     { return newWide(x.precision, x.blank(), inf) }
func (x wide) special() bool     { return x.mid == nil || x.mid.IsInf() }

// bound returns the logarithm of the greatest magnitude that x may have.
func (x wide) bound() float64 { return logSum(x.size, x.radius) }

// result returns what an operation left in mid, with the error of rounding added to the radius.
func (x wide) result(mid *big.Float, radius float64) wide {
	y := newWide(x.precision, mid, radius)
	if mid.Acc() != big.Exact {
		y.radius = logSum(radius, y.size-float64(x.precision))
	}
	return y
}

// withBits rounds x to another precision.
func (x wide) withBits(precision uint) wide {
	x.precision = precision
	return x.result(x.blank().Set(x.mid), x.radius)
}

func (x wide) of(v float64) wide {
	if math.IsNaN(v) {
		return wide{precision: x.precision}
	}
	return wide{big.NewFloat(v), math.Log2(math.Abs(v)), exact, x.precision}
}

func (x wide) value(c *constant) wide { return c.wide(x.precision) }
func (x wide) bits() int              { return int(x.precision) }
func (x wide) isZero() bool           { return x.mid != nil && x.mid.Sign() == 0 && x.radius == exact }
func (x wide) exponent() int          { return x.mid.MantExp(nil) }
func (x wide) sub(y wide) wide        { return x.add(y.neg()) }
func (x wide) plus(v float64) wide    { return x.add(x.of(v)) }
func (x wide) times(v float64) wide   { return x.mul(x.of(v)) }
func (x wide) over(v float64) wide    { return x.div(x.of(v)) }

func (x wide) near() float64 {
	switch {
	case x.mid == nil:
		return nan
	case x.mid.IsInf():
		return math.Inf(x.mid.Sign())
	}
	return saturated(x.split())
}

func (x wide) neg() wide {
	if x.mid != nil {
		x.mid = new(big.Float).Neg(x.mid)
	}
	return x
}

func (x wide) scale(n int) wide {
	if x.mid == nil {
		return x
	}
	return wide{new(big.Float).SetMantExp(x.mid, n), x.size + float64(n), x.radius + float64(n), x.precision}
}

func (x wide) blur(y wide) wide {
	x.radius = logSum(x.radius, y.bound())
	return x
}

func (x wide) add(y wide) wide {
	if x.special() || y.special() {
		return x.of(x.near() + y.near())
	}
	return x.result(x.blank().Add(x.mid, y.mid), logSum(x.radius, y.radius))
}

func (x wide) mul(y wide) wide {
	if x.special() || y.special() {
		return x.of(x.near() * y.near())
	}
	return x.result(x.blank().Mul(x.mid, y.mid), logSum(logProduct(x.radius, y.bound()), logProduct(y.radius, x.size)))
}

func (x wide) div(y wide) wide {
	switch {
	case x.special() || y.special() || y.isZero():
		return x.of(x.near() / y.near())
	case y.radius > y.size-8:
		return x.unknown()
	}
	return x.result(x.blank().Quo(x.mid, y.mid), logSum(x.radius, logProduct(y.radius, x.size-y.size))-y.size)
}

func (x wide) sqrt() wide {
	switch {
	case x.special() || x.isZero():
		return x.of(math.Sqrt(x.near()))
	case x.radius > x.size-8:
		return x.unknown()
	case x.mid.Sign() < 0:
		return x.of(nan)
	}
	root, radius := x.blank().Sqrt(x.mid), x.radius-x.size/2
	// Sqrt does not tell whether it rounded.
	if new(big.Float).SetPrec(2*x.precision).Mul(root, root).Cmp(x.mid) != 0 {
		radius = logSum(radius, x.size/2+1-float64(x.precision))
	}
	return newWide(x.precision, root, radius)
}

func (x wide) reduce(c *constant) (rest wide, count int) {
	if x.special() {
		return x.of(nan), 0
	}
	// The multiple cancels all the bits above the point.
	long := x.withBits(x.precision + uint(max(x.exponent(), 0)))
	unit := long.value(c)
	n, _ := long.div(unit).plus(math.Copysign(0.5, x.near())).mid.Int(nil)
	if n.Sign() == 0 {
		return x, 0
	}
	rest = long.sub(unit.mul(newWide(long.precision, new(big.Float).SetInt(n), exact)))
	return rest.withBits(x.precision), int(int32(n.And(n, big.NewInt(math.MaxUint32)).Int64()))
}

func (x wide) along(c *curve) wide {
	switch {
	case x.special():
		return x.of(nan)
	case x.radius > -8 || x.size > 1.0/64:
		return x.unknown()
	}
	return c.slow(x)
}

// round returns the float nearest to x, and reports whether the error leaves no doubt about it.
func (x wide) round(f *apfloat.Format) (Float, bool) {
	nearest := func(v *big.Float) Float {
		y, _ := apfloat.FromBig(f, v, apfloat.NearestEven)
		return y
	}
	switch {
	case x.mid == nil || x.radius > 1<<24:
		return Float{}, false
	case x.radius == exact:
		return nearest(x.mid), true
	}
	margin := new(big.Float).SetMantExp(big.NewFloat(1), int(math.Ceil(x.radius))+1)
	low := nearest(x.blank().SetMode(big.ToNegativeInf).Sub(x.mid, margin))
	if low == nearest(x.blank().SetMode(big.ToPositiveInf).Add(x.mid, margin)) {
		return low, true
	}
	// No number of bits tells a tie, such as exp10(23) in a float64, from what is beside it. So this near counts as one.
	if x.size-x.radius > float64(2*f.Precision()+100) {
		return nearest(new(big.Float).SetPrec(uint(f.Precision() + 32)).Set(x.mid)), true
	}
	return Float{}, false
}

func (x wide) pair() pair {
	if x.special() {
		return unknown
	}
	hi, exp := x.split()
	rest := x.scale(-exp).plus(-hi)
	lo := rest.near()
	return pair{hi: hi, lo: lo, err: math.Exp2(rest.plus(-lo).bound())}.scale(exp)
}
