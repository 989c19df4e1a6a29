package apfloat

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// The powers of five that reading and printing a float64 needs.
const (
	minPow5      = -350
	maxPow5      = 1074
	maxExactPow5 = 55 // the last that fits in 128 bits
	maxWordPow5  = 27 // the last that fits in 64
)

// A power is significand * 2^exp, with the top bit of the significand set.
type power struct {
	significand uint128
	exp         int
}

// powersOfFive holds 5^n at index n-minPow5. Each step from 5^0 truncates by
// under 2^-124 of the value, so an entry is too low by under 2^-113 of it.
var powersOfFive = sync.OnceValue(tabulatePowers)

func tabulatePowers() *[maxPow5 - minPow5 + 1]power {
	table := new([maxPow5 - minPow5 + 1]power)
	table[-minPow5] = power{bit(127), -127}
	for i := -minPow5 + 1; i < len(table); i++ {
		hi, mid, lo := table[i-1].significand.times(5)
		n := bits.Len64(hi)
		table[i] = power{uint128{hi<<(64-n) | mid>>n, mid<<(64-n) | lo>>n}, table[i-1].exp + n}
	}
	for i := -minPow5 - 1; i >= 0; i-- {
		previous := table[i+1].significand
		hi, rest := bits.Div64(0, previous.hi, 5)
		lo, _ := bits.Div64(rest, previous.lo, 5)
		n := bits.LeadingZeros64(hi)
		table[i] = power{uint128{hi, lo}.shl(n), table[i+1].exp - n}
	}
	return table
}

// times returns the three words of x * y.
func (x uint128) times(y uint64) (hi, mid, lo uint64) {
	hi, mid = bits.Mul64(x.hi, y)
	carried, lo := bits.Mul64(x.lo, y)
	mid, carry := bits.Add64(mid, carried, 0)
	return hi + carry, mid, lo
}

// mulPow5 returns m * 5^n, for m > 0, truncated to top * 2^exp, where top has 63
// or 64 bits. It reports false in the rare case that the table cannot decide.
func mulPow5(m uint64, n int) (top uint64, exp int, inexact, ok bool) {
	if n < minPow5 || n > maxPow5 {
		return 0, 0, false, false
	}
	p := &powersOfFive()[n-minPow5]
	shift := bits.LeadingZeros64(m)
	top, mid, lo := p.significand.times(m << (shift & 63))
	exp = p.exp + 128 - shift
	if 0 <= n && n <= maxExactPow5 {
		return top, exp, mid|lo != 0, true
	}
	const margin = 1 << 16 // above what the table's error adds to mid
	if mid < math.MaxUint64-margin {
		return top, exp, true, true
	}
	// The error may hide a carry, as it does whenever a division is exact.
	if -maxWordPow5 <= n && n < 0 {
		divisor := powersOfFive()[-n-minPow5]
		if d := divisor.significand.shr(-divisor.exp).lo; m%d == 0 {
			shift = bits.LeadingZeros64(m / d)
			return m / d << shift, -shift, false, true
		}
	}
	return 0, 0, false, false
}

func bigPow5(n int) *big.Int { return new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(n)), nil) }
