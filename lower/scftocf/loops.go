package scftocf

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

var lowerFor = rewrite.On("scf-for-to-cf", func(r *rewrite.Rewriter, op *scf.ForOp) {
	freeStack(r, op.Body())
	below := arith.IntSLT
	if op.UnsignedCmp() {
		below = arith.IntULT
	}
	head, test, counter, wraps := op.Op().Block(), op.Body().Entry(), op.Counter(), mayWrap(op)
	exit := r.SplitBlock(mlir.Before(op))
	body := r.SplitBlock(mlir.AtStart(test))
	results, first := slices.Clone(test.Args()[1:]), []*mlir.Value{op.LowerBound()}
	latch := r.At(mlir.Before(body.Last()))
	next := []*mlir.Value{arith.AddI(latch, counter, op.Step())}
	var runs *mlir.Value
	if wraps {
		// A counter that has wrapped says nothing, so each round decides on the next by its distance to the bound.
		runs = r.InsertArg(test, 1, mlir.I1, r.Loc)
		first = append(first, arith.CmpI(r.At(mlir.AtEnd(head)), op.LowerBound(), op.UpperBound(), below))
		next = append(next, arith.CmpI(latch, arith.SubI(latch, op.UpperBound(), counter), op.Step(), arith.IntUGT))
	}
	keepLoopAttrs(op, branchFromEnd(r, op.Body(), test, next...))
	r.InlineRegion(op.Body(), head.Region(), exit)
	cf.Br(r.At(mlir.AtEnd(head)), test, append(first, op.Inits()...)...)

	b := r.At(mlir.AtEnd(test))
	if !wraps {
		runs = arith.CmpI(b, counter, op.UpperBound(), below)
	}
	cf.CondBr(b, runs, cf.To(body), cf.To(exit))
	r.Replace(op, results...)
})

// mayWrap reports whether the step after the last iteration may take the counter past the end of its type.
func mayWrap(op *scf.ForOp) bool {
	step, isStep := mlir.ConstantOf(op.Step()).(*mlir.IntegerAttr)
	if isStep && step.Value().IsOne() {
		return false
	}
	end, isEnd := mlir.ConstantOf(op.UpperBound()).(*mlir.IntegerAttr)
	if !isStep || !isEnd {
		return true
	}
	width, signed := end.Value().Width(), !op.UnsignedCmp()
	wide := func(n *mlir.IntegerAttr) apint.Int {
		if signed {
			return n.Value().SExt(width + 2)
		}
		return n.Value().ZExt(width + 2)
	}
	last := wide(end).Sub(apint.New(width+2, 1))
	if start, ok := mlir.ConstantOf(op.LowerBound()).(*mlir.IntegerAttr); ok && wide(start).SCmp(last) <= 0 && !step.Value().IsZero() {
		last = last.Sub(last.Sub(wide(start)).URem(wide(step)))
	}
	room := width
	if op.Counter().Type() == mlir.Index {
		room = min(mlir.IndexWidthAt(op), 32) // A later pass may still make index this narrow.
	}
	if signed {
		return last.Add(wide(step)).SignedBitLen() > room
	}
	return last.Add(wide(step)).BitLen() > room
}

// keepLoopAttrs puts a loop's attributes of the LLVM dialect, such as its annotation, on the branch that repeats it.
func keepLoopAttrs(loop, latch mlir.OpLike) {
	for _, attr := range loop.Op().Attrs().Entries() {
		if value, ok := attr.Value.(mlir.Defined); ok && value.Info().Dialect().Def() == llvm.Dialect {
			latch.Op().SetAttr(attr.Name, value)
		}
	}
}

var lowerWhile = rewrite.On("scf-while-to-cf", func(r *rewrite.Rewriter, op *scf.WhileOp) {
	head, before, after, condition := op.Op().Block(), op.Before().Entry(), op.After().Entry(), op.Condition()
	exit := r.SplitBlock(mlir.Before(op))
	r.InlineRegion(op.Before(), head.Region(), exit)
	cf.Br(r.At(mlir.AtEnd(head)), before, op.Inits()...)

	r.StandAt(condition)
	if yield := after.Last(); after.First() == yield && slices.Equal(yield.Operands(), after.Args()) {
		keepLoopAttrs(op, cf.CondBr(r, condition.Condition(), cf.To(before, condition.Args()...), cf.To(exit)))
	} else {
		cf.CondBr(r, condition.Condition(), cf.To(after, condition.Args()...), cf.To(exit))
		r.Loc = yield.Loc()
		keepLoopAttrs(op, branchFromEnd(r, op.After(), before))
		r.InlineRegion(op.After(), head.Region(), exit)
	}
	r.Replace(op, condition.Args()...)
	r.Erase(condition)
})

// lowerParallel makes a nest of scf.for, which carries the reductions.
var lowerParallel = rewrite.On("scf-parallel-to-for", func(r *rewrite.Rewriter, op *scf.ParallelOp) {
	b, carried := r.Builder, op.Inits()
	var counters, results []*mlir.Value
	for i, step := range op.Steps() {
		loop := scf.For(b, mlir.TypesOf(carried), op.LowerBounds()[i], op.UpperBounds()[i], step, carried)
		if i == 0 {
			results = loop.Outputs()
		} else {
			scf.Yield(b, loop.Outputs())
		}
		b = r.At(mlir.AtEnd(r.AddBlock(loop.Body(), append([]mlir.Type{mlir.Index}, mlir.TypesOf(carried)...)...)))
		counters, carried = append(counters, loop.Counter()), loop.Carried()
	}
	reduce := op.Reduce()
	r.MergeBlocks(op.Body().Entry(), b.Point.Block, counters...)
	scf.Yield(b, reduce.Inline(r, carried))
	r.Replace(op, results...)
})

var lowerForall = rewrite.On("scf-forall-to-parallel", func(r *rewrite.Rewriter, op *scf.ForallOp) {
	var bounds [3][]*mlir.Value
	for i := range bounds {
		for _, c := range op.Counters() {
			bound := [...]mlir.FoldResult{c.Start, c.End, c.Step}[i]
			v, ok := bound.(*mlir.Value)
			if !ok {
				v = arith.Constant(r, bound.(mlir.Attribute))
			}
			bounds[i] = append(bounds[i], v)
		}
	}
	if op.Rank() == 0 {
		freeStack(r, op.Body())
	}
	r.Erase(op.InParallel())
	if op.Rank() == 0 {
		once := scf.ExecuteRegion(r, nil)
		r.InlineRegion(op.Body(), once.Body(), nil)
		scf.Yield(r.At(mlir.AtEnd(once.Body().Entry())), nil)
	} else {
		loop := scf.Parallel(r, nil, bounds[0], bounds[1], bounds[2], nil)
		r.InlineRegion(op.Body(), loop.Body(), nil)
		scf.Reduce(r.At(mlir.AtEnd(loop.Body().Entry())), nil, 0)
	}
	r.Erase(op)
})
