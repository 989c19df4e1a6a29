// Package reductions rewrites ladders of shuffles to the intrinsics llvm.intr.vector.reduce.
// The context needs the plugin of package llvm/facts.
package reductions

import (
	"math"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/reduction"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Pattern replaces a [reduction.Ladder] with one intrinsic, and erases what only the ladder used.
var Pattern = rewrite.On("recognize-reduction", func(r *rewrite.Rewriter, root *llvm.ExtractElementOp) {
	ladder, ok := reduction.Match(root)
	if !ok {
		return
	}
	dead := ladder.Unshared(root)
	r.ReplaceWithOp(root, build(r, ladder, root.Res().Type()))
	for _, op := range dead {
		r.Erase(op)
	}
})

func build(b mlir.Creator, ladder reduction.Ladder, t mlir.Type) *mlir.Op {
	parts := mlir.Parts{Operands: []*mlir.Value{ladder.Input}, Results: []mlir.Type{t}}
	switch ladder.Code {
	case opcode.FAdd:
		parts.Operands = []*mlir.Value{llvm.ConstantFloat(b, t, math.Copysign(0, -1)), ladder.Input}
	case opcode.FMul:
		parts.Operands = []*mlir.Value{llvm.ConstantFloat(b, t, 1), ladder.Input}
	}
	for _, each := range llvm.Reducers {
		if each.Code == ladder.Code {
			return b.Create(each.Def, parts, ladder.Flags)
		}
	}
	panic("reductions: no intrinsic combines lanes by " + string(ladder.Code))
}

// Pass applies [Pattern], and changes nothing else.
var Pass = &pass.Pass{
	Name: "llvm-recognize-reductions",
	Doc:  "replaces ladders of shuffles that reduce a vector with reduction intrinsics.",
	Run:  run,
}

func run(r *pass.Run) error {
	rewriter, found := r.Rewriter(), 0
	for root := range mlir.All[*llvm.ExtractElementOp](r.Op) {
		if rewriter.Try(Pattern, root) {
			found++
		}
	}
	r.Count("reductions", found)
	if found == 0 {
		r.Unchanged()
	}
	return nil
}
