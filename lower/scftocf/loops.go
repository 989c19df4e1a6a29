package scftocf

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var lowerFor = rewrite.On("scf-for-to-cf", func(r *rewrite.Rewriter, op *scf.ForOp) {
	head, test, counter := op.Op().Block(), op.Body().Entry(), op.Counter()
	exit := r.SplitBlock(mlir.Before(op))
	body := r.SplitBlock(mlir.AtStart(test))
	next := arith.AddI(r.At(mlir.Before(body.Last())), counter, op.Step())
	keepLoopAttrs(op, branchFromEnd(r, op.Body(), test, next))
	r.InlineRegion(op.Body(), head.Region(), exit)
	cf.Br(r.At(mlir.AtEnd(head)), test, append([]*mlir.Value{op.LowerBound()}, op.Inits()...)...)

	b, below := r.At(mlir.AtEnd(test)), arith.IntSLT
	if op.UnsignedCmp() {
		below = arith.IntULT
	}
	cf.CondBr(b, arith.CmpI(b, counter, op.UpperBound(), below), cf.To(body), cf.To(exit))
	r.Replace(op, test.Args()[1:]...)
})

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
