package apint

import (
	"math/big"
	"math/bits"
)

// Not returns x with every bit flipped.
func (x Int) Not() Int { return x.Xor(MaxUnsigned(x.Width())) }

// And returns x & y.
func (x Int) And(y Int) Int {
	x.match(y)
	if x.IsInt64() && y.IsInt64() {
		return New(x.Width(), x.low&y.low)
	}
	return x.apply((*big.Int).And, y, true)
}

// Or returns x | y.
func (x Int) Or(y Int) Int {
	x.match(y)
	if x.IsInt64() && y.IsInt64() {
		return New(x.Width(), x.low|y.low)
	}
	return x.apply((*big.Int).Or, y, true)
}

// Xor returns x ^ y.
func (x Int) Xor(y Int) Int {
	x.match(y)
	if x.IsInt64() && y.IsInt64() {
		return New(x.Width(), x.low^y.low)
	}
	return x.apply((*big.Int).Xor, y, true)
}

// Shl returns x << n. As in Go, n may exceed the width.
func (x Int) Shl(n uint) Int {
	if x.narrow() {
		return New(x.Width(), x.low<<n)
	}
	return FromBig(x.Width(), new(big.Int).Lsh(x.Big(true), min(n, uint(x.width))))
}

// LShr returns x >> n, filling with zeros. As in Go, n may exceed the width.
func (x Int) LShr(n uint) Int {
	if x.IsUint64() {
		return NewUnsigned(x.Width(), x.Uint64()>>n)
	}
	return FromBig(x.Width(), new(big.Int).Rsh(x.Big(false), n))
}

// AShr returns x >> n, filling with the sign bit. As in Go, n may exceed the width.
func (x Int) AShr(n uint) Int {
	if x.IsInt64() {
		return New(x.Width(), x.low>>n)
	}
	return FromBig(x.Width(), new(big.Int).Rsh(x.Big(true), n))
}

// FunnelShl joins x above low, shifts left by n modulo the width of x, and
// returns the high half.
func (x Int) FunnelShl(low Int, n uint) Int {
	n %= max(uint(x.width), 1)
	return x.Shl(n).Or(low.LShr(uint(x.width) - n))
}

// FunnelShr joins x above low, shifts right by n modulo the width of x, and
// returns the low half.
func (x Int) FunnelShr(low Int, n uint) Int {
	n %= max(uint(x.width), 1)
	return x.Shl(uint(x.width) - n).Or(low.LShr(n))
}

// Bit reports whether bit i of x is set, counting from the least significant.
// Bits outside the width are clear.
func (x Int) Bit(i int) bool {
	switch {
	case uint(i) >= uint(x.width):
		return false
	case x.IsInt64():
		return x.low>>i&1 == 1
	}
	return x.Big(true).Bit(i) == 1
}

// BitLen returns the least width that holds the unsigned value of x.
func (x Int) BitLen() int {
	switch {
	case x.negative:
		return x.Width()
	case x.IsInt64():
		return bits.Len64(uint64(x.low))
	}
	return 8*(len(x.wide)-1) + bits.Len8(x.wide[0])
}

// SignedBitLen returns the least width, at least 1, that holds the signed value of x.
func (x Int) SignedBitLen() int {
	if x.negative {
		x = x.Not()
	}
	return x.BitLen() + 1
}

// LeadingZeros returns the number of clear bits above the highest set bit.
func (x Int) LeadingZeros() int { return x.Width() - x.BitLen() }

// TrailingZeros returns the number of clear bits below the lowest set bit, or
// the width if x is zero.
func (x Int) TrailingZeros() int {
	switch {
	case x.low != 0:
		return bits.TrailingZeros64(uint64(x.low))
	case x.IsZero():
		return x.Width()
	}
	return int(x.Big(true).TrailingZeroBits())
}

// OnesCount returns the number of set bits in x.
func (x Int) OnesCount() int {
	switch {
	case x.IsUint64():
		return bits.OnesCount64(x.Uint64())
	case x.negative:
		return x.Width() - x.Not().OnesCount()
	}
	count := 0
	for i := range len(x.wide) {
		count += bits.OnesCount8(x.wide[i])
	}
	return count
}

// ReverseBytes returns x with its bytes in the opposite order. It panics unless
// the width is a multiple of 8.
func (x Int) ReverseBytes() Int {
	if x.width%8 != 0 {
		panic("apint: ReverseBytes of a width that is not whole bytes")
	}
	if x.narrow() {
		return NewUnsigned(x.Width(), bits.ReverseBytes64(x.Uint64())>>(64-x.width))
	}
	return FromBig(x.Width(), new(big.Int).SetBytes(x.AppendBytes(nil)))
}

// Reverse returns x with its bits in the opposite order.
func (x Int) Reverse() Int {
	if x.narrow() {
		return NewUnsigned(x.Width(), bits.Reverse64(x.Uint64())>>(64-x.width))
	}
	bytes := x.AppendBytes(nil)
	for i, b := range bytes {
		bytes[i] = bits.Reverse8(b)
	}
	v := new(big.Int).SetBytes(bytes)
	return FromBig(x.Width(), v.Rsh(v, uint(8*len(bytes)-x.Width())))
}
