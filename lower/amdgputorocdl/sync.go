package amdgputorocdl

import (
	"math"

	"github.com/gomlir/gomlir/dialects/amdgpu"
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
	case !l.since(gfx90a):
		// For the intrinsic, LLVM would make these chips wait for global memory too.
		llvm.InlineAsm(l, nil, nil, ";;;WARNING: BREAKS DEBUG WATCHES\ns_barrier", "", mlir.With("has_side_effects", mlir.UnitValue), llvm.AsmATT)
	case l.chip.Major < 12:
		rocdl.SBarrier(l)
	default:
		rocdl.SBarrierSignal(l, workgroupBarrier)
		rocdl.SBarrierWait(l, workgroupBarrier)
	}
	l.ReplaceWithOp(op, llvm.Fence(l, llvm.Acquire, llvm.SyncScope("workgroup"), onlyShared))
	return nil
}

func (l lowering) schedBarrier(op, _ *amdgpu.SchedBarrierOp) error {
	l.ReplaceWithOp(op, rocdl.SchedBarrier(l, int64(op.Opts())))
	return nil
}

// ownWaits has the instructions that gfx12 has for each counter.
var ownWaits = []struct {
	counter string
	def     *mlir.OpDef
}{
	{"ds", rocdl.SWaitDscntDef}, {"load", rocdl.SWaitLoadcntDef}, {"store", rocdl.SWaitStorecntDef},
	{"exp", rocdl.SWaitExpcntDef}, {"tensor", rocdl.SWaitTensorcntDef},
}

func (l lowering) counterWait(op, _ *amdgpu.MemoryCounterWaitOp) error {
	// count returns the sum of the counters that are given, or with none the limit, which does not wait.
	count := func(limit int64, counters ...string) int64 {
		sum, given := int64(0), false
		for _, name := range counters {
			value := op.Op().Prop(name)
			sum, given = sum+int64(uint32(mlir.IntValue(value))), given || value != nil
		}
		if !given {
			return limit
		}
		return min(sum, limit)
	}
	if l.chip.Major >= 12 {
		for _, wait := range ownWaits {
			if op.Op().Prop(wait.counter) != nil {
				rocdl.Build(l, wait.def, nil, nil, rocdl.Immediate("count", count(math.MaxUint16, wait.counter)))
			}
		}
		l.Erase(op)
		return nil
	}
	if _, ok := op.Tensor(); ok {
		return l.lacks("counter for tensors")
	}
	global, exports := count(63, "load", "store"), count(7, "exp")
	var bits int64
	switch l.chip.Major {
	case 11:
		bits = global<<10 | count(63, "ds")<<4 | exports
	case 10:
		bits = global>>4<<14 | count(63, "ds")<<8 | exports<<4 | global&15
	case 9:
		bits = global>>4<<14 | count(15, "ds")<<8 | exports<<4 | global&15
	default:
		bits = count(15, "ds")<<8 | exports<<4 | min(global, 15)
	}
	l.ReplaceWithOp(op, rocdl.SWaitcnt(l, bits))
	return nil
}
