package amdgpu

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var mergeBarriers = rewrite.On("merge-lds-barriers", func(r *rewrite.Rewriter, op *LDSBarrierOp) {
	if mlir.Is[*LDSBarrierOp](op.Op().Next()) {
		r.Erase(op)
	}
})

var mergeWaits = rewrite.On("merge-counter-waits", func(r *rewrite.Rewriter, op *MemoryCounterWaitOp) {
	next := op.Op().Next()
	if !mlir.Is[*MemoryCounterWaitOp](next) {
		return
	}
	r.Modify(op, func() {
		for i := range MemoryCounterWaitDef.Props {
			own, other := op.Op().PropAt(i), next.PropAt(i)
			if own == nil || other != nil && uint32(mlir.IntValue(other)) < uint32(mlir.IntValue(own)) {
				op.Op().SetPropAt(i, other)
			}
		}
	})
	r.Erase(next)
})
