package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// reshaped returns the step of an op that gives the elements of its first operand another shape.
func reshaped(c *interp.Compiler, op mlir.OpLike, shape func(f *interp.Frame, old []int64) []int64) interp.Step {
	source, t := c.Slot(op.Op().Operand(0)), op.Op().Result(0).Type().(mlir.ShapedType)
	return gives(c, op, func(f *interp.Frame) interp.Value {
		if f.Get(source).IsPoison() {
			return interp.Poison
		}
		old := shapeOf(f, source)
		sizes := shape(f, old)
		if evalutil.CheckShape(f, t, sizes); slices.Equal(old, sizes) {
			return f.Get(source)
		}
		evalutil.CheckSameCount(f, old, sizes)
		return interp.Tensor(sizes, elemsOf(f, source))
	})
}

func cast(c *interp.Compiler, op *mlir.Op) interp.Step {
	return reshaped(c, op, func(_ *interp.Frame, old []int64) []int64 { return old })
}

func reshape(c *interp.Compiler, op *tensor.ReshapeOp) interp.Step {
	sizes := numbers(c, op.Shape())
	return reshaped(c, op, func(f *interp.Frame, _ []int64) []int64 { return sizes(f) })
}

// numbers returns the function that gives the elements of a tensor of integers.
func numbers(c *interp.Compiler, v *mlir.Value) func(*interp.Frame) []int64 {
	slot, width := c.Slot(v), c.Width(v.Type())
	return func(f *interp.Frame) (list []int64) {
		for _, elem := range elemsOf(f, slot) {
			if elem.IsPoison() {
				f.Failf(interp.Undefined, "depends on a value that is poison")
			}
			list = append(list, elem.Int(width))
		}
		return list
	}
}

func collapseShape(c *interp.Compiler, op *tensor.CollapseShapeOp) interp.Step {
	groups := op.Groups()
	return reshaped(c, op, func(_ *interp.Frame, old []int64) []int64 { return groups.Collapse(old) })
}

func expandShape(c *interp.Compiler, op *tensor.ExpandShapeOp) interp.Step {
	sizes := evalutil.Indices(c, op.Sizes())
	return reshaped(c, op, func(f *interp.Frame, _ []int64) []int64 { return sizes(f) })
}
