package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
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
	return vectorOf(ctx, picked(dimsOf(t), order), t.Elem())
}

func picked[T any](list []T, order []int64) []T {
	result := make([]T, len(order))
	for i, from := range order {
		result[i] = list[from]
	}
	return result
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
	var order []int64
	for i := range int64(t.Rank()) {
		if !slices.Contains(dims, i) {
			order = append(order, i)
		}
	}
	order = append(order, dims...)
	if wide := b.Context().WithElem(Along(b.Context(), t, order), mlir.ElemType(v.Type())); wide != v.Type() {
		v = Broadcast(b, wide, v)
	}
	return Transposed(b, v, inverse(order))
}

func inverse(order []int64) []int64 {
	undo := make([]int64, len(order))
	for i, dim := range order {
		undo[dim] = int64(i)
	}
	return undo
}
