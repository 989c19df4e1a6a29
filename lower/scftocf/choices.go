package scftocf

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

var lowerExecuteRegion = rewrite.On("scf-execute-region-to-cf", func(r *rewrite.Rewriter, op *scf.ExecuteRegionOp) { op.Inline(r) })

var lowerIf = rewrite.On("scf-if-to-cf", func(r *rewrite.Rewriter, op *scf.IfOp) {
	head := op.Op().Block()
	join := r.SplitBlock(mlir.Before(op))
	rest := join
	if len(op.Outputs()) > 0 {
		join = r.InsertBlock(head.Region(), rest, mlir.TypesOf(op.Outputs())...)
		cf.Br(r.At(mlir.AtEnd(join)), rest)
	}
	then, otherwise := inlineBranch(r, op.Then(), join), inlineBranch(r, op.Else(), join)
	cf.CondBr(r.At(mlir.AtEnd(head)), op.Condition(), then, otherwise)
	r.Replace(op, join.Args()...)
})

// inlineBranch moves a region before the block that it then goes on to, and returns where it starts.
func inlineBranch(r *rewrite.Rewriter, region *mlir.Region, join *mlir.Block) cf.Target {
	entry := region.Entry()
	if entry == nil {
		return cf.To(join)
	}
	branchFromEnd(r, region, join)
	r.InlineRegion(region, join.Region(), join)
	return cf.To(entry)
}

var lowerIndexSwitch = rewrite.On("scf-index-switch-to-cf", func(r *rewrite.Rewriter, op *scf.IndexSwitchOp) {
	t := r.Context().IntType(max(mlir.IndexWidthAt(op), 64))
	head := op.Op().Block()
	join := r.SplitBlock(mlir.Before(op))
	for _, result := range op.Outputs() {
		r.AddArg(join, result.Type(), r.Loc)
	}
	cases := make([]cf.Case, len(op.Cases()))
	for i, value := range op.Cases() {
		cases[i] = cf.Case{Value: apint.New(t.Width(), value), Target: inlineBranch(r, op.CaseRegions()[i], join)}
	}
	b := r.At(mlir.AtEnd(head))
	cf.Switch(b, arith.IndexCast(b, t, op.Flag()), inlineBranch(r, op.Default(), join), cases)
	r.Replace(op, join.Args()...)
})
