package coretogo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func defineViews(r *mlir.Registry) {
	togo.Define(r, cast, memref.CastDef, memref.MemorySpaceCastDef)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) { bindAll(p, op.Results(), op.Operands()) },
		memref.AssumeAlignmentDef, memref.DistinctObjectsDef)
	togo.Define(r, subView)
	togo.Define(r, reinterpretCast)
	togo.Define(r, reshape)
	togo.Define(r, collapseShape)
	togo.Define(r, expandShape)
	togo.Define(r, transpose)
	togo.Define(r, byteView)
	togo.Define(r, dim)
	togo.Define(r, rank)
	togo.Define(r, stridedMetadata)
	togo.Define(r, alignedPointer)
}

func numbers(p *togo.Printer, list shaped.Indices) (exprs []togo.Expr) {
	for _, index := range list {
		if index.Value != nil {
			exprs = append(exprs, p.Value(index.Value))
		} else {
			exprs = append(exprs, p.Index(index.N))
		}
	}
	return exprs
}

func cast(p *togo.Printer, op *mlir.Op) {
	source, result := op.Operand(0), op.Result(0)
	switch {
	case shaped.MemRefOf(source).Ranked():
		p.BindMemRef(result, p.MemRef(source))
	case shaped.MemRefOf(result).Ranked():
		p.BindMemRef(result, p.Ranked(p.Value(source), shaped.MemRefOf(result).Rank()))
	default:
		p.Bind(result, p.Value(source))
	}
}

func subView(p *togo.Printer, op *memref.SubViewOp) {
	m, slice := p.MemRef(op.Source()), op.Slice()
	strides := numbers(p, slice.Strides)
	for i := range strides {
		strides[i] = p.Times(strides[i], m.Strides[i])
	}
	m.Offset = p.Position(m, numbers(p, slice.Offsets))
	m.Sizes, m.Strides = shaped.Kept(numbers(p, slice.Sizes), op.Dropped()), shaped.Kept(strides, op.Dropped())
	p.BindMemRef(op.Result(), m)
}

// wholeBuffer returns all of the buffer that a memref is a part of.
func wholeBuffer(p *togo.Printer, v *mlir.Value) togo.Expr {
	return p.Pure("%s[:cap(%[1]s)]", dataOf(p, v))
}

func reinterpretCast(p *togo.Printer, op *memref.ReinterpretCastOp) {
	slice := op.Slice()
	p.BindMemRef(op.Result(), togo.MemRef{
		Data: wholeBuffer(p, op.Source()), Offset: numbers(p, slice.Offsets)[0],
		Sizes: numbers(p, slice.Sizes), Strides: numbers(p, slice.Strides),
	})
}

func reshape(p *togo.Printer, op *memref.ReshapeOp) {
	offset := p.Index(0)
	if !shaped.MemRefOf(op.Source()).Ranked() {
		offset = p.Pure("%s.Offset", op.Source())
	}
	whole := p.Pure("%s(%s, %s, %s)", p.Support("reshaped"), dataOf(p, op.Source()), offset, p.Unranked(op.Shape()))
	if t := shaped.MemRefOf(op.Result()); t.Ranked() {
		p.BindMemRef(op.Result(), p.Ranked(whole, t.Rank()))
	} else {
		p.Bind(op.Result(), whole)
	}
}

func collapseShape(p *togo.Printer, op *memref.CollapseShapeOp) {
	m := p.MemRef(op.Src())
	result := togo.MemRef{Data: m.Data, Offset: m.Offset}
	for _, group := range op.Groups() {
		// The stride of a dimension of size one may be anything.
		stride := m.Strides[group[len(group)-1]]
		for _, dim := range group {
			isOne := p.Compare(opcode.Equal, mlir.Index, m.Sizes[dim], p.Index(1))
			stride = p.Choose(isOne, []togo.Expr{stride}, m.Strides[dim:dim+1])[0]
		}
		result.Sizes, result.Strides = append(result.Sizes, product(p, m.Sizes[group[0]:][:len(group)])), append(result.Strides, stride)
	}
	p.BindMemRef(op.Result(), result)
}

func expandShape(p *togo.Printer, op *memref.ExpandShapeOp) {
	m, sizes := p.MemRef(op.Src()), numbers(p, op.Sizes())
	strides := slices.Repeat([]togo.Expr{p.Index(1)}, len(sizes))
	for i, group := range op.Groups() {
		stride := m.Strides[i]
		for _, dim := range slices.Backward(group) {
			strides[dim], stride = stride, p.Times(stride, sizes[dim])
		}
	}
	m.Sizes, m.Strides = sizes, strides
	p.BindMemRef(op.Result(), m)
}

func transpose(p *togo.Printer, op *memref.TransposeOp) {
	m := p.MemRef(op.Source())
	m.Sizes, m.Strides = lists.Pick(m.Sizes, op.Order()), lists.Pick(m.Strides, op.Order())
	p.BindMemRef(op.Result(), m)
}

func byteView(p *togo.Printer, op *memref.ViewOp) {
	t := shaped.MemRefOf(op.Result())
	p.NeedPlainMemory(t.Elem())
	data := p.Pure("%s[%s](%s[%s:])", p.Support("viewAs"), t.Elem(), p.MemRef(op.Source()).Data, p.Subscript(p.Value(op.ByteShift())))
	p.BindMemRef(op.Result(), togo.MemRef{Data: data, Offset: p.Index(0), Sizes: sizesOf(p, t, op.Sizes())})
}

func dim(p *togo.Printer, op *memref.DimOp) {
	if !shaped.MemRefOf(op.Source()).Ranked() {
		p.Let(op.Result(), "%s.Sizes[%s]", op.Source(), p.Subscript(p.Value(op.Index())))
		return
	}
	p.Bind(op.Result(), p.Lane(mlir.Index, p.MemRef(op.Source()).Sizes, p.Value(op.Index())))
}

func rank(p *togo.Printer, op *memref.RankOp) {
	if t := shaped.MemRefOf(op.Memref()); t.Ranked() {
		p.Bind(op.Result(), p.Index(int64(t.Rank())))
	} else {
		p.Let(op.Result(), "len(%s.Sizes)", op.Memref())
	}
}

func stridedMetadata(p *togo.Printer, op *memref.ExtractStridedMetadataOp) {
	m := p.MemRef(op.Source())
	for i, part := range slices.Concat([]togo.Expr{wholeBuffer(p, op.Source()), m.Offset}, m.Sizes, m.Strides) {
		p.Bind(op.Op().Result(i), part)
	}
}

func alignedPointer(p *togo.Printer, op *memref.ExtractAlignedPointerAsIndexOp) {
	if pins(op.Op()) {
		p.NeedPlainMemory(shaped.MemRefOf(op.Source()).Elem())
		p.Let(op.Result(), "int(%s(%s))", p.Support("pin"), dataOf(p, op.Source()))
	} else {
		p.Let(op.Result(), "%s(%s)", p.Support("addressOfSlice"), dataOf(p, op.Source()))
	}
}
