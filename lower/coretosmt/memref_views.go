package coretosmt

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// source returns the memref in the first operand of op. The prover does not follow one that is poison.
func source(e *prove.Encoder, op *mlir.Op) prove.MemRef {
	v, spoilt := e.Inspect(e.Get(op.Operand(0)))
	e.UnknownIf(spoilt, "may be given a memref that is poison")
	return prove.MemRefOf(v)
}

func memrefDim(e *prove.Encoder, op *mlir.Op) { pickSize(e, op, source(e, op).Sizes) }

// setView gives op a result whose type must say the truth about m.
func setView(e *prove.Encoder, op *mlir.Op, m prove.MemRef) {
	t := shaped.MemRefOf(op.Result(0))
	e.Lanes(t)
	strides, offset, strided := t.Strides()
	if !strided {
		e.Failf("has a layout that is not strided")
	}
	differs := func(n *smt.Term, static int64) *smt.Term {
		return e.Terms().Bool(static != mlir.Dynamic).And(n.Ne(e.Index(static)))
	}
	e.UndefinedIf(differs(m.Offset, offset))
	for i, size := range m.Sizes {
		e.UndefinedIf(differs(size, t.Shape()[i]).Or(differs(m.Strides[i], strides[i]).And(size.Int(1).Less(size, true))))
	}
	e.Set(op.Result(0), m.Value())
}

func cast(e *prove.Encoder, op *mlir.Op) { setView(e, op, source(e, op)) }

func subView(e *prove.Encoder, op *memref.SubViewOp) {
	m := source(e, op.Op())
	offsets, sizes, strides := sliceTerms(e, op.Slice(), m.Sizes)
	for i, stride := range m.Strides {
		overflows := prove.Overflows(opcode.Mul, offsets[i], stride, true).Or(prove.Overflows(opcode.Mul, strides[i], stride, true))
		e.Disputed(overflows.Or(prove.Overflows(opcode.Add, m.Offset, offsets[i].Mul(stride), true)))
		m.Offset, strides[i] = m.Offset.Add(offsets[i].Mul(stride)), strides[i].Mul(stride)
	}
	m.Sizes, m.Strides = shaped.Kept(sizes, op.Dropped()), shaped.Kept(strides, op.Dropped())
	setView(e, op.Op(), m)
}

func transpose(e *prove.Encoder, op *memref.TransposeOp) {
	m := source(e, op.Op())
	m.Sizes, m.Strides = lists.Pick(m.Sizes, op.Order()), lists.Pick(m.Strides, op.Order())
	setView(e, op.Op(), m)
}

func rank(e *prove.Encoder, op *mlir.Op) {
	e.Set(op.Result(0), prove.Value{prove.Plain(e.Index(int64(len(source(e, op).Sizes))))})
}

func stridedMetadata(e *prove.Encoder, op *mlir.Op) {
	m := source(e, op)
	e.Set(op.Result(0), e.RowMajor(m.Base, nil).Value())
	e.SetAll(op.Results()[1:], slices.Collect(slices.Chunk(m.Value()[1:], 1)))
}

// sizesOf returns the sizes of a view, which must not be negative.
func sizesOf(e *prove.Encoder, indices shaped.Indices) []*smt.Term {
	sizes := indexTerms(e, indices)
	for _, size := range sizes {
		e.UndefinedIf(size.IsNegative())
	}
	return sizes
}

func reinterpretCast(e *prove.Encoder, op *memref.ReinterpretCastOp) {
	m, s := source(e, op.Op()), op.Slice()
	m.Offset, m.Sizes, m.Strides = indexTerms(e, s.Offsets)[0], sizesOf(e, s.Sizes), indexTerms(e, s.Strides)
	setView(e, op.Op(), m)
}

func byteView(e *prove.Encoder, op *memref.ViewOp) {
	m := source(e, op.Op())
	m.Base.Bits = m.Base.Bits.Add(m.Offset.Add(e.Decide(op.ByteShift())).SExt(m.Base.Bits.Width()))
	setView(e, op.Op(), e.RowMajor(m.Base, sizesOf(e, shaped.Join(shaped.MemRefOf(op.Op().Result(0)).Shape(), op.Sizes()))))
}

// product returns the number of elements in a group of dimensions.
func product(e *prove.Encoder, sizes []*smt.Term, group []int) *smt.Term {
	n := e.Index(1)
	for _, dim := range group {
		e.Disputed(prove.Overflows(opcode.Mul, n, sizes[dim], true))
		n = n.Mul(sizes[dim])
	}
	return n
}

func collapseShape(e *prove.Encoder, op *memref.CollapseShapeOp) {
	from := source(e, op.Op())
	m := prove.MemRef{Base: from.Base, Offset: from.Offset}
	for _, group := range op.Groups() {
		stride := from.Strides[group[len(group)-1]]
		for _, dim := range group {
			stride = from.Sizes[dim].Eq(e.Index(1)).Ite(stride, from.Strides[dim])
		}
		m.Sizes, m.Strides = append(m.Sizes, product(e, from.Sizes, group)), append(m.Strides, stride)
	}
	setView(e, op.Op(), m)
}

func expandShape(e *prove.Encoder, op *memref.ExpandShapeOp) {
	from := source(e, op.Op())
	m := prove.MemRef{Base: from.Base, Offset: from.Offset, Sizes: sizesOf(e, op.Sizes())}
	m.Strides = slices.Repeat([]*smt.Term{e.Index(1)}, len(m.Sizes))
	for i, group := range op.Groups() {
		e.UndefinedIf(product(e, m.Sizes, group).Ne(from.Sizes[i]))
		stride := from.Strides[i]
		for _, dim := range slices.Backward(group) {
			m.Strides[dim], stride = stride, stride.Mul(m.Sizes[dim])
		}
	}
	setView(e, op.Op(), m)
}
