package prove

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A MemRef is the value of a memref. Its offset, sizes and strides are indices, and count elements.
type MemRef struct {
	Base           Lane
	Offset         *smt.Term
	Sizes, Strides []*smt.Term
}

// Value returns the lanes of m, which are poison if its base is.
func (m MemRef) Value() Value {
	v := Value{m.Base}
	for _, n := range slices.Concat([]*smt.Term{m.Offset}, m.Sizes, m.Strides) {
		v = append(v, Lane{Bits: n, Poison: m.Base.Poison})
	}
	return v
}

// MemRefOf is the inverse of [MemRef.Value].
func MemRefOf(v Value) MemRef {
	m, rank := MemRef{Base: v[0], Offset: v[1].Bits}, len(v)/2-1
	for i := range rank {
		m.Sizes, m.Strides = append(m.Sizes, v[2+i].Bits), append(m.Strides, v[2+rank+i].Bits)
	}
	return m
}

// RowMajor returns the memref of the given sizes that starts at a pointer and has no gaps.
func (e *Encoder) RowMajor(base Lane, sizes []*smt.Term) MemRef {
	m := MemRef{Base: base, Offset: e.Index(0), Sizes: sizes, Strides: make([]*smt.Term, len(sizes))}
	stride := e.Index(1)
	for i, size := range slices.Backward(sizes) {
		m.Strides[i], stride = stride, stride.Mul(size)
	}
	return m
}

// Index returns a constant of type index.
func (e *Encoder) Index(n int64) *smt.Term { return e.terms.Int(e.Width(mlir.Index), n) }

// NewMemRef allocates a memref without a layout, whose elements are poison.
func (e *Encoder) NewMemRef(t *mlir.MemRefType, sizes []*smt.Term, storage interp.Storage, align int64) MemRef {
	if !t.IdentityLayout() {
		e.Failf("allocates %s, which has a layout", t)
	}
	bytes := e.terms.Int(pointerBits, e.Stride(t.Elem()))
	for _, size := range sizes {
		e.UndefinedIf(size.IsNegative())
		e.UndefinedIf(Overflows(opcode.Mul, bytes, size.SExt(pointerBits), signed))
		bytes = bytes.Mul(size.SExt(pointerBits))
	}
	poison := e.bytesOf(e.Poison(mlir.I8), mlir.I8)[0]
	return e.RowMajor(e.allocate(storage, bytes, align, func() Lane { return poison }), sizes)
}

// At returns the pointer to an element of a memref. Indices that are out of bounds are undefined behaviour.
func (e *Encoder) At(m MemRef, elem mlir.Type, indices []*smt.Term) Lane {
	for i, index := range indices {
		e.UndefinedIf(index.Less(m.Sizes[i], unsigned).Not())
	}
	return e.at(m, elem, indices)
}

func (e *Encoder) at(m MemRef, elem mlir.Type, indices []*smt.Term) Lane {
	offset := m.Offset.SExt(pointerBits)
	for i, index := range indices {
		offset = offset.Add(index.SExt(pointerBits).Mul(m.Strides[i].SExt(pointerBits)))
	}
	p := m.Base
	p.Bits = p.Bits.Add(offset.Mul(offset.Int(e.Stride(elem))))
	return p
}

// inputMemRef returns a memref that is not poison. If its type says where its elements lie, they are within its block.
func (e *Encoder) inputMemRef(t *mlir.MemRefType, fresh unknowns, blockWidth int) MemRef {
	e.leaves(t)
	strides, offset, strided := t.Strides()
	if !strided {
		e.Failf("works on %s, whose layout is not strided", t)
	}
	isStatic := true
	number := func(part string, n int64) *smt.Term {
		if n != mlir.Dynamic {
			return e.Index(n)
		}
		isStatic = false
		v := fresh(part, e.Index(0).Sort())
		e.small, e.plain = e.small.And(v.Less(v.Int(1<<12), unsigned)), e.plain.And(v.Less(v.Int(16), unsigned))
		return v
	}
	var sizes, last []*smt.Term
	isEmpty := e.terms.Bool(false)
	for i, n := range t.Shape() {
		size := number(fmt.Sprintf(" size %d", i), n)
		if n == mlir.Dynamic {
			e.facts = e.facts.And(size.IsNegative().Not())
		}
		sizes, last, isEmpty = append(sizes, size), append(last, size.Sub(size.Int(1))), isEmpty.Or(size.IsZero())
	}
	// Memrefs may overlap, but their elements do not in part.
	low := bits.TrailingZeros64(uint64(e.Stride(t.Elem())) | replaySize)
	base := Plain(fresh(" start", smt.Sort{Width: pointerBits}).Shl(e.terms.Int(pointerBits, int64(low))))
	base.Block = fresh(" block", smt.Sort{Width: blockWidth}).ZExt(blockBits)
	e.prefer(base)
	m := e.RowMajor(base, sizes)
	if !t.IdentityLayout() {
		m.Offset = number(" offset", offset)
		for i, n := range strides {
			m.Strides[i] = number(fmt.Sprintf(" stride %d", i), n)
		}
	}
	isHeld := func(indices []*smt.Term) *smt.Term { return e.CanRead(e.at(m, t.Elem(), indices), e.sizeOf(t.Elem())) }
	held := isEmpty.Or(e.IsInBounds(base).And(isHeld(last)))
	const largest = 1 << 48
	_, span := e.at(m, t.Elem(), last).Bits.SplitConstant()
	if isStatic && uint64(span) < largest && !slices.ContainsFunc(strides, func(n int64) bool { return n < 0 }) {
		e.facts = e.facts.And(held)
	}
	e.small = e.small.And(held)
	return m
}
