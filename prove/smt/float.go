package smt

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

const (
	fadd Op = "fp.add RNE"
	fmul Op = "fp.mul RNE"
	fma  Op = "fp.fma RNE"
)

var modes = map[apfloat.RoundingMode]string{
	apfloat.NearestEven: "RNE", apfloat.NearestAway: "RNA", apfloat.TowardZero: "RTZ", apfloat.TowardPositive: "RTP",
	apfloat.TowardNegative: "RTN",
}

// SortOf returns the sort of a format's floats. It reports false unless they are laid out as IEEE 754's are.
func SortOf(format *apfloat.Format) (Sort, bool) {
	exponent := format.Width() - format.Precision()
	return Sort{format.Width(), format.Precision()}, format.HasInf() && format.MaxExponent() == 1<<(exponent-1)-1
}

// Pack returns the bits of a float. SMT-LIB has only one NaN, so nan gives the bits where x is that, and must be a NaN's there.
func (x *Term) Pack(nan *Term) *Term {
	if x.op == Unpack && x.args[0] == nan {
		return nan
	}
	return x.builder.apply(Pack, Sort{Width: x.sort.Width}, x, nan)
}

// Unpack returns the float that has the bits x.
func (x *Term) Unpack(sort Sort) *Term { return x.read(sort).float }

// NaNBits returns a simpler term that is the same as the bits x wherever those are a NaN.
func (x *Term) NaNBits(sort Sort) *Term { return x.read(sort).nan }

// A reading is what bits mean as a float.
type reading struct{ float, nan *Term }

type readingKey struct {
	bits *Term
	sort Sort
}

// read looks through Pack, so that a chain of operations on floats never goes by way of bits.
func (x *Term) read(sort Sort) reading {
	if x.op == Pack && x.args[0].sort == sort {
		return reading{x.args[0], x.args[1]}
	}
	b, key := x.builder, readingKey{x, sort}
	r, known := b.readings[key]
	if known {
		return r
	}
	r = reading{b.apply(Unpack, sort, x), x}
	if x.op == Ite {
		then, otherwise := x.args[1].read(sort), x.args[2].read(sort)
		r = reading{x.args[0].Ite(then.float, otherwise.float), x.args[0].Ite(then.nan, otherwise.nan)}
	}
	b.readings[key] = r
	return r
}

// FAdd returns the nearest sum of floats.
func (x *Term) FAdd(y *Term) *Term { return x.commuting(fadd, x.sort, y) }

// FMul returns the nearest product of floats.
func (x *Term) FMul(y *Term) *Term { return x.commuting(fmul, x.sort, y) }

// FDiv returns the nearest quotient of floats.
func (x *Term) FDiv(y *Term) *Term { return x.builder.apply("fp.div RNE", x.sort, x, y) }

// FMA returns the float that is nearest to x*y + z.
func (x *Term) FMA(y, z *Term) *Term { return x.builder.apply(fma, x.sort, x, y, z) }

// Sqrt returns the nearest square root of a float.
func (x *Term) Sqrt() *Term { return x.builder.apply("fp.sqrt RNE", x.sort, x) }

// FNeg returns a float with the other sign.
func (x *Term) FNeg() *Term {
	if x.op == FNeg {
		return x.args[0]
	}
	return x.builder.apply(FNeg, x.sort, x)
}

// FAbs returns a float without its sign.
func (x *Term) FAbs() *Term { return x.builder.apply("fp.abs", x.sort, x) }

// Round returns a whole float.
func (x *Term) Round(mode apfloat.RoundingMode) *Term {
	return x.builder.apply(Op("fp.roundToIntegral "+modes[mode]), x.sort, x)
}

// FLess says whether a float is below another. No NaN is.
func (x *Term) FLess(y *Term) *Term { return x.builder.apply("fp.lt", Sort{}, x, y) }

// FEq says whether two floats compare as equal.
func (x *Term) FEq(y *Term) *Term { return x.builder.apply("fp.eq", Sort{}, x, y) }

// A Class is a kind of float.
type Class string

// The classes. No NaN is Negative.
const (
	NaN       Class = "fp.isNaN"
	Infinite  Class = "fp.isInfinite"
	Zero      Class = "fp.isZero"
	Normal    Class = "fp.isNormal"
	Subnormal Class = "fp.isSubnormal"
	Negative  Class = "fp.isNegative"
)

// Is says whether a float is of a class.
func (x *Term) Is(class Class) *Term { return x.builder.apply(Op(class), Sort{}, x) }

// Convert rounds a float to another sort.
func (x *Term) Convert(to Sort, mode apfloat.RoundingMode) *Term {
	return x.builder.apply(Op(to.indexed("to_fp")+" "+modes[mode]), to, x)
}

// ToFloat returns the float that is nearest to an integer.
func (x *Term) ToFloat(to Sort, signed bool) *Term {
	return x.builder.apply(Op(to.indexed(string(bySign(signed, "to_fp", "to_fp_unsigned")))+" RNE"), to, x)
}

// ToInt rounds a float toward zero. Nothing is known of the result if that does not fit.
func (x *Term) ToInt(width int, signed bool) *Term {
	return x.builder.apply(Op(fmt.Sprintf("(_ %s %d) RTZ", bySign(signed, "fp.to_sbv", "fp.to_ubv"), width)), Sort{Width: width}, x)
}

func (s Sort) indexed(name string) string {
	return fmt.Sprintf("(_ %s %d %d)", name, s.Width-s.Precision, s.Precision)
}
