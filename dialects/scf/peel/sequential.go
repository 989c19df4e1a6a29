package peel

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Forall replaces an scf.forall with the nest of scf.for that it returns, outermost first.
func Forall(r *rewrite.Rewriter, op *scf.ForallOp) []*mlir.Op {
	end, shared := op.InParallel(), slices.Clone(op.Shared())
	var updated []int
	for inner := range end.Body().Ops() {
		if update, ok := mlir.As[scf.ParallelUpdate](inner); ok {
			updated = append(updated, slices.Index(shared, update.UpdatedDest()))
		}
	}
	return sequential(r, op.Op(), op.Counters(), op.Inits(), func(counters, carried []*mlir.Value) []*mlir.Value {
		r.InlineBlock(op.Body().Entry(), r.Point, slices.Concat(counters, carried)...)
		next := slices.Clone(carried)
		for inner := range end.Body().Ops() {
			if update, ok := mlir.As[scf.ParallelUpdate](inner); ok {
				i := updated[0]
				scf.SetDest(r, update, next[i])
				next[i], updated = update.Sequential(r), updated[1:]
			}
		}
		r.Erase(end)
		return next
	})
}

// Parallel replaces an scf.parallel with the nest of scf.for that it returns, outermost first.
func Parallel(r *rewrite.Rewriter, op *scf.ParallelOp) []*mlir.Op {
	reduce := op.Reduce()
	return sequential(r, op.Op(), op.Counters(), op.Inits(), func(counters, carried []*mlir.Value) []*mlir.Value {
		r.InlineBlock(op.Body().Entry(), r.Point, counters...)
		r.StandAt(reduce)
		return reduce.Inline(r, carried)
	})
}

// sequential replaces op with a nest, at whose innermost end the rewriter stands when it calls body.
func sequential(r *rewrite.Rewriter, op *mlir.Op, counters []loops.Counter, inits []*mlir.Value,
	body func(counters, carried []*mlir.Value) []*mlir.Value,
) (nest []*mlir.Op) {
	r.StandAt(op)
	value := func(bound mlir.FoldResult) *mlir.Value { return scf.BoundValue(r, bound) }
	var lower, upper, steps []*mlir.Value
	for _, c := range counters {
		lower, upper, steps = append(lower, value(c.Start)), append(upper, value(c.End)), append(steps, value(c.Step))
	}
	innermost := func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value {
		for _, counter := range counters {
			nest = append(nest, counter.Block().Parent())
		}
		r.Point = b.Point
		return body(counters, carried)
	}
	r.Replace(op, scf.BuildNest(r.At(r.Point), lower, upper, steps, inits, innermost)...)
	return nest
}
