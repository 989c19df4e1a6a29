package vector

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// maskedRoot stands the rewriter before op, or before the vector.mask around it, and returns that and the mask.
func maskedRoot(r *rewrite.Rewriter, op mlir.OpLike) (root *mlir.Op, mask *mlir.Value) {
	root = op.Op()
	if mask = MaskOf(op); mask != nil {
		root = root.Parent()
	}
	r.StandAt(root)
	return root, mask
}

// squeezed builds v without its dimensions of size 1 that the shape of like lacks.
func squeezed(b mlir.Creator, v, like *mlir.Value) *mlir.Value {
	if typeOf(like) == nil {
		return Extract(b, v, nil, make([]int64, typeOf(v).Rank()))
	}
	return ShapeCast(b, b.Context().WithElem(like.Type(), typeOf(v).Elem()), v)
}

var reductionOfOne = rewrite.On("vector-reduction-of-one", func(r *rewrite.Rewriter, op *ReductionOp) {
	t := typeOf(op.Vector())
	if t.NumElements() != 1 || t.Scalable() || op.Acc() != nil && !op.Kind().Builds(t) || op.Acc() == nil && MaskOf(op) != nil {
		return
	}
	root, mask := maskedRoot(r, op)
	if mask != nil {
		mask = squeezed(r, mask, op.Dest())
	}
	result := squeezed(r, op.Vector(), op.Dest())
	if op.Acc() != nil {
		result = op.Kind().Combine(r, result, op.Acc(), opcode.FlagsOf(op))
	}
	if mask != nil {
		result = arith.Select(r, mask, result, op.Acc())
	}
	r.Replace(root, result)
})

var multiReductionOfOnes = rewrite.On("vector-multi-reduction-of-ones", func(r *rewrite.Rewriter, op *MultiReductionOp) {
	t, kept := typeOf(op.Source()), op.KeptDims()
	for i, d := range dimsOf(t) {
		if d != (dim{size: 1}) && !slices.Contains(kept, int64(i)) {
			return
		}
	}
	if !op.Kind().Builds(t) {
		return
	}
	root, mask := maskedRoot(r, op)
	if mask != nil {
		mask = squeezed(r, mask, op.Acc())
	}
	result := op.Kind().Combine(r, op.Acc(), squeezed(r, op.Source(), op.Acc()))
	if mask != nil {
		result = arith.Select(r, mask, result, op.Acc())
	}
	r.Replace(root, result)
})
