package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
)

func (x *Exporter) putGEP(op *llvm.GEPOp, open, closing string) {
	x.checkGEP(op)
	flags := op.NoWrapFlags()
	x.put("getelementptr ")
	x.putIf(flags.Has(llvm.InBounds), "inbounds ")
	x.putIf(flags&llvm.InBounds == llvm.GEPNUSW, "nusw ")
	x.putIf(flags.Has(llvm.GEPNUW), "nuw ")
	x.put(open, x.Type(op.ElemType()), ", ")
	x.putTyped(op.Base())
	for _, index := range op.Indices() {
		x.put(", ")
		if index.Value != nil {
			x.putTyped(index.Value)
		} else {
			x.put("i32 ")
			x.putInt(index.Const)
		}
	}
	x.put(closing)
}

// putAlign writes an alignment unless it is 0, which leaves it to the data layout.
func (x *Exporter) putAlign(before string, alignment int64) {
	if alignment != 0 {
		x.checkAlignment(alignment, maxAlignment)
		x.put(before, "align ")
		x.putInt(alignment)
	}
}

func (x *Exporter) putAlloca(op *llvm.AllocaOp) {
	x.checkSized(op.ElemType())
	x.put("alloca ")
	x.putIf(op.Inalloca(), "inalloca ")
	x.putIf(op.Op().Attrs().Get(swiftErrorAttr) != nil, "swifterror ")
	x.put(x.Type(op.ElemType()), ", ")
	x.putTyped(op.ArraySize())
	alignment, _ := op.Alignment()
	x.putAlign(", ", alignment)
	if space := op.Res().Type().(*llvm.PtrType).AddressSpace(); space != 0 {
		x.put(", addrspace(", decimalText(space), ")")
	}
}

// A memoryOp is the view of an op that accesses memory.
type memoryOp interface {
	Syncscope() (string, bool)
	Alignment() (int64, bool)
}

func (x *Exporter) putOrderings(op memoryOp, orderings ...llvm.Ordering) {
	if orderings[0] != llvm.NotAtomic {
		x.putSyncScope(op.Syncscope())
		for _, ordering := range orderings {
			x.put(" ", ordering.String())
		}
	}
	alignment, _ := op.Alignment()
	x.putAlign(", ", alignment)
}

func (x *Exporter) putSyncScope(scope string, _ bool) {
	if scope != "" {
		x.put(" syncscope(", quotedText(scope), ")")
	}
}

func (x *Exporter) putLoad(op *llvm.LoadOp) {
	x.checkSized(op.Res().Type())
	x.put("load ")
	x.putIf(op.Ordering() != llvm.NotAtomic, "atomic ")
	x.putIf(op.Volatile(), "volatile ")
	x.put(x.Type(op.Res().Type()), ", ")
	x.putTyped(op.Addr())
	x.putOrderings(op, op.Ordering())
}

func (x *Exporter) putStore(op *llvm.StoreOp) {
	x.checkSized(op.Value().Type())
	x.put("store ")
	x.putIf(op.Ordering() != llvm.NotAtomic, "atomic ")
	x.putIf(op.Volatile(), "volatile ")
	x.putOperands(op.Op().Operands())
	x.putOrderings(op, op.Ordering())
}

func (x *Exporter) putAtomicRMW(op *llvm.AtomicRMWOp) {
	x.put("atomicrmw ")
	x.putIf(op.Volatile(), "volatile ")
	x.put(strings.TrimPrefix(op.BinOp().String(), "_"), " ")
	x.putOperands(op.Op().Operands())
	x.putOrderings(op, op.Ordering())
}

func (x *Exporter) putCmpXchg(op *llvm.CmpXchgOp) {
	x.put("cmpxchg ")
	x.putIf(op.Weak(), "weak ")
	x.putIf(op.Volatile(), "volatile ")
	x.putOperands(op.Op().Operands())
	x.putOrderings(op, op.SuccessOrdering(), op.FailureOrdering())
}

func (x *Exporter) putFence(op *llvm.FenceOp) {
	x.put("fence")
	x.putSyncScope(op.Syncscope())
	x.put(" ", op.Ordering().String())
}
