package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// These functions build a transfer from those of its slices. They hand on a state: the tensor that is
// being written, the vector that is being read, or nothing.

// eachSlice builds a loop over the first dimension, or as much of it as is below limit, which may be nil.
func (x transfer) eachSlice(b *mlir.Builder, limit *mlir.Value, state []*mlir.Value,
	body func(b *mlir.Builder, i *mlir.Value, state []*mlir.Value) []*mlir.Value,
) []*mlir.Value {
	zero, n := arith.ConstantIndex(b, 0), vector.BuildSize(b, x.t.Shape()[0], x.t.Scalable() && x.t.ScalableDims()[0])
	if limit != nil {
		n = arith.MinSI(b, n, limit)
	}
	return scf.BuildFor(b, zero, n, arith.ConstantIndex(b, 1), state, body).Outputs()
}

// indexAt builds the index in the base of slice i of the first dimension.
func (x transfer) indexAt(b mlir.Creator, i *mlir.Value) *mlir.Value {
	sum := affinemap.Map{Dims: 2, Results: []affinemap.Expr{affinemap.Dim(0).Add(affinemap.Dim(1))}}
	return affine.Apply(b, affine.Applied{Map: sum, Operands: []*mlir.Value{x.indices[x.dims[0]], i}}.Composed())
}

// slice builds inside for the transfer of slice i, if that is in bounds and, for a single lane, enabled.
// Otherwise it builds outside, if that is set, and keeps the state.
func (x transfer) slice(b *mlir.Builder, i *mlir.Value, state []*mlir.Value,
	inside func(b *mlir.Builder, inner transfer) []*mlir.Value, outside func(b *mlir.Builder, inner *mlir.VectorType),
) []*mlir.Value {
	rest := vector.MemoryOrder(x.dims)[1:]
	inner := x.along(b.Context(), rest)
	if x.updated() != nil {
		inner.base = state[0]
	}
	then := func(b *mlir.Builder) []*mlir.Value {
		inner.indices = slices.Clone(x.indices)
		inner.indices[x.dims[0]] = x.indexAt(b, i)
		return inside(b, inner)
	}
	var enabled *mlir.Value
	if !x.inBounds[0] {
		dim := memref.Dim
		if mlir.AnyTensor.Accepts(x.base.Type()) {
			dim = tensor.Dim
		}
		enabled = arith.CmpI(b, dim(b, x.base, arith.ConstantIndex(b, int64(x.dims[0]))), x.indexAt(b, i), arith.IntSGT)
	}
	if x.mask != nil && x.t.Rank() == 1 {
		on := vector.Lane(b, x.mask, i)
		if enabled == nil {
			enabled = on
		} else {
			enabled = arith.AndI(b, enabled, on)
		}
	}
	if enabled == nil {
		return then(b)
	}
	return scf.BuildIf(b, enabled, then, func(b *mlir.Builder) []*mlir.Value {
		if outside != nil {
			outside(b, inner.t)
		}
		return state
	}).Outputs()
}

// byElements builds a transfer of rank 1 as a loop of loads or stores.
func (x transfer) byElements(b *mlir.Builder) []*mlir.Value {
	var state []*mlir.Value
	if x.reads() {
		state = []*mlir.Value{vector.Broadcast(b, x.t, x.padding)}
	}
	return x.eachSlice(b, nil, state, func(b *mlir.Builder, i *mlir.Value, state []*mlir.Value) []*mlir.Value {
		at := slices.Clone(x.indices)
		at[x.dims[0]] = x.indexAt(b, i)
		return x.slice(b, i, state, func(b *mlir.Builder, _ transfer) []*mlir.Value {
			if !x.reads() {
				memref.Store(b, vector.Lane(b, x.value, i), x.base, at...)
				return nil
			}
			return []*mlir.Value{vector.Insert(b, memref.Load(b, x.base, at...), state[0], []*mlir.Value{i}, []int64{mlir.Dynamic})}
		}, nil)
	})
}

// unrolled builds the slices at a position, down to a depth. The value and the mask of x are those of the whole vector.
func (x transfer) unrolled(b *mlir.Builder, depth int, position []int64, state []*mlir.Value) []*mlir.Value {
	if len(position) == depth {
		if !x.reads() {
			x.value = vector.Extract(b, x.value, nil, position)
		}
		if x.mask != nil {
			x.mask = vector.Extract(b, x.mask, nil, position)
		}
		if x.reads() {
			return []*mlir.Value{vector.Insert(b, x.build(b)[0], state[0], nil, position)}
		}
		return x.build(b)
	}
	for i := range x.t.Shape()[0] {
		state = x.slice(b, arith.ConstantIndex(b, i), state, func(b *mlir.Builder, inner transfer) []*mlir.Value {
			return inner.unrolled(b, depth, append(position, i), state)
		}, nil)
	}
	return state
}

// throughBuffer builds loops, to a depth, over a copy of the vector that top allocates on the stack.
func (x transfer) throughBuffer(b, top *mlir.Builder, depth int) []*mlir.Value {
	allocate := func(t mlir.Type) *mlir.Value { return memref.Alloca(top, b.Context().MemRefType(nil, t, nil, nil)) }
	data := allocate(x.t)
	var mask *mlir.Value
	if x.mask != nil {
		mask = allocate(x.mask.Type())
		memref.Store(b, x.mask, mask)
	}
	if x.reads() {
		x.loops(b, depth, data, mask, nil)
		return []*mlir.Value{memref.Load(b, data)}
	}
	memref.Store(b, x.value, data)
	return x.loops(b, depth, data, mask, nil)
}

// loops builds the transfer of the element at the counters in the buffers of the data and of the mask, which may be nil.
func (x transfer) loops(b *mlir.Builder, depth int, data, mask *mlir.Value, counters []*mlir.Value) []*mlir.Value {
	if len(counters) == depth {
		if !x.reads() {
			x.value = memref.Load(b, data, counters...)
		}
		if mask != nil {
			x.mask = memref.Load(b, mask, counters...)
		}
		if !x.reads() {
			return x.build(b)
		}
		memref.Store(b, x.build(b)[0], data, counters...)
		return nil
	}
	data = x.bySlices(b, data)
	if mask != nil {
		mask = x.bySlices(b, mask)
	}
	return x.eachSlice(b, nil, x.updated(), func(b *mlir.Builder, i *mlir.Value, state []*mlir.Value) []*mlir.Value {
		at := append(slices.Clip(counters), i)
		inside := func(b *mlir.Builder, inner transfer) []*mlir.Value { return inner.loops(b, depth, data, mask, at) }
		return x.slice(b, i, state, inside, func(b *mlir.Builder, inner *mlir.VectorType) {
			if x.reads() {
				memref.Store(b, vector.Broadcast(b, inner, x.padding), data, at...)
			}
		})
	})
}

// bySlices builds a view of a buffer that has the first dimension of its vectors as its own last one.
func (x transfer) bySlices(b mlir.Creator, buffer *mlir.Value) *mlir.Value {
	ctx, t := b.Context(), buffer.Type().(*mlir.MemRefType)
	slice := ctx.WithElem(x.along(ctx, vector.MemoryOrder(x.dims)[1:]).t, mlir.ElemType(t.Elem()))
	return vector.TypeCast(b, ctx.MemRefType(append(slices.Clone(t.Shape()), x.t.Shape()[0]), slice, nil, nil), buffer)
}
