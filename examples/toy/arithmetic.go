package toy

import "github.com/gomlir/gomlir/rewrite"

// addSelf makes a new op, which a fold may not.
var addSelf = rewrite.On("toy-add-self", func(r *rewrite.Rewriter, op *AddOp) {
	if op.LHS() == op.RHS() {
		r.Replace(op, Scale(r, op.LHS(), 2))
	}
})
