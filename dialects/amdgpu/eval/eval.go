// Package eval runs AMDGPU kernels in the interpreter, on the simulated grid of the gpu dialect.
//
// It covers work-item IDs, barriers, moves between lanes, buffers, the kernarg segment, and
// with [Library] the device library. Matrix products, conversions of small floats, DPP and
// transfers into shared memory have no semantics: a kernel that reaches one stops with an error.
package eval

import (
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmeval "github.com/gomlir/gomlir/dialects/llvm/eval"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches semantics to the amdgpu and rocdl dialects, and to llvm.call_intrinsic for the same intrinsics.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: amdgpu.Dialect, Attach: defineAMDGPU},
	&mlir.Extension{Dialect: rocdl.Dialect, Attach: defineROCDL},
	&mlir.Extension{Dialect: llvm.Dialect, Attach: func(r *mlir.Registry) {
		llvmeval.DefineIntrinsics(r, func(name string) intrinsic { return intrinsics()[name] })
	}},
}

// Launch runs a kernel once for each work-item of a grid. The arguments are as for
// [interp.Machine.Call], and all work-items get the same ones.
func Launch(m *interp.Machine, kernel mlir.Function, grid gpueval.Grid, args ...any) error {
	return m.CallWith(kernel, func(f *interp.Frame, callee *interp.Function, values []interp.Value) {
		grid.Run(f, func(f *interp.Frame) { f.Call(callee, values...) })
	}, args...)
}

func defineROCDL(r *mlir.Registry) {
	for op := range rocdl.Dialect.Defs.AllOps() {
		for _, trait := range op.Def.Traits {
			if call, ok := trait.(*llvm.Intrinsic); ok && intrinsics()[call.Name] != nil {
				interp.Define(r, intrinsics()[call.Name], op.Def)
			}
		}
	}
	interp.Define(r, barrier, rocdl.BarrierDef, rocdl.SBarrierWaitDef)
	interp.Define(r, numeric.Nothing, rocdl.SBarrierSignalDef)
	for axis, def := range []*mlir.OpDef{rocdl.WorkgroupDimXDef, rocdl.WorkgroupDimYDef, rocdl.WorkgroupDimZDef} {
		interp.Define(r, query(localSize, axis), def)
	}
	for axis, def := range []*mlir.OpDef{rocdl.GridDimXDef, rocdl.GridDimYDef, rocdl.GridDimZDef} {
		interp.Define(r, query(groupCount, axis), def)
	}
}

// An intrinsic has semantics that depend only on an op's operands, and so serve its op and a call of it alike.
type intrinsic = llvmeval.Intrinsic

const prefix = "llvm.amdgcn."

var intrinsics = sync.OnceValue(func() map[string]intrinsic {
	table := map[string]intrinsic{"llvm.ldexp": takes(2, numeric.As(opcode.Ldexp))}
	for name, semantics := range map[string]intrinsic{
		"kernarg.segment.ptr": takes(0, kernargSegment),
		"wavefrontsize":       takes(0, query(func(*gpueval.WorkItem, int) int64 { return gpueval.SubgroupSize }, 0)),
		"s.barrier":           barrier,
		"wave.barrier":        waveBarrier,

		"mbcnt.lo": takes(2, countLanesBelow(0)), "mbcnt.hi": takes(2, countLanesBelow(32)),
		"ds.bpermute": takes(2, bpermute), "ds.swizzle": takes(2, swizzle), "ballot": takes(1, ballot),
		"readlane": takes(2, readLane), "readfirstlane": takes(1, readLane),

		"make.buffer.rsrc": takes(4, makeResource), "raw.ptr.buffer.load": resourceAccess(load), "raw.ptr.buffer.store": resourceAccess(store),
		"raw.ptr.buffer.atomic.cmpswap": resourceAccess(compareAndSwap),
	} {
		table[prefix+name] = semantics
	}
	for name, function := range instructions {
		table[prefix+name] = takes(1, instruction(function))
	}
	for name, kind := range atomicKinds {
		table[prefix+"raw.ptr.buffer.atomic."+name] = resourceAccess(atomic(kind))
	}
	for axis, name := range []string{"x", "y", "z"} {
		table[prefix+"workitem.id."+name], table[prefix+"workgroup.id."+name] = takes(0, query(localID, axis)), takes(0, query(groupID, axis))
	}
	// Memory is always coherent here, so there is nothing to wait for or to schedule.
	for name := range strings.FieldsSeq(`s.waitcnt s.wait.dscnt s.wait.loadcnt s.wait.storecnt s.wait.expcnt
		s.sleep s.nop s.setprio sched.barrier sched.group.barrier iglp.opt`) {
		table[prefix+name] = numeric.Nothing
	}
	return table
})

// takes guards semantics against a call, which nothing has verified, with other than n arguments and one result.
func takes(n int, semantics intrinsic) intrinsic {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		if len(op.Operands()) != n || len(op.Results()) != 1 {
			c.Failf(interp.Undefined, "needs %d arguments and a result", n)
		}
		return semantics(c, op)
	}
}
