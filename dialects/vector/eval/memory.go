package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func attachMemory(r *mlir.Registry) {
	interp.Define(r, typeCast)
	interp.Define(r, func(c *interp.Compiler, op *vector.LoadOp) interp.Step {
		return access{op: op, base: op.Base(), indices: op.Indices()}.read(c, op.Result(), nil)
	})
	interp.Define(r, func(c *interp.Compiler, op *vector.StoreOp) interp.Step {
		return access{op: op, base: op.Base(), indices: op.Indices()}.write(c, op.ValueToStore())
	})
	interp.Define(r, func(c *interp.Compiler, op maskedLoad) interp.Step {
		return access{op: op, base: op.Base(), indices: op.Indices(), mask: op.Mask(), packed: op.Def() == vector.ExpandLoadDef}.read(c,
			op.Result(), op.PassThru())
	}, vector.MaskedLoadDef, vector.ExpandLoadDef)
	interp.Define(r, func(c *interp.Compiler, op maskedStore) interp.Step {
		return access{op: op, base: op.Base(), indices: op.Indices(), mask: op.Mask(), packed: op.Def() == vector.CompressStoreDef}.write(c,
			op.ValueToStore())
	}, vector.MaskedStoreDef, vector.CompressStoreDef)
	interp.Define(r, func(c *interp.Compiler, op *vector.GatherOp) interp.Step {
		a := access{op: op, base: op.Base(), indices: op.Offsets(), mask: op.Mask(), distances: op.Indices()}
		return a.read(c, op.Result(), op.PassThru())
	})
	interp.Define(r, func(c *interp.Compiler, op *vector.ScatterOp) interp.Step {
		return access{op: op, base: op.Base(), indices: op.Offsets(), mask: op.Mask(), distances: op.Indices()}.write(c, op.ValueToStore())
	})
	interp.Define(r, func(c *interp.Compiler, op *vector.TransferReadOp) interp.Step {
		a := access{op: op, base: op.Base(), indices: op.Indices(), mask: op.Mask(), order: op.PermutationMap(), inBounds: op.InBounds()}
		if mlir.AnyTensor.Accepts(op.Base().Type()) {
			return a.readTensor(c, op.Vector(), op.Padding())
		}
		return a.read(c, op.Vector(), op.Padding())
	})
	interp.Define(r, func(c *interp.Compiler, op *vector.TransferWriteOp) interp.Step {
		a := access{op: op, base: op.Base(), indices: op.Indices(), mask: op.Mask(), order: op.PermutationMap(), inBounds: op.InBounds()}
		if mlir.AnyTensor.Accepts(op.Base().Type()) {
			return a.writeTensor(c, op.ValueToStore(), op.Op().Result(0))
		}
		return a.write(c, op.ValueToStore())
	})
}

// typeCast hands on its operand. The interpreter lays out a vector otherwise than its rows, so each load and store looks through the cast.
func typeCast(c *interp.Compiler, op *vector.TypeCastOp) interp.Step {
	for use := range op.Result().Uses() {
		user := use.User()
		store, stores := mlir.As[*memref.StoreOp](user)
		if user.Def() != memref.LoadDef && user.Def() != vector.TypeCastDef && (!stores || store.Value() == op.Result()) {
			c.Failf(interp.Unsupported, "is used by '%s', and the interpreter can only load and store through it", user.Name())
		}
	}
	return numeric.Same(c, op.Op())
}

type masked interface {
	mlir.View
	Base() *mlir.Value
	Indices() []*mlir.Value
	Mask() *mlir.Value
}

type maskedLoad interface {
	masked
	PassThru() *mlir.Value
	Result() *mlir.Value
}

type maskedStore interface {
	masked
	ValueToStore() *mlir.Value
}

// An access says where the lanes of a vector are in a memref.
type access struct {
	op      mlir.OpLike
	base    *mlir.Value
	indices []*mlir.Value
	// mask, if set, enables lanes. With packed, those lie next to each other.
	mask   *mlir.Value
	packed bool
	// distances, if set, has how many elements after the first each lane is.
	distances *mlir.Value
	// order, if set, maps the memref's dimensions to the vector's. Where inBounds is false, lanes may lie outside.
	order    *mlir.AffineMapAttr
	inBounds []bool
}

func (a access) read(c *interp.Compiler, result, others *mlir.Value) interp.Step {
	if mlir.ElemType(a.base.Type()) == result.Type() && len(a.inBounds) == 0 {
		codec, slot, start := c.Codec(result.Type()), c.Slot(result), a.start(c)
		return func(f *interp.Frame) {
			m, at := start(f)
			f.Set(slot, codec.Load(f, m.At(f, codec, at)))
		}
	}
	each, codec, fallback := a.lanes(c, result), c.Codec(mlir.ElemType(result.Type())), c.Slots(mlir.Maybe(others))
	return define(c, result, func(f *interp.Frame, elems []interp.Value) {
		if others != nil {
			copy(elems, f.Get(fallback[0]).Elems(len(elems)))
		}
		each(f, func(lane int, pointer interp.Value) { elems[lane] = codec.Load(f, pointer) })
	})
}

func (a access) write(c *interp.Compiler, value *mlir.Value) interp.Step {
	slot := c.Slot(value)
	if mlir.ElemType(a.base.Type()) == value.Type() && len(a.inBounds) == 0 {
		codec, start := c.Codec(value.Type()), a.start(c)
		return func(f *interp.Frame) {
			m, at := start(f)
			codec.Store(f, m.At(f, codec, at), f.Get(slot))
		}
	}
	each, codec := a.lanes(c, value), c.Codec(mlir.ElemType(value.Type()))
	return func(f *interp.Frame) {
		each(f, func(lane int, pointer interp.Value) { codec.Store(f, pointer, f.Get(slot).Elem(lane)) })
	}
}

func (a access) start(c *interp.Compiler) func(*interp.Frame) (*interp.MemRef, []int64) {
	if !mlir.AnyMemRef.Accepts(a.base.Type()) {
		c.Failf(interp.Unsupported, "accesses a tensor")
	}
	base, indices, width := c.Slot(a.base), c.Slots(a.indices), c.Width(mlir.Index)
	return func(f *interp.Frame) (*interp.MemRef, []int64) { return f.MemRef(base), f.Ints(nil, indices, width) }
}

// dims returns the memref's dimension for each of a vector's, or -1 where that is broadcast.
func (a access) dims(c *interp.Compiler, shape []int64) []int {
	dims := make([]int, len(shape))
	for i := range dims {
		if a.order == nil {
			if dims[i] = len(a.indices) - len(shape) + i; dims[i] < 0 && shape[i] > 1 && a.distances == nil {
				c.Failf(interp.Unsupported, "has a vector of a higher rank than its memref")
			}
		} else if dim, ok := a.order.Map().Results[i].AsDim(); ok {
			dims[i] = dim
		} else {
			dims[i] = -1
		}
	}
	return dims
}

// maskOrder returns where the mask has each lane. That of a transfer is in the order of memory.
func (a access) maskOrder(shape []int64, dims []int) projection {
	if a.order == nil {
		return rowmajor.Strides(shape)
	}
	var order []int64
	for dim := range a.indices {
		if i := slices.Index(dims, dim); i >= 0 {
			order = append(order, int64(i))
		}
	}
	return project(shape, order)
}

// lanes returns the function that visits each lane of a vector that is enabled, with the pointer to it.
func (a access) lanes(c *interp.Compiler, v *mlir.Value) func(*interp.Frame, func(lane int, pointer interp.Value)) {
	start, shape, elem := a.start(c), shapeOf(c, v), mlir.ElemType(v.Type())
	if mlir.ElemType(a.base.Type()) != elem {
		c.Failf(interp.Unsupported, "moves elements that are not those of its memref")
	}
	dims, codec := a.dims(c, shape), c.Codec(elem)
	maskOrder, mask, distances := a.maskOrder(shape, dims), masksOf(c, a.op, a.mask), c.Slots(mlir.Maybe(a.distances))
	var distance func(interp.Value) int64
	if a.distances != nil {
		distance = numberOf(c, mlir.ElemType(a.distances.Type()))
	}
	return func(f *interp.Frame, visit func(int, interp.Value)) {
		m, first := start(f)
		lane, enabled := -1, int64(0)
		for position := range rowmajor.Positions(shape) {
			lane++
			if !mask.enable(f, maskOrder.at(position)) {
				continue
			}
			switch {
			case a.packed:
				visit(lane, along(f, m, codec, first, enabled))
				enabled++
			case a.distances != nil:
				visit(lane, along(f, m, codec, first, distance(decide(f, distances[0], lane))))
			default:
				if at, inside := a.indicesAt(m.Sizes, first, dims, position); inside {
					visit(lane, m.At(f, codec, at))
				}
			}
		}
	}
}

// numberOf returns the function that reads an integer of type t, as signed unless t says otherwise.
func numberOf(c *interp.Compiler, t mlir.Type) func(interp.Value) int64 {
	width := c.Width(t)
	if !isUnsigned(t) {
		return func(v interp.Value) int64 { return v.Int(width) }
	}
	return func(v interp.Value) int64 { return int64(v.Bits()) }
}

func isUnsigned(t mlir.Type) bool {
	integer, ok := t.(*mlir.IntegerType)
	return ok && integer.Signedness() == mlir.Unsigned
}

// along returns the pointer to the element that is n places after the first in the last dimension. With
// several dimensions that may be in another row, as MLIR's vectorizer has it, and only the allocation bounds it.
func along(f *interp.Frame, m *interp.MemRef, elem *interp.Codec, first []int64, n int64) interp.Value {
	last := len(first) - 1
	switch last {
	case -1:
		return m.At(f, elem, nil).Offset(n * elem.Stride)
	case 0:
		return m.At(f, elem, []int64{first[0] + n})
	}
	row := m.At(f, elem, append(slices.Clone(first[:last]), 0))
	return row.Offset((first[last] + n) * m.Strides[last] * elem.Stride)
}

func (a access) indicesAt(sizes, first []int64, dims []int, position []int64) (at []int64, inside bool) {
	at = slices.Clone(first)
	for i, dim := range dims {
		if dim < 0 {
			continue
		}
		at[dim] += position[i]
		if a.order != nil && !a.inBounds[i] && at[dim] >= sizes[dim] {
			return nil, false
		}
	}
	return at, true
}

func decide(f *interp.Frame, slot interp.Slot, lane int) interp.Value {
	v := f.Get(slot).Elem(lane)
	if v.IsPoison() {
		f.Failf(interp.Undefined, "has poison in lane %d of its mask or its indices", lane)
	}
	return v
}
