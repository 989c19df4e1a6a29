package toy

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// VerifyRegions checks that the body takes and yields one value of the result's type.
func (op *RepeatOp) VerifyRegions() error {
	body, want := op.Body().Entry(), op.Result().Type()
	if !mlir.HaveTypes(body.Args(), []mlir.Type{want}) {
		return fmt.Errorf("needs a body with one argument, of type %s", want)
	}
	if yield, ok := mlir.As[*YieldOp](body.Last()); !ok || yield.Value().Type() != want {
		return fmt.Errorf("needs a body that ends in a toy.yield of type %s", want)
	}
	return nil
}

var repeatNever = rewrite.On("toy-repeat-never", func(r *rewrite.Rewriter, op *RepeatOp) {
	if op.Count() == 0 {
		r.Replace(op, op.Initial())
	}
})

var repeatOnce = rewrite.On("toy-repeat-once", func(r *rewrite.Rewriter, op *RepeatOp) {
	if op.Count() == 1 {
		yield := op.Body().Entry().Last()
		r.InlineBlock(op.Body().Entry(), mlir.Before(op), op.Initial())
		r.Replace(op, yield.Operand(0))
		r.Erase(yield)
	}
})
