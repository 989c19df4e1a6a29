package convention

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// dispatch builds the choice for the function that the site points to, and returns its result.
func dispatch(r *rewrite.Rewriter, b *builder, s *site, choices []func(*builder) *mlir.Value) *mlir.Value {
	if len(choices) == 1 {
		return choices[0](b)
	}
	block := s.op.Block()
	join := r.SplitBlock(mlir.Before(s.op))
	for i, choice := range choices {
		b.Point = mlir.AtEnd(block)
		if i < len(choices)-1 {
			chosen, next := r.InsertBlock(join.Region(), join), r.InsertBlock(join.Region(), join)
			same := llvm.ICmp(b, s.pointer, llvm.AddressOf(b, s.pointer.Type(), s.functions[i].SymName()), llvm.IntEQ)
			llvm.CondBr(b, same, llvm.To(chosen), llvm.To(next))
			b.Point, block = mlir.AtEnd(chosen), next
		}
		llvm.Br(b, join, mlir.Maybe(choice(b))...)
	}
	b.Point = mlir.Before(s.op)
	if len(s.op.Results()) == 0 {
		return nil
	}
	return r.AddArg(join, s.op.Result(0).Type(), b.Loc)
}

// replace has result, which may be nil, take the place of a call. If that is an invoke, so become the calls that b has built.
func replace(r *rewrite.Rewriter, op *mlir.Op, b *builder, result *mlir.Value) {
	invoke, ok := mlir.As[*llvm.InvokeOp](op)
	if !ok {
		r.Replace(op, mlir.Maybe(result)...)
		return
	}
	region := op.ParentRegion()
	llvm.Br(b, invoke.NormalDest(), invoke.NormalDestOperands()...)
	unwind := llvm.To(invoke.UnwindDest(), slices.Clone(invoke.UnwindDestOperands())...)
	r.Replace(op, mlir.Maybe(result)...)
	for _, call := range b.calls {
		block := call.Op().Block()
		rest := r.SplitBlock(mlir.After(call))
		b.Point = mlir.AtEnd(block)
		attrs := mlir.With(mlir.ArgAttrsProp, call.Op().Prop(mlir.ArgAttrsProp))
		r.ReplaceWithOp(call, llvm.Invoke(b, call.CalleeType(), call.CallTarget(), call.CallArgs(), llvm.To(rest), unwind, attrs))
	}
	if len(b.calls) == 0 {
		r.EraseUnreachable(region)
	}
}
