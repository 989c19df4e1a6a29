package slots

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/pass/memslot"
)

// A block is a memset, memcpy or memmove.
type block struct{ op *mlir.Op }

func (m block) dst() *mlir.Value    { return m.op.Operand(0) }
func (m block) source() *mlir.Value { return m.op.Operand(1) }
func (m block) volatile() bool      { return mlir.BoolValue(m.op.Prop("isVolatile")) }

// length is unsized unless it is constant.
func (m block) length() int64 {
	var given mlir.FoldResult = m.op.Prop("len")
	if len(m.op.Operands()) > 2 {
		given = m.op.Operand(2)
	}
	if n, ok := mlir.ConstInt(given); ok && n.BitLen() < 63 {
		return int64(n.Uint64())
	}
	return unsized
}

func (m block) covers(s memslot.Slot) bool {
	return !m.volatile() && m.length() != unsized && m.length() == sizeOf(s.Layout, s.Type)
}

// alignment returns what the op takes an operand to be a multiple of.
func (m block) alignment(operand int) int64 {
	return max(mlir.IntValue(mlir.ArgAttrs(m.op, operand).Get("llvm.align")), 1)
}

// StaysWithin vouches only for the destination, as in MLIR.
func (m block) StaysWithin(e memslot.Extent, _ *memslot.Plan) bool {
	promised := mlir.IntValue(mlir.ArgAttrs(m.op, 0).Get("llvm.dereferenceable"))
	return m.dst() == e.Ref && max(m.length(), promised) <= e.Size
}

// repeat builds the same kind of op for other addresses and another length.
func (m block) repeat(b *mlir.Builder, dst, source *mlir.Value, length int64) *mlir.Op {
	operands := []*mlir.Value{dst, source}
	var inline mlir.Attribute
	if len(m.op.Operands()) > 2 {
		operands = append(operands, llvm.ConstantInt(b, m.op.Operand(2).Type(), length))
	} else {
		inline = b.Context().IntAttr(mlir.TypeOfAttr(m.op.Prop("len")), length)
	}
	return b.Create(m.op.Def(), mlir.Parts{Operands: operands}, mlir.With("isVolatile", mlir.False), mlir.With("len", inline))
}

type fill struct{ block }

func (m fill) Accesses(s memslot.Slot) mlir.EffectKind {
	if width := mlir.BitWidth(s.Type); width > 0 && width%8 == 0 && m.covers(s) {
		return mlir.Writes
	}
	return 0
}

func (m fill) Promote(b *mlir.Builder, s memslot.Slot, _ *mlir.Value) *mlir.Value {
	width, bits := mlir.BitWidth(s.Type), m.source()
	wide := b.Context().IntType(width)
	if n, constant := mlir.ConstInt(bits); constant && width > 8 {
		repeated := apint.FromBytes(width, strings.Repeat(string([]byte{byte(n.Uint64())}), width/8))
		bits = llvm.Constant(b, wide, b.Context().WideIntAttr(wide, repeated))
	} else if width > 8 {
		bits = llvm.ZExt(b, wide, bits)
		for filled := 8; filled < width; filled *= 2 {
			bits = llvm.Or(b, bits, llvm.Shl(b, bits, llvm.ConstantInt(b, wide, int64(filled))))
		}
	}
	if s.Type != wide {
		return llvm.Bitcast(b, s.Type, bits)
	}
	return bits
}

func (m fill) PlanParts(s memslot.Slot, _ *memslot.Plan) bool {
	return !m.volatile() && partsOf(s) != nil && m.length() <= sizeOf(s.Layout, s.Type)
}

func (m fill) UseParts(b *mlir.Builder, s memslot.Slot, parts map[int]*mlir.Value) {
	for i, p := range partsOf(s) {
		if parts[i] != nil && p.offset < m.length() {
			m.repeat(b, parts[i], m.source(), min(p.size, m.length()-p.offset))
		}
	}
	m.op.Erase()
}

type blockCopy struct{ block }

// whole reports whether the op copies all of a slot, to or from other memory.
func (m blockCopy) whole(s memslot.Slot) bool { return m.dst() != m.source() && m.covers(s) }

func (m blockCopy) Accesses(s memslot.Slot) mlir.EffectKind {
	switch {
	case !m.whole(s):
		return 0
	case m.dst() == s.Ref:
		return mlir.Writes
	}
	return mlir.Reads
}

func (m blockCopy) Promote(b *mlir.Builder, s memslot.Slot, current *mlir.Value) *mlir.Value {
	if m.dst() == s.Ref {
		return llvm.Load(b, s.Type, m.source(), m.alignedFor(s, 1))
	}
	llvm.Store(b, current, m.dst(), m.alignedFor(s, 0))
	return current
}

func (m blockCopy) PlanParts(s memslot.Slot, plan *memslot.Plan) bool {
	parts := partsOf(s)
	if parts == nil || !m.whole(s) {
		return false
	}
	if m.source() == s.Ref {
		for i := range parts {
			plan.Need(i)
		}
	}
	return true
}

func (m blockCopy) UseParts(b *mlir.Builder, s memslot.Slot, parts map[int]*mlir.Value) {
	for i, p := range partsOf(s) {
		switch {
		case parts[i] == nil:
		case m.dst() == s.Ref:
			m.passAlignment(m.repeat(b, parts[i], llvm.GEP(b, s.Type, m.source(), 0, i), p.size), 1, p.offset)
		default:
			m.passAlignment(m.repeat(b, llvm.GEP(b, s.Type, m.dst(), 0, i), parts[i], p.size), 0, p.offset)
		}
	}
	m.op.Erase()
}

// passAlignment tells the copy of one part how an operand is aligned, which lies at an offset from the op's own.
func (m blockCopy) passAlignment(to *mlir.Op, operand int, offset int64) {
	either := m.alignment(operand) | offset
	if align := either & -either; align > 1 {
		ctx := to.Context()
		dicts := make([]*mlir.DictAttr, len(to.Operands()))
		dicts[operand] = ctx.DictAttr(mlir.NamedAttr{Name: "llvm.align", Value: ctx.IntAttr(mlir.I64, align)})
		to.SetProp(mlir.ArgAttrsProp, ctx.DictsAttr(dicts))
	}
}
