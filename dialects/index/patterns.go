package index

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// The patterns end because each shortens a chain of ops.
func attach(registry *mlir.Registry) {
	mlir.Attach(registry, registry.Dialect(), mlir.FoldFunc(fold))
	rewrite.DefineCanonical(registry, mergeConstants, compareDifference)
}

// mergeConstants turns (x + 1) + 2 into x + 3, and likewise for the other associative ops.
var mergeConstants = rewrite.On("index-merge-constants", func(r *rewrite.Rewriter, op *mlir.Op) {
	inner := op.Operand(0).Op()
	if inner == nil || inner == op || inner.Def() != op.Def() {
		return
	}
	consts := []mlir.Attribute{mlir.ConstantOf(op.Operand(1)), mlir.ConstantOf(inner.Operand(1))}
	if consts[0] == nil || consts[1] == nil {
		return
	}
	if merged, ok := mlir.ConstInt(mlir.Fold(op, consts)); ok {
		r.ReplaceWithOp(op, r.Create(op.Def(), mlir.Parts{Operands: []*mlir.Value{inner.Operand(0), Constant(r, merged.Int64())}}))
	}
}).For(AddDef, MulDef, MaxSDef, MaxUDef, MinSDef, MinUDef, AndDef, OrDef, XOrDef)

// compareDifference turns x - y == 0 into x == y. A difference may wrap, so it tells nothing of their order.
var compareDifference = rewrite.On("index-cmp-difference", func(r *rewrite.Rewriter, op *CmpOp) {
	if op.Pred() != EQ && op.Pred() != NE {
		return
	}
	if sub, ok := mlir.As[*SubOp](op.LHS()); ok && mlir.IsInt(op.RHS(), 0) {
		r.Replace(op, Cmp(r, sub.LHS(), sub.RHS(), op.Pred()))
	} else if sub, ok := mlir.As[*SubOp](op.RHS()); ok && mlir.IsInt(op.LHS(), 0) {
		r.Replace(op, Cmp(r, sub.RHS(), sub.LHS(), op.Pred()))
	}
})
