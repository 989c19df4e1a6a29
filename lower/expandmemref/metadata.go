package expandmemref

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Each pattern moves a question about a memref one op closer to where its memory comes from.

// metadata is a strided memref taken apart.
type metadata struct {
	base           *mlir.Value
	offset         shaped.Index
	sizes, strides shaped.Indices
}

// takeApart builds the metadata of a strided memref.
func takeApart(b mlir.Creator, v *mlir.Value) metadata {
	op := memref.ExtractStridedMetadata(b, v)
	return metadata{op.BaseBuffer(), shaped.Index{Value: op.Offset()}, shaped.Values(op.Sizes()...), shaped.Values(op.Strides()...)}.of(v)
}

// of returns m with numbers wherever the type of v has them.
func (m metadata) of(v *mlir.Value) metadata {
	strides, offset, _ := shaped.MemRefOf(v).Strides()
	list := slices.Concat(shaped.Indices{m.offset}, m.sizes, m.strides)
	for i, n := range slices.Concat([]int64{offset}, shaped.MemRefOf(v).Shape(), strides) {
		if n != mlir.Dynamic {
			list[i] = shaped.Index{N: n}
		}
	}
	return metadata{m.base, list[0], list[1:][:len(strides)], list[1+len(strides):]}
}

// stridesOf builds the strides of dimensions that lie one inside the other, the last of them unit apart.
func stridesOf(b mlir.Creator, sizes shaped.Indices, unit shaped.Index) shaped.Indices {
	strides := make(shaped.Indices, len(sizes))
	for i := range slices.Backward(sizes) {
		strides[i] = unit
		if i > 0 {
			unit = affine.Product(b, sizes[i], unit)
		}
	}
	return strides
}

func ofSubView(b mlir.Creator, op *memref.SubViewOp) metadata {
	source, slice := takeApart(b, op.Source()), op.Slice()
	offset, terms := affinemap.Symbol(0), shaped.Indices{source.offset}
	for i, stride := range source.strides {
		slice.Strides[i] = affine.Product(b, slice.Strides[i], stride)
		offset = offset.Add(affinemap.Symbol(len(terms)).Mul(affinemap.Symbol(len(terms) + 1)))
		terms = append(terms, slice.Offsets[i], stride)
	}
	dropped := op.Dropped()
	return metadata{source.base, affine.Compute(b, offset, terms...), shaped.Kept(slice.Sizes, dropped), shaped.Kept(slice.Strides, dropped)}
}

func ofExpansion(b mlir.Creator, op *memref.ExpandShapeOp) metadata {
	source := takeApart(b, op.Src())
	m := metadata{source.base, source.offset, op.Sizes(), nil}
	for i, group := range op.Groups() {
		m.strides = append(m.strides, stridesOf(b, m.sizes[group[0]:][:len(group)], source.strides[i])...)
	}
	if m.strides == nil {
		m.strides = slices.Repeat(shaped.Consts(1), len(m.sizes))
	}
	return m
}

func ofCollapse(b mlir.Creator, op *memref.CollapseShapeOp) metadata {
	source := takeApart(b, op.Src())
	m := metadata{base: source.base, offset: source.offset}
	strides, _, _ := shaped.MemRefOf(op.Result()).Strides()
	for i, group := range op.Groups() {
		m.sizes = append(m.sizes, affine.Product(b, source.sizes[group[0]:][:len(group)]...))
		stride := shaped.Index{N: strides[i]}
		if stride.N == mlir.Dynamic {
			stride = innermostStride(b, source, group)
		}
		m.strides = append(m.strides, stride)
	}
	return m
}

// innermostStride builds the stride of the last dimension in the group whose size is not 1. The others
// may have any stride, so a size that is not known is tested at run time.
func innermostStride(b mlir.Creator, m metadata, group []int) shaped.Index {
	inner := slices.DeleteFunc(slices.Clone(group), func(dim int) bool { return m.sizes[dim].Is(1) })
	if len(inner) == 0 {
		return m.strides[group[0]]
	}
	first := len(inner) - 1
	for first > 0 && m.sizes[inner[first]].Value != nil {
		first--
	}
	stride := m.strides[inner[first]]
	for _, dim := range inner[first+1:] {
		isUnit := arith.CmpI(b, m.sizes[dim].Value, arith.ConstantIndex(b, 1), arith.IntEQ)
		stride = shaped.Index{Value: arith.Select(b, isUnit, arith.IndexValue(b, stride), arith.IndexValue(b, m.strides[dim]))}
	}
	return stride
}

var expandView = rewrite.On("expand-view", func(r *rewrite.Rewriter, op *mlir.Op) {
	var m metadata
	switch op := op.View().(type) {
	case *memref.SubViewOp:
		m = ofSubView(r, op)
	case *memref.ExpandShapeOp:
		m = ofExpansion(r, op)
	case *memref.CollapseShapeOp:
		m = ofCollapse(r, op)
	}
	m = m.of(op.Result(0))
	r.Replace(op, memref.ReinterpretCast(r, shaped.MemRefOf(op.Result(0)), m.base, m.offset, m.sizes, m.strides))
}).For(memref.SubViewDef, memref.ExpandShapeDef, memref.CollapseShapeDef)

// ofBuffer builds the metadata of the source of op, which is contiguous and has the given dynamic sizes.
func ofBuffer(b mlir.Creator, op *memref.ExtractStridedMetadataOp, dynamic []*mlir.Value) metadata {
	base, sizes := op.Source(), shaped.Join(shaped.MemRefOf(op.Source()).Shape(), dynamic)
	strides := stridesOf(b, sizes, shaped.Index{N: 1})
	if t := shaped.MemRefOf(op.BaseBuffer()); t != shaped.MemRefOf(base) {
		base = memref.ReinterpretCast(b, t, base, shaped.Index{}, nil, nil)
	}
	return metadata{base: base, sizes: sizes, strides: strides}
}

func isStrided(v *mlir.Value) bool {
	_, _, ok := shaped.MemRefOf(v).Strides()
	return ok
}

// madeBy builds the metadata that op asks for from the op that gives the memref, if it can.
func madeBy(b mlir.Creator, op *memref.ExtractStridedMetadataOp) (m metadata, ok bool) {
	switch maker := op.Source().Op().View().(type) {
	case *memref.AllocOp, *memref.AllocaOp, *memref.GetGlobalOp:
		if ok = shaped.MemRefOf(op.Source()).IdentityLayout(); ok {
			m = ofBuffer(b, op, maker.Op().Operands())
		}
	case *memref.ReinterpretCastOp:
		s := maker.Slice()
		if isStrided(maker.Source()) {
			return metadata{takeApart(b, maker.Source()).base, s.Offsets[0], s.Sizes, s.Strides}, true
		}
	case *memref.MemorySpaceCastOp:
		m, ok = takeApart(b, maker.Source()), true
		m.base = memref.MemorySpaceCast(b, op.BaseBuffer().Type(), m.base)
	case *memref.AssumeAlignmentOp:
		m, ok = takeApart(b, maker.Memref()), true
	case *memref.ExtractStridedMetadataOp:
		m, ok = metadata{base: op.Source()}, true
	}
	return m, ok
}

var metadataOfOp = rewrite.On("metadata-of-op", func(r *rewrite.Rewriter, op *memref.ExtractStridedMetadataOp) {
	if op.Source().IsArg() {
		return
	}
	if m, ok := madeBy(r, op); ok {
		results := []*mlir.Value{m.base}
		for _, each := range slices.Concat(shaped.Indices{m.offset}, m.sizes, m.strides) {
			results = append(results, arith.IndexValue(r, each))
		}
		r.Replace(op, results...)
	}
})

// pointerOfView skips the views that keep the pointer, which memref.view and a change of memory space do not.
var pointerOfView = rewrite.On("pointer-of-view", func(r *rewrite.Rewriter, op *memref.ExtractAlignedPointerAsIndexOp) {
	if view, ok := mlir.As[mlir.ViewLike](op.Source()); ok && !mlir.Is[*memref.ViewOp](view) && !mlir.Is[*memref.MemorySpaceCastOp](view) &&
		view.Op().Info().Dialect() == op.Op().Info().Dialect() {
		r.SetOperand(op, 0, view.ViewSource())
	}
})
