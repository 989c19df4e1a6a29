package cost

import (
	"math/bits"

	"github.com/gomlir/gomlir/mlir"
)

// A Class tells integers, floats and addresses apart.
type Class uint8

// The classes.
const (
	Other Class = iota
	Int
	Float
	Pointer
)

// A Type is a number or an address, or a vector of them. The zero Type is any other,
// and most questions about it have no answer.
type Type struct {
	Class Class
	// Bits is the width of one lane. A scalar has 1 lane.
	Bits, Lanes int
	// Space is the address space of a pointer.
	Space int
}

// An Address is a type that points into an address space.
type Address interface {
	AddressSpace() int64
}

// maxLanes is the length of the longest vector that has a [Type].
const maxLanes = 1 << 16

// TypeOf describes t. An index or an address has 64 bits, and a memref is an address.
// Tensors and scalable vectors are of class [Other].
func TypeOf(t mlir.Type) Type {
	switch t := t.(type) {
	case *mlir.IntegerType, *mlir.IndexType:
		return Type{Class: Int, Bits: max(mlir.BitWidth(t), 1), Lanes: 1}
	case *mlir.FloatType:
		return Type{Class: Float, Bits: t.Width(), Lanes: 1}
	case *mlir.MemRefType:
		address := Type{Class: Pointer, Bits: 64, Lanes: 1}
		if space, ok := t.Space().(*mlir.IntegerAttr); ok {
			address.Space = int(space.Int64())
		}
		return address
	case *mlir.VectorType:
		if elem := TypeOf(t.Elem()); elem.Class != Other && !t.Scalable() && t.NumElements() <= maxLanes {
			return elem.WithLanes(int(t.NumElements()))
		}
		return Type{}
	}
	if address, ok := mlir.AttrAs[Address](t); ok {
		return Type{Class: Pointer, Bits: 64, Lanes: 1, Space: int(address.AddressSpace())}
	}
	return Type{}
}

// IsVector reports whether t has several lanes.
func (t Type) IsVector() bool { return t.Lanes > 1 }

// Width returns the number of bits in all lanes.
func (t Type) Width() int { return t.Bits * t.Lanes }

// Scalar returns the type of one lane.
func (t Type) Scalar() Type { return t.WithLanes(1) }

// WithLanes returns t with another number of lanes.
func (t Type) WithLanes(n int) Type {
	t.Lanes = n
	return t
}

// WithBits returns t with lanes of another width.
func (t Type) WithBits(n int) Type {
	t.Bits = n
	return t
}

// Widened returns t with a power of two of lanes, each of a power of two of bytes.
func (t Type) Widened() Type {
	t.Lanes, t.Bits = 1<<bits.Len(uint(max(t.Lanes, 1)-1)), 1<<bits.Len(uint(max(t.Bits, 8)-1))
	return t
}

// Legal is how a target holds a type: as some parts, each of a type that it has.
type Legal struct {
	Parts int
	Type  Type
}
