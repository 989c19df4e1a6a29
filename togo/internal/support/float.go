package support

import "math"

// minNum returns the lesser of x and y, or the one that is a number.
func minNum[T float32 | float64](x, y T) T {
	switch {
	case x < y || y != y:
		return x
	case x == y && math.Signbit(float64(x)):
		return x
	}
	return y
}

// maxNum returns the greater of x and y, or the one that is a number.
func maxNum[T float32 | float64](x, y T) T {
	switch {
	case x > y || y != y:
		return x
	case x == y && math.Signbit(float64(y)):
		return x
	}
	return y
}

func isNormal(x, least float64) bool { return least <= math.Abs(x) && !math.IsInf(x, 0) }

func powInt(x float64, n int64) float64 {
	magnitude := math.Pow(math.Abs(x), float64(n))
	if n&1 != 0 {
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

func scale(x float64, n int64) float64 { return math.Ldexp(x, int(min(max(n, -1<<20), 1<<20))) }

// fmaToOdd returns x*y + z for operands of at most 26 bits, so that rounding it to those is like rounding only once.
func fmaToOdd(x, y, z float64) float64 {
	product := float64(x * y)
	sum := product + z
	part := sum - product
	lost := (product - (sum - part)) + (z - part)
	if math.Abs(lost) > 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

// floatToOdd converts n, so that rounding the result to at most 40 bits is like rounding only once.
func floatToOdd[T wholeNumber](n T) float64 {
	const dropped = 1<<11 - 1
	if math.Abs(float64(n)) < 1<<53 || uint64(n)&dropped == 0 {
		return float64(n)
	}
	return float64(T(uint64(n)&^dropped | (dropped + 1)))
}

// A floatFormat describes the bits of a float that is narrower than a float64.
type floatFormat struct {
	fraction, minExponent int
	// These are the bits of the sign, of the largest number, of what stands for anything greater, and of a NaN.
	sign, largest, beyond, nan       uint32
	hasInf, hasZero, hasNegativeZero bool
}

func (f *floatFormat) widen(x uint32) float64 {
	magnitude := x &^ f.sign
	exponent, significand := int(magnitude>>f.fraction), magnitude&(1<<f.fraction-1)
	if f.hasZero {
		exponent--
	}
	if exponent >= 0 {
		significand |= 1 << f.fraction
	}
	value := float64(significand) * math.Float64frombits(uint64(max(exponent, 0)+f.minExponent-f.fraction+1023)<<52)
	switch {
	case f.hasInf && magnitude == f.beyond:
		value = math.Inf(1)
	case magnitude > f.largest:
		value = math.Float64frombits(0x7ff8 << 48)
	case x != 0 && magnitude == 0 && !f.hasNegativeZero:
		return math.Float64frombits(0x7ff8 << 48)
	}
	if x != magnitude {
		return -value
	}
	return value
}

// narrow rounds to the nearest (~), to that with ties away from zero (a), toward zero (0), up (+) or down (-).
func (f *floatFormat) narrow(x float64, mode byte) uint32 {
	var sign uint32
	if math.Signbit(x) {
		sign = f.sign
	}
	switch {
	case x != x || x < 0 && f.sign == 0:
		return f.nan
	case math.IsInf(x, 0):
		return sign | f.beyond
	}
	exponent := max(int(math.Float64bits(x)>>52&0x7ff)-1023, f.minExponent)
	units := math.Ldexp(math.Abs(x), f.fraction-exponent)
	shrinks := mode == '0' || mode == '+' && x < 0 || mode == '-' && x > 0
	switch {
	case mode == '~':
		units = math.RoundToEven(units)
	case mode == 'a':
		units = math.Round(units)
	case shrinks:
		units = math.Floor(units)
	default:
		units = math.Ceil(units)
	}
	magnitude := int64(exponent-f.minExponent)<<f.fraction + int64(units)
	if !f.hasZero {
		magnitude = max(magnitude-1, 0)
	}
	switch {
	case magnitude > int64(f.largest) && shrinks:
		return sign | f.largest
	case magnitude > int64(f.largest):
		return sign | f.beyond
	case magnitude == 0 && !f.hasNegativeZero:
		return 0
	}
	return sign | uint32(magnitude)
}

// floatClass returns the bit for the class of a float: the two kinds of NaN, then from minus to plus infinity.
func floatClass(word int64, width, fraction int) int {
	magnitude, normal := word&(1<<(width-1)-1), int64(1)<<fraction
	class := 0
	switch infinity := 1<<(width-1) - normal; {
	case magnitude > infinity:
		return 1 << (magnitude >> (fraction - 1) & 1)
	case magnitude == infinity:
		class = 3
	case magnitude >= normal:
		class = 2
	case magnitude > 0:
		class = 1
	}
	if magnitude != word {
		return 1 << (5 - class)
	}
	return 1 << (6 + class)
}
