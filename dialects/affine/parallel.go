package affine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A Range is what one counter of affine.parallel runs over: from the greatest result of Lower, by Step, up to
// the least result of Upper.
type Range struct {
	Lower, Upper Applied
	Step         int64
}

// BuildParallel builds the op affine.parallel, with a result of each type. Body builds one round from the counters,
// and returns a value for each reduction. See [ParallelOp].
func BuildParallel(b *mlir.Builder, ranges []Range, reductions []arith.RMWKind, results []mlir.Type,
	body func(b *mlir.Builder, counters []*mlir.Value) []*mlir.Value,
) *ParallelOp {
	var lower, upper inputs
	var starts, ends [][]affinemap.Expr
	var steps []int64
	for _, each := range ranges {
		starts, ends, steps = append(starts, lower.add(each.Lower)), append(ends, upper.add(each.Upper)), append(steps, each.Step)
	}
	start, end := lower.apply(slices.Concat(starts...)), upper.apply(slices.Concat(ends...))
	op := (*ParallelOp)(b.Create(ParallelDef, mlir.Parts{
		Results:  results,
		Operands: slices.Concat(start.Operands, end.Operands),
		Props:    parallelProps(b.Context(), reductions, start.Map, end.Map, starts, ends, steps),
	}))
	inside := b.At(mlir.AtEnd(b.AddBlock(op.Body(), slices.Repeat([]mlir.Type{mlir.Index}, len(ranges))...)))
	Yield(inside, body(inside, op.Body().Args()))
	return op
}

func parallelProps(ctx *mlir.Context, reductions []arith.RMWKind, lower, upper affinemap.Map,
	starts, ends [][]affinemap.Expr, steps []int64,
) []mlir.Attribute {
	lengths := func(groups [][]affinemap.Expr) mlir.Attribute {
		sizes := make([]int64, len(groups))
		for i, group := range groups {
			sizes[i] = int64(len(group))
		}
		return ctx.DenseInts(ctx.TensorType([]int64{int64(len(sizes))}, mlir.I32, nil), sizes...)
	}
	return []mlir.Attribute{
		mlir.ListAttr(ctx, reductions, func(kind arith.RMWKind) mlir.Attribute { return kind.Attr(ctx) }),
		ctx.AffineMapAttr(lower), lengths(starts), ctx.AffineMapAttr(upper), lengths(ends),
		mlir.ListAttr(ctx, steps, func(step int64) mlir.Attribute { return ctx.IntAttr(mlir.I64, step) }),
	}
}

// bounds returns the lower bounds of all counters, and the upper ones.
func (op *ParallelOp) bounds() (lower, upper Applied) {
	operands := op.MapOperands()
	n := min(op.LowerBoundsMap().Map().Inputs(), len(operands))
	return applied(op.LowerBoundsMap(), operands[:n]), applied(op.UpperBoundsMap(), operands[n:])
}

// Ranges returns the range of each counter.
func (op *ParallelOp) Ranges() []Range {
	lower, upper := op.bounds()
	take := func(a *Applied, n int64) Applied {
		first := a.withResults(a.Map.Results[:n]...)
		a.Map.Results = a.Map.Results[n:]
		return first
	}
	starts, ends := op.LowerBoundsGroups().Ints(), op.UpperBoundsGroups().Ints()
	ranges := make([]Range, len(starts))
	for i, step := range op.Steps() {
		ranges[i] = Range{take(&lower, starts[i]), take(&upper, ends[i]), step}
	}
	return ranges
}

// LoopRegions returns the body.
func (op *ParallelOp) LoopRegions() []*mlir.Region { return op.Op().Regions() }

// Counters describes the counters. A bound is known if it is a number or an operand.
func (op *ParallelOp) Counters() (counters []loops.Counter) {
	ctx := op.Op().Context()
	for i, each := range op.Ranges() {
		counters = append(counters, loops.Counter{
			Var: op.Body().Args()[i], Start: each.Lower.plain(ctx), End: each.Upper.plain(ctx), Step: ctx.IntAttr(mlir.Index, each.Step),
		})
	}
	return counters
}

// Verify checks the bounds and the reductions.
func (op *ParallelOp) Verify() error {
	n := len(op.Steps())
	if op.LowerBoundsGroups().Len() != n || op.UpperBoundsGroups().Len() != n ||
		!mlir.HaveTypes(op.Body().Args(), slices.Repeat([]mlir.Type{mlir.Index}, n)) {
		return fmt.Errorf("has %d steps, so it needs as many lower bounds, upper bounds and counters of type index", n)
	}
	reductions := op.Reductions()
	if len(reductions) != len(op.Results()) {
		return errors.New("needs a reduction for each result")
	}
	for i, result := range op.Results() {
		if !reduces(reductions[i], result.Type()) {
			return fmt.Errorf("cannot reduce %s by %s", mlir.Brief(result.Type()), reductions[i])
		}
	}
	lower, upper := op.bounds()
	s := verifyingScope(op.Op())
	return cmp.Or(checkGroups(lower, op.LowerBoundsGroups().Ints()), checkGroups(upper, op.UpperBoundsGroups().Ints()),
		s.check(lower), s.check(upper))
}

func checkGroups(bounds Applied, groups []int64) error {
	left := int64(len(bounds.Map.Results))
	for _, n := range groups {
		left -= n
		if n <= 0 {
			return errors.New("needs at least one expression in each bound")
		}
	}
	if left != 0 {
		return fmt.Errorf("has a map of %d bounds, which its groups do not add up to", len(bounds.Map.Results))
	}
	return nil
}

func reduces(kind arith.RMWKind, t mlir.Type) bool {
	integer, isInteger := t.(*mlir.IntegerType)
	switch kind {
	case arith.RMWAssign:
		return true
	case arith.RMWAddF, arith.RMWMulF, arith.RMWMaximumF, arith.RMWMinimumF, arith.RMWMaxNumF, arith.RMWMinNumF:
		return mlir.AnyFloat.Accepts(t)
	case arith.RMWMaxS, arith.RMWMinS:
		return isInteger && integer.Signedness() == mlir.Signed
	case arith.RMWMaxU, arith.RMWMinU:
		return isInteger && integer.Signedness() == mlir.Unsigned
	default:
		return isInteger
	}
}

// Fold simplifies the bounds.
func (op *ParallelOp) Fold([]mlir.Attribute) mlir.FoldResult {
	oldLower, oldUpper := op.bounds()
	lower, upper := oldLower.Composed(), oldUpper.Composed()
	if lower.equal(oldLower) && upper.equal(oldUpper) {
		return nil
	}
	op.SetLowerBoundsMap(op.Op().Context().AffineMapAttr(lower.Map))
	op.SetUpperBoundsMap(op.Op().Context().AffineMapAttr(upper.Map))
	op.Op().SetOperands(slices.Concat(lower.Operands, upper.Operands)...)
	return mlir.InPlace
}
