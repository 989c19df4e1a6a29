package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// PoisonIndex selects poison, in a position or a shuffle mask.
const PoisonIndex = -1

// Verify checks the position, and the type of what is there.
func (op *ExtractOp) Verify() error {
	if err := verifyPosition(op.Source(), op.StaticPosition(), op.DynamicPosition(), op.Result()); err != nil {
		return err
	}
	want, got := partAt(op.Op().Context(), op.Source().Type(), len(op.StaticPosition())), op.Result().Type()
	if isSingleton(want, got) || isSingleton(got, want) {
		return nil
	}
	return wantType("its result", op.Result(), want)
}

func isSingleton(t, elem mlir.Type) bool {
	dims := dimsOf(t)
	return len(dims) == 1 && dims[0].size == 1 && mlir.ElemType(t) == elem
}

// Verify checks the position, and the rank of what goes there.
func (op *InsertOp) Verify() error {
	if err := verifyPosition(op.Dest(), op.StaticPosition(), op.DynamicPosition(), op.ValueToStore()); err != nil {
		return err
	}
	if want := typeOf(op.Dest()).Rank() - len(dimsOf(op.ValueToStore().Type())); len(op.StaticPosition()) != want {
		return fmt.Errorf("needs a position of %d indices, not %d", want, len(op.StaticPosition()))
	}
	return nil
}

func verifyPosition(whole *mlir.Value, static []int64, dynamic []*mlir.Value, part *mlir.Value) error {
	shape := typeOf(whole).Shape()
	if t := typeOf(part); t != nil && t.Rank() == 0 {
		return errors.New("takes a scalar in place of a vector of rank 0")
	}
	if len(static) > len(shape) {
		return fmt.Errorf("has %d indices for a vector of rank %d", len(static), len(shape))
	}
	holes := 0
	for i, index := range static {
		if index == mlir.Dynamic {
			holes++
		} else if index < PoisonIndex || index >= shape[i] {
			return fmt.Errorf("index %d is outside dimension %d, of size %d", index, i, shape[i])
		}
	}
	if holes != len(dynamic) {
		return fmt.Errorf("has %d dynamic indices, but %d operands for them", holes, len(dynamic))
	}
	return nil
}

func wantType(what string, v *mlir.Value, want mlir.Type) error {
	if v.Type() != want {
		return fmt.Errorf("needs %s to be %s, not %s", what, mlir.Brief(want), mlir.Brief(v.Type()))
	}
	return nil
}

func ints(list *mlir.ArrayAttr) []int64 { return mlir.ListValue(list, mlir.IntValue) }

// Verify checks that the box lies within the vector, and has the type of the result.
func (op *ExtractStridedSliceOp) Verify() error {
	offsets, sizes, dims := ints(op.Offsets()), ints(op.Sizes()), dimsOf(op.Source().Type())
	if len(sizes) != len(offsets) || op.Strides().Len() != len(offsets) || len(offsets) > len(dims) {
		return fmt.Errorf("needs as many offsets as sizes and strides, and at most %d", len(dims))
	}
	if err := verifyBox(offsets, sizes, ints(op.Strides()), dims); err != nil {
		return err
	}
	for i, size := range sizes {
		if dims[i].scalable && size != dims[i].size {
			return fmt.Errorf("must take all of the scalable dimension %d", i)
		}
		dims[i].size = size
	}
	return wantType("its result", op.Result(), vectorOf(op.Op().Context(), dims, typeOf(op.Source()).Elem()))
}

// Verify checks that the box lies within the vector.
func (op *InsertStridedSliceOp) Verify() error {
	part, whole := dimsOf(op.ValueToStore().Type()), dimsOf(op.Dest().Type())
	leading := len(whole) - len(part)
	switch {
	case leading < 0:
		return fmt.Errorf("cannot insert rank %d into rank %d", len(part), len(whole))
	case op.Offsets().Len() != len(whole) || op.Strides().Len() != len(part):
		return fmt.Errorf("needs %d offsets and %d strides", len(whole), len(part))
	}
	sizes := slices.Repeat([]int64{1}, leading)
	for i, d := range part {
		if other := whole[leading+i]; (d.scalable || other.scalable) && d != other {
			return fmt.Errorf("must replace all of a scalable dimension, and only that, in dimension %d", leading+i)
		}
		sizes = append(sizes, d.size)
	}
	return verifyBox(ints(op.Offsets()), sizes, ints(op.Strides()), whole)
}

func verifyBox(offsets, sizes, strides []int64, dims []dim) error {
	for i, offset := range offsets {
		if offset < 0 || sizes[i] < 1 || sizes[i] > dims[i].size-offset {
			return fmt.Errorf("%d elements from offset %d do not fit dimension %d, of size %d", sizes[i], offset, i, dims[i].size)
		}
	}
	if slices.ContainsFunc(strides, func(stride int64) bool { return stride != 1 }) {
		return errors.New("needs all strides to be 1")
	}
	return nil
}

// Verify checks that the run is aligned.
func (op *ScalableExtractOp) Verify() error { return verifyAligned(op.Pos(), op.Result()) }

// Verify checks that the run is aligned.
func (op *ScalableInsertOp) Verify() error { return verifyAligned(op.Pos(), op.ValueToStore()) }

func verifyAligned(position int64, run *mlir.Value) error {
	if length := typeOf(run).NumElements(); uint64(position)%uint64(length) != 0 {
		return fmt.Errorf("needs a position that is a multiple of %d, not %d", length, position)
	}
	return nil
}

// Verify checks that a string is printed alone.
func (op *PrintOp) Verify() error {
	if op.StringLiteral() != nil && (op.Source() != nil || op.Punctuation() != PunctuationNewline) {
		return errors.New("prints a string, so it takes no operand and no punctuation")
	}
	return nil
}
