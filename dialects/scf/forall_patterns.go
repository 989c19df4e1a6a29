package scf

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// updates returns the updates of each shared tensor. It reports false if an unregistered op may be one.
func (op *ForallOp) updates() ([][]ParallelUpdate, bool) {
	lists := make([][]ParallelUpdate, len(op.Inits()))
	for inner := range op.InParallel().Body().Ops() {
		update, ok := mlir.As[ParallelUpdate](inner)
		if !ok {
			return nil, false
		}
		i := update.UpdatedDest().Index() - op.Rank()
		lists[i] = append(lists[i], update)
	}
	return lists, true
}

// moveTo moves the body to a new loop with other dimensions or inits.
func (op *ForallOp) moveTo(r *rewrite.Rewriter, counters []loops.Counter, inits []*mlir.Value) *ForallOp {
	var lower, upper, steps []mlir.FoldResult
	for _, c := range counters {
		lower, upper, steps = append(lower, c.Start), append(upper, c.End), append(steps, c.Step)
	}
	loop := emptyForall(r, lower, upper, steps, inits, mlir.With("mapping", op.Op().Prop("mapping")))
	loop.Op().SetAttrs(op.Op().Attrs())
	r.InlineRegion(op.Body(), loop.Body(), nil)
	return loop
}

var forallStaticBounds = rewrite.On("scf-forall-static-bounds", func(r *rewrite.Rewriter, op *ForallOp) {
	counters, changed := op.Counters(), false
	for i := range counters {
		for _, bound := range []*mlir.FoldResult{&counters[i].Start, &counters[i].End, &counters[i].Step} {
			v, dynamic := (*bound).(*mlir.Value)
			if n, known := mlir.ConstInt(*bound); dynamic && known && n.Int64() != mlir.Dynamic {
				*bound, changed = mlir.ConstantOf(v), true
			}
		}
	}
	if changed {
		r.ReplaceWithOp(op, op.moveTo(r, counters, op.Inits()))
	}
})

// forallUnusedOutputs drops the shared tensors that no thread updates, or whose result is unused.
var forallUnusedOutputs = rewrite.On("scf-forall-unused-outputs", func(r *rewrite.Rewriter, op *ForallOp) {
	updates, ok := op.updates()
	if !ok {
		return
	}
	var keptInits, keptResults []*mlir.Value
	dropped := map[*mlir.Value]bool{}
	for i, result := range op.Outputs() {
		if !result.Unused() && len(updates[i]) > 0 {
			keptInits, keptResults = append(keptInits, op.Inits()[i]), append(keptResults, result)
			continue
		}
		for _, update := range updates[i] {
			r.Erase(update)
		}
		dropped[op.Shared()[i]] = true
		r.ReplaceUses(op.Shared()[i], op.Inits()[i])
		r.ReplaceUses(result, op.Inits()[i])
	}
	if len(dropped) > 0 {
		r.EraseArgs(op.Body().Entry(), func(v *mlir.Value) bool { return dropped[v] })
		r.ReplaceUsesOfEach(keptResults, op.moveTo(r, op.Counters(), keptInits).Outputs())
		r.Erase(op)
	}
})

var forallTrivialDims = rewrite.On("scf-forall-trivial-dims", func(r *rewrite.Rewriter, op *ForallOp) {
	counters := op.Counters()
	updates, known := op.updates()
	switch {
	case op.Mapping().Len() > 0 || !known:
		return
	case anyTrips(counters, noTrips):
		r.Replace(op, op.Inits()...)
		return
	case !canDropSingleTrips(counters, op.Body()):
		return
	case len(counters) > 0:
		if counters = dropSingleTrips(r, counters); len(counters) > 0 {
			r.ReplaceWithOp(op, op.moveTo(r, counters, op.Inits()))
			return
		}
	}
	end, results := op.InParallel(), slices.Clone(op.Inits())
	r.InlineBlock(op.Body().Entry(), mlir.Before(op), op.Inits()...)
	for i, list := range updates {
		for _, update := range list {
			SetDest(r, update, results[i]) // It holds the earlier updates.
			results[i] = update.Sequential(r)
		}
	}
	r.Erase(end)
	r.Replace(op, results...)
})

// SetDest makes an update change another tensor.
func SetDest(r *rewrite.Rewriter, update ParallelUpdate, dest *mlir.Value) {
	// The source may be the same value, and comes first.
	for i, v := range slices.Backward(update.Op().Operands()) {
		if v == update.UpdatedDest() {
			r.SetOperand(update, i, dest)
			break
		}
	}
}

// forallConstantCounter serves the loops whose dimensions must stay because they are mapped.
var forallConstantCounter = rewrite.On("scf-forall-constant-counter", func(r *rewrite.Rewriter, op *ForallOp) {
	for _, c := range op.Counters() {
		if !c.Var.Unused() && trips(c) == oneTrip {
			r.ReplaceUses(c.Var, BoundValue(r, c.Start))
		}
	}
})
