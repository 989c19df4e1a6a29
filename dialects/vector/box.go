package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// A box is the elements from some offsets on.
type box struct{ offsets, sizes []int64 }

// widened returns the box with all of the further dimensions of a shape.
func (b box) widened(shape []int64) box {
	rest := shape[len(b.sizes):]
	return box{slices.Concat(b.offsets, make([]int64, len(rest))), slices.Concat(b.sizes, rest)}
}

func (b box) meets(other box) bool {
	for i, offset := range b.offsets {
		if offset >= other.offsets[i]+other.sizes[i] || other.offsets[i] >= offset+b.sizes[i] {
			return false
		}
	}
	return true
}

func (b box) holds(other box) bool {
	for i, offset := range b.offsets {
		if other.offsets[i] < offset || other.offsets[i]+other.sizes[i] > offset+b.sizes[i] {
			return false
		}
	}
	return true
}

// outside turns a position within the box into one in the whole vector, and inside does the reverse.
func (b box) outside(position []int64) []int64 { return b.shifted(position, 1) }
func (b box) inside(position []int64) []int64  { return b.shifted(position, -1) }

func (b box) shifted(position []int64, sign int64) []int64 {
	moved := slices.Clone(position)
	for i := range moved {
		moved[i] += sign * b.offsets[i]
	}
	return moved
}

func (op *ExtractStridedSliceOp) box() box {
	return box{ints(op.Offsets()), ints(op.Sizes())}.widened(shaped.ShapeOf(op.Source()))
}

func (op *InsertStridedSliceOp) box() box {
	offsets, inserted := ints(op.Offsets()), shaped.ShapeOf(op.ValueToStore())
	return box{offsets, append(slices.Repeat([]int64{1}, len(offsets)-len(inserted)), inserted...)}
}

// SliceOf builds the box of v that has the given offsets and sizes in its first dimensions.
func SliceOf(b mlir.Creator, v *mlir.Value, offsets, sizes []int64) *mlir.Value {
	ctx, dims := b.Context(), dimsOf(v.Type())
	for i, size := range sizes {
		dims[i].size = size
	}
	t := vectorOf(ctx, dims, typeOf(v).Elem())
	return ExtractStridedSlice(b, t, v, intList(ctx, offsets), intList(ctx, sizes), intList(ctx, slices.Repeat([]int64{1}, len(sizes))))
}

// WithSlice builds whole with the elements of a smaller vector from the given offsets on.
func WithSlice(b mlir.Creator, whole, slice *mlir.Value, offsets []int64) *mlir.Value {
	ctx := b.Context()
	return InsertStridedSlice(b, slice, whole, intList(ctx, offsets), intList(ctx, slices.Repeat([]int64{1}, typeOf(slice).Rank())))
}

func intList(ctx *mlir.Context, list []int64) *mlir.ArrayAttr {
	return mlir.ListAttr(ctx, list, func(n int64) mlir.Attribute { return ctx.IntAttr(mlir.I64, n) })
}
