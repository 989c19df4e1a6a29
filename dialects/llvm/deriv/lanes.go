package deriv

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func laneCount(t mlir.Type) int64 { return t.(mlir.ShapedType).NumElements() }

func lanesOf(b *mlir.Builder, vector *mlir.Value) []*mlir.Value {
	lanes := make([]*mlir.Value, laneCount(vector.Type()))
	for i := range lanes {
		lanes[i] = llvm.ExtractElement(b, vector, i64(b, int64(i)))
	}
	return lanes
}

// vectorOf returns a vector that starts with the given lanes. The others are zero.
func vectorOf(b *mlir.Builder, t mlir.Type, lanes ...*mlir.Value) *mlir.Value {
	vector := llvm.Zero(b, t)
	for i, lane := range lanes {
		vector = llvm.InsertElement(b, vector, lane, i64(b, int64(i)))
	}
	return vector
}
