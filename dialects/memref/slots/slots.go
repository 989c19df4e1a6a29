// Package slots lets the passes mem2reg and sroa work on memref.alloca.
package slots

import (
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

// Plugin attaches the interfaces of package memslot to the memref dialect.
var Plugin mlir.Plugin = mlir.Plugins{ub.Dialect, &mlir.Extension{Dialect: memref.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	mlir.Implement(r, memref.AllocaDef, func(op *mlir.Op) memslot.Promotable { return alloca{op} })
	mlir.Implement(r, memref.AllocaDef, func(op *mlir.Op) memslot.Splittable { return alloca{op} })
	for _, def := range []*mlir.OpDef{memref.LoadDef, memref.StoreDef} {
		mlir.Implement(r, def, func(op *mlir.Op) memslot.Access { return access{op} })
		mlir.Implement(r, def, func(op *mlir.Op) memslot.PartAccess { return access{op} })
	}
}

// maxParts is the size of the largest memref that is worth splitting.
const maxParts = 16

type alloca struct{ op *mlir.Op }

func (a alloca) typ() *mlir.MemRefType { return a.op.Result(0).Type().(*mlir.MemRefType) }

func (a alloca) SlotType() mlir.Type {
	if t := a.typ(); t.Static() && t.NumElements() == 1 {
		return t.Elem()
	}
	return nil
}

func (a alloca) Initial(b *mlir.Builder) *mlir.Value { return ub.Poison(b, a.typ().Elem()) }

func (a alloca) AggregateType() mlir.Type {
	if t := a.typ(); t.Static() && t.NumElements() != 1 && t.NumElements() <= maxParts && !overlaps(t) {
		return t
	}
	return nil
}

// overlaps reports whether two indices may lead to one element.
func overlaps(t *mlir.MemRefType) bool {
	if t.IdentityLayout() {
		return false
	}
	strides, _, ok := t.Strides()
	taken := map[int64]bool{}
	for part := range t.NumElements() {
		var offset int64
		for i := len(strides) - 1; i >= 0; i-- {
			ok = ok && strides[i] != mlir.Dynamic
			offset, part = offset+part%t.Shape()[i]*strides[i], part/t.Shape()[i]
		}
		taken[offset] = true
	}
	return !ok || int64(len(taken)) < t.NumElements()
}

func (a alloca) AllocatePart(b *mlir.Builder, _ int) *mlir.Value {
	return memref.Alloca(b, b.Context().MemRefType(nil, a.typ().Elem(), nil, a.typ().Space()))
}

// An access is a load or a store.
type access struct{ op *mlir.Op }

// operands returns the stored value, which is nil for a load, the memref and the indices.
func (a access) operands() (stored, ref *mlir.Value, indices []*mlir.Value) {
	if store, ok := mlir.As[*memref.StoreOp](a.op); ok {
		return store.Value(), store.Memref(), store.Indices()
	}
	load := (*memref.LoadOp)(a.op)
	return nil, load.Memref(), load.Indices()
}

func (a access) Accesses(s memslot.Slot) mlir.EffectKind {
	switch stored, _, _ := a.operands(); stored {
	case nil:
		return mlir.Reads
	case s.Ref:
		return 0
	}
	return mlir.Writes
}

func (a access) Promote(_ *mlir.Builder, _ memslot.Slot, current *mlir.Value) *mlir.Value {
	if stored, _, _ := a.operands(); stored != nil {
		return stored
	}
	a.op.Result(0).ReplaceUses(current)
	return current
}

// part returns the row-major position of the element, or -1 unless it is constant and in bounds.
func (a access) part(s memslot.Slot) (position int) {
	stored, _, indices := a.operands()
	if stored == s.Ref {
		return -1
	}
	for i, size := range s.Type.(*mlir.MemRefType).Shape() {
		index, ok := mlir.ConstInt(indices[i])
		if !ok || index.Uint64() >= uint64(size) {
			return -1
		}
		position = position*int(size) + int(index.Uint64())
	}
	return position
}

func (a access) PlanParts(s memslot.Slot, plan *memslot.Plan) bool {
	part := a.part(s)
	if part >= 0 {
		plan.Need(part)
	}
	return part >= 0
}

func (a access) UseParts(_ *mlir.Builder, s memslot.Slot, parts map[int]*mlir.Value) {
	stored, _, _ := a.operands()
	part := parts[a.part(s)]
	if align := a.op.Prop("alignment"); mlir.IntValue(align) > mlir.IntValue(part.Op().Prop("alignment")) {
		part.Op().SetProp("alignment", align)
	}
	a.op.SetOperands(append(mlir.Maybe(stored), part)...)
}
