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
	if !ok || !testAlike(first, second) {
		return
	}
	run := runFrom(first, (*mlir.Op).Prev)
	slices.Reverse(run)
	run = append(run, runFrom(second, (*mlir.Op).Next)...)
	if len(run) <= maxPairedRun {
		run = []*IfOp{first, second}
	}
	joinIfs(r, run)
})

// maxPairedRun bounds the runs of neighbours that are joined in pairs, as MLIR does. Each join copies the
// results so far and has the bodies looked at again, so a longer run is joined at once.
const maxPairedRun = 32

func testAlike(a, b *IfOp) bool { return a.Condition() == b.Condition() || testOpposites(a, b) }

func testOpposites(a, b *IfOp) bool {
	return negated(a.Condition()) == b.Condition() || negated(b.Condition()) == a.Condition()
}

// runFrom returns op and the ops that follow it in one direction, for as long as each tests what the last one does.
func runFrom(op *IfOp, step func(*mlir.Op) *mlir.Op) []*IfOp {
	run := []*IfOp{op}
	for {
		next, ok := mlir.As[*IfOp](step(op.Op()))
		if !ok || !testAlike(op, next) {
			return run
		}
		op, run = next, append(run, next)
	}
}

// joinIfs replaces a run of neighbours with one op, which has all their results.
func joinIfs(r *rewrite.Rewriter, run []*IfOp) {
	var types []mlir.Type
	// sides has the regions that run if the first op's condition holds, and those that run if it does not.
	var sides [2][]*mlir.Region
	then := 0
	for i, op := range run {
		if i > 0 && testOpposites(run[i-1], op) {
			then = 1 - then
		}
		types = append(types, mlir.TypesOf(op.Outputs())...)
		sides[then], sides[1-then] = append(sides[then], op.Then()), append(sides[1-then], op.Else())
	}
	joined := If(r.At(mlir.Before(run[len(run)-1])), types, run[0].Condition())
	for i, branches := range sides {
		joinBranches(r, joined.Op().Region(i), branches)
	}
	results := joined.Outputs()
	for _, op := range run {
		n := len(op.Outputs())
		r.Replace(op, results[:n]...)
		results = results[n:]
	}
}

// joinBranches moves the ops of some branches into an empty region, which then yields the values of all.
func joinBranches(r *rewrite.Rewriter, into *mlir.Region, branches []*mlir.Region) {
	branches = slices.DeleteFunc(branches, (*mlir.Region).Empty)
	if len(branches) == 0 {
		return
	}
	later := map[*mlir.Region]bool{}
	for _, branch := range branches {
		later[branch] = true
	}
	level := into.Parent().ParentRegion()
	follows := func(use *mlir.Use) bool {
		region := use.User().ParentRegion()
		for region != level && !later[region] {
			region = region.Parent().ParentRegion()
		}
		return later[region]
	}
	var values []*mlir.Value
	for _, branch := range branches {
		delete(later, branch)
		for i, v := range yielded(branch) {
			r.ReplaceUsesIf(branch.Parent().Result(i), v, follows)
		}
		values = append(values, yielded(branch)...)
	}
	r.InlineRegion(branches[0], into, nil)
	for _, branch := range branches[1:] {
		yield := into.Entry().Last()
		r.MergeBlocks(branch.Entry(), into.Entry())
		r.Erase(yield)
	}
	if len(branches) > 1 {
		setYielded(r, into, values)
	}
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
