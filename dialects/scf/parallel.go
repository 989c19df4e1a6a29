package scf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Reduce returns the op that ends the body.
func (op *ParallelOp) Reduce() *ReduceOp { return (*ReduceOp)(op.Body().Entry().Last()) }

// LoopRegions returns the body.
func (op *ParallelOp) LoopRegions() []*mlir.Region { return op.Op().Regions() }

// Counters describes the induction variables.
func (op *ParallelOp) Counters() []loops.Counter {
	counters := make([]loops.Counter, len(op.Steps()))
	for i, v := range op.Body().Args() {
		counters[i] = loops.Counter{Var: v, Start: op.LowerBounds()[i], End: op.UpperBounds()[i], Step: op.Steps()[i]}
	}
	return counters
}

// RegionEdges leads into the body and out of the loop. No value is passed on unchanged.
func (op *ParallelOp) RegionEdges(*mlir.Op, []mlir.Attribute) []mlir.RegionEdge {
	return []mlir.RegionEdge{{To: op.Body()}, {}}
}

// Verify checks the dimensions, and that there is a reduction and an init for each result.
func (op *ParallelOp) Verify() error {
	rank := len(op.Steps())
	if rank == 0 || len(op.LowerBounds()) != rank || len(op.UpperBounds()) != rank {
		return errors.New("needs at least one dimension, and for each a lower bound, an upper bound and a step")
	}
	for _, v := range op.Steps() {
		if step, ok := mlir.ConstInt(v); ok && step.Int64() <= 0 {
			return fmt.Errorf("needs positive steps, not %s", step)
		}
	}
	if err := cmp.Or(bodyTakes(op.Body(), indexTypes(rank)), resultsMatchInits(op.Outputs(), op.Inits())); err != nil {
		return err
	}
	if reduced := yielded(op.Body()); !mlir.HaveTypes(reduced, mlir.TypesOf(op.Outputs())) {
		return fmt.Errorf("reduces (%s), but its results are (%s)", typeList(reduced), typeList(op.Outputs()))
	}
	return nil
}

// Verify checks that each value has a region that combines two of its type.
func (op *ReduceOp) Verify() error {
	if len(op.Reductions()) != len(op.Values()) {
		return fmt.Errorf("has %d regions for %d values", len(op.Reductions()), len(op.Values()))
	}
	for i, region := range op.Reductions() {
		t := op.Values()[i].Type()
		if err := bodyTakes(region, []mlir.Type{t, t}); err != nil {
			return err
		}
		if !mlir.Is[*ReduceReturnOp](region.Entry().Last()) {
			return fmt.Errorf("needs region #%d to end in scf.reduce.return", i)
		}
	}
	return nil
}

// Verify checks that the value has the type of those that it combines.
func (op *ReduceReturnOp) Verify() error {
	if args := op.Op().Block().Args(); len(args) > 0 && args[0].Type() != op.Value().Type() {
		return fmt.Errorf("returns %s from a reduction of %s", op.Value().Type(), args[0].Type())
	}
	return nil
}

// Inline replaces the op with its regions, which combine each of its values with one of accumulated.
// It returns the combined values, and leaves the block without a terminator.
func (op *ReduceOp) Inline(r *rewrite.Rewriter, accumulated []*mlir.Value) []*mlir.Value {
	combined := make([]*mlir.Value, len(accumulated))
	for i, region := range op.Reductions() {
		end := region.Entry().Last()
		r.InlineBlock(region.Entry(), mlir.Before(op), accumulated[i], op.Values()[i])
		combined[i] = end.Operand(0)
		r.Erase(end)
	}
	r.Erase(op)
	return combined
}

var parallelTrivialDims = rewrite.On("scf-parallel-trivial-dims", func(r *rewrite.Rewriter, op *ParallelOp) {
	counters := op.Counters()
	if anyTrips(counters, noTrips) {
		r.Replace(op, op.Inits()...)
		return
	}
	if !canDropSingleTrips(counters, op.Body()) {
		return
	}
	if kept := dropSingleTrips(r, counters); len(kept) > 0 {
		loop := parallelOver(r, kept, op.Inits())
		r.InlineRegion(op.Body(), loop.Body(), nil)
		r.ReplaceWithOp(op, loop)
		return
	}
	reduce := op.Reduce()
	r.InlineBlock(op.Body().Entry(), mlir.Before(op))
	r.Replace(op, reduce.Inline(r, op.Inits())...)
})

func parallelOver(b mlir.Creator, counters []loops.Counter, inits []*mlir.Value) *ParallelOp {
	var lower, upper, steps []*mlir.Value
	for _, c := range counters {
		lower, upper, steps = append(lower, BoundValue(b, c.Start)), append(upper, BoundValue(b, c.End)), append(steps, BoundValue(b, c.Step))
	}
	return Parallel(b, mlir.TypesOf(inits), lower, upper, steps, inits)
}

var parallelMergeNested = rewrite.On("scf-parallel-merge-nested", func(r *rewrite.Rewriter, outer *ParallelOp) {
	inner, ok := mlir.As[*ParallelOp](outer.Body().Entry().First())
	if !ok || inner.Op().Next() != outer.Reduce().Op() || len(outer.Inits())+len(inner.Inits()) > 0 ||
		slices.ContainsFunc(inner.Op().Operands(), func(v *mlir.Value) bool { return v.Region() == outer.Body() }) {
		return
	}
	n := len(outer.Steps())
	both := parallelOver(r, append(outer.Counters(), inner.Counters()...), nil)
	body := r.AddBlock(both.Body(), indexTypes(len(both.Steps()))...)
	r.ReplaceUsesOfEach(outer.Body().Args(), body.Args()[:n])
	r.MergeBlocks(inner.Body().Entry(), body, body.Args()[n:]...)
	r.Erase(outer)
})
