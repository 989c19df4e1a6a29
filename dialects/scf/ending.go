package scf

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// mayNotEnd is an effect on no memory. It keeps an op from being erased, since the code after an endless loop
// must not start to run.
func mayNotEnd() []mlir.Effect { return []mlir.Effect{{}} }

// Effects keeps the op from being erased if its blocks may form a loop.
func (op *ExecuteRegionOp) Effects() []mlir.Effect {
	passed := map[*mlir.Block]bool{}
	for b := range op.Body().Blocks() {
		passed[b] = true
		if slices.ContainsFunc(b.Successors(), func(next *mlir.Block) bool { return passed[next] }) {
			return mayNotEnd()
		}
	}
	return nil
}

// Effects keeps the loop from being erased unless it is known to end.
func (op *WhileOp) Effects() []mlir.Effect {
	if op.isComplete() && (mlir.IsInt(op.Condition().Condition(), 0) || op.countsToLimit()) {
		return nil
	}
	return mayNotEnd()
}

// isComplete reports whether both regions pass on what the other takes, which they may not while they are being built.
func (op *WhileOp) isComplete() bool {
	if op.Before().Empty() || op.After().Empty() || !mlir.Is[*ConditionOp](op.Before().Entry().Last()) || op.After().Entry().Empty() {
		return false
	}
	return len(op.Condition().Args()) == len(op.After().Args()) && len(yielded(op.After())) == len(op.Before().Args())
}

var falseForEquals = []arith.IntPredicate{arith.IntNE, arith.IntSLT, arith.IntSGT, arith.IntULT, arith.IntUGT}

// countsToLimit reports whether the loop stops when a counter meets a fixed value. A counter with an odd step
// takes every value in turn, so it does meet that one.
func (op *WhileOp) countsToLimit() bool {
	test, ok := mlir.As[*arith.CmpIOp](op.Condition().Condition())
	if !ok || !slices.Contains(falseForEquals, test.Predicate()) {
		return false
	}
	isFixed := func(v *mlir.Value) bool { return v.Region() != op.Before() || mlir.ConstantOf(v) != nil }
	return op.hasOddStep(test.LHS()) && isFixed(test.RHS()) || op.hasOddStep(test.RHS()) && isFixed(test.LHS())
}

// hasOddStep reports whether v, a value of the first region, moves by the same odd number in each round.
func (op *WhileOp) hasOddStep(v *mlir.Value) bool {
	if from := beforeOddStep(v); from != nil {
		v = from
	}
	if !v.IsArg() || v.Region() != op.Before() {
		return false
	}
	from := beforeOddStep(op.passedOn(yielded(op.After())[v.Index()]))
	return from != nil && op.passedOn(from) == v
}

// passedOn returns what the condition passes for an argument of the second region, and any other value as it is.
func (op *WhileOp) passedOn(v *mlir.Value) *mlir.Value {
	if v.IsArg() && v.Region() == op.After() {
		return op.Condition().Args()[v.Index()]
	}
	return v
}

// beforeOddStep returns x if v is x plus or minus an odd constant, and otherwise nil.
func beforeOddStep(v *mlir.Value) *mlir.Value {
	if mlir.Is[*arith.AddIOp](v) || mlir.Is[*arith.SubIOp](v) {
		if step, ok := mlir.ConstInt(v.Op().Operand(1)); ok && step.Bit(0) {
			return v.Op().Operand(0)
		}
	}
	return nil
}
