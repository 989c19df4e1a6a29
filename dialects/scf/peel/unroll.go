package peel

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/stack"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Unroll makes each round of a loop do the work of several, and leaves the rounds that remain to a second loop.
// It applies [Promote] to both. If it returns an error, it has changed nothing.
func Unroll(r *rewrite.Rewriter, loop *scf.ForOp, factor int64) error {
	t := loop.Step().Type()
	step, known := mlir.ConstInt(loop.Step())
	if factor > 1 && (known && !fits(step.Uint64(), factor, opcode.Width(loop.Step())) || !known && t != mlir.Index) {
		return errors.New("the longer step may overflow")
	}
	if factor > 1 {
		r.StandAt(loop)
		wide := r.Folded(arith.MulI(r, loop.Step(), arith.ConstantInt(r, t, factor)))
		var overflows *mlir.Value
		if !known {
			// The second loop then makes all rounds.
			longest := int64(1<<(min(opcode.Width(loop.Step()), 64)-1)-1) / factor
			overflows = arith.CmpI(r, loop.Step(), arith.ConstantInt(r, t, longest), arith.IntUGT)
			wide = arith.Select(r, overflows, loop.Step(), wide)
		}
		if rounds, known := loop.Counters()[0].TripCount(); !known || overflows != nil || rounds%uint64(factor) != 0 {
			span := r.Folded(arith.SubI(r, endOf(r, loop), loop.LowerBound()))
			whole := r.Folded(arith.SubI(r, span, r.Folded(arith.RemUI(r, span, wide))))
			if overflows != nil {
				whole = arith.Select(r, overflows, arith.ConstantInt(r, t, 0), whole)
			}
			split := r.Folded(arith.AddI(r, loop.LowerBound(), whole))
			rest := (*scf.ForOp)(r.At(mlir.After(loop)).Clone(loop, nil))
			r.ReplaceUsesOfEach(loop.Outputs(), rest.Outputs())
			chain(r, loop, rest, split)
			Promote(r, rest)
		}
		repeatBody(r, loop, factor)
		r.SetOperand(loop, 2, wide)
	}
	Promote(r, loop)
	return nil
}

// fits reports whether a product is a positive number of a width.
func fits(step uint64, factor int64, width int) bool {
	return step > 0 && step <= (1<<(min(width, 64)-1)-1)/uint64(factor)
}

func repeatBody(r *rewrite.Rewriter, loop *scf.ForOp, factor int64) {
	ops := slices.Collect(loop.Body().Ops())
	ops, yield := ops[:len(ops)-1], ops[len(ops)-1]
	counter, carried := loop.Counter(), slices.Clone(yield.Operands())
	r.StandAt(yield)
	for range factor - 1 {
		var copies mlir.Mapping
		counter = arith.AddI(r, counter, loop.Step())
		copies.Set(loop.Counter(), counter)
		copies.SetAll(loop.Carried(), carried)
		for _, op := range ops {
			r.Clone(op, &copies)
		}
		carried = copies.Values(yield.Operands())
	}
	r.Modify(yield, func() { yield.SetOperands(carried...) })
}

// Promote replaces a loop of one round with its body, unless that allocates on the stack.
func Promote(r *rewrite.Rewriter, loop *scf.ForOp) {
	if rounds, known := loop.Counters()[0].TripCount(); known && rounds == 1 && !stack.Allocates(loop.Body()) {
		yield := loop.Body().Entry().Last()
		r.InlineBlock(loop.Body().Entry(), mlir.Before(loop), append([]*mlir.Value{loop.LowerBound()}, loop.Inits()...)...)
		r.Replace(loop, yield.Operands()...)
		r.Erase(yield)
	}
}
