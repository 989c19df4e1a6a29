package lowering

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// handOver gives op's regions to its replacement.
func handOver(r *rewrite.Rewriter, op, to mlir.OpLike) {
	for i, region := range op.Op().Regions() {
		r.InlineRegion(region, to.Op().Region(i), nil)
	}
	r.ReplaceWithOp(op, to)
}

var lowerFor = rewrite.On("lower-affine-for", func(r *rewrite.Rewriter, op *affine.ForOp) {
	if defined(r, op.Lower(), op.Upper()) {
		lower, upper := choose(r, op.Lower(), arith.MaxSI), choose(r, op.Upper(), arith.MinSI)
		handOver(r, op, scf.For(r, mlir.TypesOf(op.Results()), lower, upper, arith.ConstantIndex(r, op.Step()), op.Inits()))
	}
})

var lowerIf = rewrite.On("lower-affine-if", func(r *rewrite.Rewriter, op *affine.IfOp) {
	a := op.Constrained()
	if !defined(r, a) {
		return
	}
	var all *mlir.Value
	zero := arith.ConstantIndex(r, 0)
	for _, constraint := range op.Condition().Set().Constraints {
		predicate := arith.IntSGE
		if constraint.IsEquality {
			predicate = arith.IntEQ
		}
		holds := arith.CmpI(r, expand(r, a, constraint.Expr), zero, predicate)
		if all == nil {
			all = holds
		} else {
			all = arith.AndI(r, all, holds)
		}
	}
	if all == nil {
		all = arith.Constant(r, mlir.True)
	}
	handOver(r, op, scf.If(r, mlir.TypesOf(op.Results()), all))
})

var lowerYield = rewrite.On("lower-affine-yield", func(r *rewrite.Rewriter, op *affine.YieldOp) {
	r.ReplaceWithOp(op, scf.Yield(r, op.Values()))
})

var lowerParallel = rewrite.On("lower-affine-parallel", func(r *rewrite.Rewriter, op *affine.ParallelOp) {
	ranges, kinds, types := op.Ranges(), op.Reductions(), mlir.TypesOf(op.Results())
	for _, each := range ranges {
		if !defined(r, each.Lower, each.Upper) {
			return
		}
	}
	for i, kind := range kinds {
		if !canReduce(kind, types[i]) {
			r.Decline("arith has no way to reduce " + types[i].String() + " by " + kind.String())
			return
		}
	}
	body := op.Body().Entry()
	yield := body.Last()
	if len(ranges) == 0 {
		r.InlineBlock(body, mlir.Before(op))
		r.Replace(op, yield.Operands()...)
		r.Erase(yield)
		return
	}
	var lower, upper, steps, inits []*mlir.Value
	for _, each := range ranges {
		lower, upper = append(lower, choose(r, each.Lower, arith.MaxSI)), append(upper, choose(r, each.Upper, arith.MinSI))
	}
	for _, each := range ranges {
		steps = append(steps, arith.ConstantIndex(r, each.Step))
	}
	for i, kind := range kinds {
		inits = append(inits, identity(r, kind, types[i]))
	}
	handOver(r, op, scf.Parallel(r, types, lower, upper, steps, inits))
	r.StandAt(yield)
	reduce := scf.Reduce(r, yield.Operands(), len(kinds))
	r.Erase(yield)
	for i, region := range reduce.Reductions() {
		block := r.AddBlock(region, types[i], types[i])
		b := r.At(mlir.AtEnd(block))
		scf.ReduceReturn(b, reducers[kinds[i]](b, block.Arg(0), block.Arg(1)))
	}
})
