package memref

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Fold finds the size in the type, or in the op that gives the memref.
func (op *DimOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	t := typeOf(op.Source())
	dim, ok := shapeop.DimIndex(t, consts[1])
	if !ok {
		return nil
	}
	var sizes []*mlir.Value
	if maker := op.Source().Op(); maker != nil {
		switch maker := maker.View().(type) {
		case *AllocOp:
			sizes = maker.DynamicSizes()
		case *AllocaOp:
			sizes = maker.DynamicSizes()
		case *ViewOp:
			sizes = maker.Sizes()
		case *SubViewOp:
			sizes = maker.Sizes()
		}
	}
	if size := shaped.Join(t.Shape(), sizes)[dim]; size.N != mlir.Dynamic {
		return shapeop.FoldResult(op.Op().Context(), size)
	}
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}

// dimOfReshape reads the size from the shape, right after the reshape and so before anything changes it.
var dimOfReshape = rewrite.On("memref-dim-of-reshape", func(r *rewrite.Rewriter, op *DimOp) {
	reshape, ok := mlir.As[*ReshapeOp](op.Source())
	if !ok || !availableAt(op.Index(), reshape.Op(), op.Op()) {
		return
	}
	// The load must not be out of bounds where the question would not have been asked.
	if !shapeop.InBounds(reshape.Shape(), []*mlir.Value{op.Index()}) && !certain.Reaches(reshape, op) {
		return
	}
	r.Point = mlir.After(reshape)
	size := Load(r, reshape.Shape(), op.Index())
	if size.Type() != op.Result().Type() {
		size = arith.IndexCast(r, mlir.Index, size)
	}
	r.Replace(op, size)
})

// availableAt reports whether v, an operand of user, is sure to be defined at an op that dominates user.
func availableAt(v *mlir.Value, at, user *mlir.Op) bool {
	if v.Block() == at.Block() {
		return v.IsArg() || v.Op().IsBefore(at)
	}
	return user.Block() == at.Block() || v.Region() != at.ParentRegion() && v.Region().Contains(at.ParentRegion())
}

// Fold gives the rank of a ranked memref.
func (op *RankOp) Fold([]mlir.Attribute) mlir.FoldResult { return shapeop.FoldRank(op.Op()) }

// ViewSource returns the memref whose buffer the first result refers to.
func (op *ExtractStridedMetadataOp) ViewSource() *mlir.Value { return op.Source() }

// Verify checks the result types.
func (op *ExtractStridedMetadataOp) Verify() error {
	if want := metadataTypes(op.Op().Context(), typeOf(op.Source())); !mlir.HaveTypes(op.Op().Results(), want) {
		return fmt.Errorf("must give (%s), not (%s)", mlir.TypeList(want), mlir.TypeList(mlir.TypesOf(op.Op().Results())))
	}
	return nil
}

func (op *ExtractStridedMetadataOp) numbers() shaped.Indices {
	return known(op.Source(), shaped.Values(op.Op().Results()[1:]...))
}

// knownMetadata uses constants for what the type says, and then looks through a cast.
var knownMetadata = rewrite.On("memref-known-metadata", func(r *rewrite.Rewriter, op *ExtractStridedMetadataOp) {
	for i, n := range stridedLayout(op.Source()).numbers() {
		if result := op.Op().Result(1 + i); n != mlir.Dynamic && !result.Unused() {
			r.ReplaceUses(result, arith.ConstantIndex(r, n))
		}
	}
	if cast, ok := mlir.As[*CastOp](op.Source()); ok && strided.Accepts(cast.Source().Type()) {
		r.SetOperand(op, 0, cast.Source())
	}
})
