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
	source, t := operandOf(c, op.Op().Operand(0)), op.Op().Result(0).Type().(mlir.ShapedType)
	checksNothing := mlir.IsSpeculatable(op.Op())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		whole := f.Get(source.slot)
		if whole.IsPoison() && checksNothing {
			return whole
		}
		old := source.shape(f)
		sizes := shape(f, old)
		evalutil.CheckShape(f, t, sizes)
		if slices.Equal(old, sizes) {
			return whole
		}
		evalutil.CheckSameCount(f, old, sizes)
		return interp.Tensor(sizes, source.elems(f))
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
	list, width := operandOf(c, v), c.Width(v.Type())
	return func(f *interp.Frame) (numbers []int64) {
		for _, elem := range list.elems(f) {
			if elem.IsPoison() {
				f.Failf(interp.Undefined, "depends on a value that is poison")
			}
			numbers = append(numbers, elem.Int(width))
		}
		return numbers
	}
}

func collapseShape(c *interp.Compiler, op *tensor.CollapseShapeOp) interp.Step {
	groups := op.Groups()
	return reshaped(c, op, func(_ *interp.Frame, old []int64) []int64 { return groups.Collapse(old) })
}

func expandShape(c *interp.Compiler, op *tensor.ExpandShapeOp) interp.Step {
	groups, outputSizes := op.Groups(), evalutil.Indices(c, op.Sizes())
	return reshaped(c, op, func(f *interp.Frame, old []int64) []int64 {
		sizes := outputSizes(f)
		evalutil.CheckExpansion(f, groups, old, sizes)
		return sizes
	})
}
