package amdgputorocdl

import (
	"fmt"
	"math"
	"strings"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// workgroupBarrier is the number of the barrier that all wavefronts of a workgroup belong to.
const workgroupBarrier = -1

func (l lowering) ldsBarrier(op, _ *amdgpu.LDSBarrierOp) error {
	onlyShared := mlir.With("llvm.mmra", llvm.NewMMRATagAttr(l.Context(), "amdgpu-synchronize-as", "local"))
	llvm.Fence(l, llvm.Release, llvm.SyncScope("workgroup"), onlyShared)
	switch {
	case !l.chip.Has(chipset.BackOffBarrier):
		// For the intrinsic, LLVM would make these chips wait for global memory too.
		l.assembly(";;;WARNING: BREAKS DEBUG WATCHES\ns_barrier", "")
	case !l.chip.Has(chipset.SplitBarrier):
		rocdl.SBarrier(l)
	default:
		rocdl.SBarrierSignal(l, workgroupBarrier)
		rocdl.SBarrierWait(l, workgroupBarrier)
	}
	l.ReplaceWithOp(op, llvm.Fence(l, llvm.Acquire, llvm.SyncScope("workgroup"), onlyShared))
	return nil
}

func (l lowering) assembly(text, constraints string) {
	llvm.InlineAsm(l, nil, nil, text, constraints, mlir.With("has_side_effects", mlir.UnitValue), llvm.AsmATT)
}

func (l lowering) schedBarrier(op, _ *amdgpu.SchedBarrierOp) error {
	l.ReplaceWithOp(op, rocdl.SchedBarrier(l, int64(op.Opts())))
	return nil
}

// separateWaits has the instructions that gfx12 has for each counter.
var separateWaits = []struct {
	counter string
	def     *mlir.OpDef
}{
	{"ds", rocdl.SWaitDscntDef}, {"load", rocdl.SWaitLoadcntDef}, {"store", rocdl.SWaitStorecntDef},
	{"exp", rocdl.SWaitExpcntDef}, {"tensor", rocdl.SWaitTensorcntDef},
}

// waitCount returns the least of the given counts and the limit, at which a counter stops and nothing waits.
func waitCount(op *amdgpu.MemoryCounterWaitOp, limit int64, counters ...string) int64 {
	for _, name := range counters {
		if value := op.Op().Prop(name); value != nil {
			limit = min(limit, int64(uint32(mlir.IntValue(value))))
		}
	}
	return limit
}

func (l lowering) counterWait(op, _ *amdgpu.MemoryCounterWaitOp) error {
	if _, ok := op.Tensor(); ok && !l.chip.Has(chipset.AsyncTransfers) {
		return l.lacks("counter for tensors")
	}
	if l.chip.Has(chipset.SeparateWaits) {
		for _, wait := range separateWaits {
			// A chip without a counter for exports makes none.
			if op.Op().Prop(wait.counter) != nil && l.has(strings.TrimPrefix(wait.def.Name, "rocdl.")) {
				rocdl.Build(l, wait.def, nil, nil, rocdl.Immediate("count", waitCount(op, math.MaxUint16, wait.counter)))
			}
		}
	} else {
		rocdl.SWaitcnt(l, l.combinedCounts(op))
		if _, ok := op.Store(); ok && l.chip.Has(chipset.StoreCounter) {
			// LLVM has no intrinsic for this counter.
			l.assembly(fmt.Sprintf("s_waitcnt_vscnt null, %d", waitCount(op, 63, "store")), "~{memory}")
		}
	}
	l.Erase(op)
	return nil
}

// combinedCounts returns the operand of s_waitcnt.
func (l lowering) combinedCounts(op *amdgpu.MemoryCounterWaitOp) int64 {
	loads, shared, exports := waitCount(op, 63, "load"), waitCount(op, 63, "ds"), waitCount(op, 7, "exp")
	if !l.chip.Has(chipset.StoreCounter) {
		// All that is outstanding may be of one kind, so only the lesser count is sure to meet both.
		loads = waitCount(op, loads, "store")
	}
	if !l.chip.Has(chipset.LongLoadCounter) {
		loads = min(loads, 15)
	}
	if !l.chip.Has(chipset.LongSharedCounter) {
		shared = min(shared, 15)
	}
	if l.chip.Has(chipset.ReorderedCounters) {
		return loads<<10 | shared<<4 | exports
	}
	return loads>>4<<14 | shared<<8 | exports<<4 | loads&15
}
