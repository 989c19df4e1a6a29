package tensor

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Fold gives the rank of a ranked tensor.
func (op *RankOp) Fold([]mlir.Attribute) mlir.FoldResult { return shapeop.FoldRank(op.Op()) }

// Fold finds the size in the type, or in the op that gives the tensor.
func (op *DimOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	t := typeOf(op.Source())
	dim, ok := shapeop.DimIndex(t, consts[1])
	if !ok {
		return nil
	}
	if size := t.Shape()[dim]; size != mlir.Dynamic {
		return op.Op().Context().IntAttr(mlir.Index, size)
	}
	if generate, ok := mlir.As[*GenerateOp](op.Source()); ok {
		return generate.Sizes()[dim].Value
	}
	if extract, ok := mlir.As[*ExtractSliceOp](op.Source()); ok && typeOf(extract.Source()).Rank() == t.Rank() {
		return extract.Slice().Sizes[dim].Value
	}
	if source := BeforeCast(op.Source()); source != nil {
		op.Op().SetOperand(0, source)
		return mlir.InPlace
	}
	return nil
}

// dimOfOp asks for the size where it comes from.
var dimOfOp = rewrite.On("tensor-dim-of-op", func(r *rewrite.Rewriter, op *DimOp) {
	if op.Source().IsArg() {
		return
	}
	if init := shaped.InitOf(op.Source()); init != nil {
		r.SetOperand(op, 0, init)
		return
	}
	switch maker := op.Source().Op().View().(type) {
	case *CastOp:
		if DimDef.Operands[0].Is.Accepts(maker.Source().Type()) {
			r.SetOperand(op, 0, maker.Source())
		}
	case *EmptyOp:
		if dim, ok := shapeop.DimIndex(typeOf(op.Source()), mlir.ConstantOf(op.Index())); ok {
			r.Replace(op, arith.IndexValue(r, maker.Sizes()[dim]))
		}
	case *ReshapeOp:
		size := Extract(r, maker.Shape(), op.Index())
		if size.Type() != op.Result().Type() {
			size = arith.IndexCast(r, mlir.Index, size)
		}
		r.Replace(op, size)
	}
})
