package cf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// CondBr builds a branch to one of two targets. See [CondBrOp].
//
//	cf.CondBr(b, done, cf.To(exit), cf.To(loop, next))
func CondBr(b mlir.Creator, condition *mlir.Value, ifTrue, ifFalse Target, options ...mlir.Option) *CondBrOp {
	return (*CondBrOp)(b.Create(CondBrDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{{condition}, ifTrue.Args, ifFalse.Args},
		Successors:    []*mlir.Block{ifTrue.Block, ifFalse.Block},
	}, options...))
}

// Target returns where the branch goes if its condition has the given value.
func (op *CondBrOp) Target(condition bool) Target {
	if condition {
		return To(op.TrueDest(), op.TrueArgs()...)
	}
	return To(op.FalseDest(), op.FalseArgs()...)
}

// SuccessorFor returns the successor that a constant condition selects, or -1.
func (op *CondBrOp) SuccessorFor(consts []mlir.Attribute) int {
	return slices.Index([]mlir.Attribute{mlir.True, mlir.False}, consts[0])
}

// Verify checks the branch weights.
func (op *CondBrOp) Verify() error {
	weights := op.BranchWeights()
	switch {
	case len(weights) == 0:
		return nil
	case len(weights) != 2:
		return fmt.Errorf("needs 2 branch weights, not %d", len(weights))
	case weights[0] == 0 && weights[1] == 0:
		return errors.New("cannot have branch weights that are all zero")
	}
	return nil
}

var condConstant = rewrite.On("cf-cond-br-constant", func(r *rewrite.Rewriter, op *CondBrOp) {
	if value, ok := mlir.ConstInt(op.Condition()); ok {
		replaceWithBr(r, op, op.Target(!value.IsZero()))
	}
})

var condPassThrough = rewrite.On("cf-cond-br-pass-through", func(r *rewrite.Rewriter, op *CondBrOp) {
	ifTrue, skippedTrue := op.Target(true).skipForwarder()
	ifFalse, skippedFalse := op.Target(false).skipForwarder()
	if skippedTrue || skippedFalse {
		r.ReplaceWithOp(op, CondBr(r, op.Condition(), ifTrue, ifFalse, mlir.With("branch_weights", op.Op().Prop("branch_weights"))))
	}
})

var condSameDest = rewrite.On("cf-cond-br-same-dest", func(r *rewrite.Rewriter, op *CondBrOp) {
	ifTrue, ifFalse := op.Target(true), op.Target(false)
	if ifTrue.Block != ifFalse.Block || !ifTrue.equal(ifFalse) && !onlyEnteredFrom(ifTrue.Block, op.Op().Block()) {
		return
	}
	args := slices.Clone(ifTrue.Args)
	for i, other := range ifFalse.Args {
		if args[i] != other {
			args[i] = arith.Select(r, op.Condition(), args[i], other)
		}
	}
	replaceWithBr(r, op, To(ifTrue.Block, args...))
})

func onlyEnteredFrom(b, from *mlir.Block) bool {
	for pred := range b.Predecessors() {
		if pred != from {
			return false
		}
	}
	return true
}

var condRepeated = rewrite.On("cf-cond-br-repeated", func(r *rewrite.Rewriter, op *CondBrOp) {
	if edge := op.Op().Block().OnlyEdge(); edge != nil {
		if earlier, ok := mlir.As[*CondBrOp](edge.Branch()); ok && earlier.Condition() == op.Condition() {
			replaceWithBr(r, op, op.Target(edge.Index() == 0))
		}
	}
})

var condPropagate = rewrite.On("cf-cond-br-propagate", func(r *rewrite.Rewriter, op *CondBrOp) {
	condition := op.Condition()
	if condition.OnlyUse() != nil {
		return
	}
	for i, known := range []mlir.Attribute{mlir.True, mlir.False} {
		if dest := op.Op().Successor(i); dest.OnlyEdge() != nil && dest != op.Op().Block() {
			arith.ReplaceByConstant(r, dest.Ops(), condition, known)
		}
	}
})

var condUnreachable = rewrite.On("cf-cond-br-unreachable", func(r *rewrite.Rewriter, op *CondBrOp) {
	for _, condition := range []bool{true, false} {
		if mlir.Is[*ub.UnreachableOp](op.Target(condition).Block.First()) {
			replaceWithBr(r, op, op.Target(!condition))
			return
		}
	}
})
