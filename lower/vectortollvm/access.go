package vectortollvm

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// An access is where the lanes of a vector are in a memref.
type access struct {
	r          *convert.Rewriter
	types      *tollvm.Types
	memref     *mlir.MemRefType
	descriptor *mlir.Value
	indices    []*mlir.Value
	// dims has the memref's dimension for each of the vector's.
	dims []int
	// whole says that a row lies in memory as LLVM lays out a vector. Otherwise each lane has a pointer of its own.
	whole bool
	// align is that of every element, and firstAlign that of the first.
	align, firstAlign int64
	nontemporal       bool
}

// innermost returns the last n dimensions of a memref or tensor, after [vector.Repeated] ones if it has fewer.
func innermost(base *mlir.Value, n int) []int {
	dims := make([]int, n)
	for i := range dims {
		dims[i] = max(base.Type().(mlir.ShapedType).Rank()-n+i, vector.Repeated)
	}
	return dims
}

// newAccess describes how op moves a vector. It declines unless the base, which is converted to descriptor, is a memref.
func newAccess(r *convert.Rewriter, op mlir.OpLike, base, descriptor *mlir.Value, indices []*mlir.Value, dims []int) (access, bool) {
	memref, ok := base.Type().(*mlir.MemRefType)
	if !ok {
		r.Decline("it does not access a memref")
		return access{}, false
	}
	types := tollvm.TypesOf(r)
	layout, _ := types.Layout().Of(types.Of(mlir.ElemType(memref.Elem())))
	a := access{r: r, types: types, memref: memref, descriptor: descriptor, indices: indices, dims: dims, align: max(layout.Align, 1)}
	a.firstAlign = cmp.Or(mlir.IntValue(op.Op().Prop("alignment")), a.align)
	a.align, a.nontemporal = min(a.align, a.firstAlign), mlir.BoolValue(op.Op().Prop("nontemporal"))
	a.whole = hasNoPadding(layout) && a.laneStride() == 1
	return a, a.whole || shortRows(r, op)
}

// plainAccess is [newAccess] for a vector that lies along the innermost dimensions.
func plainAccess(r *convert.Rewriter, op mlir.OpLike, base, descriptor *mlir.Value, indices []*mlir.Value, v *mlir.Value) (access, bool) {
	dims := innermost(base, len(shaped.ShapeOf(v)))
	if len(indices) == 0 && len(dims) == 1 { // The lanes follow the memref's one element.
		dims = nil
	}
	ofScalars := !mlir.AnyVector.Accepts(mlir.ElemType(base.Type()))
	if ofScalars && slices.Contains(dims, vector.Repeated) && v.Type().(*mlir.VectorType).NumElements() > 1 {
		r.Decline("its vector has more dimensions than its memref")
		return access{}, false
	}
	return newAccess(r, op, base, descriptor, indices, dims)
}

// hasNoPadding reports whether elements are as far apart in an array as in a vector, which packs their bits.
func hasNoPadding(elem mlir.TypeLayout) bool {
	return elem.Bits == 8*elem.Stride() && elem.Bits&(elem.Bits-1) == 0
}

// laneStride returns how many elements lie between the lanes of a row, or mlir.Dynamic.
func (a access) laneStride() int64 {
	if len(a.dims) == 0 {
		return 1
	}
	dim := a.dims[len(a.dims)-1]
	if dim == vector.Repeated {
		return 0
	}
	strides, _, _ := a.memref.Strides()
	return strides[dim]
}

// row builds the pointer to the first lane of the row at a position.
func (a access) row(position []int64) *mlir.Value {
	indices := slices.Clone(a.indices)
	for i, offset := range position {
		if dim := a.dims[i]; dim != vector.Repeated && offset != 0 {
			indices[dim] = llvm.Add(a.r, indices[dim], a.types.ConstantIndex(a.r, offset))
		}
	}
	return a.types.Element(a.r, a.memref, a.descriptor, indices, llvm.GEPMayWrap)
}

// lanes builds the pointers that are so many lanes after the start of a row.
func (a access) lanes(position []int64, distances *mlir.Value) *mlir.Value {
	start := a.row(position)
	if stride := a.laneStride(); stride != 1 {
		t := a.indexRow(distances.Type())
		var factor *mlir.Value
		if stride == mlir.Dynamic {
			factor = splat(a.r, t, tollvm.Descriptor{Value: a.descriptor}.Stride(a.r, a.dims[len(a.dims)-1]))
		} else {
			factor = llvm.ConstantInt(a.r, t, stride)
		}
		distances = llvm.Mul(a.r, tollvm.Resize(a.r, t, distances, true), factor)
	}
	pointers := llvm.GEP(a.r, a.types.Of(a.memref.Elem()), start, distances)
	pointers.SetType(a.r.Context().WithElem(distances.Type(), start.Type()))
	return pointers
}

func (a access) indexRow(like mlir.Type) *mlir.VectorType {
	return a.r.Context().WithElem(like, a.types.Index()).(*mlir.VectorType)
}

func (a access) alignOf(position []int64) int64 {
	if slices.ContainsFunc(position, func(i int64) bool { return i != 0 }) {
		return a.align
	}
	return a.firstAlign
}

func (a access) options(position []int64) []mlir.Option {
	if a.nontemporal {
		return []mlir.Option{llvm.Align(a.alignOf(position)), llvm.Nontemporal}
	}
	return []mlir.Option{llvm.Align(a.alignOf(position))}
}

// enabled builds the row of a mask at a position. A nil mask enables all lanes.
func (a access) enabled(mask *mlir.Value, row mlir.Type, position []int64) *mlir.Value {
	if mask == nil {
		return llvm.ConstantInt(a.r, a.r.Context().WithElem(row, mlir.I1), 1)
	}
	return tollvm.RowAt(a.r, mask, position)
}

// load builds a vector of the converted type t. Lanes that the mask disables come from others. Both may be nil.
func (a access) load(t mlir.Type, mask, others *mlir.Value) *mlir.Value {
	if mlir.AnyVector.Accepts(a.memref.Elem()) {
		return llvm.Load(a.r, t, a.row(nil), a.options(nil)...)
	}
	row := rowType(t)
	return tollvm.BuildRows(a.r, t, func(position []int64) *mlir.Value {
		switch {
		case !a.whole:
			pointers, enabled := a.lanes(position, step(a.r, a.indexRow(row))), a.enabled(mask, row, position)
			return llvm.MaskedGather(a.r, row, pointers, enabled, tollvm.RowsAt(a.r, mlir.Maybe(others), position), a.align)
		case mask == nil:
			return llvm.Load(a.r, row, a.row(position), a.options(position)...)
		}
		start, enabled := a.row(position), tollvm.RowAt(a.r, mask, position)
		return llvm.MaskedLoad(a.r, row, start, enabled, tollvm.RowAt(a.r, others, position), a.alignOf(position))
	})
}

// store writes the lanes of a converted vector that the mask, which may be nil, enables.
func (a access) store(v, mask *mlir.Value) {
	if mlir.AnyVector.Accepts(a.memref.Elem()) {
		llvm.Store(a.r, v, a.row(nil), a.options(nil)...)
		return
	}
	eachRow(a.r, v, func(position []int64, row *mlir.Value) {
		switch {
		case !a.whole:
			pointers := a.lanes(position, step(a.r, a.indexRow(row.Type())))
			llvm.MaskedScatter(a.r, row, pointers, a.enabled(mask, row.Type(), position), a.align)
		case mask == nil:
			llvm.Store(a.r, row, a.row(position), a.options(position)...)
		default:
			llvm.MaskedStore(a.r, row, a.row(position), tollvm.RowAt(a.r, mask, position), a.alignOf(position))
		}
	})
}

// eachRow calls f with each row of a converted vector.
func eachRow(b mlir.Creator, v *mlir.Value, f func(position []int64, row *mlir.Value)) {
	arrays, _ := tollvm.RowsOf(v.Type())
	for position := range rowmajor.Positions(arrays) {
		f(position, tollvm.RowAt(b, v, position))
	}
}
