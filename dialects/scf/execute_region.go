package scf

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// RegionEdges leads into the body, and out of it at each scf.yield.
func (op *ExecuteRegionOp) RegionEdges(from *mlir.Op, _ []mlir.Attribute) []mlir.RegionEdge {
	switch {
	case from == op.Op():
		return []mlir.RegionEdge{{To: op.Body()}}
	case from.Has(mlir.ReturnLike):
		return []mlir.RegionEdge{leaving(op.Op(), from)}
	}
	return nil
}

// Inline replaces the op with its blocks, and with branches to and from them.
// The region around it must allow several blocks.
func (op *ExecuteRegionOp) Inline(r *rewrite.Rewriter) {
	before := op.Op().Block()
	after := r.SplitBlock(mlir.Before(op))
	cf.Br(r.At(mlir.AtEnd(before)), op.Body().Entry())
	for b := range op.Body().Blocks() {
		if yield, ok := mlir.As[*YieldOp](b.Last()); ok {
			r.StandAt(yield)
			r.ReplaceWithOp(yield, cf.Br(r, after, yield.Values()...))
		}
	}
	r.InlineRegion(op.Body(), before.Region(), after)
	for _, result := range op.Outputs() {
		r.AddArg(after, result.Type(), result.Loc())
	}
	r.Replace(op, after.Args()...)
}

func (op *ExecuteRegionOp) isStraight() bool {
	return op.Body().HasOneBlock() && mlir.Is[*YieldOp](op.Body().Entry().Last())
}

var executeOneBlock = rewrite.On("scf-execute-region-one-block", func(r *rewrite.Rewriter, op *ExecuteRegionOp) {
	if !op.NoInline() && op.isStraight() {
		inlineAndReplace(r, op, op.Body().Entry())
	}
})

var executeInCFG = rewrite.On("scf-execute-region-in-cfg", func(r *rewrite.Rewriter, op *ExecuteRegionOp) {
	if parent := op.Op().Parent(); !op.NoInline() && (mlir.Is[mlir.Function](parent) || mlir.Is[*ExecuteRegionOp](parent)) {
		// The later ones of the block go first, so that splitting it moves each op only once.
		for later := op.Op().Block().Last(); later != op.Op(); {
			other, ok := mlir.As[*ExecuteRegionOp](later)
			later = later.Prev()
			if ok && !other.NoInline() && !other.isStraight() {
				r.StandAt(other)
				other.Inline(r)
			}
		}
		r.StandAt(op)
		op.Inline(r)
	}
})
