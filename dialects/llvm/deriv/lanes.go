package deriv

import (
	"strings"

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

func isFixedVector(t mlir.Type) bool {
	vector, ok := t.(*mlir.VectorType)
	return ok && !vector.Scalable()
}

// shuffled returns a vector of count lanes, each of which has the lane of the two vectors that pick names.
func shuffled(b *mlir.Builder, first, second *mlir.Value, count int64, pick func(lane int64) int64) *mlir.Value {
	mask := make([]int64, count)
	for i := range mask {
		mask[i] = pick(int64(i))
	}
	return llvm.ShuffleVector(b, first, second, mask...)
}

// resized returns the first lanes of a vector, followed by zeros.
func resized(b *mlir.Builder, v *mlir.Value, count int64) *mlir.Value {
	return shuffled(b, v, llvm.Zero(b, v.Type()), count, func(i int64) int64 { return min(i, laneCount(v.Type())) })
}

// expandLaneMoves writes the intrinsics that only move lanes as shuffles.
func expandLaneMoves(b *mlir.Builder, op *mlir.Op) {
	x := op.Operands()
	if len(x) == 0 || !isFixedVector(x[0].Type()) {
		return
	}
	count := laneCount(x[0].Type())
	switch op.Def() {
	case llvm.VectorExtractDef:
		start := mlir.IntValue(op.Prop("pos"))
		replace(op, shuffled(b, x[0], x[0], laneCount(op.Result(0).Type()), func(i int64) int64 { return start + i }))
	case llvm.VectorInsertDef:
		start := mlir.IntValue(op.Prop("pos"))
		replace(op, shuffled(b, x[0], resized(b, x[1], count), count, func(i int64) int64 {
			if i >= start && i < start+laneCount(x[1].Type()) {
				return count + i - start
			}
			return i
		}))
	case llvm.Interleave2Def:
		replace(op, shuffled(b, x[0], x[1], 2*count, func(i int64) int64 { return i%2*count + i/2 }))
	case llvm.Deinterleave2Def:
		half := func(odd int64) *mlir.Value {
			return shuffled(b, x[0], x[0], count/2, func(i int64) int64 { return 2*i + odd })
		}
		replace(op, aggregate(b, op.Result(0).Type(), half(0), half(1)))
	case llvm.CallIntrinsicDef:
		if strings.HasPrefix((*llvm.CallIntrinsicOp)(op).Intrin(), "llvm.vector.reverse") {
			replace(op, shuffled(b, x[0], x[0], count, func(i int64) int64 { return count - 1 - i }))
		}
	}
}
