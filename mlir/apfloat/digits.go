package apfloat

import (
	"bytes"
	"math/big"
	"math/bits"
	"strconv"
)

// An expansion is a positive value, odd * 2^exp, on its way to decimal digits.
//
// MLIR's digits are not always the correctly rounded ones. It writes the value
// as an integer times 10^min(exp, 0), truncates as many digits as it estimates
// from that integer's length in bits, and only then rounds half up, if a digit
// is left to round. Printing the same text takes the same estimate.
type expansion struct {
	odd    uint128
	exp    int
	length int // of the integer, in bits
}

// digitsIn and bitsIn convert lengths by 196/59, just above log2(10).
func digitsIn(bits int) int { return int(uint(bits) * 59 / 196) }
func bitsIn(digits int) int { return int((uint(digits)*196 + 58) / 59) }

func expand(significand uint128, exp int) expansion {
	zeros := bits.TrailingZeros64(significand.lo)
	if significand.lo == 0 {
		zeros += bits.TrailingZeros64(significand.hi)
	}
	odd, exp := significand.shr(zeros), exp+zeros
	if exp >= 0 {
		return expansion{odd, exp, odd.bitLen() + exp}
	}
	if odd.hi == 0 {
		if top, topExp, _, ok := mulPow5(odd.lo, -exp); ok {
			return expansion{odd, exp, bits.Len64(top) + topExp}
		}
	}
	return expansion{odd, exp, new(big.Int).Mul(odd.big(), bigPow5(-exp)).BitLen()}
}

// cut returns the power of ten at which the value is truncated.
func (e *expansion) cut(precision int) int {
	return min(e.exp, 0) + digitsIn(max(e.length-bitsIn(precision), 0))
}

// truncate returns the value divided by 10^exp, rounded down.
func (e *expansion) truncate(exp int) *big.Int {
	v := e.odd.big()
	v.Mul(v, bigPow5(max(-exp, 0)))
	v.Lsh(v, uint(max(e.exp-exp, 0)))
	v.Rsh(v, uint(max(exp-e.exp, 0)))
	return v.Quo(v, bigPow5(max(exp, 0)))
}

// maxWordPrecision is the most digits whose truncation stays below 2^62.
const maxWordPrecision = 17

// word returns the value to a precision of up to maxWordPrecision digits, as
// value * 10^exp.
func (e *expansion) word(precision int) (value uint64, exp int) {
	exp = e.cut(precision)
	ok := false
	if e.odd.hi == 0 {
		var topExp int
		value, topExp, _, ok = mulPow5(e.odd.lo, -exp)
		value >>= uint(exp - e.exp - topExp)
	}
	if !ok {
		value = e.truncate(exp).Uint64()
	}
	for limit := uint64(int64(exactPowersOfTen[precision])); value >= limit; exp++ {
		if value < 10*limit {
			value += 5
		}
		value /= 10
	}
	return value, exp
}

// digits returns the value to a precision as digits * 10^exp, without trailing
// zeros. The digits overwrite the empty buffer.
func (e *expansion) digits(buffer []byte, precision int) (digits []byte, exp int) {
	if precision <= maxWordPrecision {
		var value uint64
		value, exp = e.word(precision)
		for ; value%10 == 0; exp++ {
			value /= 10
		}
		return strconv.AppendUint(buffer, value, 10), exp
	}
	exp = e.cut(precision)
	value := e.truncate(exp)
	if excess := len(value.Text(10)) - precision; excess > 0 {
		unit := new(big.Int).Lsh(bigPow5(excess), uint(excess))
		value.Quo(value.Add(value, new(big.Int).Rsh(unit, 1)), unit)
		exp += excess
	}
	padded := value.Append(buffer, 10)
	digits = bytes.TrimRight(padded, "0")
	return digits, exp + len(padded) - len(digits)
}
