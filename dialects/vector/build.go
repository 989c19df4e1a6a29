package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// BuildSize builds the number of elements in a dimension of size n.
func BuildSize(b mlir.Creator, n int64, scalable bool) *mlir.Value {
	size := arith.ConstantIndex(b, n)
	if scalable {
		return arith.MulI(b, VScale(b), size)
	}
	return size
}

// Lane builds element i of a vector of rank 1.
func Lane(b mlir.Creator, row, i *mlir.Value) *mlir.Value {
	return Extract(b, row, []*mlir.Value{i}, []int64{mlir.Dynamic})
}

// Along returns the type with the given dimensions of t, in their order.
func Along(ctx *mlir.Context, t *mlir.VectorType, order []int64) *mlir.VectorType {
	return vectorOf(ctx, lists.Pick(dimsOf(t), order), t.Elem())
}

// Transposed builds v with its dimensions in the given order. That is v itself if they stay as they are.
func Transposed(b mlir.Creator, v *mlir.Value, order []int64) *mlir.Value {
	if slices.IsSorted(order) {
		return v
	}
	return Transpose(b, Along(b.Context(), typeOf(v), order), v, order)
}

// Spread repeats v over a vector of the shape of t, in which its dimensions are the given ones.
func Spread(b mlir.Creator, v *mlir.Value, dims []int64, t *mlir.VectorType) *mlir.Value {
	order := append(lists.Others(t.Rank(), dims), dims...)
	if wide := b.Context().WithElem(Along(b.Context(), t, order), mlir.ElemType(v.Type())); wide != v.Type() {
		v = Broadcast(b, wide, v)
	}
	return Transposed(b, v, lists.Inverse(order))
}
