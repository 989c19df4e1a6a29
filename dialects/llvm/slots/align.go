package slots

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

// alignmentFor returns the alignment that a part needs for the accesses through ref, which lies at an offset in it.
// It reports false if none would do, because an access is aligned only by the part's place in the whole.
func alignmentFor(dl *mlir.DataLayout, ref *mlir.Value, offset int64) (align int64, ok bool) {
	align = 1
	for use := range ref.Uses() {
		needed := int64(1)
		view, _ := mlir.As[memslot.Bounded](use.User())
		switch view := view.(type) {
		case *gep:
			derived, ok := alignmentFor(dl, view.view().Res(), offset+view.offset(dl))
			if !ok {
				return 0, false
			}
			align = max(align, derived)
		case *transfer:
			needed = view.alignment(dl)
		case fill:
			needed = view.alignment(use.Index())
		case blockCopy:
			needed = view.alignment(use.Index())
		}
		if offset%needed != 0 {
			return 0, false
		}
		align = max(align, needed)
	}
	return align, true
}

// raiseAlignment makes sure that the alloca of a part has an alignment.
func raiseAlignment(dl *mlir.DataLayout, part *mlir.Value, align int64) {
	if op := (*llvm.AllocaOp)(part.Op()); align > alignmentOf(dl, op) {
		op.SetAlignment(align)
	}
}

// alignedFor returns the option for a load or store of the slot's value at one of the copy's operands.
// Without the property, such an op would count on the alignment of its type.
func (m blockCopy) alignedFor(s memslot.Slot, operand int) mlir.Option {
	known := m.alignment(operand)
	if other, ok := mlir.As[*llvm.AllocaOp](m.op.Operand(operand)); ok {
		known = max(known, alignmentOf(s.Layout, other))
	}
	if layout, _ := s.Layout.Of(s.Type); known >= layout.Align {
		return mlir.With("alignment", nil)
	}
	return llvm.Align(known)
}

func alignmentOf(dl *mlir.DataLayout, op *llvm.AllocaOp) int64 {
	given, _ := op.Alignment()
	layout, _ := dl.Of(op.ElemType())
	return cmp.Or(given, layout.Align)
}
