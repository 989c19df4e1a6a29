package apfloat

// A Format is a binary floating-point encoding. The formats are the variables
// of this package, and are compared by address.
type Format struct {
	name      string
	width     int
	precision int
	minExp    int // of the smallest normal value
	maxExp    int // of the largest finite value
	specials  specials

	// explicitOne is set if the leading bit of the significand is stored.
	explicitOne bool
	// exponentOnly is set if there is neither a sign, a fraction nor a zero.
	exponentOnly bool
}

// specials says which patterns of a format are not numbers.
type specials uint8

const (
	ieeeSpecials    specials = iota // the top exponent holds infinities and NaNs
	allOnesNaN                      // no infinity; NaN has every magnitude bit set
	negativeZeroNaN                 // no infinity; NaN takes the place of -0
	noSpecials                      // every pattern is a number
)

// The formats of MLIR's float types. In a name, E and M count the exponent and
// fraction bits and B gives an unusual bias. FN marks a format without
// infinities, UZ one without negative zero, and U one without a sign.
var (
	F4E2M1FN      = &Format{name: "f4E2M1FN", width: 4, precision: 2, minExp: 0, maxExp: 2, specials: noSpecials}
	F6E2M3FN      = &Format{name: "f6E2M3FN", width: 6, precision: 4, minExp: 0, maxExp: 2, specials: noSpecials}
	F6E3M2FN      = &Format{name: "f6E3M2FN", width: 6, precision: 3, minExp: -2, maxExp: 4, specials: noSpecials}
	F8E5M2        = &Format{name: "f8E5M2", width: 8, precision: 3, minExp: -14, maxExp: 15}
	F8E4M3        = &Format{name: "f8E4M3", width: 8, precision: 4, minExp: -6, maxExp: 7}
	F8E4M3FN      = &Format{name: "f8E4M3FN", width: 8, precision: 4, minExp: -6, maxExp: 8, specials: allOnesNaN}
	F8E5M2FNUZ    = &Format{name: "f8E5M2FNUZ", width: 8, precision: 3, minExp: -15, maxExp: 15, specials: negativeZeroNaN}
	F8E4M3FNUZ    = &Format{name: "f8E4M3FNUZ", width: 8, precision: 4, minExp: -7, maxExp: 7, specials: negativeZeroNaN}
	F8E4M3B11FNUZ = &Format{name: "f8E4M3B11FNUZ", width: 8, precision: 4, minExp: -10, maxExp: 4, specials: negativeZeroNaN}
	F8E3M4        = &Format{name: "f8E3M4", width: 8, precision: 5, minExp: -2, maxExp: 3}
	F8E8M0FNU     = &Format{name: "f8E8M0FNU", width: 8, precision: 1, minExp: -127, maxExp: 127, specials: allOnesNaN, exponentOnly: true}
	BF16          = &Format{name: "bf16", width: 16, precision: 8, minExp: -126, maxExp: 127}
	F16           = &Format{name: "f16", width: 16, precision: 11, minExp: -14, maxExp: 15}
	TF32          = &Format{name: "tf32", width: 19, precision: 11, minExp: -126, maxExp: 127}
	F32           = &Format{name: "f32", width: 32, precision: 24, minExp: -126, maxExp: 127}
	F64           = &Format{name: "f64", width: 64, precision: 53, minExp: -1022, maxExp: 1023}
	F80           = &Format{name: "f80", width: 80, precision: 64, minExp: -16382, maxExp: 16383, explicitOne: true}
	F128          = &Format{name: "f128", width: 128, precision: 113, minExp: -16382, maxExp: 16383}
)

// Formats returns every format, narrowest first.
func Formats() []*Format {
	return []*Format{
		F4E2M1FN, F6E2M3FN, F6E3M2FN,
		F8E5M2, F8E4M3, F8E4M3FN, F8E5M2FNUZ, F8E4M3FNUZ, F8E4M3B11FNUZ, F8E3M4, F8E8M0FNU,
		BF16, F16, TF32, F32, F64, F80, F128,
	}
}

// Name returns the name of the format's type in MLIR, such as "f8E4M3FN".
func (f *Format) Name() string { return f.name }

// String returns [Format.Name].
func (f *Format) String() string { return f.name }

// Width returns the number of bits in a value.
func (f *Format) Width() int { return f.width }

// Precision returns the number of bits in the significand, the leading one included.
func (f *Format) Precision() int { return f.precision }

// MinExponent returns the e for which 2^e is the smallest normal value.
func (f *Format) MinExponent() int { return f.minExp }

// MaxExponent returns the greatest e for which 2^e is finite.
func (f *Format) MaxExponent() int { return f.maxExp }

// HasInf reports whether the format has infinities.
func (f *Format) HasInf() bool { return f.specials == ieeeSpecials }

// HasNaN reports whether the format has a NaN.
func (f *Format) HasNaN() bool { return f.specials != noSpecials }

// HasZero reports whether the format has a zero.
func (f *Format) HasZero() bool { return !f.exponentOnly }

// HasSign reports whether the format has negative numbers.
func (f *Format) HasSign() bool { return !f.exponentOnly }

// HasNegativeZero reports whether the format tells -0 from +0.
func (f *Format) HasNegativeZero() bool { return f.HasSign() && f.specials != negativeZeroNaN }

// Zero returns zero with the given sign, if the format has such a zero, or else
// the value nearest to it.
func (f *Format) Zero(negative bool) Float {
	return f.withSign(negative && f.HasNegativeZero(), uint128{})
}

// Inf returns infinity with the given sign. A format without infinities gives
// what it overflows to: NaN if it has one, or else its largest value.
func (f *Format) Inf(negative bool) Float {
	switch f.specials {
	case ieeeSpecials:
		return f.withSign(negative, f.infinity())
	case noSpecials:
		return f.Largest(negative)
	}
	return f.signedNaN(negative)
}

// NaN returns the default quiet NaN, or zero if the format has no NaN.
func (f *Format) NaN() Float { return f.signedNaN(false) }

// Largest returns the finite value of the greatest magnitude, with the given
// sign if the format has one.
func (f *Format) Largest(negative bool) Float {
	return f.withSign(negative, f.encode(f.maxExp, f.largestSignificand()))
}

// Smallest returns the value of the least magnitude above zero, with the given
// sign if the format has one.
func (f *Format) Smallest(negative bool) Float {
	return f.withSign(negative, f.encode(f.minExp, bit(0)))
}

// SmallestNormal returns the normal value of the least magnitude, with the
// given sign if the format has one.
func (f *Format) SmallestNormal(negative bool) Float {
	return f.withSign(negative, f.encode(f.minExp, bit(f.precision-1)))
}
