package vectortollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func memoryPatterns() []*convert.Pattern {
	return []*convert.Pattern{
		on(lowerLoad), on(lowerStore), on(lowerMaskedLoad), on(lowerMaskedStore),
		on(lowerExpandLoad, rankOne), on(lowerCompressStore, rankOne), on(lowerGather), on(lowerScatter),
		on(lowerTransferRead, shortRows), on(lowerTransferWrite, shortRows), on(lowerTypeCast),
	}
}

func lowerLoad(r *convert.Rewriter, op, in *vector.LoadOp) {
	if a, ok := plainAccess(r, op, op.Base(), in.Base(), in.Indices(), op.Result()); ok {
		r.Replace(op, a.load(resultType(r, op), nil, nil))
	}
}

func lowerStore(r *convert.Rewriter, op, in *vector.StoreOp) {
	if a, ok := plainAccess(r, op, op.Base(), in.Base(), in.Indices(), op.ValueToStore()); ok {
		a.store(in.ValueToStore(), nil)
		r.Erase(op)
	}
}

func lowerMaskedLoad(r *convert.Rewriter, op, in *vector.MaskedLoadOp) {
	if a, ok := plainAccess(r, op, op.Base(), in.Base(), in.Indices(), op.Mask()); ok {
		r.Replace(op, a.load(resultType(r, op), in.Mask(), in.PassThru()))
	}
}

func lowerMaskedStore(r *convert.Rewriter, op, in *vector.MaskedStoreOp) {
	if a, ok := plainAccess(r, op, op.Base(), in.Base(), in.Indices(), op.Mask()); ok {
		a.store(in.ValueToStore(), in.Mask())
		r.Erase(op)
	}
}

func lowerExpandLoad(r *convert.Rewriter, op, in *vector.ExpandLoadOp) {
	switch a, ok := plainAccess(r, op, op.Base(), in.Base(), in.Indices(), op.Mask()); {
	case ok && a.whole:
		r.Replace(op, llvm.MaskedExpandLoad(r, resultType(r, op), a.row(nil), in.Mask(), in.PassThru()))
	case ok && tollvm.CanScalarize(r, op):
		r.Replace(op, llvm.MaskedGather(r, resultType(r, op), a.packedLanes(in.Mask()), in.Mask(), []*mlir.Value{in.PassThru()}, a.align))
	}
}

func lowerCompressStore(r *convert.Rewriter, op, in *vector.CompressStoreOp) {
	switch a, ok := plainAccess(r, op, op.Base(), in.Base(), in.Indices(), op.Mask()); {
	case ok && a.whole:
		r.ReplaceWithOp(op, llvm.MaskedCompressStore(r, in.ValueToStore(), a.row(nil), in.Mask()))
	case ok && tollvm.CanScalarize(r, op):
		r.ReplaceWithOp(op, llvm.MaskedScatter(r, in.ValueToStore(), a.packedLanes(in.Mask()), in.Mask(), a.align))
	}
}

// packedLanes builds pointers that put the enabled lanes of a row next to each other.
func (a access) packedLanes(mask *mlir.Value) *mlir.Value {
	t := a.indexRow(mask.Type())
	own, zero := llvm.ZExt(a.r, t, mask), llvm.ConstantInt(a.r, t, 0)
	// Each round adds the count of as many earlier lanes as have been counted so far.
	counts, n := own, t.NumElements()
	for shift := int64(1); shift < n; shift *= 2 {
		from := make([]int64, n)
		for i := range n {
			from[i] = n + i - shift
		}
		counts = llvm.Add(a.r, counts, llvm.ShuffleVector(a.r, zero, counts, from...))
	}
	return a.lanes(nil, llvm.Sub(a.r, counts, own))
}

// picked builds the pointers for a row of the indices of a gather or scatter, which are converted from original.
func (a access) picked(original, row *mlir.Value) *mlir.Value {
	if isUnsigned(mlir.ElemType(original.Type())) {
		row = tollvm.Resize(a.r, a.indexRow(row.Type()), row, false)
	}
	return a.lanes(nil, row)
}

func lowerGather(r *convert.Rewriter, op, in *vector.GatherOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Offsets(), innermost(op.Base(), min(len(in.Offsets()), 1))); ok {
		t := resultType(r, op)
		r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
			rows := tollvm.RowsAt(r, []*mlir.Value{in.Indices(), in.Mask(), in.PassThru()}, position)
			return llvm.MaskedGather(r, rowType(t), a.picked(op.Indices(), rows[0]), rows[1], rows[2:], a.firstAlign)
		}))
	}
}

func lowerScatter(r *convert.Rewriter, op, in *vector.ScatterOp) {
	if a, ok := newAccess(r, op, op.Base(), in.Base(), in.Offsets(), innermost(op.Base(), min(len(in.Offsets()), 1))); ok {
		eachRow(r, in.ValueToStore(), func(position []int64, row *mlir.Value) {
			pointers := a.picked(op.Indices(), tollvm.RowAt(r, in.Indices(), position))
			llvm.MaskedScatter(r, row, pointers, tollvm.RowAt(r, in.Mask(), position), a.firstAlign)
		})
		r.Erase(op)
	}
}

// lowerTypeCast takes only casts that keep each element where it is, and that ask for no more alignment.
func lowerTypeCast(r *convert.Rewriter, op, in *vector.TypeCastOp) {
	types, to := tollvm.TypesOf(r), op.Result().Type().(*mlir.MemRefType)
	_, fromRow := tollvm.RowsOf(types.Of(mlir.ElemType(op.Memref().Type())))
	_, toRow := tollvm.RowsOf(types.Of(to.Elem()))
	if fromRow != toRow {
		row, ok := fromRow.(*mlir.VectorType)
		elem, _ := types.Layout().Of(toRow)
		if !ok || row.Elem() != toRow || row.Scalable() || !hasNoPadding(elem) || row.NumElements()&(row.NumElements()-1) != 0 {
			r.Decline("the rows of its vectors are padded, or need more alignment than the memref has")
			return
		}
	}
	source := tollvm.Descriptor{Value: in.Memref()}
	r.Replace(op, types.StaticDescriptor(r, to, source.Allocated(r), source.Aligned(r)).Value)
}
