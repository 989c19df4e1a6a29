package apfloat

import (
	"math/big"
	"strconv"
	"strings"
)

// A RoundingMode chooses between the two values around an inexact result.
type RoundingMode uint8

// The rounding modes of IEEE 754.
const (
	NearestEven    RoundingMode = iota // to the nearest; on a tie, to the even one
	NearestAway                        // to the nearest; on a tie, away from zero
	TowardZero                         // to the lesser magnitude
	TowardPositive                     // up
	TowardNegative                     // down
)

// String returns the name of the mode's constant.
func (m RoundingMode) String() string {
	names := [...]string{"NearestEven", "NearestAway", "TowardZero", "TowardPositive", "TowardNegative"}
	if int(m) < len(names) {
		return names[m]
	}
	return "RoundingMode(" + strconv.Itoa(int(m)) + ")"
}

// roundsAway reports whether a magnitude grows once bits are cut off it. Half
// is the highest of those bits, and rest says whether any other was set.
func (m RoundingMode) roundsAway(negative, odd, half, rest bool) bool {
	switch m {
	case NearestEven:
		return half && (rest || odd)
	case NearestAway:
		return half
	case TowardPositive:
		return !negative && (half || rest)
	case TowardNegative:
		return negative && (half || rest)
	}
	return false
}

// A Status is the set of IEEE 754 exceptions that an operation raised.
type Status uint8

// OK is the status of an exact result.
const OK Status = 0

// The exceptions. As in LLVM, a result that is too large but is rounded to the
// largest finite value is only Inexact.
const (
	Invalid      Status = 1 << iota // no result makes sense, or an operand is a signaling NaN
	DivideByZero                    // a finite number other than zero was divided by zero
	Overflow                        // the result was rounded beyond the finite values
	Underflow                       // the result was rounded to a subnormal value or zero
	Inexact                         // the result was rounded
)

// String returns the names of the exceptions joined by "|", or "OK".
func (s Status) String() string {
	if s == OK {
		return "OK"
	}
	var raised []string
	for i, name := range [...]string{"Invalid", "DivideByZero", "Overflow", "Underflow", "Inexact"} {
		if s&(1<<i) != 0 {
			raised = append(raised, name)
		}
	}
	return strings.Join(raised, "|")
}

// shiftRounding returns the magnitude m / 2^n, for n > 0, rounded to an integer.
func shiftRounding(negative bool, m uint128, n int, mode RoundingMode) (uint128, Status) {
	kept, half, rest := m.shr(n), m.has(n-1), !m.low(n-1).isZero()
	if !half && !rest {
		return kept, OK
	}
	if mode.roundsAway(negative, kept.lo&1 == 1, half, rest) {
		kept = kept.next()
	}
	return kept, Inexact
}

// round returns the value of f for the magnitude m * 2^exp, with m > 0. If the
// true magnitude has more bits, m must be at least two bits longer than the
// precision, and odd to stand for them.
func (f *Format) round(negative bool, m uint128, exp int, mode RoundingMode) (Float, Status) {
	if negative && !f.HasSign() {
		return f.NaN(), Invalid
	}
	top := max(exp+m.bitLen()-1, f.minExp)
	status := OK
	if excess := top - f.precision + 1 - exp; excess > 0 {
		m, status = shiftRounding(negative, m, excess, mode)
	} else {
		m = m.shl(-excess)
	}
	if m.has(f.precision) {
		m, top = m.shr(1), top+1
	}
	switch {
	case top > f.maxExp || top == f.maxExp && f.largestSignificand().less(m):
		if f.HasNaN() && mode.roundsAway(negative, true, true, true) {
			return f.Inf(negative), Overflow | Inexact
		}
		return f.Largest(negative), Inexact
	case m.isZero():
		return f.Zero(negative), Underflow | Inexact
	case status == Inexact && !m.has(f.precision-1):
		status |= Underflow
	}
	return f.withSign(negative, f.encode(top, m)), status
}

// roundBig is round for a signed v * 2^exp other than zero. If inexact is set,
// the true magnitude is a fraction above that of v, which must be long enough
// for round.
func (f *Format) roundBig(v *big.Int, exp int, inexact bool, mode RoundingMode) (Float, Status) {
	negative := v.Sign() < 0
	if excess := v.BitLen() - 128; excess > 0 {
		inexact = inexact || v.TrailingZeroBits() < uint(excess)
		v = new(big.Int).Abs(v)
		v.Rsh(v, uint(excess))
		exp += excess
	}
	m := uint128Of(v)
	if inexact {
		m.lo |= 1
	}
	return f.round(negative, m, exp, mode)
}

// roundQuotient rounds n/d * 2^exp, where neither n nor d is zero.
func (f *Format) roundQuotient(n, d *big.Int, exp int, mode RoundingMode) (Float, Status) {
	shift := max(f.precision+3+d.BitLen()-n.BitLen(), 0)
	quotient := new(big.Int).Lsh(n, uint(shift))
	_, remainder := quotient.QuoRem(quotient, d, new(big.Int))
	return f.roundBig(quotient, exp-shift, remainder.Sign() != 0, mode)
}

// exactZero returns a zero that an operation produced without rounding.
func (f *Format) exactZero(negative bool) (Float, Status) {
	if !f.HasZero() {
		return f.Zero(false), Underflow | Inexact
	}
	return f.Zero(negative), OK
}

// exact returns a finite x as the signed v * 2^exp.
func (x Float) exact() (v *big.Int, exp int) {
	significand, exp := x.decode()
	v = significand.big()
	if x.IsNegative() {
		v.Neg(v)
	}
	return v, exp
}
