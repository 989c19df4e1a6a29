package eval

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func defineLaneIntrinsics(r *mlir.Registry) {
	interp.Define(r, stepVector, llvm.StepVectorDef)
	interp.Define(r, activeLaneMask, llvm.ActiveLaneMaskDef)
	interp.Define(r, extractVector)
	interp.Define(r, insertVector)
	interp.Define(r, interleave, llvm.Interleave2Def)
	interp.Define(r, deinterleave)
}

// vectorOf returns the vector of n lanes that lane gives.
func vectorOf(f *interp.Frame, n int, lane func(i int) interp.Value) interp.Value {
	elems := f.NewElems(int64(n))
	for i := range elems {
		elems[i] = lane(i)
	}
	return interp.Aggregate(elems...)
}

// byLane returns the step of an op whose result is a vector, each lane of which comes from the operands.
func byLane(c *interp.Compiler, op mlir.OpLike, lane func(args []interp.Value, i int) interp.Value) interp.Step {
	operands, result, n := c.Slots(op.Op().Operands()), c.Slot(op.Op().Result(0)), lanes(c, op.Op().Result(0))
	return func(f *interp.Frame) {
		args := f.Gather(operands)
		f.Set(result, vectorOf(f, n, func(i int) interp.Value { return lane(args, i) }))
	}
}

func stepVector(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := c.Width(op.Result(0).Type())
	return byLane(c, op, func(_ []interp.Value, i int) interp.Value { return interp.WideInt(apint.New(width, int64(i))) })
}

// activeLaneMask adds in more bits than the operands have, as the sum must not wrap.
func activeLaneMask(c *interp.Compiler, op *mlir.Op) interp.Step {
	baseWidth, endWidth := c.Width(op.Operand(0).Type()), c.Width(op.Operand(1).Type())
	wide := max(baseWidth, endWidth, 64) + 1
	return byLane(c, op, func(args []interp.Value, i int) interp.Value {
		if args[0].IsPoison() || args[1].IsPoison() {
			return interp.Poison
		}
		position := args[0].WideInt(baseWidth).ZExt(wide).Add(apint.New(wide, int64(i)))
		return interp.Bool(position.UCmp(args[1].WideInt(endWidth).ZExt(wide)) < 0)
	})
}

// isWithin reports whether a vector, put at a position, has all its lanes in another.
func isWithin(c *interp.Compiler, part *mlir.Value, position int64, whole *mlir.Value) bool {
	return 0 <= position && position <= int64(lanes(c, whole)-lanes(c, part))
}

func extractVector(c *interp.Compiler, op *llvm.VectorExtractOp) interp.Step {
	if !isWithin(c, op.Res(), op.Pos(), op.Srcvec()) {
		return c.Fix(op.Res(), interp.Poison)
	}
	start := int(op.Pos())
	return byLane(c, op, func(args []interp.Value, i int) interp.Value { return args[0].Elem(start + i) })
}

func insertVector(c *interp.Compiler, op *llvm.VectorInsertOp) interp.Step {
	if !isWithin(c, op.Srcvec(), op.Pos(), op.Dstvec()) {
		return c.Fix(op.Res(), interp.Poison)
	}
	start, n := int(op.Pos()), lanes(c, op.Srcvec())
	return byLane(c, op, func(args []interp.Value, i int) interp.Value {
		if start <= i && i < start+n {
			return args[1].Elem(i - start)
		}
		return args[0].Elem(i)
	})
}

func interleave(c *interp.Compiler, op *mlir.Op) interp.Step {
	if n := lanes(c, op.Operand(0)); n != lanes(c, op.Operand(1)) || 2*n != lanes(c, op.Result(0)) {
		c.Failf(interp.Undefined, "has a result that is not twice as long as each operand")
	}
	return byLane(c, op, func(args []interp.Value, i int) interp.Value { return args[i%2].Elem(i / 2) })
}

func deinterleave(c *interp.Compiler, op *llvm.Deinterleave2Op) interp.Step {
	source, result, n := c.Slot(op.Op().Operand(0)), c.Slot(op.Op().Result(0)), lanes(c, op.Op().Operand(0))/2
	halves, ok := op.Op().Result(0).Type().(*llvm.StructType)
	if !ok || len(halves.Elems()) != 2 || halves.Elems()[0] != halves.Elems()[1] || c.Codec(halves.Elems()[0]).Len() != n {
		c.Failf(interp.Undefined, "has a result that is not two halves of its operand")
	}
	return func(f *interp.Frame) {
		from := func(start int) interp.Value {
			return vectorOf(f, n, func(i int) interp.Value { return f.Get(source).Elem(start + 2*i) })
		}
		f.Set(result, interp.Aggregate(from(0), from(1)))
	}
}
