package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// inlineRegion leaves an op whose blocks have no place around it, for the target to outline.
func inlineRegion(r *rewrite.Rewriter, op *scf.ExecuteRegionOp) error {
	body, parent := op.Body().Entry(), op.Op().Parent()
	switch yield, ok := mlir.As[*scf.YieldOp](body.Last()); {
	case ok && op.Body().HasOneBlock():
		r.InlineBlock(body, mlir.Before(op))
		r.Replace(op, yield.Values()...)
		r.Erase(yield)
	case mlir.Is[mlir.Function](parent) || mlir.Is[*scf.ExecuteRegionOp](parent):
		op.Inline(r)
	}
	return nil
}

// An iteration builds the innermost body of a nest of loops, and returns what that carries on.
type iteration func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value

// nest builds a loop for each counter, within those of the outer ones.
func nest(b *mlir.Builder, counters []loops.Counter, outer, carried []*mlir.Value, body iteration) []*mlir.Value {
	if len(counters) == 0 {
		return body(b, outer, carried)
	}
	c := counters[0]
	return scf.BuildFor(b, valueOf(b, c.Start), valueOf(b, c.End), valueOf(b, c.Step), carried,
		func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value {
			return nest(b, counters[1:], append(outer, i), carried, body)
		}).Outputs()
}

func valueOf(b *mlir.Builder, bound mlir.FoldResult) *mlir.Value {
	if v, ok := bound.(*mlir.Value); ok {
		return v
	}
	return arith.Constant(b, bound.(mlir.Attribute))
}

// serializeParallel turns a parallel loop into a nest of ordinary ones.
func serializeParallel(r *rewrite.Rewriter, op *scf.ParallelOp) error {
	r.Replace(op, nest(r.Builder, op.Counters(), nil, op.Inits(), func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value {
		reduce := op.Reduce()
		r.InlineBlock(op.Body().Entry(), b.Point, counters...)
		return reduce.Inline(r, carried)
	})...)
	return nil
}

// serializeForall has each thread read the shared tensors as they were at the start, and update them in turn.
func serializeForall(r *rewrite.Rewriter, op *scf.ForallOp) error {
	end, shared := op.InParallel(), slices.Clone(op.Shared())
	var updates []scf.ParallelUpdate
	for inner := range end.Body().Ops() {
		update, ok := mlir.As[scf.ParallelUpdate](inner)
		if !ok {
			return inner.Errorf("cannot be differentiated, as it is no parallel update that gomlir knows")
		}
		updates = append(updates, update)
	}
	r.Replace(op, nest(r.Builder, op.Counters(), nil, op.Inits(), func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value {
		next := slices.Clone(carried)
		for _, update := range updates {
			i := slices.Index(shared, update.UpdatedDest())
			updated := update.Sequential(r.At(mlir.Before(end)))
			r.SetOperand(updated.Op(), lastIndex(updated.Op().Operands(), shared[i]), next[i])
			next[i] = updated
		}
		r.Erase(end)
		r.InlineBlock(op.Body().Entry(), b.Point, slices.Concat(counters, op.Inits())...)
		return next
	})...)
	return nil
}

// lastIndex finds an update's destination, which comes after a source that may be the same tensor.
func lastIndex(values []*mlir.Value, v *mlir.Value) int {
	i := len(values) - 1
	for values[i] != v {
		i--
	}
	return i
}
