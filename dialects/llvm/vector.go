package llvm

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// ShuffleVector builds the op llvm.shufflevector and returns its result. See [ShuffleVectorOp].
func ShuffleVector(b mlir.Creator, v1, v2 *mlir.Value, mask ...int64) *mlir.Value {
	return b.Create(ShuffleVectorDef, mlir.Parts{
		Operands: []*mlir.Value{v1, v2},
		Results:  []mlir.Type{shuffledType(b.Context(), v1.Type(), len(mask))},
		Props:    []mlir.Attribute{b.Context().IntsAttr(mlir.I32, mask...)},
	}).Result(0)
}

func shuffledType(ctx *mlir.Context, source mlir.Type, lanes int) mlir.Type {
	return ctx.ScalableVectorType([]int64{int64(lanes)}, []bool{isScalable(source)}, mlir.ElemType(source))
}

func isScalable(t mlir.Type) bool {
	vector, ok := t.(*mlir.VectorType)
	return ok && vector.Scalable()
}

// Verify checks that a scalable vector is only splatted.
func (op *ShuffleVectorOp) Verify() error {
	if isScalable(op.V1().Type()) && slices.ContainsFunc(op.Mask(), func(lane int64) bool { return lane != 0 }) {
		return errors.New("can only splat a scalable vector: the mask must be all zeros")
	}
	return nil
}

// Fold removes a shuffle that picks the only lane of its first operand.
func (op *ShuffleVectorOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if t := op.V1().Type(); t == op.Res().Type() && !isScalable(t) && slices.Equal(op.Mask(), []int64{0}) {
		return op.V1()
	}
	return nil
}
