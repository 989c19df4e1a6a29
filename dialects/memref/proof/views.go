package proof

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/proofutil"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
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

func dim(e *prove.Encoder, op *mlir.Op) {
	m, index := source(e, op), e.Decide(op.Operand(1))
	e.UndefinedIf(index.Less(e.Index(int64(len(m.Sizes))), false).Not())
	size := e.Index(0)
	for i, each := range m.Sizes {
		size = index.Eq(e.Index(int64(i))).Ite(each, size)
	}
	e.Set(op.Result(0), prove.Value{prove.Plain(size)})
}

// setView gives op a result whose type must say the truth about m.
func setView(e *prove.Encoder, op *mlir.Op, m prove.MemRef) {
	t := typeOf(op.Result(0))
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
	offsets, sizes, strides := proofutil.Slice(e, op.Slice(), m.Sizes)
	for i, stride := range m.Strides {
		overflows := prove.Overflows(opcode.Mul, offsets[i], stride, true).Or(prove.Overflows(opcode.Mul, strides[i], stride, true))
		e.Disputed(overflows.Or(prove.Overflows(opcode.Add, m.Offset, offsets[i].Mul(stride), true)))
		m.Offset, strides[i] = m.Offset.Add(offsets[i].Mul(stride)), strides[i].Mul(stride)
	}
	m.Sizes, m.Strides = shaped.Kept(sizes, op.Dropped()), shaped.Kept(strides, op.Dropped())
	setView(e, op.Op(), m)
}

func transpose(e *prove.Encoder, op *memref.TransposeOp) {
	from := source(e, op.Op())
	m := prove.MemRef{Base: from.Base, Offset: from.Offset}
	for _, dim := range op.Order() {
		m.Sizes, m.Strides = append(m.Sizes, from.Sizes[dim]), append(m.Strides, from.Strides[dim])
	}
	setView(e, op.Op(), m)
}
