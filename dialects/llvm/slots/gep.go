package slots

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

type gep llvm.GEPOp

func (g *gep) view() *llvm.GEPOp { return (*llvm.GEPOp)(g) }

func (g *gep) Removable() bool {
	return !slices.ContainsFunc(g.view().RawConstantIndices(), func(index int64) bool { return index != 0 })
}

// offset returns -1 unless the op steps forward, by indices that are part of it.
func (g *gep) offset(dl *mlir.DataLayout) int64 {
	op := g.view()
	if !is[*llvm.PtrType](op.Res().Type()) || slices.ContainsFunc(op.RawConstantIndices(), func(index int64) bool { return index < 0 }) {
		return -1
	}
	if offset, ok := op.ViewOffset(dl); ok {
		return offset
	}
	return -1
}

// target returns the part that the result points into, or -1, and how much of it lies before and after.
func (g *gep) target(s memslot.Slot) (index int, before, after int64) {
	offset := g.offset(s.Layout)
	for i, p := range partsOf(s) {
		if p.offset <= offset && offset < p.offset+p.size {
			return i, offset - p.offset, p.offset + p.size - offset
		}
	}
	return -1, 0, 0
}

func (g *gep) PlanParts(s memslot.Slot, plan *memslot.Plan) bool {
	index, before, after := g.target(s)
	if index < 0 {
		return false
	}
	if _, ok := alignmentFor(s.Layout, g.view().Res(), before); !ok {
		return false
	}
	plan.Need(index)
	plan.Confine(memslot.Extent{Ref: g.view().Res(), Size: after, Layout: s.Layout})
	return true
}

func (g *gep) UseParts(b *mlir.Builder, s memslot.Slot, parts map[int]*mlir.Value) {
	index, before, _ := g.target(s)
	address := parts[index]
	align, _ := alignmentFor(s.Layout, g.view().Res(), before)
	raiseAlignment(s.Layout, address, align)
	if before > 0 {
		address = llvm.GEP(b, mlir.I8, address, before, g.view().NoWrapFlags())
	}
	g.view().Res().ReplaceUses(address)
	g.view().Op().Erase()
}

func (g *gep) StaysWithin(e memslot.Extent, plan *memslot.Plan) bool {
	offset := g.offset(e.Layout)
	if offset < 0 || offset >= e.Size {
		return false
	}
	plan.Confine(memslot.Extent{Ref: g.view().Res(), Size: e.Size - offset, Layout: e.Layout})
	return true
}

func is[T mlir.Type](t mlir.Type) bool {
	_, ok := t.(T)
	return ok
}
