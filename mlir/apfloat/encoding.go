package apfloat

// A pattern is a sign bit above a magnitude, which is an exponent field above a
// fraction field. This file alone knows where the fields lie.

// fractionBits returns the width of the fraction field.
func (f *Format) fractionBits() int {
	if f.explicitOne {
		return f.precision
	}
	return f.precision - 1
}

// magnitudeBits returns the number of bits below the sign.
func (f *Format) magnitudeBits() int {
	if f.exponentOnly {
		return f.width
	}
	return f.width - 1
}

// withSign returns the value with a magnitude and, if the format has one, a sign.
func (f *Format) withSign(negative bool, magnitude uint128) Float {
	if negative && !f.exponentOnly {
		magnitude = magnitude.or(bit(f.width - 1))
	}
	return Float{f, magnitude}
}

// encode returns the magnitude of significand * 2^(exp-precision+1). The
// significand has its leading bit set unless exp is the least exponent.
func (f *Format) encode(exp int, significand uint128) uint128 {
	field := exp - f.minExp
	if !f.exponentOnly && significand.has(f.precision-1) {
		field++
	}
	return uint128{lo: uint64(field)}.shl(f.fractionBits()).or(significand.low(f.fractionBits()))
}

// decode returns the magnitude of a finite x as significand * 2^exp.
func (x Float) decode() (significand uint128, exp int) {
	f := x.format
	significand, exp = x.bits.low(f.fractionBits()), f.minExp-f.precision+1
	switch field := x.exponentField(); {
	case f.exponentOnly:
		return bit(0), exp + field
	case field > 0:
		return significand.or(bit(f.precision - 1)), exp + field - 1
	}
	return significand, exp
}

func (x Float) magnitude() uint128 { return x.bits.low(x.format.magnitudeBits()) }

func (x Float) exponentField() int { return int(x.magnitude().shr(x.format.fractionBits()).lo) }

// topExponent returns the magnitude with only the exponent field's bits set.
func (f *Format) topExponent() uint128 {
	return ones(f.magnitudeBits() - f.fractionBits()).shl(f.fractionBits())
}

// infinity returns the magnitude of infinity in a format that has it.
func (f *Format) infinity() uint128 { return f.topExponent().or(bit(f.precision - 1)) }

// quietBit returns the position of the bit that is set in a quiet IEEE NaN.
func (f *Format) quietBit() int { return f.precision - 2 }

func (f *Format) signedNaN(negative bool) Float {
	switch f.specials {
	case ieeeSpecials:
		return f.withSign(negative, f.infinity().or(bit(f.quietBit())))
	case allOnesNaN:
		return f.withSign(negative, ones(f.magnitudeBits()))
	case negativeZeroNaN:
		return f.withSign(true, uint128{})
	}
	return f.Zero(false)
}

// largestSignificand returns the significand of the largest finite value.
func (f *Format) largestSignificand() uint128 {
	if f.specials == allOnesNaN && !f.exponentOnly {
		return ones(f.precision - 1).shl(1)
	}
	return ones(f.precision)
}

// canonical replaces the f80 patterns whose stored leading bit contradicts
// their exponent, as LLVM does: by the equal normal number or by a NaN.
func (x Float) canonical() Float {
	f := x.format
	if !f.explicitOne {
		return x
	}
	switch field, leading := x.exponentField(), x.bits.has(f.precision-1); {
	case field == 0 && leading:
		x.bits = x.bits.or(bit(f.fractionBits()))
	case field != 0 && !leading:
		x.bits = x.bits.or(f.topExponent())
	}
	return x
}
