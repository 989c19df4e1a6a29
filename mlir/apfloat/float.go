// Package apfloat provides the values of MLIR's floating-point types, from 4 to
// 128 bits wide, with their text and their arithmetic.
//
// A [Float] is a [Format] and a bit pattern, so NaN payloads and the sign of
// zero survive, and every machine computes the same bits. Arithmetic is
// correctly rounded in a [RoundingMode] and reports a [Status]. Where IEEE 754
// leaves a choice, the package makes LLVM's: an operation on NaNs returns the
// first of them made quiet, and an invalid one returns the positive quiet NaN.
//
// The operands of an operation must have the same format. Mixing formats is a
// mistake of the caller, and panics.
package apfloat

import (
	"math"

	"github.com/gomlir/gomlir/mlir/apint"
)

// A Float is an immutable floating-point value. Two Floats are == when they
// have the same format and bits; [Float.Compare] compares them as numbers.
// The zero value has a nil format and is not a number of any kind.
type Float struct {
	format *Format
	bits   uint128
}

// FromBits returns the value with a bit pattern, which is first zero-extended
// or truncated to the width of f. An f80 pattern whose leading significand bit
// contradicts its exponent becomes the equal number or a NaN, as in LLVM.
func FromBits(f *Format, bits apint.Int) Float {
	pattern := uint128{lo: bits.Uint64()}
	if f.width > 64 {
		pattern.hi = bits.LShr(64).Uint64()
	}
	return Float{f, pattern.low(f.width)}.canonical()
}

// FromFloat64 returns v rounded to the nearest value of f, by [Float.Convert].
func FromFloat64(f *Format, v float64) Float {
	if f == F32 && !math.IsNaN(v) {
		return fromFloat32(float32(v))
	}
	if f == F64 {
		return fromFloat64(v)
	}
	x, _ := fromFloat64(v).Convert(f, NearestEven)
	return x
}

func fromFloat32(v float32) Float { return Float{F32, uint128{lo: uint64(math.Float32bits(v))}} }
func fromFloat64(v float64) Float { return Float{F64, uint128{lo: math.Float64bits(v)}} }

// Format returns the format of x.
func (x Float) Format() *Format { return x.format }

// Bits returns the bit pattern of x, as wide as its format.
func (x Float) Bits() apint.Int {
	if x.bits.hi == 0 {
		return apint.NewUnsigned(x.format.width, x.bits.lo)
	}
	return apint.FromBig(x.format.width, x.bits.big())
}

// Float64 returns the float64 nearest to x. That is x itself unless x is wider
// than 64 bits.
func (x Float) Float64() float64 {
	if x.format == F32 {
		if v := float64(math.Float32frombits(uint32(x.bits.lo))); !math.IsNaN(v) {
			return v
		}
	}
	if x.format != F64 {
		x, _ = x.Convert(F64, NearestEven)
	}
	return math.Float64frombits(x.bits.lo)
}

// IsFinite reports whether x is neither infinite nor NaN.
func (x Float) IsFinite() bool {
	if f := x.format; f.HasInf() {
		return x.exponentField() <= f.maxExp-f.minExp+1
	}
	return !x.IsNaN()
}

// IsNaN reports whether x is not a number.
func (x Float) IsNaN() bool {
	switch f := x.format; f.specials {
	case ieeeSpecials:
		return x.exponentField() > f.maxExp-f.minExp+1 && x.magnitude() != f.infinity()
	case allOnesNaN:
		return x.magnitude() == ones(f.magnitudeBits())
	case negativeZeroNaN:
		return x.bits == bit(f.width-1)
	}
	return false
}

// IsSignaling reports whether x is a signaling NaN.
func (x Float) IsSignaling() bool {
	return x.format.HasInf() && x.IsNaN() && !x.bits.has(x.format.quietBit())
}

// IsInf reports whether x is an infinity of either sign.
func (x Float) IsInf() bool { return x.format.HasInf() && x.magnitude() == x.format.infinity() }

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool {
	if x.format.HasNegativeZero() {
		return x.magnitude().isZero()
	}
	return x.format.HasZero() && x.bits.isZero()
}

// IsNegative reports whether the sign bit of x is set, even in a zero or a NaN.
func (x Float) IsNegative() bool { return x.bits.has(x.format.magnitudeBits()) }

// IsSubnormal reports whether x lies between zero and the smallest normal value.
func (x Float) IsSubnormal() bool {
	return x.format.HasZero() && x.exponentField() == 0 && !x.magnitude().isZero()
}

// IsNormal reports whether x is finite and neither zero nor subnormal.
func (x Float) IsNormal() bool { return x.IsFinite() && !x.IsZero() && !x.IsSubnormal() }

// Neg returns x with the opposite sign, or x if its format has no such value.
func (x Float) Neg() Float { return x.signed(!x.IsNegative()) }

// Abs returns x with a positive sign.
func (x Float) Abs() Float { return x.signed(false) }

// CopySign returns x with the sign of y, whose format may differ.
func (x Float) CopySign(y Float) Float { return x.signed(y.IsNegative()) }

func (x Float) signed(negative bool) Float {
	if x.format.specials == negativeZeroNaN && x.magnitude().isZero() {
		return x
	}
	return x.format.withSign(negative, x.magnitude())
}

// quiet returns x, with a signaling NaN made quiet.
func (x Float) quiet() Float {
	if x.IsSignaling() {
		f := x.format
		x.bits = x.bits.or(bit(f.quietBit()))
	}
	return x
}

// match panics unless y has the format of x.
func (x Float) match(y Float) {
	if x.format != y.format {
		panic("apfloat: operands have formats " + x.format.name + " and " + y.format.name)
	}
}
