package tensor

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// checkGathered checks that parts has the type of the slices of whole that the coordinates pick in dims.
func checkGathered(parts, whole, coordinates *mlir.Value, dims []int64) error {
	batch, sizes := typeOf(coordinates).Shape(), slices.Clone(typeOf(whole).Shape())
	if len(dims) == 0 || len(batch) == 0 || batch[len(batch)-1] != int64(len(dims)) {
		return fmt.Errorf("needs one or more dimensions, and indices whose last size is their number, %d", len(dims))
	}
	picked := make([]bool, len(sizes))
	for i, dim := range dims {
		if dim < 0 || dim >= int64(len(sizes)) || i > 0 && dim <= dims[i-1] {
			return fmt.Errorf("needs dimensions of %s in increasing order", mlir.Brief(whole.Type()))
		}
		picked[dim], sizes[dim] = true, 1
	}
	batch = batch[:len(batch)-1]
	full, reduced := withShape(whole, slices.Concat(batch, sizes)), withShape(whole, slices.Concat(batch, shaped.Kept(sizes, picked)))
	if t := typeOf(parts); t != full && t != reduced {
		return fmt.Errorf("needs slices of type %s or %s, not %s", mlir.Brief(full), mlir.Brief(reduced), mlir.Brief(t))
	}
	return nil
}

// Verify checks the dimensions and the result's type.
func (op *GatherOp) Verify() error {
	return checkGathered(op.Result(), op.Source(), op.Indices(), op.GatherDims())
}

// Verify checks the dimensions and the source's type.
func (op *ScatterOp) Verify() error {
	if !op.Unique() {
		return errors.New("must be marked unique")
	}
	return checkGathered(op.Source(), op.Dest(), op.Indices(), op.ScatterDims())
}

// Fold gathers from a splat.
func (op *GatherOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return resizedSplat(op.Result(), consts[0])
}
