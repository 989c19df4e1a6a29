package interp

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Unary returns the step of an op that applies a function to its first operand,
// or to each element of a vector or tensor. Poison gives poison.
func (c *Compiler) Unary(op mlir.OpLike, apply func(x Value) Value) Step {
	if isShaped(op.Op().Result(0)) {
		return c.Elementwise(op, func(_ *Frame, args []Value) Value {
			if args[0].more == poison {
				return Poison
			}
			return apply(args[0])
		})
	}
	operand, result := c.Slot(op.Op().Operand(0)), c.Slot(op.Op().Result(0))
	return func(f *Frame) {
		if x := f.slots[operand]; x.more == poison {
			f.slots[result] = x
		} else {
			f.slots[result] = apply(x)
		}
	}
}

// Binary is [Compiler.Unary] for the first two operands.
func (c *Compiler) Binary(op mlir.OpLike, apply func(x, y Value) Value) Step {
	if isShaped(op.Op().Result(0)) {
		return c.Elementwise(op, func(_ *Frame, args []Value) Value {
			if args[0].more == poison || args[1].more == poison {
				return Poison
			}
			return apply(args[0], args[1])
		})
	}
	lhs, rhs, result := c.Slot(op.Op().Operand(0)), c.Slot(op.Op().Operand(1)), c.Slot(op.Op().Result(0))
	return func(f *Frame) {
		if x, y := f.slots[lhs], f.slots[rhs]; x.more == poison || y.more == poison {
			f.slots[result] = Value{more: poison}
		} else {
			f.slots[result] = apply(x, y)
		}
	}
}

// Elementwise is [Compiler.Unary] for all operands, but leaves poison to the function.
// A scalar operand of an op on vectors or tensors is repeated.
func (c *Compiler) Elementwise(op mlir.OpLike, apply func(f *Frame, args []Value) Value) Step {
	return c.Lanes(op.Op().Result(0), op.Op().Operands(), apply)
}

// Lanes is [Compiler.Elementwise] for any result and operands.
func (c *Compiler) Lanes(result *mlir.Value, operands []*mlir.Value, apply func(f *Frame, args []Value) Value) Step {
	from, to := c.Slots(operands), c.Slot(result)
	if !isShaped(result) {
		return func(f *Frame) { f.slots[to] = apply(f, f.Gather(from)) }
	}
	vector, _ := result.Type().(*mlir.VectorType)
	var shaped []int
	for i, v := range operands {
		if isShaped(v) {
			shaped = append(shaped, i)
		}
	}
	return func(f *Frame) {
		given := f.Gather(from)
		twice := slices.Concat(given, given)
		whole, args := twice[:len(from)], twice[len(from):]
		shape, ok := f.commonShape(vector, whole)
		if !ok {
			f.slots[to] = Poison
			return
		}
		elems := f.NewElems(shape...)
		for i := range elems {
			copy(args, whole)
			for _, j := range shaped {
				args[j] = whole[j].Elem(i)
			}
			elems[i] = apply(f, args)
		}
		if vector != nil {
			f.slots[to] = Aggregate(elems...)
		} else {
			f.slots[to] = Tensor(shape, elems)
		}
	}
}

// commonShape returns the shape of the vector type, or else of the tensors. It reports false if all are poison.
func (f *Frame) commonShape(vector *mlir.VectorType, values []Value) (shape []int64, ok bool) {
	if vector != nil {
		return vector.Shape(), true
	}
	for _, v := range values {
		if own, isTensor := v.Shape(); isTensor {
			if ok && !slices.Equal(own, shape) {
				f.Failf(Undefined, "is given tensors of the shapes %v and %v", shape, own)
			}
			shape, ok = own, true
		}
	}
	return shape, ok
}

func isShaped(v *mlir.Value) bool { return mlir.AnyShaped.Accepts(v.Type()) }
