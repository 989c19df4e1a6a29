package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// transferAccess also builds the mask of the lanes that are enabled and in bounds. That is nil if all are.
func transferAccess(r *convert.Rewriter, op, in vector.Transfer, value *mlir.Value) (a access, mask *mlir.Value, ok bool) {
	shape, inOrder := shaped.ShapeOf(value), op.PermutationMap().Map().IsMinorIdentity()
	switch {
	case mlir.ElemType(op.Base().Type()) != mlir.ElemType(value.Type()):
		r.Decline("it changes the element type")
		return a, nil, false
	case !inOrder && op.Mask() != nil && !tollvm.CanScalarize(r, op):
		return a, nil, false
	}
	if a, ok = newAccess(r, op, op.Base(), in.Base(), in.Indices(), vector.TransferDims(op)); !ok {
		return a, nil, false
	}
	t := r.Type(r.Context().WithElem(value.Type(), mlir.I1))
	if mask = in.Mask(); mask != nil && !inOrder {
		mask = inVectorOrder(r, t, mask, shape, a.dims)
	}
	if !slices.Contains(op.InBounds(), false) {
		return a, mask, true
	}
	room := make([]*mlir.Value, len(shape))
	for i, dim := range a.dims {
		if dim == vector.Repeated {
			room[i] = llvm.LShr(r, a.types.ConstantIndex(r, -1), a.types.ConstantIndex(r, 1))
		} else {
			room[i] = llvm.Sub(r, tollvm.Descriptor{Value: a.descriptor}.Size(r, dim), a.indices[dim])
		}
	}
	inBounds := boxMask(r, t, room)
	if mask == nil {
		return a, inBounds, true
	}
	return a, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
		return llvm.And(r, tollvm.RowAt(r, inBounds, position), tollvm.RowAt(r, mask, position))
	}), true
}

// inVectorOrder builds a mask of the converted type t from that of a transfer, which has a lane for each element in memory.
func inVectorOrder(b mlir.Creator, t mlir.Type, mask *mlir.Value, shape []int64, dims []int) *mlir.Value {
	from, order := newSource(mask), vector.MemoryOrder(dims)
	var picks []pick
	for position := range rowmajor.Positions(shape) {
		var element int64
		for _, i := range order {
			if dims[i] != vector.Repeated {
				element = element*shape[i] + position[i]
			}
		}
		picks = append(picks, pick{from, element})
	}
	return assemble(b, t, picks)
}

func lowerTransferRead(r *convert.Rewriter, op, in *vector.TransferReadOp) {
	t := resultType(r, op)
	switch a, mask, ok := transferAccess(r, op, in, op.Vector()); {
	case ok && mask == nil:
		r.Replace(op, a.load(t, nil, nil))
	case ok:
		padding := splat(r, rowType(t), in.Padding())
		r.Replace(op, a.load(t, mask, tollvm.BuildRows(r, t, func([]int64) *mlir.Value { return padding })))
	}
}

func lowerTransferWrite(r *convert.Rewriter, op, in *vector.TransferWriteOp) {
	if a, mask, ok := transferAccess(r, op, in, op.ValueToStore()); ok {
		a.store(in.ValueToStore(), mask)
		r.Erase(op)
	}
}
