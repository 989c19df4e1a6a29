package gputorocdl

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// lowerAssert traps, as a device has neither puts nor abort.
var lowerAssert = convert.On("cf-assert-to-trap", func(r *convert.Rewriter, op, in *cf.AssertOp) {
	if !tollvm.CanSplit(r, op) {
		return
	}
	block := op.Op().Block()
	rest := r.SplitBlock(mlir.Before(op))
	failure := r.AddBlock(block.Region())
	r.Point = mlir.AtEnd(failure)
	llvm.Trap(r)
	llvm.Unreachable(r)
	r.Point = mlir.AtEnd(block)
	r.ReplaceWithOp(op, llvm.CondBr(r, in.Condition(), llvm.To(rest), llvm.To(failure)))
})
