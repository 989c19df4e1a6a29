package eval

import (
	"math"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func defineAMDGPU(r *mlir.Registry) {
	interp.Define(r, barrier, amdgpu.LDSBarrierDef)
	interp.Define(r, numeric.Nothing, amdgpu.SchedBarrierDef, amdgpu.MemoryCounterWaitDef)
	interp.Define(r, fatBufferCast)
	interp.Define(r, func(c *interp.Compiler, op *amdgpu.SwizzleBitModeOp) interp.Step {
		return swizzleBy(c, op.Op(), op.AndMask(), op.OrMask(), op.XorMask())
	})
	interp.Define(r, func(c *interp.Compiler, op *amdgpu.PermlaneSwapOp) interp.Step {
		row := op.RowLength()
		return fromLane(c, op.Src(), op.Result(), func(_ *interp.Frame, lane int64, _ *gpueval.Meeting) int64 { return lane ^ row })
	})
	for def, kind := range map[*mlir.OpDef]access{
		amdgpu.RawBufferLoadDef: load, amdgpu.RawBufferStoreDef: store, amdgpu.RawBufferAtomicCmpSwapDef: compareAndSwap,
		amdgpu.RawBufferAtomicFAddDef: atomic(atomicKinds["fadd"]), amdgpu.RawBufferAtomicFMaxDef: atomic(atomicKinds["fmax"]),
		amdgpu.RawBufferAtomicSMaxDef: atomic(atomicKinds["smax"]), amdgpu.RawBufferAtomicUMinDef: atomic(atomicKinds["umin"]),
	} {
		interp.Define(r, func(c *interp.Compiler, op amdgpu.BufferAccess) interp.Step { return memrefAccess(c, op, kind) }, def)
	}
}

// bufferOf returns the memory that a memref spans from its first element.
func bufferOf(t mlir.Type, m *interp.MemRef, elem *interp.Codec) buffer {
	span, _ := amdgpu.BufferSpan(t.(*mlir.MemRefType))
	for i, size := range m.Sizes {
		span = max(span, size*m.Strides[i])
	}
	return buffer{m.Base.Offset(m.Offset * elem.Stride), span * elem.Stride}
}

func memrefAccess(c *interp.Compiler, op amdgpu.BufferAccess, kind access) interp.Step {
	memref, indices, uniform := c.Slot(op.Memref()), c.Slots(op.Indices()), c.Slots(mlir.Maybe(op.SgprOffset()))
	elem, data, isChecked := c.Codec(mlir.ElemType(op.Memref().Type())), op.Op().Operands()[:len(op.Op().Def().Operands)-3], op.BoundsCheck()
	fixed, _ := op.IndexOffset()
	return checked(c, op.Op(), kind, data, func(f *interp.Frame) (b buffer, offset, late int64) {
		m, position := f.MemRef(memref), fixed
		for i, index := range indices {
			position += f.Decide(index).Int(32) * m.Strides[i]
		}
		for _, slot := range uniform {
			late = int64(uint32(f.Decide(slot).Int(32) * elem.Stride))
		}
		b = bufferOf(op.Memref().Type(), m, elem)
		if !isChecked {
			b.size = math.MaxInt64
		}
		return b, int64(uint32(position * elem.Stride)), late
	})
}

func fatBufferCast(c *interp.Compiler, op *amdgpu.FatRawBufferCastOp) interp.Step {
	source, result, elem := c.Slot(op.Source()), c.Slot(op.Result()), c.Codec(mlir.ElemType(op.Source().Type()))
	validBytes, reset := c.Slots(mlir.Maybe(op.ValidBytes())), op.ResetOffset()
	return func(f *interp.Frame) {
		m := *f.MemRef(source)
		if reset {
			m.Base, m.Offset = bufferOf(op.Source().Type(), &m, elem).base, 0
		}
		for _, size := range validBytes {
			buffer{m.Base, f.Decide(size).Int(64)}.checkFat(f)
		}
		f.Set(result, interp.Box(&m))
	}
}
