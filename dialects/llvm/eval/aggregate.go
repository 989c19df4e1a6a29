package eval

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func defineAggregates(r *mlir.Registry) {
	interp.Define(r, extractValue)
	interp.Define(r, insertValue)
	interp.Define(r, extractElement)
	interp.Define(r, insertElement)
	interp.Define(r, shuffleVector)
}

func extractValue(c *interp.Compiler, op *llvm.ExtractValueOp) interp.Step {
	container, result, position := c.Slot(op.Container()), c.Slot(op.Res()), op.Position()
	if len(position) == 1 {
		c.ShortcutElem(op.Res(), op.Container(), int(position[0]))
	}
	return func(f *interp.Frame) {
		v := f.Get(container)
		for _, i := range position {
			v = v.Elem(int(i))
		}
		f.Set(result, v)
	}
}

func insertValue(c *interp.Compiler, op *llvm.InsertValueOp) interp.Step {
	container, value, result := c.Slot(op.Container()), c.Slot(op.Value()), c.Slot(op.Res())
	codec, position := c.Codec(op.Res().Type()), op.Position()
	// In a chain of insertions, each takes over the copy that the first made.
	earlier, chained := mlir.As[*llvm.InsertValueOp](op.Container())
	reuse := chained && len(earlier.Position()) > 0 && earlier.Op().Block() == op.Op().Block() && op.Container().OnlyUse() != nil
	return func(f *interp.Frame) {
		f.Set(result, inserted(f, codec, f.Get(container), position, f.Get(value), reuse))
	}
}

func inserted(f *interp.Frame, codec *interp.Codec, container interp.Value, position []int64, v interp.Value, reuse bool) interp.Value {
	if len(position) == 0 {
		return v
	}
	i := int(position[0])
	part, _ := codec.Part(i)
	return container.WithElem(f, codec.Len(), i, inserted(f, part, container.Elem(i), position[1:], v, false), reuse)
}

func lanes(c *interp.Compiler, v *mlir.Value) int { return c.Codec(v.Type()).Len() }

// lane returns a position in a vector of n elements. It reports false if that is poison or out of bounds.
func lane(position interp.Value, n int) (int, bool) {
	return int(position.Bits()), position == interp.Bits(position.Bits()) && position.Bits() < uint64(n)
}

func extractElement(c *interp.Compiler, op *llvm.ExtractElementOp) interp.Step {
	vector, position, result, n := c.Slot(op.Vector()), c.Slot(op.Position()), c.Slot(op.Res()), lanes(c, op.Vector())
	return func(f *interp.Frame) {
		f.Set(result, interp.Poison)
		if i, ok := lane(f.Get(position), n); ok {
			f.Set(result, f.Get(vector).Elem(i))
		}
	}
}

func insertElement(c *interp.Compiler, op *llvm.InsertElementOp) interp.Step {
	vector, value, position := c.Slot(op.Vector()), c.Slot(op.Value()), c.Slot(op.Position())
	result, n := c.Slot(op.Res()), lanes(c, op.Vector())
	return func(f *interp.Frame) {
		f.Set(result, interp.Poison)
		if i, ok := lane(f.Get(position), n); ok {
			f.Set(result, f.Get(vector).WithElem(f, n, i, f.Get(value), false))
		}
	}
}

func shuffleVector(c *interp.Compiler, op *llvm.ShuffleVectorOp) interp.Step {
	sources, result, n, mask := c.Slots(op.Op().Operands()), c.Slot(op.Res()), int64(lanes(c, op.V1())), op.Mask()
	return func(f *interp.Frame) {
		elems := f.NewElems(int64(len(mask)))
		for i, from := range mask {
			elems[i] = interp.Poison
			if 0 <= from && from < 2*n {
				elems[i] = f.Get(sources[from/n]).Elem(int(from % n))
			}
		}
		f.Set(result, interp.Aggregate(elems...))
	}
}
