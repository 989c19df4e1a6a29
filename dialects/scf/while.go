package scf

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Condition returns the op that ends the first region.
func (op *WhileOp) Condition() *ConditionOp { return (*ConditionOp)(op.Before().Entry().Last()) }

// LoopRegions returns both regions.
func (op *WhileOp) LoopRegions() []*mlir.Region { return op.Op().Regions() }

// RegionEdges leads into the first region, and from there into the second or out of the loop.
func (op *WhileOp) RegionEdges(from *mlir.Op, consts []mlir.Attribute) []mlir.RegionEdge {
	end := len(from.Operands())
	if from.ParentRegion() != op.Before() {
		return []mlir.RegionEdge{{To: op.Before(), End: end, Inputs: op.Before().Args()}}
	}
	return possible([]mlir.RegionEdge{
		{To: op.After(), Start: 1, End: end, Inputs: op.After().Args()},
		{Start: 1, End: end, Inputs: op.Outputs()},
	}, consts)
}

// Verify checks how the regions end.
func (op *WhileOp) Verify() error {
	switch {
	case !mlir.Is[*ConditionOp](op.Before().Entry().Last()):
		return errors.New("needs its first region to end in scf.condition")
	case !mlir.Is[*YieldOp](op.After().Entry().Last()):
		return errors.New("needs its second region to end in scf.yield")
	}
	return nil
}

// whileConditionTrue knows that the condition holds in the second region.
var whileConditionTrue = rewrite.On("scf-while-condition-true", func(r *rewrite.Rewriter, op *WhileOp) {
	var constant *mlir.Value
	for i, v := range op.Condition().Args() {
		if arg := op.After().Args()[i]; v == op.Condition().Condition() && !arg.Unused() {
			if constant == nil {
				constant = arith.Constant(r, mlir.True)
			}
			r.ReplaceUses(arg, constant)
		}
	}
})

// whileRepeatedCompare folds a comparison in the second region that the condition has just made.
var whileRepeatedCompare = rewrite.On("scf-while-repeated-compare", func(r *rewrite.Rewriter, op *WhileOp) {
	test, ok := mlir.As[*arith.CmpIOp](op.Condition().Condition())
	if !ok {
		return
	}
	for i, v := range op.Condition().Args() {
		for side, operand := range test.Op().Operands() {
			if v == operand {
				foldRepeats(r, test, side, op.After().Args()[i])
			}
		}
	}
})

// foldRepeats folds the comparisons like test, which holds, that have arg on one side.
func foldRepeats(r *rewrite.Rewriter, test *arith.CmpIOp, side int, arg *mlir.Value) {
	for use := range arg.Uses() {
		again, ok := mlir.As[*arith.CmpIOp](use.User())
		if !ok || use.Index() != side || again.Op().Operand(1-side) != test.Op().Operand(1-side) {
			continue
		}
		if p := again.Predicate(); p == test.Predicate() || p == test.Predicate().Inverse() {
			r.Replace(again, arith.Constant(r, mlir.BoolAttr(p == test.Predicate()), again.Op().Loc()))
		}
	}
}

// whileAlignArgs passes the first region's arguments on in order, if they are passed in another.
var whileAlignArgs = rewrite.On("scf-while-align-args", func(r *rewrite.Rewriter, op *WhileOp) {
	args, passed := op.Before().Args(), slices.Clone(op.Condition().Args())
	if len(args) != len(passed) || slices.Equal(args, passed) {
		return
	}
	seen := make([]bool, len(args))
	for _, v := range passed {
		if !v.IsArg() || v.Region() != op.Before() || seen[v.Index()] {
			return
		}
		seen[v.Index()] = true
	}
	permuted := func(values []*mlir.Value) []*mlir.Value {
		out := make([]*mlir.Value, len(passed))
		for i, v := range passed {
			out[i] = values[v.Index()]
		}
		return out
	}
	aligned := repass(r, op, args)
	r.MergeBlocks(op.After().Entry(), aligned.After().Entry(), permuted(aligned.After().Args())...)
	r.Replace(op, permuted(aligned.Outputs())...)
})

// repass moves the first region to a new loop, whose condition passes on the given values to an empty second block.
func repass(r *rewrite.Rewriter, op *WhileOp, values []*mlir.Value) *WhileOp {
	types := mlir.TypesOf(values)
	loop := While(r, types, op.Inits())
	r.InlineRegion(op.Before(), loop.Before(), nil)
	r.Modify(loop.Condition(), func() { loop.Condition().Op().SetOperandGroup(1, values...) })
	r.AddBlock(loop.After(), types...)
	return loop
}

// whileMoveIfDown moves into the second region what the first does last, and only if the loop goes on.
var whileMoveIfDown = rewrite.On("scf-while-move-if-down", func(r *rewrite.Rewriter, op *WhileOp) {
	guard, ok := mlir.As[*IfOp](op.Condition().Op().Prev())
	if !ok || guard.Condition() != op.Condition().Condition() || !doesNothing(guard.Else()) {
		return
	}
	// What the moved ops use becomes an argument of the second region, which is no affine dimension or symbol.
	if hasAffineOps(guard.Then()) && len(usedFrom(op.Before(), guard.Then().Entry())) > 0 {
		return
	}
	for i, v := range op.Condition().Args() {
		if v.Op() == guard.Op() {
			r.ReplaceUses(op.After().Args()[i], yielded(guard.Then())[v.Index()])
		}
	}
	r.ReplaceUsesOfEach(guard.Outputs(), yielded(guard.Else()))

	then, after := guard.Then().Entry(), op.After().Entry()
	captured := usedFrom(op.Before(), then)
	r.Erase(then.Last())
	r.InlineBlock(then, mlir.AtStart(after))
	r.Erase(guard)

	n := len(op.Outputs())
	loop := repass(r, op, slices.Concat(op.Condition().Args(), captured))
	args := loop.After().Args()
	r.MergeBlocks(after, loop.After().Entry(), args[:n]...)
	for i, v := range captured {
		r.ReplaceUsesIf(v, args[n+i], func(use *mlir.Use) bool { return loop.After().Contains(use.User().ParentRegion()) })
	}
	r.Replace(op, loop.Outputs()[:n]...)
})

func hasAffineOps(region *mlir.Region) bool {
	for op := range region.Walk() {
		if strings.HasPrefix(op.Name(), "affine.") {
			return true
		}
	}
	return false
}

// usedFrom returns the values of a region that the ops in b use, in the order of first use.
func usedFrom(region *mlir.Region, b *mlir.Block) (values []*mlir.Value) {
	seen := map[*mlir.Value]bool{}
	for top := range b.Ops() {
		for op := range top.WalkPost() {
			for _, v := range op.Operands() {
				if v.Region() == region && !seen[v] {
					seen[v], values = true, append(values, v)
				}
			}
		}
	}
	return values
}
