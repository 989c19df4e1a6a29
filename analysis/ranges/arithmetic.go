package ranges

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
)

// An end is one bound of an exact result, wrapped into its type. Past is 1 if it was above the type's numbers, and -1 if below.
type end[T integer] struct {
	wrapped T
	past    int
}

func (e end[T]) clamped(all span[T]) T { return [...]T{all.lo, e.wrapped, all.hi}[e.past+1] }

// between returns the results from lo to hi, which are less than twice the size of their type apart. Clamping serves
// an operation that saturates, and one that gives poison where it would wrap.
func between[T integer](lo, hi end[T], all span[T], clamp bool) span[T] {
	switch {
	case clamp:
		return span[T]{lo.clamped(all), hi.clamped(all)}
	case lo.past == hi.past:
		return span[T]{lo.wrapped, hi.wrapped}
	}
	return all
}

func pastIf(above, below bool) int {
	switch {
	case above:
		return 1
	case below:
		return -1
	}
	return 0
}

// The next four functions each narrow one range of r, in which it must still be whole.

func unsignedSum(r *Fact, x, y Fact, clamp bool) {
	sum := func(a, b uint64) end[uint64] { return end[uint64]{(a + b) & x.mask(), pastIf(a > x.mask()-b, false)} }
	r.unsigned = between(sum(x.unsigned.lo, y.unsigned.lo), sum(x.unsigned.hi, y.unsigned.hi), r.unsigned, clamp)
}

func unsignedDifference(r *Fact, x, y Fact, clamp bool) {
	difference := func(a, b uint64) end[uint64] { return end[uint64]{(a - b) & x.mask(), pastIf(false, a < b)} }
	r.unsigned = between(difference(x.unsigned.lo, y.unsigned.hi), difference(x.unsigned.hi, y.unsigned.lo), r.unsigned, clamp)
}

func signedSum(r *Fact, x, y Fact, clamp bool) {
	sum := func(a, b int64) end[int64] {
		n := x.extend(uint64(a + b))
		return end[int64]{n, pastIf(b > 0 && n < a, b < 0 && n > a)}
	}
	r.signed = between(sum(x.signed.lo, y.signed.lo), sum(x.signed.hi, y.signed.hi), r.signed, clamp)
}

func signedDifference(r *Fact, x, y Fact, clamp bool) {
	difference := func(a, b int64) end[int64] {
		n := x.extend(uint64(a - b))
		return end[int64]{n, pastIf(b < 0 && n < a, b > 0 && n > a)}
	}
	r.signed = between(difference(x.signed.lo, y.signed.hi), difference(x.signed.hi, y.signed.lo), r.signed, clamp)
}

func saturating(narrow func(r *Fact, x, y Fact, clamp bool)) rule {
	return binary(func(s site, x, y Fact) Fact {
		r := Any(s.width)
		narrow(&r, x, y, true)
		return r.tight()
	})
}

func add(s site, x, y Fact) Fact {
	r := Any(s.width)
	unsignedSum(&r, x, y, s.has(opcode.NoUnsignedWrap))
	signedSum(&r, x, y, s.has(opcode.NoSignedWrap))
	return r.withBits(sumBits(x, y, 0))
}

func sub(s site, x, y Fact) Fact {
	r := Any(s.width)
	unsignedDifference(&r, x, y, s.has(opcode.NoUnsignedWrap))
	signedDifference(&r, x, y, s.has(opcode.NoSignedWrap))
	return r.withBits(sumBits(x, y.not(), 1))
}

// sumBits knows a bit if it knows both operands there, and the carry is the same for the least and the greatest of them.
func sumBits(x, y Fact, carry uint64) (zeros, ones uint64) {
	least, greatest := x.ones+y.ones+carry, ^x.zeros+^y.zeros+carry
	known := (x.zeros | x.ones) & (y.zeros | y.ones) &^ (least ^ greatest)
	return known &^ least, known & least
}

func (f Fact) negated() Fact {
	if f.empty {
		return f
	}
	return sub(site{width: f.Width()}, f.only(0), f)
}

func abs(s site, x Fact) Fact {
	r := x.natural().Join(x.negative().negated())
	if s.has(opcode.NoEdgeCase) {
		return r.natural()
	}
	return r
}

func mul(s site, x, y Fact) Fact {
	r := Any(s.width)
	lo, _ := r.unsignedProduct(x.unsigned.lo, y.unsigned.lo)
	if hi, fits := r.unsignedProduct(x.unsigned.hi, y.unsigned.hi); fits || s.has(opcode.NoUnsignedWrap) {
		r.unsigned = span[uint64]{lo, hi}
	}
	if products, fit := corners(x.signed, y.signed, r.signedProduct); fit || s.has(opcode.NoSignedWrap) {
		r.signed = products
	}
	// The unknown bits of one factor count only from above the zeros that end the other.
	known := lowBits(min(x.lowKnown()+y.lowZeros(), y.lowKnown()+x.lowZeros()))
	low := x.ones * y.ones
	return r.withBits(known&^low, known&low)
}

func (f Fact) lowKnown() int { return bits.TrailingZeros64(^(f.zeros | f.ones)) }
func (f Fact) lowZeros() int { return bits.TrailingZeros64(^f.zeros) }

// unsignedProduct and signedProduct clamp to the width of f.
func (f Fact) unsignedProduct(a, b uint64) (product uint64, fits bool) {
	high, low := bits.Mul64(a, b)
	if high != 0 || low > f.mask() {
		return f.mask(), false
	}
	return low, true
}

func (f Fact) signedProduct(a, b int64) (product int64, fits bool) {
	limit := f.signBit() - 1
	if (a < 0) != (b < 0) {
		limit++
	}
	if high, low := bits.Mul64(magnitude(a), magnitude(b)); high != 0 || low > limit {
		return f.extend(limit), false
	}
	return a * b, true
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// corners bounds a function that only rises or only falls while either operand stays the same.
func corners(x, y span[int64], f func(a, b int64) (int64, bool)) (results span[int64], allFit bool) {
	results, allFit = span[int64]{math.MaxInt64, math.MinInt64}, true
	for _, a := range [...]int64{x.lo, x.hi} {
		for _, b := range [...]int64{y.lo, y.hi} {
			n, fits := f(a, b)
			results, allFit = results.join(span[int64]{n, n}), allFit && fits
		}
	}
	return results, allFit
}

func power(s site, base, exponent Fact) Fact {
	if !exponent.isConstant() || exponent.signed.lo < 0 {
		return Any(s.width)
	}
	r := base.only(1)
	for i := bits.Len64(exponent.ones) - 1; i >= 0; i-- {
		r = mul(site{width: s.width}, r, r)
		if exponent.ones>>i&1 != 0 {
			r = mul(site{width: s.width}, r, base)
		}
	}
	return r
}

// A rounding is the direction in which a quotient is rounded.
type rounding int

const (
	down rounding = iota - 1
	towardZero
	up
)

func (f Fact) nonZero() Fact { return f.withinUnsigned(1, math.MaxUint64) }

func unsignedDivision(round rounding) rule {
	divide := func(a, b uint64) uint64 {
		if round == up && a%b != 0 {
			return a/b + 1
		}
		return a / b
	}
	return binary(func(s site, x, y Fact) Fact {
		y = y.nonZero()
		if y.empty {
			return y
		}
		return unsignedRange(s.width, divide(x.unsigned.lo, y.unsigned.hi), divide(x.unsigned.hi, y.unsigned.lo))
	})
}

func signedDivision(round rounding) rule {
	return binary(func(s site, x, y Fact) Fact {
		divide := func(a, b int64) (int64, bool) {
			switch {
			case b == -1:
				return x.signedProduct(a, b)
			case cmp.Compare(a%b, 0)*cmp.Compare(b, 0) == int(round):
				return a/b + int64(round), true
			}
			return a / b, true
		}
		r := Empty(s.width)
		for _, divisors := range [...]Fact{y.natural().nonZero(), y.negative()} {
			if !divisors.empty {
				quotients, _ := corners(x.signed, divisors.signed, divide)
				r = r.Join(Signed(s.width, quotients.lo, quotients.hi))
			}
		}
		return r
	})
}

func unsignedRemainder(s site, x, y Fact) Fact {
	y = y.nonZero()
	switch {
	case x.empty || y.empty:
		return Empty(s.width)
	case x.unsigned.hi < y.unsigned.lo:
		return x
	}
	r := Any(s.width)
	r.unsigned.hi = min(x.unsigned.hi, y.unsigned.hi-1)
	if n := y.ones; y.isConstant() && x.unsigned.lo/n == x.unsigned.hi/n {
		r.unsigned = span[uint64]{x.unsigned.lo % n, x.unsigned.hi % n}
	}
	kept := lowBits(y.lowZeros())
	return r.withBits(x.zeros&kept, x.ones&kept)
}

func signedRemainder(s site, x, y Fact) Fact {
	y = abs(site{}, y)
	return unsignedRemainder(s, x.natural(), y).Join(unsignedRemainder(s, x.negative().negated(), y).negated())
}

// Counter returns the values of a counter that goes from start up to, but not including, end, by a positive step,
// and never wraps. All three have the same width.
func Counter(start, end, step Fact, unsigned bool) Fact {
	order := opcode.Predicate(0)
	if unsigned {
		order = opcode.Unsigned
	}
	r := Any(start.Width()).Where(order|opcode.Greater|opcode.Equal, start).Where(order|opcode.Less, end)
	if !r.tracked() || r.empty || step.empty {
		return r
	}
	if start.isConstant() && step.isConstant() && step.signed.lo > 0 {
		last := uint64(r.signed.hi)
		if unsigned {
			last = r.unsigned.hi
		}
		r = r.Where(order|opcode.Less|opcode.Equal, r.only(last-(last-start.ones)&r.mask()%step.ones))
	}
	kept := lowBits(step.lowZeros())
	return r.withBits(start.zeros&kept, start.ones&kept)
}
