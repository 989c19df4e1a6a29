package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func (a access) readTensor(c *interp.Compiler, result, padding *mlir.Value) interp.Step {
	each, tensor, fallback := a.tensorLanes(c, result), c.Slot(a.base), c.Slot(padding)
	return define(c, result, func(f *interp.Frame, elems []interp.Value) {
		copy(elems, f.Get(fallback).Elems(len(elems)))
		each(f, func(lane, place int) { elems[lane] = f.Get(tensor).Elem(place) })
	})
}

func (a access) writeTensor(c *interp.Compiler, value, result *mlir.Value) interp.Step {
	each, sizes := a.tensorLanes(c, value), evalutil.Shape(c, a.base)
	vector, tensor, updated := c.Slot(value), c.Slot(a.base), c.Slot(result)
	return func(f *interp.Frame) {
		shape := sizes(f)
		elems := f.NewElems(shape...)
		copy(elems, f.Get(tensor).Elems(len(elems)))
		each(f, func(lane, place int) { elems[place] = f.Get(vector).Elem(lane) })
		f.Set(updated, interp.Tensor(shape, elems))
	}
}

// tensorLanes returns the function that visits each lane of a transfer that is enabled, with its place among the tensor's elements.
func (a access) tensorLanes(c *interp.Compiler, v *mlir.Value) func(*interp.Frame, func(lane, place int)) {
	if mlir.ElemType(a.base.Type()) != mlir.ElemType(v.Type()) {
		c.Failf(interp.Unsupported, "moves elements that are not those of its tensor")
	}
	shape, sizesOf, indices, width := shapeOf(c, v), evalutil.Shape(c, a.base), c.Slots(a.indices), c.Width(mlir.Index)
	dims := a.dims(c, shape)
	maskOrder, mask := a.maskOrder(shape, dims), masksOf(c, a.op, a.mask)
	return func(f *interp.Frame, visit func(lane, place int)) {
		sizes, first, lane := sizesOf(f), f.Ints(nil, indices, width), -1
		for position := range rowmajor.Positions(shape) {
			lane++
			if !mask.enable(f, maskOrder.at(position)) {
				continue
			}
			if at, inside := a.indicesAt(sizes, first, dims, position); inside {
				visit(lane, evalutil.Position(f, sizes, at))
			}
		}
	}
}
