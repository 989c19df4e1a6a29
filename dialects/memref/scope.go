package memref

import (
	"github.com/gomlir/gomlir/dialects/internal/stack"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// RegionEdges says that the body runs once.
func (op *AllocaScopeOp) RegionEdges(from *mlir.Op, _ []mlir.Attribute) []mlir.RegionEdge {
	if from == op.Op() {
		return []mlir.RegionEdge{{To: op.Body()}}
	}
	return []mlir.RegionEdge{{End: len(from.Operands()), Inputs: op.Results()}}
}

// inlineScope removes a scope that has nothing to free, or that ends when the enclosing one does.
var inlineScope = rewrite.On("memref-inline-scope", func(r *rewrite.Rewriter, op *AllocaScopeOp) {
	if stack.MayGrow(op.Body()) && (!stack.Restores(op.Op().Parent()) || !endsRegion(op.Op())) {
		return
	}
	end := op.Body().Entry().Last()
	r.InlineBlock(end.Block(), mlir.Before(op))
	r.Replace(op, end.Operands()...)
	r.Erase(end)
})

// endsRegion reports whether only a terminator runs after op in its region.
func endsRegion(op *mlir.Op) bool {
	next := op.Next()
	return next != nil && next.Next() == nil && next.MightHave(mlir.Terminator) && op.ParentRegion().HasOneBlock()
}

// mostHoisted is the most elements that an allocation may have if it is to be made on paths that do not need it.
const mostHoisted = 256

// hoistFromScope moves small allocations out of choices and scf.while, up to a scope that ends no later.
var hoistFromScope = rewrite.On("memref-hoist-from-scope", func(r *rewrite.Rewriter, op *AllocaScopeOp) {
	outer := op.Op()
	for endsRegion(outer) && runsInOneFrame(outer.Parent()) {
		outer = outer.Parent()
	}
	if outer == op.Op() || !endsRegion(outer) || outer.Parent() == nil || !stack.Restores(outer.Parent()) {
		return
	}
	// One in a nested region may run many times, and must give fresh memory each time.
	for inner := range op.Body().Ops() {
		if alloca, ok := mlir.As[*AllocaOp](inner); ok && len(inner.Operands()) == 0 && typeOf(alloca.Result()).NumElements() <= mostHoisted {
			r.Move(alloca, mlir.Before(outer))
		}
	}
})

// runsInOneFrame reports whether op runs its regions one after another, on the stack frame that it stands in.
func runsInOneFrame(op *mlir.Op) bool {
	return mlir.Is[mlir.RegionBranch](op) && !op.Has(mlir.AllocationScope) && !op.Has(mlir.IsolatedFromAbove)
}
