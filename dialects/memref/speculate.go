package memref

import (
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Speculatable reports whether the dimension is known to exist.
func (op *DimOp) Speculatable() bool { return shapeop.HasDim(op.Source(), op.Index()) }

// hasDescriptor reports whether the pointers of a memref can be read. An unranked one only points to them, so it must not be poison.
func hasDescriptor(v *mlir.Value) bool { return typeOf(v).Ranked() || certain.NotPoison(v) }

// Speculatable reports whether the memref is ranked, or known not to be poison.
func (op *ExtractAlignedPointerAsIndexOp) Speculatable() bool { return hasDescriptor(op.Source()) }

// Speculatable reports whether the memref is ranked, or known not to be poison.
func (op *MemorySpaceCastOp) Speculatable() bool { return hasDescriptor(op.Source()) }

// Speculatable reports whether the cast asserts nothing.
func (op *CastOp) Speculatable() bool {
	return !typeOf(op.Result()).Ranked() || BeforeCast(op.Result()) != nil
}

// Speculatable reports whether the slice is known to lie inside the source.
func (op *SubViewOp) Speculatable() bool { return shapeop.Within(op.Slice(), op.Source()) }

// Speculatable reports whether the sizes are known to be valid, and no number can be poison.
func (op *ReinterpretCastOp) Speculatable() bool {
	s := op.Slice()
	return shapeop.AreModest(s.Sizes) && certain.NotPoison(op.numbers().Values()...) && hasDescriptor(op.Source())
}

// Speculatable reports whether the sizes are known to be valid, and no number can be poison.
func (op *ViewOp) Speculatable() bool {
	sizes := shaped.Join(typeOf(op.Result()).Shape(), op.Sizes())
	return shapeop.AreModest(sizes) && certain.NotPoison(op.ByteShift())
}

// Speculatable reports whether the groups are known to be contiguous.
func (op *CollapseShapeOp) Speculatable() bool {
	l := stridedLayout(op.Src())
	return typeOf(op.Src()).IdentityLayout() || shapeop.CountDynamic(l.sizes)+shapeop.CountDynamic(l.strides) == 0
}

// Speculatable reports whether the sizes are known to fit the source.
func (op *ExpandShapeOp) Speculatable() bool { return (*shapeop.Reshape)(op).ExpandsExactly() }
