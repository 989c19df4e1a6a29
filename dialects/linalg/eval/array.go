package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// An array is an operand at run time: a tensor, a memref, or a single element.
type array struct {
	shape, strides []int64
	offset         int64
	// codec is set for a memref, and whole is then its base. Otherwise whole is the value itself.
	codec  *interp.Codec
	whole  interp.Value
	scalar bool
	// elems holds the elements of a tensor that is being updated.
	elems []interp.Value
}

// arrayOf returns the function that gives the operand v for reading.
func arrayOf(c *interp.Compiler, v *mlir.Value) func(*interp.Frame) array {
	slot := c.Slot(v)
	switch t := v.Type().(type) {
	case *mlir.MemRefType:
		codec := c.Codec(t.Elem())
		return func(f *interp.Frame) array {
			m := f.MemRef(slot)
			return array{shape: m.Sizes, strides: m.Strides, offset: m.Offset, codec: codec, whole: m.Base}
		}
	case *mlir.TensorType:
		shapeOf := evalutil.Shape(c, v)
		return func(f *interp.Frame) array {
			shape := shapeOf(f)
			return array{shape: shape, strides: rowmajor.Strides(shape), whole: f.Get(slot)}
		}
	}
	return func(f *interp.Frame) array { return array{whole: f.Get(slot), scalar: true} }
}

// makeWritable gives a tensor elements of its own.
func (a *array) makeWritable(f *interp.Frame) {
	if a.codec != nil {
		return
	}
	a.elems = f.NewElems(a.shape...)
	for i := range a.elems {
		a.elems[i] = a.whole.Elem(i)
	}
}

// place returns what load and store know an element by.
func (a *array) place(subscripts []int64) int64 {
	at := a.offset
	for dim, subscript := range subscripts {
		at += subscript * a.strides[dim]
	}
	return at
}

func (a *array) load(f *interp.Frame, at int64) interp.Value {
	switch {
	case a.elems != nil:
		return a.elems[at]
	case a.codec != nil:
		return a.codec.Load(f, a.whole.Offset(at*a.codec.Stride))
	case a.scalar:
		return a.whole
	}
	return a.whole.Elem(int(at))
}

func (a *array) store(f *interp.Frame, at int64, v interp.Value) {
	if a.codec != nil {
		a.codec.Store(f, a.whole.Offset(at*a.codec.Stride), v)
	} else {
		a.elems[at] = v
	}
}

// destinationPassing returns the step of an op that update runs, given an array for each operand.
func destinationPassing(c *interp.Compiler, op shaped.DestinationPassing, update func(*interp.Frame, []array)) interp.Step {
	var operands []func(*interp.Frame) array
	for _, v := range op.Op().Operands() {
		operands = append(operands, arrayOf(c, v))
	}
	results := c.Slots(op.Op().Results())
	start, end := op.InitRange()
	return func(f *interp.Frame) {
		arrays := make([]array, len(operands))
		for i, operand := range operands {
			arrays[i] = operand(f)
		}
		for i := start; i < end; i++ {
			arrays[i].makeWritable(f)
		}
		update(f, arrays)
		for i, result := range results {
			f.Set(result, interp.Tensor(arrays[start+i].shape, arrays[start+i].elems))
		}
	}
}
