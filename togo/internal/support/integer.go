// Package support has the declarations that printed files copy to compute what Go has no operator for.
// Nothing imports it. Its comments are copied too.
package support

import (
	"cmp"
	"math/bits"
)

type wholeNumber interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func bit(b bool) int8 {
	if b {
		return 1
	}
	return 0
}

// apart gives a narrowed integer a register of its own. Go 1.26 otherwise keeps it with the whole one, and at a loop with
// several entries may then save only the narrow part of both.
//
//go:noinline
func apart[T any](x T) T { return x }

// minOf stands for the built-in min, which the package hides.
func minOf[T cmp.Ordered](x, y T) T {
	if x < y || x != x {
		return x
	}
	return y
}

// maxOf stands for the built-in max, which the package hides.
func maxOf[T cmp.Ordered](x, y T) T {
	if x > y || x != x {
		return x
	}
	return y
}

func floorDiv[T wholeNumber](x, y T) T {
	if x%y != 0 && (x < 0) != (y < 0) {
		return x/y - 1
	}
	return x / y
}

func ceilDiv[T wholeNumber](x, y T) T {
	if x%y != 0 && (x < 0) == (y < 0) {
		return x/y + 1
	}
	return x / y
}

// power rounds a fraction toward zero.
func power[T wholeNumber](base, exponent T) T {
	if exponent < 0 {
		if base != 1 && base+1 != 0 {
			return 0
		}
		exponent &= 1
	}
	result := T(1)
	for ; exponent != 0; exponent >>= 1 {
		if exponent&1 != 0 {
			result *= base
		}
		base *= base
	}
	return result
}

func highProductUnsigned[T int | int64](x, y T) T {
	high, _ := bits.Mul64(uint64(x), uint64(y))
	return T(high)
}

func highProduct[T int | int64](x, y T) T { return highProductUnsigned(x, y) - x>>63&y - y>>63&x }

func addSaturating(x, y int64, width int) int64 {
	most := int64(1)<<(width-1) - 1
	if y > 0 {
		return min(x, most-y) + y
	}
	return max(x, ^most-y) + y
}

func subSaturating(x, y int64, width int) int64 {
	most := int64(1)<<(width-1) - 1
	if y < 0 {
		return min(x, most+y) - y
	}
	return max(x, ^most+y) - y
}

func addSaturatingUnsigned(x, y uint64, width int) uint64 {
	return min(x, uint64(1)<<width-1-y) + y
}

func funnelLeft(high, low, amount, width uint64) uint64 {
	amount %= width
	return high<<amount | low>>(width-amount)
}

func funnelRight(high, low, amount, width uint64) uint64 {
	amount %= width
	return high<<(width-amount) | low>>amount
}
