package slots

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

// A transfer is a load or a store.
type transfer mlir.Op

func (t *transfer) op() *mlir.Op { return (*mlir.Op)(t) }

// value returns what is loaded or stored.
func (t *transfer) value() (v *mlir.Value, stored bool) {
	if t.op().Def() == llvm.StoreDef {
		return t.op().Operand(0), true
	}
	return t.op().Result(0), false
}

func (t *transfer) volatile() bool { return t.op().Prop("volatile_") != nil }

// alignment returns what the op takes its address to be a multiple of.
func (t *transfer) alignment(dl *mlir.DataLayout) int64 {
	v, _ := t.value()
	layout, _ := dl.Of(v.Type())
	return cmp.Or(mlir.IntValue(t.op().Prop("alignment")), layout.Align, 1)
}

func (t *transfer) Accesses(s memslot.Slot) mlir.EffectKind {
	v, stored := t.value()
	switch {
	case v == s.Ref || t.volatile() || v.Type() != s.Type && !convertible(s.Layout, v.Type(), s.Type):
		return 0
	case !stored:
		return mlir.Reads
	case v.Type() != s.Type && bitsOf(s.Layout, v.Type()) < bitsOf(s.Layout, s.Type):
		return mlir.Reads | mlir.Writes
	}
	return mlir.Writes
}

func (t *transfer) Promote(b *mlir.Builder, s memslot.Slot, current *mlir.Value) *mlir.Value {
	v, stored := t.value()
	switch {
	case stored && v.Type() == s.Type:
		return v
	case stored:
		return newCaster(b, s).insert(v, current)
	case v.Type() == s.Type:
		v.ReplaceUses(current)
	default:
		v.ReplaceUses(newCaster(b, s).extract(current, v.Type()))
	}
	return current
}

func (t *transfer) PlanParts(s memslot.Slot, plan *memslot.Plan) bool {
	parts := partsOf(s)
	if len(parts) == 0 || t.volatile() || !t.StaysWithin(memslot.Extent{Ref: s.Ref, Size: parts[0].size, Layout: s.Layout}, plan) {
		return false
	}
	plan.Need(0)
	return true
}

func (t *transfer) UseParts(_ *mlir.Builder, s memslot.Slot, parts map[int]*mlir.Value) {
	raiseAlignment(s.Layout, parts[0], t.alignment(s.Layout))
	t.op().SetOperand(len(t.op().Operands())-1, parts[0])
}

func (t *transfer) StaysWithin(e memslot.Extent, _ *memslot.Plan) bool {
	v, _ := t.value()
	return v != e.Ref && sizeOf(e.Layout, v.Type()) <= e.Size
}
