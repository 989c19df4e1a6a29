package memref

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// HasSpan reports whether [Apart] can find the bytes that a memref takes where an op stands: it must be strided, and its elements
// must have a fixed size.
func HasSpan(at mlir.OpLike, m *mlir.Value) bool {
	t := m.Type().(*mlir.MemRefType)
	if !t.Ranked() {
		return false
	}
	_, _, strided := t.Strides()
	elem, sized := mlir.DataLayoutOf(at).Of(t.Elem())
	return strided && sized && !elem.Scalable
}

// Apart builds an i1 that is true only if two memrefs share no memory. It compares the stretches from their lowest element to their
// highest, so it is false for two that interleave. Both must pass [HasSpan].
func Apart(b mlir.Creator, x, y *mlir.Value) *mlir.Value {
	xStart, xBytes := span(b, x)
	yStart, yBytes := span(b, y)
	// Distances that wrap stay right where an index is narrower than an address.
	return arith.AndI(b,
		arith.CmpI(b, arith.SubI(b, yStart, xStart), xBytes, arith.IntUGE),
		arith.CmpI(b, arith.SubI(b, xStart, yStart), yBytes, arith.IntUGE))
}

// span builds the address of the lowest element, and the number of bytes from there to the end of the highest.
func span(b mlir.Creator, m *mlir.Value) (start, bytes *mlir.Value) {
	zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	parts := ExtractStridedMetadata(b, m)
	low, high := parts.Offset(), arith.AddI(b, parts.Offset(), one)
	for dim, size := range parts.Sizes() {
		reach := arith.MulI(b, arith.SubI(b, size, one), parts.Strides()[dim])
		low, high = arith.AddI(b, low, arith.MinSI(b, reach, zero)), arith.AddI(b, high, arith.MaxSI(b, reach, zero))
	}
	elem, _ := mlir.DataLayoutOf(parts).Of(mlir.ElemType(m.Type()))
	stride := arith.ConstantIndex(b, elem.Stride())
	return arith.AddI(b, ExtractAlignedPointerAsIndex(b, m), arith.MulI(b, low, stride)), arith.MulI(b, arith.SubI(b, high, low), stride)
}
