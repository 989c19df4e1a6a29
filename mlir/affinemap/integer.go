package affinemap

import "math"

func checkedAdd(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0)
}

func checkedMul(a, b int64) (int64, bool) {
	product := a * b
	return product, b == 0 || divisible(a, b) && product/b == a
}

// divisible reports whether a/b is defined and fits.
func divisible(a, b int64) bool { return b != 0 && (a != math.MinInt64 || b != -1) }

// abs leaves math.MinInt64 as it is.
func abs(v int64) int64 { return max(v, -v) }

func gcd(a, b int64) int64 {
	x, y := uint64(abs(a)), uint64(abs(b))
	for y != 0 {
		x, y = y, x%y
	}
	return int64(x)
}

// fold applies a binary operator to integers. It fails on overflow, division
// by zero, and a modulus that is not positive.
func fold(kind Kind, a, b int64) (int64, bool) {
	switch kind {
	case KindAdd:
		return checkedAdd(a, b)
	case KindMul:
		return checkedMul(a, b)
	}
	if !divisible(a, b) || kind == KindMod && b < 0 {
		return 0, false
	}
	quotient, rest := a/b, a%b
	negative := (a < 0) != (b < 0)
	switch {
	case kind == KindMod && rest < 0:
		return rest + b, true
	case kind == KindMod:
		return rest, true
	case kind == KindFloorDiv && rest != 0 && negative:
		return quotient - 1, true
	case kind == KindCeilDiv && rest != 0 && !negative:
		return quotient + 1, true
	}
	return quotient, true
}
