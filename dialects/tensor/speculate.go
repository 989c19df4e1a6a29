package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Speculatable reports whether the dimension is known to exist.
func (op *DimOp) Speculatable() bool { return shapeop.HasDim(op.Source(), op.Index()) }

// Speculatable reports whether the sizes are known to be valid.
func (op *EmptyOp) Speculatable() bool { return shapeop.AreModest(op.Sizes()) }

// Speculatable reports whether the sizes are known to be valid.
func (op *SplatOp) Speculatable() bool {
	return shapeop.AreModest(shaped.Join(typeOf(op.Result()).Shape(), op.DynamicSizes()))
}

// Speculatable reports whether the element is known to exist.
func (op *ExtractOp) Speculatable() bool { return shapeop.InBounds(op.Tensor(), op.Indices()) }

// Speculatable reports whether the element is known to exist.
func (op *InsertOp) Speculatable() bool { return shapeop.InBounds(op.Dest(), op.Indices()) }

// Speculatable reports whether the slice is known to lie inside the source.
func (op *ExtractSliceOp) Speculatable() bool { return shapeop.Within(op.Slice(), op.Source()) }

// Speculatable reports whether the slice is known to lie inside the destination, and to have the sizes of the source.
func (op *InsertSliceOp) Speculatable() bool {
	return shapeop.Within(op.Slice(), op.Dest()) && typeOf(op.Source()).Static()
}

// Speculatable reports whether the cast asserts no rank or size.
func (op *CastOp) Speculatable() bool { return onlyForgets(op.Source(), op.Result()) }

// Speculatable reports whether the cast asserts no rank or size.
func (op *BitcastOp) Speculatable() bool { return onlyForgets(op.Source(), op.Result()) }

// Speculatable is false only for a collapse to rank 0, where it asserts that dynamic sizes are 1.
func (op *CollapseShapeOp) Speculatable() bool {
	return typeOf(op.Result()).Rank() > 0 || typeOf(op.Src()).Static()
}

// Speculatable reports whether the sizes are known to fit the source.
func (op *ExpandShapeOp) Speculatable() bool { return (*shapeop.Reshape)(op).ExpandsExactly() }

// Speculatable reports whether the inputs are known to fit together.
func (op *ConcatOp) Speculatable() bool {
	return !slices.ContainsFunc(op.Inputs(), func(v *mlir.Value) bool { return !typeOf(v).Static() })
}

// Speculatable reports whether the sizes of the result are known to be valid.
func (op *PadOp) Speculatable() bool {
	shape := paddedShape(op.Source(), op.Before(), op.After())
	return !slices.Contains(shape, mlir.Dynamic) && shapeop.AreModest(shaped.Consts(shape...))
}

func onlyForgets(from, to *mlir.Value) bool {
	return !typeOf(to).Ranked() || typeOf(from).Ranked() && shapeop.Refines(typeOf(from).Shape(), typeOf(to).Shape())
}
