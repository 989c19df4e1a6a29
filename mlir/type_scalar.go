package mlir

import (
	"math"
	"strconv"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Sizes in types.
const (
	// Dynamic stands for a size, stride or offset that is not known until run time.
	Dynamic int64 = math.MinInt64
	// MaxIntWidth is the width of the widest integer type.
	MaxIntWidth = 1<<24 - 1
	// IndexWidth is the width in which attributes of type index are stored.
	IndexWidth = 64
)

// Signedness says how an integer type's bits are read.
type Signedness uint8

// The signednesses. Ops decide for themselves how to read a signless integer.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// An IntegerType is an integer of a fixed width, such as i32, si8 or ui64.
type IntegerType struct {
	typeNode
	width int
	sign  Signedness
}

// A FloatType is a floating-point format, such as f32.
type FloatType struct {
	typeNode
	format *apfloat.Format
}

// IndexType is the type of [Index].
type IndexType struct{ typeNode }

// NoneType is the type of [None].
type NoneType struct{ typeNode }

// These types are the same in every context.
var (
	I1   = newIntegerType(1, Signless)
	I8   = newIntegerType(8, Signless)
	I16  = newIntegerType(16, Signless)
	I32  = newIntegerType(32, Signless)
	I64  = newIntegerType(64, Signless)
	I128 = newIntegerType(128, Signless)
	SI32 = newIntegerType(32, Signed)
	SI64 = newIntegerType(64, Signed)
	UI32 = newIntegerType(32, Unsigned)
	UI64 = newIntegerType(64, Unsigned)

	// Index is the integer of the target's natural width.
	Index = &IndexType{typeNode{node{sum: mix(seedIndex, 0)}}}
	// None is the type that has no values.
	None = &NoneType{typeNode{node{sum: mix(seedNone, 0)}}}

	F4E2M1FN      = newFloatType(apfloat.F4E2M1FN)
	F6E2M3FN      = newFloatType(apfloat.F6E2M3FN)
	F6E3M2FN      = newFloatType(apfloat.F6E3M2FN)
	F8E5M2        = newFloatType(apfloat.F8E5M2)
	F8E4M3        = newFloatType(apfloat.F8E4M3)
	F8E4M3FN      = newFloatType(apfloat.F8E4M3FN)
	F8E5M2FNUZ    = newFloatType(apfloat.F8E5M2FNUZ)
	F8E4M3FNUZ    = newFloatType(apfloat.F8E4M3FNUZ)
	F8E4M3B11FNUZ = newFloatType(apfloat.F8E4M3B11FNUZ)
	F8E3M4        = newFloatType(apfloat.F8E3M4)
	F8E8M0FNU     = newFloatType(apfloat.F8E8M0FNU)
	BF16          = newFloatType(apfloat.BF16)
	F16           = newFloatType(apfloat.F16)
	TF32          = newFloatType(apfloat.TF32)
	F32           = newFloatType(apfloat.F32)
	F64           = newFloatType(apfloat.F64)
	F80           = newFloatType(apfloat.F80)
	F128          = newFloatType(apfloat.F128)
)

var (
	sharedIntegerTypes = [...]*IntegerType{I32, I64, I1, I8, I16, I128, SI32, SI64, UI32, UI64}
	floatTypes         = [...]*FloatType{F32, F64, F16, BF16, F80, F128, TF32, F4E2M1FN, F6E2M3FN, F6E3M2FN,
		F8E5M2, F8E4M3, F8E4M3FN, F8E5M2FNUZ, F8E4M3FNUZ, F8E4M3B11FNUZ, F8E3M4, F8E8M0FNU}
)

func integerTypeHash(width int, sign Signedness) uint64 {
	return mix(seedInteger, uint64(width)<<2|uint64(sign))
}

func newIntegerType(width int, sign Signedness) *IntegerType {
	return &IntegerType{typeNode{node{sum: integerTypeHash(width, sign)}}, width, sign}
}

func newFloatType(format *apfloat.Format) *FloatType {
	return &FloatType{typeNode{node{sum: mix(seedFloat, hashString(format.Name()))}}, format}
}

// IntType returns the signless integer type of the given width.
func (c *Context) IntType(width int) *IntegerType { return c.IntTypeOf(width, Signless) }

// IntTypeOf returns the integer type of the given width and signedness.
func (c *Context) IntTypeOf(width int, sign Signedness) *IntegerType {
	matches := func(t *IntegerType) bool { return t.width == width && t.sign == sign }
	for _, t := range sharedIntegerTypes {
		if matches(t) {
			return t
		}
	}
	return intern(c, integerTypeHash(width, sign), matches, func() *IntegerType { return newIntegerType(width, sign) })
}

// FloatTypeNamed returns the float type with a spelling such as "bf16", or nil.
func FloatTypeNamed(name string) *FloatType {
	for _, t := range floatTypes {
		if t.format.Name() == name {
			return t
		}
	}
	return nil
}

// FloatTypeOf returns the type of floats in the given format.
func FloatTypeOf(format *apfloat.Format) *FloatType {
	for _, t := range floatTypes {
		if t.format == format {
			return t
		}
	}
	return nil
}

// Width returns the number of bits.
func (t *IntegerType) Width() int { return t.width }

// Signedness returns how the bits are read.
func (t *IntegerType) Signedness() Signedness { return t.sign }

// Width returns the number of bits.
func (t *FloatType) Width() int { return t.format.Width() }

// Format returns the type's encoding.
func (t *FloatType) Format() *apfloat.Format { return t.format }

func (t *IntegerType) appendText(dst []byte) []byte {
	prefix := [...]string{Signless: "i", Signed: "si", Unsigned: "ui"}[t.sign]
	return strconv.AppendInt(append(dst, prefix...), int64(t.width), 10)
}

func (t *IntegerType) String() string { return string(t.appendText(nil)) }
func (t *FloatType) String() string   { return t.format.Name() }
func (*IndexType) String() string     { return "index" }
func (*NoneType) String() string      { return "none" }

// Accepts reports whether other is t, which makes t a [TypeConstraint].
func (t *IntegerType) Accepts(other Type) bool { return other == Type(t) }

// Accepts reports whether other is t, which makes t a [TypeConstraint].
func (t *FloatType) Accepts(other Type) bool { return other == Type(t) }

// Accepts reports whether other is t, which makes t a [TypeConstraint].
func (t *IndexType) Accepts(other Type) bool { return other == Type(t) }

// Accepts reports whether other is t, which makes t a [TypeConstraint].
func (t *NoneType) Accepts(other Type) bool { return other == Type(t) }

// Describe returns the type's text.
func (t *IntegerType) Describe() string { return t.String() }

// Describe returns the type's text.
func (t *FloatType) Describe() string { return t.String() }

// Describe returns the type's text.
func (t *IndexType) Describe() string { return t.String() }

// Describe returns the type's text.
func (t *NoneType) Describe() string { return t.String() }

// IsSignless reports whether t is a signless integer type.
func IsSignless(t Type) bool {
	n, ok := t.(*IntegerType)
	return ok && n.sign == Signless
}

// BitWidth returns the width of an integer or float type, [IndexWidth] for index,
// and 0 for any other type.
func BitWidth(t Type) int {
	switch t := t.(type) {
	case *IntegerType:
		return t.width
	case *FloatType:
		return t.Width()
	case *IndexType:
		return IndexWidth
	}
	return 0
}

// FloatFormat returns the format of a float type, or of the elements of a shaped type. It returns nil if they are no floats.
func FloatFormat(t Type) *apfloat.Format {
	if float, ok := ElemType(t).(*FloatType); ok {
		return float.format
	}
	return nil
}

func isUnsigned(t Type) bool {
	n, ok := t.(*IntegerType)
	return ok && n.sign == Unsigned
}

func isNumber(t Type) bool {
	switch t.(type) {
	case *IntegerType, *FloatType, *IndexType:
		return true
	}
	return false
}
