package toy

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Fold adds constants, and drops an addition of zero. A commutative op's constant moves to the right by itself.
func (op *AddOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x, xKnown := mlir.ConstInt(consts[0])
	y, yKnown := mlir.ConstInt(consts[1])
	switch {
	case xKnown && yKnown:
		return op.Op().Context().WideIntAttr(op.Sum().Type(), x.Add(y))
	case mlir.IsInt(consts[1], 0):
		return op.LHS()
	}
	return nil
}

// addSelf makes a new op, which a fold may not.
var addSelf = rewrite.On("toy-add-self", func(r *rewrite.Rewriter, op *AddOp) {
	if op.LHS() == op.RHS() {
		r.Replace(op, Scale(r, op.LHS(), 2))
	}
})
