package apfloat

import (
	"math/big"

	"github.com/gomlir/gomlir/mlir/apint"
)

// Convert returns x rounded to the format to. A NaN keeps the high bits of its
// payload and becomes quiet, unless to is already its format.
//
// What the format lacks is replaced: an infinity by [Format.Inf] and a zero by
// [Format.Zero], which is Inexact; a NaN or a negative number by [Format.NaN],
// which is Invalid.
func (x Float) Convert(to *Format, mode RoundingMode) (Float, Status) {
	if x.format == to {
		return x, OK
	}
	negative := x.IsNegative()
	if !x.IsFinite() {
		switch {
		case x.IsNaN():
			return x.convertNaN(to)
		case to.HasInf():
			return to.Inf(negative), OK
		}
		return to.Inf(negative), Inexact
	}
	significand, exp := x.decode()
	switch {
	case !significand.isZero():
		return to.round(negative, significand, exp, mode)
	case negative && !to.HasNegativeZero() || !to.HasZero():
		return to.Zero(false), Inexact
	}
	return to.Zero(negative), OK
}

func (x Float) convertNaN(to *Format) (Float, Status) {
	from, status := x.format, OK
	if x.IsSignaling() || !to.HasNaN() {
		status = Invalid
	}
	if !to.HasInf() {
		return to.signedNaN(x.IsNegative()), status
	}
	if from.specials == negativeZeroNaN {
		return to.NaN(), status
	}
	payload := x.bits.low(from.precision - 1).shl(128 - from.precision).shr(128 - to.precision)
	nan := to.signedNaN(x.IsNegative())
	nan.bits = nan.bits.or(payload)
	return nan, status
}

// ConvertExact returns x in the format to, and reports whether that loses
// nothing: neither precision, nor a sign, nor the payload of a NaN.
func (x Float) ConvertExact(to *Format) (Float, bool) {
	y, status := x.Convert(to, NearestEven)
	if status != OK || !x.IsNaN() || !x.format.HasInf() {
		return y, status == OK
	}
	back, _ := y.Convert(x.format, NearestEven)
	return y, to.HasInf() && back == x
}

// FromInt returns the signed or unsigned value of v rounded to f.
func FromInt(f *Format, v apint.Int, signed bool, mode RoundingMode) (Float, Status) {
	negative := signed && v.IsNegative()
	if negative {
		v = v.Neg()
	}
	switch {
	case v.IsZero():
		return f.exactZero(false)
	case v.IsUint64():
		return f.round(negative, uint128{lo: v.Uint64()}, 0, mode)
	}
	value := v.Big(false)
	if negative {
		value.Neg(value)
	}
	return f.roundBig(value, 0, false, mode)
}

// ToInt returns x rounded to a signed or unsigned integer of a width; C's
// conversion is the mode [TowardZero]. If the result is out of range, the
// status is Invalid and the integer is the nearest in range, or 0 for a NaN.
func (x Float) ToInt(width int, signed bool, mode RoundingMode) (apint.Int, Status) {
	negative := x.IsNegative()
	if x.IsFinite() {
		m, exp := x.decode()
		status := OK
		if exp < 0 {
			m, status = shiftRounding(negative, m, -exp, mode)
			exp = 0
		}
		if v, ok := fitInt(negative, m, exp, width, signed); ok {
			return v, status
		}
	}
	switch {
	case x.IsNaN() || negative && !signed:
		return apint.New(width, 0), Invalid
	case negative:
		return apint.MinSigned(width), Invalid
	case signed:
		return apint.MaxSigned(width), Invalid
	}
	return apint.MaxUnsigned(width), Invalid
}

// fitInt returns the integer with the magnitude m * 2^exp, if it is in range.
func fitInt(negative bool, m uint128, exp, width int, signed bool) (apint.Int, bool) {
	if m.isZero() {
		return apint.New(width, 0), true
	}
	if m.bitLen()+exp > width || negative && !signed {
		return apint.Int{}, false
	}
	var v apint.Int
	if m.bitLen()+exp <= 64 {
		v = apint.NewUnsigned(width, m.lo<<exp)
	} else {
		v = apint.FromBig(width, new(big.Int).Lsh(m.big(), uint(exp)))
	}
	if negative {
		v = v.Neg()
	}
	return v, !signed || v.IsNegative() == negative
}

// RoundToIntegral returns x rounded to a whole number of the same format and
// sign. The modes give floor, ceiling, truncation and both kinds of rounding.
func (x Float) RoundToIntegral(mode RoundingMode) (Float, Status) {
	if x.IsNaN() {
		return propagateNaN(x, x)
	}
	m, exp := x.decode()
	if x.IsInf() || exp >= 0 {
		return x, OK
	}
	m, status := shiftRounding(x.IsNegative(), m, -exp, mode)
	if m.bitLen() > x.format.maxExp+1 && !x.format.HasNaN() {
		return x.RoundToIntegral(TowardZero) // saturate at a whole number
	}
	if m.isZero() {
		return x.format.Zero(x.IsNegative()), status
	}
	whole, overflow := x.format.round(x.IsNegative(), m, 0, mode)
	return whole, status | overflow
}

// IsInteger reports whether x is finite and a whole number.
func (x Float) IsInteger() bool {
	m, exp := x.decode()
	return x.IsFinite() && (exp >= 0 || m.low(-exp).isZero())
}
