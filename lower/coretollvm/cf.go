package coretollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func cfPatterns() []*convert.Pattern {
	return []*convert.Pattern{lowerAssert, lowerBr, lowerCondBr, lowerSwitch}
}

// CF gives convert-to-llvm the patterns for cf.
var CF = tollvm.ExtendLocally(cf.Dialect, cfPatterns)

// CFPass is convert-cf-to-llvm.
var CFPass = tollvm.NewPass("convert-cf-to-llvm", "converts branches, the arguments of their blocks, and assertions to the LLVM dialect.",
	cfPatterns)

var lowerAssert = convert.On("cf-assert-to-llvm", func(r *convert.Rewriter, op, in *cf.AssertOp) {
	if !tollvm.CanSplit(r, op) {
		return
	}
	types, block := tollvm.TypesOf(r), op.Op().Block()
	rest := r.SplitBlock(mlir.Before(op))
	failure := r.AddBlock(block.Region())
	r.Point = mlir.AtEnd(failure)
	types.Call(r, "puts", nil, types.GlobalString(r, "assert_msg", op.Msg()))
	types.Call(r, "abort", nil)
	llvm.Unreachable(r)
	r.Point = mlir.AtEnd(block)
	r.ReplaceWithOp(op, llvm.CondBr(r, in.Condition(), llvm.To(rest), llvm.To(failure)))
})

var lowerBr = convert.On("cf-br-to-llvm", func(r *convert.Rewriter, op, in *cf.BrOp) {
	if r.ConvertArgs(op.Dest()) {
		replace(r, op, llvm.Br(r, op.Dest(), in.Args()...))
	}
})

var lowerCondBr = convert.On("cf-cond-br-to-llvm", func(r *convert.Rewriter, op, in *cf.CondBrOp) {
	if convertSuccessors(r, op) {
		weights := mlir.With("branch_weights", op.Op().Prop("branch_weights"))
		replace(r, op, llvm.CondBr(r, in.Condition(), llvm.To(op.TrueDest(), in.TrueArgs()...),
			llvm.To(op.FalseDest(), in.FalseArgs()...), weights))
	}
})

var lowerSwitch = convert.On("cf-switch-to-llvm", func(r *convert.Rewriter, op, in *cf.SwitchOp) {
	if !convertSuccessors(r, op) {
		return
	}
	ctx, values := r.Context(), op.CaseValues()
	if values != nil {
		values = ctx.DenseBytes(ctx.WithElem(values.Type(), in.Flag().Type()).(mlir.ShapedType), values.Bytes())
	}
	r.ReplaceWithOp(op, r.Create(llvm.SwitchDef,
		mlir.Parts{OperandGroups: [][]*mlir.Value{{in.Flag()}, in.DefaultArgs(), in.Op().OperandGroup(2)}, Successors: op.Op().Successors()},
		mlir.With("case_values", mlir.OrNil(values)), mlir.With("case_operand_segments", op.Op().Prop("case_operand_segments"))))
})

// convertSuccessors converts the arguments of each block once, however many edges lead to it.
func convertSuccessors(r *convert.Rewriter, op mlir.OpLike) bool {
	seen := map[*mlir.Block]bool{}
	return r.ConvertArgs(slices.DeleteFunc(slices.Clone(op.Op().Successors()), func(b *mlir.Block) bool {
		repeated := seen[b]
		seen[b] = true
		return repeated
	})...)
}

// replace keeps the discardable attributes, of which one may be the new branch's loop_annotation.
func replace(r *convert.Rewriter, op, with mlir.OpLike) {
	for _, attr := range op.Op().Attrs().Entries() {
		with.Op().SetAttr(attr.Name, attr.Value)
	}
	r.ReplaceWithOp(op, with)
}
