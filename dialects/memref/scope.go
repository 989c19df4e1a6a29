package memref

import (
	"slices"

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
	if mayUseStack(op.Body()) && (!op.Op().Parent().Has(mlir.AllocationScope) || !endsRegion(op.Op())) {
		return
	}
	end := op.Body().Entry().Last()
	r.InlineBlock(end.Block(), mlir.Before(op))
	r.Replace(op, end.Operands()...)
	r.Erase(end)
})

// mayUseStack reports whether the region may allocate stack memory that no scope inside it frees.
func mayUseStack(region *mlir.Region) bool {
	for op := range region.Ops() {
		effects, known := mlir.AppendEffects(nil, op)
		onHeap := op.Def() == AllocDef || op.Def() == ReallocDef
		if !known || !onHeap && slices.ContainsFunc(effects, func(e mlir.Effect) bool { return e.Kind&mlir.Allocates != 0 }) {
			return true
		}
		if !op.Has(mlir.AllocationScope) && slices.ContainsFunc(op.Regions(), mayUseStack) {
			return true
		}
	}
	return false
}

// endsRegion reports whether only a terminator runs after op in its region.
func endsRegion(op *mlir.Op) bool {
	next := op.Next()
	return next != nil && next.Next() == nil && next.MightHave(mlir.Terminator) && op.ParentRegion().HasOneBlock()
}

// hoistFromScope moves allocations out of loops and the like, up to a scope that ends no later.
var hoistFromScope = rewrite.On("memref-hoist-from-scope", func(r *rewrite.Rewriter, op *AllocaScopeOp) {
	outer, inside := op.Op(), (*mlir.Region)(nil)
	for {
		if outer.Parent() == nil || !endsRegion(outer) {
			return
		}
		if outer.Parent().Has(mlir.AllocationScope) {
			break
		}
		outer, inside = outer.Parent(), outer.ParentRegion()
	}
	if inside == nil {
		return
	}
	for _, alloca := range slices.Collect(mlir.All[*AllocaOp](op)) {
		if !slices.ContainsFunc(alloca.Op().Operands(), func(v *mlir.Value) bool { return inside.Contains(v.Region()) }) {
			r.Move(alloca, mlir.Before(outer))
		}
	}
})
