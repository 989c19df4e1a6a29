package linalg

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Softmax builds a linalg.softmax, and returns its result.
func Softmax(b mlir.Creator, input, init *mlir.Value, dimension int64, options ...mlir.Option) *mlir.Value {
	return mlir.First(b.Create(SoftmaxDef, mlir.Parts{
		Operands: []*mlir.Value{input, init},
		Results:  shaped.ResultTypes(init),
		Props:    []mlir.Attribute{b.Context().IntAttr(mlir.I64, dimension)},
	}, options...).Results())
}

// InitRange makes the op [shaped.DestinationPassing].
func (*SoftmaxOp) InitRange() (start, end int) { return 1, 2 }

// Effects are those on the operands that are memrefs.
func (op *SoftmaxOp) Effects() []mlir.Effect { return effectsOn(op) }

// Fold looks through casts of memrefs.
func (op *SoftmaxOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}

// Verify checks the dimension and the results.
func (op *SoftmaxOp) Verify() error {
	if rank := Rank(op.Input()); op.Dimension() < 0 || op.Dimension() >= int64(rank) {
		return fmt.Errorf("has no dimension %d in an input of rank %d", op.Dimension(), rank)
	}
	return shaped.CheckInits(op)
}
