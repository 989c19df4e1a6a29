package deriv

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

func (t *target) Inline(call mlir.Call, callee *mlir.Op) bool {
	op := call.Op()
	if invoke, ok := mlir.As[*llvm.InvokeOp](op); ok {
		if returningBlocks(op.ParentRegion())[invoke.UnwindDest()] {
			return false
		}
		b := mlir.NewBuilder(t.ctx)
		b.Point, b.Loc = mlir.Before(op), plainLoc(t.ctx, op.Loc())
		op = t.callInstead(b, invoke, false)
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
