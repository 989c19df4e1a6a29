package eval

import (
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// The value of a vector.type_cast is the memref that was cast. Both have the same scalars in row-major order.

func scalarsIn(t mlir.Type) int {
	if lanes, ok := t.(*mlir.VectorType); ok {
		return int(lanes.NumElements())
	}
	return 1
}

func ofScalars(t mlir.Type, scalars []interp.Value) interp.Value {
	if mlir.AnyVector.Accepts(t) {
		return interp.Aggregate(scalars...)
	}
	return scalars[0]
}

// A visitor gets the scalars that an element of a cast shares with one of the original memref, and where they start in the former.
type visitor = func(part []interp.Value, start int)

// throughCast returns the function that visits all scalars of an element of a cast. With write, the visitor may change them.
func throughCast(c *interp.Compiler, cast *mlir.Value, indices []*mlir.Value, write bool) func(*interp.Frame, visitor) {
	original := cast
	for mlir.Is[*vector.TypeCastOp](original) {
		original = original.Op().Operand(0)
	}
	buffer, slots, width, elem := c.Slot(cast), c.Slots(indices), c.Width(mlir.Index), elemOf(c, original)
	wanted, held, shape := scalarsIn(typeOf(cast).Elem()), scalarsIn(typeOf(original).Elem()), typeOf(cast).Shape()
	return func(f *interp.Frame, visit visitor) {
		first := 0
		for i, index := range f.Ints(nil, slots, width) {
			if uint64(index) >= uint64(shape[i]) {
				f.Failf(interp.Undefined, "is out of bounds: index %d in dimension %d of size %d", index, i, shape[i])
			}
			first = first*int(shape[i]) + int(index)
		}
		for start := 0; start < wanted; start += held {
			at := first*wanted + start
			pointer := f.MemRef(buffer).Base.Offset(int64(at/held) * elem.Stride)
			scalars := elem.Load(f, pointer).Elems(held)
			visit(scalars[at%held:][:min(wanted, held)], start)
			if write {
				elem.Store(f, pointer, ofScalars(typeOf(original).Elem(), scalars))
			}
		}
	}
}

func loadThroughCast(c *interp.Compiler, op *memref.LoadOp) interp.Step {
	each, t, result := throughCast(c, op.Memref(), op.Indices(), false), typeOf(op.Memref()).Elem(), c.Slot(op.Op().Result(0))
	return func(f *interp.Frame) {
		scalars := f.NewElems(int64(scalarsIn(t)))
		each(f, func(part []interp.Value, start int) { copy(scalars[start:], part) })
		f.Set(result, ofScalars(t, scalars))
	}
}

func storeThroughCast(c *interp.Compiler, op *memref.StoreOp) interp.Step {
	each, n, value := throughCast(c, op.Memref(), op.Indices(), true), scalarsIn(op.Value().Type()), c.Slot(op.Value())
	return func(f *interp.Frame) {
		scalars := f.Get(value).Elems(n)
		each(f, func(part []interp.Value, start int) { copy(part, scalars[start:]) })
	}
}
