package memref

import (
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
)

// Speculatable reports whether the dimension is known to exist.
func (op *DimOp) Speculatable() bool { return shapeop.HasDim(op.Source(), op.Index()) }

// Speculatable reports whether the memref is known not to be poison.
func (op *RankOp) Speculatable() bool { return shapeop.HasShape(op.Memref()) }

// Speculatable reports whether the memref is known not to be poison.
func (op *ExtractAlignedPointerAsIndexOp) Speculatable() bool { return shapeop.HasShape(op.Source()) }

// Speculatable reports whether the memref is known not to be poison.
func (op *ExtractStridedMetadataOp) Speculatable() bool { return shapeop.HasShape(op.Source()) }

// Speculatable reports whether the memref is known not to be poison.
func (op *TransposeOp) Speculatable() bool { return shapeop.HasShape(op.Source()) }

// Speculatable reports whether the cast asserts nothing.
func (op *CastOp) Speculatable() bool {
	return !typeOf(op.Result()).Ranked() || BeforeCast(op.Result()) != nil && shapeop.HasShape(op.Source())
}

// Speculatable reports whether the slice is known to lie inside the source.
func (op *SubViewOp) Speculatable() bool { return shapeop.Within(op.Slice(), op.Source()) }

// Speculatable reports whether the sizes are known to be valid, and no operand can be poison.
func (op *ReinterpretCastOp) Speculatable() bool {
	s := op.Slice()
	return shapeop.AreModest(s.Sizes) && certain.NotPoison(op.numbers().Values()...) && shapeop.HasShape(op.Source())
}

// Speculatable reports whether the sizes are known to be valid, and no operand can be poison.
func (op *ViewOp) Speculatable() bool {
	sizes := shaped.Join(typeOf(op.Result()).Shape(), op.Sizes())
	return shapeop.AreModest(sizes) && certain.NotPoison(op.ByteShift()) && shapeop.HasShape(op.Source())
}

// Speculatable reports whether the groups are known to be contiguous.
func (op *CollapseShapeOp) Speculatable() bool {
	l := stridedLayout(op.Src())
	verified := typeOf(op.Src()).IdentityLayout() || shapeop.CountDynamic(l.sizes)+shapeop.CountDynamic(l.strides) == 0
	return verified && shapeop.HasShape(op.Src())
}

// Speculatable reports whether the sizes are known to fit the source.
func (op *ExpandShapeOp) Speculatable() bool {
	return (*shapeop.Reshape)(op).ExpandsExactly() && shapeop.HasShape(op.Src())
}
