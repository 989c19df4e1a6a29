package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// ReductionToContract returns the patterns that turn a sum of products into vector.contract, which then takes in the
// transpositions and broadcasts of its operands.
func ReductionToContract() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		onMaskable("vector-reduction-to-contraction", toContraction),
		rewrite.On("vector-contraction-of-rearranged", absorbRearrangement),
	}
}

func toContraction(r *rewrite.Rewriter, op *vector.MultiReductionOp, mask *mlir.Value) *mlir.Value {
	product, t, kept := op.Source().Op(), shaped.VectorOf(op.Source()), op.KeptDims()
	if op.Kind() != vector.KindAdd || !op.Kind().Builds(t) || len(kept) == t.Rank() || product == nil || product.Def() == nil ||
		opcode.CodeOf(product.Def()) != vector.KindMul.Code(t) {
		return nil
	}
	iterators := slices.Repeat([]vector.Iterator{vector.IteratorReduction}, t.Rank())
	for _, loop := range kept {
		iterators[loop] = vector.IteratorParallel
	}
	all := loopMap(r.Context(), t.Rank(), lists.Iota(t.Rank()))
	maps := []*mlir.AffineMapAttr{all, all, loopMap(r.Context(), t.Rank(), kept)}
	sum := vector.Contract(r, product.Operand(0), product.Operand(1), op.Acc(), maps, iterators)
	return vector.BuildMasked(r.Builder, mask, sum.Op()).Result(0)
}

func loopMap(ctx *mlir.Context, count int, loops []int64) *mlir.AffineMapAttr {
	return ctx.AffineMapAttr(affinemap.Map{Dims: count, Results: lists.Pick(affinemap.Identity(count).Results, loops)})
}

func absorbRearrangement(r *rewrite.Rewriter, op *vector.ContractOp) {
	for i := range 2 {
		if source, loops := beforeRearranging(op, i); source != nil {
			maps := slices.Clone(op.IndexingMaps())
			maps[i] = loopMap(r.Context(), len(op.IteratorTypes()), loops)
			r.Modify(op, func() {
				op.Op().SetOperand(i, source)
				op.SetIndexingMaps(maps)
			})
			return
		}
	}
}

// beforeRearranging returns what operand i was transposed or broadcast from, and its loops, if op can take that.
func beforeRearranging(op *vector.ContractOp, i int) (*mlir.Value, []int64) {
	v, loops := op.Op().Operand(i), op.LoopsOf(i)
	if turn, ok := mlir.As[*vector.TransposeOp](v); ok {
		return turn.Vector(), lists.Pick(loops, lists.Inverse(turn.Permutation()))
	}
	repeat, ok := mlir.As[*vector.BroadcastOp](v)
	if !ok || shaped.VectorOf(repeat.Source()) == nil || shaped.VectorOf(repeat.Source()).Rank() == 0 {
		return nil, nil
	}
	added := len(loops) - shaped.VectorOf(repeat.Source()).Rank()
	needed := func(loop int64) bool {
		return !slices.Contains(op.LoopsOf(1-i), loop) || !slices.Contains(op.LoopsOf(2), loop)
	}
	unstretched := vector.Along(v.Context(), shaped.VectorOf(v), lists.Iota(len(loops))[added:])
	if unstretched != repeat.Source().Type() || slices.ContainsFunc(loops[:added], needed) {
		return nil, nil
	}
	return repeat.Source(), loops[added:]
}
