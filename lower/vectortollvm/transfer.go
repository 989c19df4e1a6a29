package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// transferAccess also builds the mask of the lanes that are enabled and in bounds. That is nil if all are.
func transferAccess(r *convert.Rewriter, op, in vector.Transfer, value *mlir.Value) (a access, mask *mlir.Value, ok bool) {
	shape := shapeOf(value)
	if !op.PermutationMap().Map().IsMinorIdentity() || mlir.ElemType(op.Base().Type()) != mlir.ElemType(value.Type()) {
		r.Decline("it transposes, broadcasts or changes the element type")
		return a, nil, false
	}
	if len(shape) > 0 && shape[len(shape)-1] > tollvm.MaxUnrolled {
		r.Decline("a vector has too many lanes")
		return a, nil, false
	}
	if a, ok = newAccess(r, op, op.Base(), in.Base(), in.Indices(), shape); !ok || !slices.Contains(op.InBounds(), false) {
		return a, in.Mask(), ok
	}
	room := make([]*mlir.Value, len(shape))
	for i := range room {
		dim := len(a.indices) - len(shape) + i
		room[i] = llvm.Sub(r, tollvm.Descriptor{Value: a.descriptor}.Size(r, dim), a.indices[dim])
	}
	t := r.Type(r.Context().WithElem(value.Type(), mlir.I1))
	inBounds := boxMask(r, t, room)
	if in.Mask() == nil {
		return a, inBounds, true
	}
	return a, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
		return llvm.And(r, tollvm.RowAt(r, inBounds, position), tollvm.RowAt(r, in.Mask(), position))
	}), true
}

func lowerTransferRead(r *convert.Rewriter, op, in *vector.TransferReadOp) {
	t := resultType(r, op)
	switch a, mask, ok := transferAccess(r, op, in, op.Vector()); {
	case ok && mask == nil:
		r.Replace(op, a.load(op, t))
	case ok:
		padding := splat(r, rowType(t), in.Padding())
		r.Replace(op, a.maskedLoad(mask, tollvm.BuildRows(r, t, func([]int64) *mlir.Value { return padding })))
	}
}

func lowerTransferWrite(r *convert.Rewriter, op, in *vector.TransferWriteOp) {
	switch a, mask, ok := transferAccess(r, op, in, op.ValueToStore()); {
	case !ok:
		return
	case mask == nil:
		a.store(op, in.ValueToStore())
	default:
		a.maskedStore(mask, in.ValueToStore())
	}
	r.Erase(op)
}
