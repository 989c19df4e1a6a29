package scf

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// ifCombine joins two neighbours that test the same condition, or opposite ones.
var ifCombine = rewrite.On("scf-if-combine", func(r *rewrite.Rewriter, second *IfOp) {
	first, ok := mlir.As[*IfOp](second.Op().Prev())
	if !ok {
		return
	}
	continuations := []*mlir.Region{second.Then(), second.Else()}
	switch c, d := first.Condition(), second.Condition(); {
	case negated(c) == d || negated(d) == c:
		slices.Reverse(continuations)
	case c != d:
		return
	}
	both := If(r, mlir.TypesOf(slices.Concat(first.Outputs(), second.Outputs())), first.Condition())
	for i, next := range continuations {
		branch := first.Op().Region(i)
		for j, v := range yielded(branch) {
			r.ReplaceUsesIf(first.Outputs()[j], v, func(use *mlir.Use) bool { return next.Contains(use.User().ParentRegion()) })
		}
		r.InlineRegion(branch, both.Op().Region(i), nil)
		appendBranch(r, both.Op().Region(i), next)
	}
	n := len(first.Outputs())
	r.Replace(first, both.Outputs()[:n]...)
	r.Replace(second, both.Outputs()[n:]...)
})

// appendBranch moves the ops of next to the end of branch, which then yields the values of both.
func appendBranch(r *rewrite.Rewriter, branch, next *mlir.Region) {
	if branch.Empty() || next.Empty() {
		r.InlineRegion(next, branch, nil)
		return
	}
	yield, values := branch.Entry().Last(), slices.Concat(yielded(branch), yielded(next))
	r.MergeBlocks(next.Entry(), branch.Entry())
	r.Erase(yield)
	setYielded(r, branch, values)
}

// ifCombineNested joins an scf.if with another that is all it does, by testing both conditions.
var ifCombineNested = rewrite.On("scf-if-combine-nested", func(r *rewrite.Rewriter, outer *IfOp) {
	inner, ok := mlir.As[*IfOp](outer.Then().Entry().First())
	if !ok || inner.Op().Next() != outer.Then().Entry().Last() || !doesNothing(outer.Else()) || !doesNothing(inner.Else()) {
		return
	}
	thens, elses := slices.Clone(yielded(outer.Then())), yielded(outer.Else())
	var selected []int
	for i, v := range thens {
		switch {
		case v.Op() != inner.Op():
			selected = append(selected, i)
		case yielded(inner.Else())[v.Index()] != elses[i]:
			return
		default:
			thens[i] = yielded(inner.Then())[v.Index()]
		}
	}
	both := If(r, mlir.TypesOf(outer.Outputs()), bothHold(r, outer.Condition(), inner.Condition()))
	results := slices.Clone(both.Outputs())
	for _, i := range selected {
		results[i] = arith.Select(r.At(mlir.Before(both)), outer.Condition(), thens[i], elses[i])
	}
	r.InlineRegion(inner.Then(), both.Then(), nil)
	setYielded(r, both.Then(), thens)
	if len(elses) > 0 {
		Yield(r.At(mlir.AtEnd(r.AddBlock(both.Else()))), elses)
	}
	r.Replace(outer, results...)
})

// bothHold returns the conjunction of two conditions, of which the second may be poison where the first is false.
func bothHold(b mlir.Creator, first, second *mlir.Value) *mlir.Value {
	if first == second || certain.NotPoison(second) {
		return arith.AndI(b, first, second)
	}
	return arith.Select(b, first, second, arith.Constant(b, mlir.False))
}
