package vectorize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A place is the block of an operand that the loops reach.
type place struct {
	// starts has the block's first subscript in each dimension, and along the loop that runs along it, or -1.
	starts []int64
	along  []int
	// loops is along without the -1s.
	loops []int
}

func placeOf(m affinemap.Map, shape []int64) (p place, ok bool) {
	for _, e := range m.Results {
		start, ok := e.Eval(make([]int64, len(shape)), nil)
		along, isLoop := e.AsDim()
		if !isLoop {
			along = -1
		}
		for loop, lanes := range shape {
			if !isLoop && lanes > 1 && e.UsesDim(loop) {
				ok, along = ok && along < 0 && AdvancesWith(e, loop), loop
			}
		}
		if !ok || start < 0 || slices.Contains(p.loops, along) {
			return p, false
		}
		p.starts, p.along = append(p.starts, start), append(p.along, along)
		if along >= 0 {
			p.loops = append(p.loops, along)
		}
	}
	return p, true
}

// AdvancesWith reports whether a subscript grows by 1 with each step of a loop.
func AdvancesWith(subscript affinemap.Expr, loop int) bool {
	return !subscript.Sub(affinemap.Dim(loop)).Simplify().UsesDim(loop)
}

func (p place) sorted() []int { return slices.Sorted(slices.Values(p.loops)) }

// transfer builds what a transfer of the block needs. It is out of bounds where a loop is shorter than the vector.
func (p place) transfer(b mlir.Creator, v *mlir.Value, lanes []int64) (shape []int64, indices []*mlir.Value, inBounds []bool) {
	for dim, loop := range p.along {
		size := int64(1)
		if loop >= 0 {
			size = lanes[loop]
		}
		shape, indices = append(shape, size), append(indices, arith.ConstantIndex(b, p.starts[dim]))
		inBounds = append(inBounds, p.starts[dim]+size <= linalg.Shape(v)[dim])
	}
	return shape, indices, inBounds
}

// read builds the block as a vector with its loops in their order, or as a scalar if it has none.
func (p place) read(b mlir.Creator, v *mlir.Value, lanes []int64) *mlir.Value {
	ctx, t := b.Context(), linalg.ElemType(v)
	switch {
	case v.Type() == t:
		return v
	case len(p.along) == 0 && mlir.AnyTensor.Accepts(v.Type()):
		return tensor.Extract(b, v)
	case len(p.along) == 0:
		return memref.Load(b, v)
	}
	shape, indices, inBounds := p.transfer(b, v, lanes)
	block := vector.TransferRead(b, ctx.VectorType(shape, t), v, indices, arith.Constant(b, linalg.Zero(ctx, t)), nil,
		ctx.AffineMapAttr(affinemap.Identity(len(shape))), inBounds)
	return transpose(b, reshape(b, block, lists.Pick(lanes, p.loops)), p.loops, p.sorted())
}

// write undoes read for an init, and returns the new tensor if it is one.
func (p place) write(b mlir.Creator, x, init *mlir.Value, lanes []int64) *mlir.Value {
	var result mlir.Type
	if mlir.AnyTensor.Accepts(init.Type()) {
		result = init.Type()
	}
	switch {
	case len(p.along) == 0 && result != nil:
		return tensor.Insert(b, x, init)
	case len(p.along) == 0:
		memref.Store(b, x, init)
		return nil
	}
	shape, indices, inBounds := p.transfer(b, init, lanes)
	return vector.TransferWrite(b, result, transpose(b, x, p.sorted(), p.loops), init, indices, nil,
		b.Context().AffineMapAttr(affinemap.Identity(len(shape))), inBounds).Result()
}

// reshape drops dimensions of size 1. Without any, it gives a scalar.
func reshape(b mlir.Creator, x *mlir.Value, shape []int64) *mlir.Value {
	t, ok := x.Type().(*mlir.VectorType)
	switch {
	case !ok || t.Rank() == len(shape):
		return x
	case len(shape) == 0:
		return vector.Extract(b, x, nil, make([]int64, t.Rank()))
	}
	return vector.ShapeCast(b, b.Context().VectorType(shape, t.Elem()), x)
}

// transpose takes a vector with a dimension for each of some loops to one that has those in another order.
func transpose(b mlir.Creator, x *mlir.Value, from, to []int) *mlir.Value {
	return vector.Transposed(b, x, lists.Map(to, func(loop int) int64 { return int64(slices.Index(from, loop)) }))
}
