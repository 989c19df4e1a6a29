package vectortollvm

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func memoryPatterns() []*convert.Pattern {
	return []*convert.Pattern{
		on(lowerLoad), on(lowerStore), on(lowerMaskedLoad), on(lowerMaskedStore),
		on(lowerExpandLoad, rankOne), on(lowerCompressStore, rankOne), on(lowerGather), on(lowerScatter),
		on(lowerTransferRead), on(lowerTransferWrite),
	}
}

// An access is where a vector starts in a memref.
type access struct {
	r          *convert.Rewriter
	memref     *mlir.MemRefType
	descriptor *mlir.Value
	indices    []*mlir.Value
	align      int64
}

// newAccess declines unless the rows of a vector of that rank are contiguous in the base, which is converted to descriptor.
func newAccess(r *convert.Rewriter, op mlir.OpLike, base, descriptor *mlir.Value, indices []*mlir.Value, shape []int64) (access, bool) {
	memref, ok := base.Type().(*mlir.MemRefType)
	if !ok {
		r.Decline("it does not access a memref")
		return access{}, false
	}
	strides, _, _ := memref.Strides()
	scattered := len(shape) > 0 && shape[len(shape)-1] > 1 && len(strides) > 0 && strides[len(strides)-1] != 1
	if !mlir.AnyVector.Accepts(memref.Elem()) && (scattered || len(shape) > max(memref.Rank(), 1)) {
		r.Decline("its rows are not contiguous in the memref")
		return access{}, false
	}
	types := tollvm.TypesOf(r)
	layout, _ := types.Layout().Of(types.Of(mlir.ElemType(memref.Elem())))
	return access{r, memref, descriptor, indices, cmp.Or(mlir.IntValue(op.Op().Prop("alignment")), layout.Align, 1)}, true
}

// indicesOf builds the indices of the row at a position.
func (a access) indicesOf(position []int64) []*mlir.Value {
	indices := slices.Clone(a.indices)
	for i, offset := range position {
		if dim := len(indices) - 1 - len(position) + i; offset != 0 {
			indices[dim] = llvm.Add(a.r, indices[dim], tollvm.TypesOf(a.r).ConstantIndex(a.r, offset))
		}
	}
	return indices
}

func (a access) row(position []int64) *mlir.Value {
	return tollvm.TypesOf(a.r).Element(a.r, a.memref, a.descriptor, a.indicesOf(position), 0)
}

// eachRow calls f with each row of a converted vector.
func eachRow(b mlir.Creator, v *mlir.Value, f func(position []int64, row *mlir.Value)) {
	arrays, _ := tollvm.RowsOf(v.Type())
	for position := range rowmajor.Positions(arrays) {
		f(position, tollvm.RowAt(b, v, position))
	}
}

func (a access) options(op mlir.OpLike) []mlir.Option {
	if mlir.BoolValue(op.Op().Prop("nontemporal")) {
		return []mlir.Option{llvm.Align(a.align), llvm.Nontemporal}
	}
	return []mlir.Option{llvm.Align(a.align)}
}

func (a access) load(op mlir.OpLike, t mlir.Type) *mlir.Value {
	if mlir.AnyVector.Accepts(a.memref.Elem()) {
		return llvm.Load(a.r, t, a.row(nil), a.options(op)...)
	}
	return tollvm.BuildRows(a.r, t, func(position []int64) *mlir.Value {
		return llvm.Load(a.r, rowType(t), a.row(position), a.options(op)...)
	})
}

func (a access) store(op mlir.OpLike, v *mlir.Value) {
	if mlir.AnyVector.Accepts(a.memref.Elem()) {
		llvm.Store(a.r, v, a.row(nil), a.options(op)...)
		return
	}
	eachRow(a.r, v, func(position []int64, row *mlir.Value) { llvm.Store(a.r, row, a.row(position), a.options(op)...) })
}

func (a access) maskedLoad(mask, others *mlir.Value) *mlir.Value {
	return tollvm.BuildRows(a.r, others.Type(), func(position []int64) *mlir.Value {
		return llvm.MaskedLoad(a.r, rowType(others.Type()), a.row(position), tollvm.RowAt(a.r, mask, position), tollvm.RowAt(a.r, others, position), a.align)
	})
}

func (a access) maskedStore(mask, v *mlir.Value) {
	eachRow(a.r, v, func(position []int64, row *mlir.Value) {
		llvm.MaskedStore(a.r, row, a.row(position), tollvm.RowAt(a.r, mask, position), a.align)
	})
}

// lanes builds the pointers at the distances in a row.
func (a access) lanes(distances *mlir.Value) *mlir.Value {
	start, elem := a.row(nil), tollvm.TypesOf(a.r).Of(a.memref.Elem())
	pointers := llvm.GEP(a.r, elem, start, distances)
	pointers.SetType(a.r.Context().WithElem(distances.Type(), start.Type()))
	return pointers
}

func lowerLoad(r *convert.Rewriter, op, in *vector.LoadOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Indices(), shapeOf(op.Result())); ok {
		r.Replace(op, a.load(op, resultType(r, op)))
	}
}

func lowerStore(r *convert.Rewriter, op, in *vector.StoreOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Indices(), shapeOf(op.ValueToStore())); ok {
		a.store(op, in.ValueToStore())
		r.Erase(op)
	}
}

func lowerMaskedLoad(r *convert.Rewriter, op, in *vector.MaskedLoadOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Indices(), shapeOf(op.Mask())); ok {
		r.Replace(op, a.maskedLoad(in.Mask(), in.PassThru()))
	}
}

func lowerMaskedStore(r *convert.Rewriter, op, in *vector.MaskedStoreOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Indices(), shapeOf(op.Mask())); ok {
		a.maskedStore(in.Mask(), in.ValueToStore())
		r.Erase(op)
	}
}

func lowerExpandLoad(r *convert.Rewriter, op, in *vector.ExpandLoadOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Indices(), shapeOf(op.Mask())); ok {
		r.Replace(op, llvm.MaskedExpandLoad(r, resultType(r, op), a.row(nil), in.Mask(), in.PassThru()))
	}
}

func lowerCompressStore(r *convert.Rewriter, op, in *vector.CompressStoreOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Indices(), shapeOf(op.Mask())); ok {
		r.ReplaceWithOp(op, llvm.MaskedCompressStore(r, in.ValueToStore(), a.row(nil), in.Mask()))
	}
}

// anyRow is the shape of an access that may reach any element of a row.
var anyRow = []int64{2}

func lowerGather(r *convert.Rewriter, op, in *vector.GatherOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Offsets(), anyRow); ok {
		t := resultType(r, op)
		r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
			rows := tollvm.RowsAt(r, []*mlir.Value{in.Indices(), in.Mask(), in.PassThru()}, position)
			return llvm.MaskedGather(r, rowType(t), a.lanes(rows[0]), rows[1], rows[2:], a.align)
		}))
	}
}

func lowerScatter(r *convert.Rewriter, op, in *vector.ScatterOp) {
	if op.Result() != nil {
		r.Decline("it gives a tensor")
	} else if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Offsets(), anyRow); ok {
		eachRow(r, in.ValueToStore(), func(position []int64, row *mlir.Value) {
			llvm.MaskedScatter(r, row, a.lanes(tollvm.RowAt(r, in.Indices(), position)), tollvm.RowAt(r, in.Mask(), position), a.align)
		})
		r.Erase(op)
	}
}
