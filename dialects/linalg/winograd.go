package linalg

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Sizes returns the size m of an output tile and the size r of a filter. A transformed tile has size m + r - 1.
func (w Winograd) Sizes() (m, r int64) {
	sizes := [...][2]int64{{2, 3}, {4, 3}, {2, 5}}[w]
	return sizes[0], sizes[1]
}

// InitRange makes the op [shaped.DestinationPassing].
func (*WinogradFilterTransformOp) InitRange() (start, end int) { return 1, 2 }

// InitRange makes the op [shaped.DestinationPassing].
func (*WinogradInputTransformOp) InitRange() (start, end int) { return 1, 2 }

// InitRange makes the op [shaped.DestinationPassing].
func (*WinogradOutputTransformOp) InitRange() (start, end int) { return 1, 2 }

// Verify checks the shapes. Here and in the other transforms, a side of size 1 is left as it is.
func (op *WinogradFilterTransformOp) Verify() error {
	m, r := op.Fmr().Sizes()
	filter := Shape(op.Input())
	want := []int64{1, 1, filter[3], filter[0]}
	for side, size := range filter[1:3] {
		if size == r {
			want[side] = m + r - 1
		} else if size != 1 {
			return fmt.Errorf("each side of the filter must have size %d or 1", r)
		}
	}
	if want[0] == 1 && want[1] == 1 {
		return fmt.Errorf("some side of the filter must have size %d", r)
	}
	return checkOutputShape(op, want)
}

// Verify checks the shapes.
func (op *WinogradInputTransformOp) Verify() error {
	m, r := op.Fmr().Sizes()
	image := Shape(op.Input())
	want := []int64{m + r - 1, m + r - 1, image[1], image[2], image[0], image[3]}
	for side, size := range image[1:3] {
		switch {
		case size == mlir.Dynamic:
		case Shape(op.Output())[side] == 1:
			want[side] = 1
		default:
			want[2+side] = (size - (r - 1)) / m
		}
	}
	return checkOutputShape(op, want)
}

// Verify checks the shapes.
func (op *WinogradOutputTransformOp) Verify() error {
	m, r := op.Fmr().Sizes()
	value := Shape(op.Input())
	want := []int64{value[4], value[2], value[3], value[5]}
	for side, size := range value[:2] {
		switch {
		case size == mlir.Dynamic || value[2+side] == mlir.Dynamic:
			want[1+side] = mlir.Dynamic
		case size == m+r-1:
			want[1+side] *= m
		case size != 1:
			return fmt.Errorf("each side of a tile must have size %d or 1", m+r-1)
		}
	}
	return checkOutputShape(op, want)
}

func checkOutputShape(op shaped.DestinationPassing, want []int64) error {
	output := shaped.Inits(op)[0]
	for dim, size := range Shape(output) {
		if !shapeop.Agree(size, want[dim]) {
			return fmt.Errorf("the output must have size %d in dimension %d, not %d", want[dim], dim, size)
		}
	}
	return shaped.CheckInits(op)
}
