package deriv

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

func (t *target) Inline(call mlir.Call, callee *mlir.Op) bool {
	op := call.Op()
	if block := op.Block(); op.Def() == llvm.InvokeDef {
		b := mlir.NewBuilder(t.ctx)
		b.Point, b.Loc = mlir.Before(op), plainLoc(t.ctx, op.Loc())
		t.dropHints(b, op) // makes it a call and a branch, unless an exception may be caught
		if !op.Erased() {
			return false
		}
		op = block.Last().Prev()
	}
	caller, _ := mlir.Enclosing[mlir.Function](op)
	caller.Op().SetAttr("optimize_none", nil)
	op.SetAttr("no_inline", nil)
	if personality := callee.Attr("personality"); personality != nil {
		caller.Op().SetAttr("personality", personality)
	}
	for _, obstacle := range []string{"no_inline", "optimize_none", "personality"} {
		defer callee.SetAttr(obstacle, callee.Attr(obstacle))
		callee.SetAttr(obstacle, nil)
	}
	call, _ = mlir.As[mlir.Call](op)
	fn, _ := mlir.As[mlir.Function](callee)
	return inline.Call(call, fn)
}
