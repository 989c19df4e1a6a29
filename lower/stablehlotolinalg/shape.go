package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func constant(l *lowering, op *stablehlo.ConstantOp) val {
	elem := shaped.ElemOf(op.Output())
	value := l.signlessElements(op.Value().(mlir.ElementsAttr))
	if dense, ok := value.(*mlir.DenseAttr); ok && len(shaped.ShapeOf(op.Output())) == 0 {
		if parts, ok := dense.At(l.Context(), 0).(*mlir.ArrayAttr); ok {
			return l.val(complex.Constant(l, elem, parts))
		}
		return val{arith.Constant(l, dense.At(l.Context(), 0)), l, elem}
	}
	return val{arith.Constant(l, value), l, elem}
}

func (l *lowering) signlessElements(a mlir.ElementsAttr) mlir.ElementsAttr {
	ctx := l.Context()
	t := ctx.TensorType(a.Shaped().Shape(), l.signless(a.Shaped().Elem()), nil)
	if t == a.Shaped() {
		return a
	}
	switch a := a.(type) {
	case *mlir.DenseAttr:
		return ctx.DenseBytes(t, a.Bytes())
	case *mlir.ResourceAttr:
		return ctx.ResourceAttr(t, a.Resource())
	case *mlir.SparseAttr:
		return ctx.SparseAttr(t, a.Indices(), l.signlessElements(a.Values()))
	}
	return a
}

func count(l *lowering, op *stablehlo.IotaOp) val {
	var n nest
	at, elem := n.loops(shaped.ShapeOf(op.Output())), shaped.ElemOf(op.Output())
	return l.compute(&n, elem, at, nil, func([]val) val { return l.counter(at[op.IotaDimension()]).convert(elem) })
}

// reshape goes by way of rank 1, or rank 0 for a single element.
func (x val) reshape(shape ...int64) val {
	switch {
	case slices.Equal(x.shape(), shape):
		return x
	case rowmajor.Count(shape) == 0:
		return x.l.empty(shape, x.elem)
	}
	flatRank := min(1, int(min(2, rowmajor.Count(shape))-1))
	groups := func(rank int) shaped.Groups {
		return shaped.Groups{lists.Others[int](rank)}[:flatRank]
	}
	v := x.tensor().Value
	if rank := len(x.shape()); rank > flatRank {
		v = tensor.CollapseShape(x.l, v, groups(rank))
	}
	if len(shape) > flatRank {
		v = tensor.ExpandShape(x.l, v, groups(len(shape)), shaped.Consts(shape...))
	}
	return x.with(v)
}

// rearranged builds a tensor whose elements come from the places of x that from gives for their own.
func (x val) rearranged(shape []int64, from func(n *nest, at []subscript) access) val {
	var n nest
	at := n.loops(shape)
	return x.l.compute(&n, x.elem, at, []access{from(&n, at)}, func(x []val) val { return x[0] })
}

// broadcast gives each dimension of x a place in a shape.
func (x val) broadcast(shape, dims []int64) val {
	switch {
	case len(dims) == 0:
		return x.l.fill(shape, x)
	case slices.Equal(x.shape(), shape) && slices.IsSorted(dims):
		return x
	}
	return x.rearranged(shape, func(n *nest, at []subscript) access { return x.spread(n, lists.Pick(at, dims)) })
}

func (x val) transpose(order ...int64) val {
	return x.broadcast(lists.Pick(x.shape(), order), lists.Inverse(order))
}

func reverse(l *lowering, op *stablehlo.ReverseOp) val {
	x := l.operand(op.Operand())
	return x.rearranged(x.shape(), func(_ *nest, at []subscript) access {
		at = slices.Clone(at)
		for _, dim := range op.Dimensions() {
			at[dim] = mirrored(at[dim], x.shape()[dim])
		}
		return access{x, at}
	})
}

func mirrored(e subscript, size int64) subscript { return affinemap.Const(size - 1).Sub(e) }

func concatenate(l *lowering, op *stablehlo.ConcatenateOp) val {
	parts := slices.DeleteFunc(l.operands(op.Inputs()), func(x val) bool { return rowmajor.Count(x.shape()) == 0 })
	if len(parts) == 1 {
		return parts[0]
	}
	t := l.Context().TensorType(shaped.ShapeOf(op.Result()), l.signless(parts[0].elem), nil)
	return parts[0].with(tensor.Concat(l, t, valuesOf(parts), op.Dimension()))
}

// slice and update need a slice that is not empty.
func (x val) slice(s shaped.Slice) val {
	if slices.Equal(s.Sizes.Static(), x.shape()) {
		return x
	}
	return x.with(tensor.ExtractSlice(x.l, x.Value, s))
}

func (x val) update(s shaped.Slice, part val) val {
	if slices.Equal(part.shape(), x.shape()) {
		return part
	}
	return x.with(tensor.InsertSlice(x.l, part.Value, x.Value, s))
}

// layer returns the slice of x that has one index in a dimension.
func (x val) layer(dim int, i val) shaped.Slice {
	s := box(x.shape())
	s.Offsets[dim], s.Sizes[dim] = shaped.Index{Value: i.Value}, shaped.Index{N: 1}
	return s
}

func slice(l *lowering, op *stablehlo.SliceOp) val {
	return l.operand(op.Operand()).slice(shaped.Slice{
		Offsets: shaped.Consts(op.StartIndices()...), Sizes: shaped.Consts(shaped.ShapeOf(op.Result())...),
		Strides: shaped.Consts(op.Strides()...),
	})
}

// clampedStart returns the index nearest to x from 0 to last.
func (x val) clampedStart(last int64) val {
	return x.convert(mlir.Index).max(x.l.index(0)).min(x.l.index(last))
}

// fittedBox returns the slice of x nearest to a start.
func (x val) fittedBox(starts []val, sizes []int64) shaped.Slice {
	s := box(sizes)
	for dim, start := range starts {
		if room := x.shape()[dim] - sizes[dim]; room > 0 {
			s.Offsets[dim] = shaped.Index{Value: start.scalar().clampedStart(room).Value}
		}
	}
	return s
}

func dynamicSlice(l *lowering, op *stablehlo.DynamicSliceOp) val {
	x := l.operand(op.Operand())
	return x.slice(x.fittedBox(l.operands(op.StartIndices()), op.SliceSizes()))
}

func dynamicUpdateSlice(l *lowering, op *stablehlo.DynamicUpdateSliceOp) val {
	x, part := l.operand(op.Operand()), l.operand(op.Update())
	if rowmajor.Count(part.shape()) == 0 {
		return x
	}
	return x.update(x.fittedBox(l.operands(op.StartIndices()), part.shape()), part)
}

func pad(l *lowering, op *stablehlo.PadOp) val {
	var windows []stablehlo.Window
	for dim, interior := range op.InteriorPadding() {
		windows = append(windows, stablehlo.Window{BaseDilation: interior + 1, Low: op.EdgePaddingLow()[dim], High: op.EdgePaddingHigh()[dim]})
	}
	return l.operand(op.Operand()).padded(windows, l.operand(op.PaddingValue()))
}

// padded spreads out the elements of x and pads them, as the windows ask.
func (x val) padded(windows []stablehlo.Window, filling val) val {
	shape, kept, place := slices.Clone(x.shape()), box(x.shape()), box(x.shape())
	for dim, w := range windows {
		size, step := shape[dim], w.BaseDilation
		shape[dim] = max(0, max(0, (size-1)*step+1)+w.Low+w.High)
		// The elements from first up to end are those that are not cut off.
		first, end := ceilDiv(max(0, -w.Low), step), min(size, ceilDiv(max(0, shape[dim]-w.Low), step))
		kept.Offsets[dim].N, kept.Sizes[dim].N = first, max(0, end-first)
		place.Offsets[dim].N, place.Sizes[dim].N, place.Strides[dim].N = w.Low+first*step, max(0, end-first), step
	}
	switch sizes := kept.Sizes.Static(); {
	case rowmajor.Count(sizes) == 0:
		return x.l.fill(shape, filling)
	case slices.Equal(sizes, shape):
		return x.slice(kept)
	}
	return x.l.fill(shape, filling).update(place, x.slice(kept))
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }

// box returns the slice of the given sizes at the start of a tensor.
func box(sizes []int64) shaped.Slice { return shaped.Box(nil, shaped.Consts(sizes...)) }
