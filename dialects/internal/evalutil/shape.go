package evalutil

import (
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A tensor or memref that is poison as a whole stands for any value of its type. So an op on it stops the run if some such value
// would, and otherwise gives poison. Replacing poison by a value then never stops a run.

// Shape returns the function that gives the sizes of a tensor or memref. It fails on poison, unless the type has them all.
func Shape(c *interp.Compiler, v *mlir.Value) func(*interp.Frame) []int64 {
	slot, t := c.Slot(v), v.Type().(mlir.ShapedType)
	return func(f *interp.Frame) []int64 {
		if m, ok := interp.Unbox[*interp.MemRef](f.Get(slot)); ok {
			return m.Sizes
		}
		if shape, ok := f.Get(slot).Shape(); ok {
			return shape
		}
		if !t.Static() {
			f.Failf(interp.Undefined, "depends on the sizes of a %s that is poison", t)
		}
		return t.Shape()
	}
}

// Dim returns the step of an op that gives a size of its first operand.
func Dim(c *interp.Compiler, op *mlir.Op) interp.Step {
	source, dim, result, width := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0)), c.Width(mlir.Index)
	t, shapeOf := op.Operand(0).Type().(mlir.ShapedType), Shape(c, op.Operand(0))
	return func(f *interp.Frame) {
		shape, i := t.Shape(), f.Decide(dim).Bits()
		if !f.Get(source).IsPoison() || !t.Ranked() {
			shape = shapeOf(f)
		}
		switch {
		case i >= uint64(len(shape)):
			f.Failf(interp.Undefined, "asks for dimension %d of %d", int64(i), len(shape))
		case shape[i] == mlir.Dynamic:
			f.Set(result, interp.Poison)
		default:
			f.Set(result, interp.Int(width, shape[i]))
		}
	}
}

// Rank returns the step of an op that gives the number of dimensions of its operand.
func Rank(c *interp.Compiler, op *mlir.Op) interp.Step {
	if t := op.Operand(0).Type().(mlir.ShapedType); t.Ranked() {
		return c.Fix(op.Result(0), interp.Bits(uint64(t.Rank())))
	}
	source, result, shape := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), Shape(c, op.Operand(0))
	return func(f *interp.Frame) {
		if f.Get(source).IsPoison() {
			f.Set(result, interp.Poison)
		} else {
			f.Set(result, interp.Bits(uint64(len(shape(f)))))
		}
	}
}

// Position returns where a tensor of the given shape has an element, row by row. It fails if that is out of bounds.
func Position(f *interp.Frame, shape, indices []int64) int {
	at := int64(0)
	for i, index := range indices {
		if uint64(index) >= uint64(shape[i]) {
			f.Failf(interp.Undefined, "is out of bounds: index %d in dimension %d of size %d", index, i, shape[i])
		}
		at = at*shape[i] + index
	}
	return int(at)
}
