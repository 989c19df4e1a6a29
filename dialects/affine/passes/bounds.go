package passes

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/stack"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// mostStep is the greatest step of a loop whose bounds are subtracted. With it, a loop whose span overflows
// has 2^43 rounds or more, and is taken not to be run.
const mostStep = 1 << 20

// scalable reports whether the loop's span may be computed, and its step be multiplied by a factor.
func scalable(loop *affine.ForOp, factor int64) bool {
	return 0 < loop.Step() && loop.Step() <= mostStep && factor <= math.MaxInt32/loop.Step() &&
		suitsIndex(loop.Counter(), loop.Lower(), loop.Upper(), loop.Step()*factor)
}

// suitsIndex reports whether new bounds for a counter stay within an index. The passes reason about 64 bits, so with
// fewer the bounds must be constants that, like the new step, are far from the ends.
func suitsIndex(counter *mlir.Value, lower, upper affine.Applied, step int64) bool {
	width := opcode.Width(counter)
	if width >= 64 {
		return true
	}
	isSmall := func(a affine.Applied) bool {
		n, ok := constantOf(a.Composed())
		return ok && max(n, ^n)>>max(width-3, 0) == 0
	}
	return isSmall(lower) && isSmall(upper) && isSmall(affine.Const(step))
}

// join returns the results of a, then those of b.
func join(a, b affine.Applied) affine.Applied {
	dims, symbols := make([]affinemap.Expr, b.Map.Dims), make([]affinemap.Expr, b.Map.Symbols)
	for i := range dims {
		dims[i] = affinemap.Dim(a.Map.Dims + i)
	}
	for i := range symbols {
		symbols[i] = affinemap.Symbol(a.Map.Symbols + i)
	}
	both := b.Map.Substitute(dims, symbols, a.Map.Dims+len(dims), a.Map.Symbols+len(symbols))
	both.Results = slices.Concat(a.Map.Results, both.Results)
	return affine.Applied{
		Map:      both,
		Operands: slices.Concat(a.Operands[:a.Map.Dims], b.Operands[:b.Map.Dims], a.Operands[a.Map.Dims:], b.Operands[b.Map.Dims:]),
	}
}

// combined returns f of each result of a with each result of b.
func combined(a, b affine.Applied, f func(x, y affinemap.Expr) affinemap.Expr) affine.Applied {
	both, n := join(a, b), len(a.Map.Results)
	var results []affinemap.Expr
	for _, x := range both.Map.Results[:n] {
		for _, y := range both.Map.Results[n:] {
			results = append(results, f(x, y))
		}
	}
	both.Map.Results = results
	return both.Composed()
}

func plus(a, b affine.Applied) affine.Applied  { return combined(a, b, affinemap.Expr.Add) }
func minus(a, b affine.Applied) affine.Applied { return combined(a, b, affinemap.Expr.Sub) }

func times(a affine.Applied, n int64) affine.Applied {
	return combined(a, affine.Const(n), affinemap.Expr.Mul)
}

func same(a, b affine.Applied) bool {
	return a.Map.Equal(b.Map) && slices.Equal(a.Operands, b.Operands)
}

func isSingle(a affine.Applied) bool { return len(a.Map.Results) == 1 }

func constantOf(a affine.Applied) (int64, bool) {
	if !isSingle(a) {
		return 0, false
	}
	return a.Map.Results[0].AsConst()
}

func fits(a affine.Applied) bool        { return dependence.Fits(dependence.Applied(a)) }
func nonNegative(a affine.Applied) bool { return dependence.NonNegative(dependence.Applied(a)) }

// valueOf returns the one result of a.
func valueOf(b mlir.Creator, a affine.Applied) *mlir.Value {
	if n, ok := constantOf(a); ok {
		return arith.ConstantIndex(b, n)
	}
	if v := a.Operand(a.Map.Results[0]); v != nil {
		return v
	}
	return affine.Apply(b, a)
}

// tripCount returns the number of a loop's rounds, if that is constant.
func tripCount(loop *affine.ForOp) (int64, bool) {
	span, ok := constantOf(minus(loop.Upper(), loop.Lower()))
	if !ok || loop.Step() <= 0 {
		return 0, false
	}
	if span <= 0 {
		return 0, true
	}
	return (span-1)/loop.Step() + 1, true
}

// alwaysRuns reports whether the loop has a first round.
func alwaysRuns(loop *affine.ForOp) bool {
	return nonNegative(minus(minus(loop.Upper(), loop.Lower()), affine.Const(1)))
}

// areSymbols reports whether two bounds use symbols alone, so that what is computed of them is a symbol.
func areSymbols(lower, upper affine.Applied) bool {
	return !slices.ContainsFunc(join(lower, upper).Operands, func(v *mlir.Value) bool { return !affine.IsSymbol(v) })
}

// chosen returns the least or the greatest result of a map of symbols, as one result.
func chosen(b mlir.Creator, a affine.Applied, choose func(mlir.Creator, affine.Applied) *mlir.Value) affine.Applied {
	if isSingle(a) {
		return a
	}
	return affine.Symbol(choose(b, a.Composed()))
}

// extentOf returns the loop's first value, and its distance from the end, which is not negative. It builds
// what they need before the loop.
func extentOf(r *rewrite.Rewriter, loop *affine.ForOp) (start, span affine.Applied, ok bool) {
	start, span = loop.Lower(), minus(loop.Upper(), loop.Lower())
	if n, ok := constantOf(span); ok {
		return start, affine.Const(max(n, 0)), true
	}
	if isSingle(span) && nonNegative(span) && fits(span) {
		return start, span, true
	}
	if !areSymbols(loop.Lower(), loop.Upper()) {
		return start, span, false
	}
	r.StandAt(loop)
	start, span = clamped(r, loop.Lower(), loop.Upper())
	return start, span, true
}

// clamped builds the greatest result of lower, and its distance from the least of upper, or 0 if it is beyond that.
func clamped(b mlir.Creator, lower, upper affine.Applied) (start, span affine.Applied) {
	start = chosen(b, lower, affine.Max)
	end := chosen(b, join(start, chosen(b, upper, affine.Min)), affine.Max)
	return start, minus(end, start)
}

func setRange(r *rewrite.Rewriter, loop *affine.ForOp, lower, upper affine.Applied, step int64) {
	r.Modify(loop, func() {
		loop.SetLowerBoundMap(r.Context().AffineMapAttr(lower.Map))
		loop.SetUpperBoundMap(r.Context().AffineMapAttr(upper.Map))
		loop.SetStep(step)
		loop.Op().SetOperandGroup(0, lower.Operands...)
		loop.Op().SetOperandGroup(1, upper.Operands...)
	})
}

// rebase makes a body use, in place of a counter that is used nowhere else, the one result of a map of that counter.
func rebase(r *rewrite.Rewriter, body *mlir.Block, counter *mlir.Value, old affine.Applied) {
	if !counter.Unused() {
		r.StandAt(body.First())
		value := affine.Apply(r, old)
		r.ReplaceUsesIf(counter, value, func(use *mlir.Use) bool { return use.User() != value.Op() })
	}
}

// promote replaces a loop of one round with its body, unless the loop ends the life of stack memory.
func promote(r *rewrite.Rewriter, loop *affine.ForOp) {
	if n, _ := tripCount(loop); n == 1 && !stack.Allocates(loop.Body()) {
		r.StandAt(loop)
		counter := loop.Counter()
		if !counter.Unused() {
			r.ReplaceUses(counter, valueOf(r, loop.Lower().Composed()))
		}
		r.ReplaceUsesOfEach(loop.Carried(), loop.Inits())
		moveBody(r, bodyOf(loop), mlir.Before(loop))
		r.Replace(loop, slices.Clone(bodyOf(loop).Last().Operands())...)
	}
}

// moveBody moves all but the terminator of a block to a point that is before an op.
func moveBody(r *rewrite.Rewriter, body *mlir.Block, to mlir.Point) {
	for body.First() != body.Last() {
		r.Move(body.First(), to)
	}
}
