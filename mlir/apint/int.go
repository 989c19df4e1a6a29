// Package apint provides integers of a fixed, arbitrary width.
//
// An [Int] is a bit pattern. It has no signedness of its own: where that
// matters, a method's name starts with S for signed or U for unsigned, as in
// [Int.SDiv] and [Int.UDiv], or the method takes a flag. Arithmetic wraps in
// two's complement unless its name says otherwise.
//
// The operands of a binary operation must have the same width. Mixing widths
// and dividing by zero are mistakes of the caller, and panic.
package apint

import (
	"math/big"
	"slices"
	"strconv"
)

// MaxWidth is the width of the widest [Int], and of MLIR's widest integer type.
const MaxWidth = 1<<24 - 1

// An Int is an immutable pattern of 0 to [MaxWidth] bits. Two Ints are == when
// they have the same width and bits. The zero value has width 0.
//
// An Int takes space for its value, not for its width, and operations on 64
// bits or fewer do not allocate.
type Int struct {
	low      int64  // the low 64 bits of the signed value
	wide     string // the signed value's big-endian magnitude, if it does not fit in low
	width    uint32
	negative bool
}

// New returns v sign-extended or truncated to width bits. Like every function
// that takes a width, it panics unless 0 <= width <= [MaxWidth].
func New(width int, v int64) Int {
	if uint(width) < 64 {
		v = v << uint(64-width) >> uint(64-width)
	} else {
		checkWidth(width)
	}
	return Int{low: v, width: uint32(width), negative: v < 0}
}

// NewUnsigned returns v zero-extended or truncated to width bits.
func NewUnsigned(width int, v uint64) Int {
	if width > 64 && int64(v) < 0 {
		return FromBig(width, new(big.Int).SetUint64(v))
	}
	return New(width, int64(v))
}

// FromBool returns the 1-bit integer that is 1 if b is true.
func FromBool(b bool) Int {
	if b {
		return New(1, 1)
	}
	return New(1, 0)
}

// FromBig returns v wrapped to width bits. It neither changes nor keeps v.
func FromBig(width int, v *big.Int) Int {
	if width <= 64 || v.IsInt64() {
		return New(width, lowBits(v))
	}
	checkWidth(width)
	if v.BitLen() >= width {
		modulus := powerOfTwo(width)
		mask := new(big.Int).Sub(modulus, big.NewInt(1))
		v = mask.And(mask, v)
		if v.Bit(width-1) == 1 {
			v.Sub(v, modulus)
		}
		if v.IsInt64() {
			return New(width, v.Int64())
		}
	}
	return Int{low: lowBits(v), wide: string(v.Bytes()), width: uint32(width), negative: v.Sign() < 0}
}

// FromBytes returns the integer stored in littleEndian. Bits above width are
// ignored and missing bytes are zero.
func FromBytes(width int, littleEndian string) Int {
	checkWidth(width)
	littleEndian = littleEndian[:min(len(littleEndian), (width+7)/8)]
	if len(littleEndian) <= 8 {
		var v uint64
		for i := range len(littleEndian) {
			v |= uint64(littleEndian[i]) << (8 * i)
		}
		return NewUnsigned(width, v)
	}
	bytes := []byte(littleEndian)
	slices.Reverse(bytes)
	return FromBig(width, new(big.Int).SetBytes(bytes))
}

// MaxUnsigned returns the pattern of all ones.
func MaxUnsigned(width int) Int { return New(width, -1) }

// MinSigned returns the most negative value of a width: the sign bit alone.
func MinSigned(width int) Int { return New(width, 1).Shl(uint(max(width-1, 0))) }

// MaxSigned returns the most positive value of a width.
func MaxSigned(width int) Int { return MinSigned(width).Not() }

// Width returns the number of bits in x.
func (x Int) Width() int { return int(x.width) }

// Int64 returns the low 64 bits of x, sign-extended if x is narrower.
func (x Int) Int64() int64 { return x.low }

// Uint64 returns the low 64 bits of x, zero-extended if x is narrower.
func (x Int) Uint64() uint64 { return uint64(x.low) & (1<<x.width - 1) }

// IsInt64 reports whether [Int.Int64] is the signed value of x.
func (x Int) IsInt64() bool { return x.wide == "" }

// IsUint64 reports whether [Int.Uint64] is the unsigned value of x.
func (x Int) IsUint64() bool { return x.narrow() || !x.negative && len(x.wide) <= 8 }

// Big returns the signed or unsigned value of x as a new [big.Int].
func (x Int) Big(signed bool) *big.Int {
	v := big.NewInt(x.low)
	if x.wide != "" {
		v.SetBytes([]byte(x.wide))
		if x.negative {
			v.Neg(v)
		}
	}
	if x.negative && !signed {
		v.Add(v, powerOfTwo(x.Width()))
	}
	return v
}

// AppendBytes appends x as (width+7)/8 little-endian bytes, padded with zero bits.
func (x Int) AppendBytes(dst []byte) []byte {
	size := (x.Width() + 7) / 8
	if x.IsUint64() {
		for v := x.Uint64(); size > 0; size, v = size-1, v>>8 {
			dst = append(dst, byte(v))
		}
		return dst
	}
	dst = append(dst, make([]byte, size)...)
	slices.Reverse(x.Big(false).FillBytes(dst[len(dst)-size:]))
	return dst
}

// Equal reports whether x and y have the same width and bits, as == does.
func (x Int) Equal(y Int) bool { return x == y }

// Hash returns a hash of the width and bits of x, the same in every run.
func (x Int) Hash() uint64 {
	const multiplier = 0x9E3779B97F4A7C15
	h := uint64(x.low) + uint64(x.width)*multiplier
	for i := range len(x.wide) {
		h = (h ^ h>>29 ^ uint64(x.wide[i])) * multiplier
	}
	h = (h ^ h>>32) * multiplier
	return h ^ h>>29
}

// Trunc returns the low width bits of x. If width is greater than that of x,
// it is [Int.ZExt].
func (x Int) Trunc(width int) Int { return x.ZExt(width) }

// ZExt returns x zero-extended to width bits, or truncated if x is wider.
func (x Int) ZExt(width int) Int {
	if x.IsUint64() || width <= 64 {
		return NewUnsigned(width, x.Uint64())
	}
	return FromBig(width, x.Big(false))
}

// SExt returns x sign-extended to width bits, or truncated if x is wider.
func (x Int) SExt(width int) Int {
	if x.IsInt64() || width <= 64 {
		return New(width, x.low)
	}
	return FromBig(width, x.Big(true))
}

// narrow reports whether machine arithmetic on x.low is enough.
func (x Int) narrow() bool { return x.width <= 64 }

func checkWidth(width int) {
	if uint(width) > MaxWidth {
		panic("apint: width " + strconv.Itoa(width) + " is out of range")
	}
}

// match panics unless y is as wide as x.
func (x Int) match(y Int) {
	if x.width != y.width {
		panic(widthMismatch{x.width, y.width})
	}
}

// A widthMismatch builds its message late, so that match can be inlined.
type widthMismatch [2]uint32

func (m widthMismatch) Error() string {
	return "apint: operands have widths " + strconv.Itoa(int(m[0])) + " and " + strconv.Itoa(int(m[1]))
}

// apply computes op on the signed or unsigned values of x and y, and wraps.
func (x Int) apply(op func(z, x, y *big.Int) *big.Int, y Int, signed bool) Int {
	return FromBig(x.Width(), op(new(big.Int), x.Big(signed), y.Big(signed)))
}

func powerOfTwo(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }

// lowBits returns the low 64 bits of v in two's complement.
func lowBits(v *big.Int) int64 {
	var low uint64
	for i, word := range v.Bits() {
		if i*strconv.IntSize >= 64 {
			break
		}
		low |= uint64(word) << (i * strconv.IntSize)
	}
	return int64(low) * int64(v.Sign())
}
