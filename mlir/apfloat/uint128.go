package apfloat

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// A uint128 holds the bits or the significand of any format.
type uint128 struct{ hi, lo uint64 }

// bit returns 1 << n, which is zero if n is out of range.
func bit(n int) uint128 { return uint128{1 << uint(n-64), 1 << uint(n)} }

// ones returns the mask of the low n bits.
func ones(n int) uint128 { return uint128{1<<uint(max(n-64, 0)) - 1, 1<<uint(n) - 1} }

func (x uint128) isZero() bool          { return x.hi|x.lo == 0 }
func (x uint128) has(n int) bool        { return !x.and(bit(n)).isZero() }
func (x uint128) and(y uint128) uint128 { return uint128{x.hi & y.hi, x.lo & y.lo} }
func (x uint128) or(y uint128) uint128  { return uint128{x.hi | y.hi, x.lo | y.lo} }
func (x uint128) low(n int) uint128     { return x.and(ones(n)) }
func (x uint128) less(y uint128) bool   { return x.hi < y.hi || x.hi == y.hi && x.lo < y.lo }

func (x uint128) shl(n int) uint128 {
	return uint128{x.hi<<uint(n) | x.lo>>uint(64-n) | x.lo<<uint(n-64), x.lo << uint(n)}
}

func (x uint128) shr(n int) uint128 {
	return uint128{x.hi >> uint(n), x.lo>>uint(n) | x.hi<<uint(64-n) | x.hi>>uint(n-64)}
}

func (x uint128) next() uint128 {
	lo, carry := bits.Add64(x.lo, 1, 0)
	return uint128{x.hi + carry, lo}
}

func (x uint128) bitLen() int {
	if x.hi != 0 {
		return 64 + bits.Len64(x.hi)
	}
	return bits.Len64(x.lo)
}

func (x uint128) big() *big.Int {
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:], x.hi)
	binary.BigEndian.PutUint64(bytes[8:], x.lo)
	return new(big.Int).SetBytes(bytes[:])
}

// uint128Of returns the magnitude of v, which must fit.
func uint128Of(v *big.Int) uint128 {
	var bytes [16]byte
	v.FillBytes(bytes[:])
	return uint128{binary.BigEndian.Uint64(bytes[:]), binary.BigEndian.Uint64(bytes[8:])}
}
