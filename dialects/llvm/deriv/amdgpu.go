package deriv

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

const amdgcn = "llvm.amdgcn."

// The intrinsics that tell a work-item about itself, or only affect timing.
var amdgcnObservers = strings.Fields(`workitem.id workgroup.id dispatch.ptr dispatch.id implicitarg.ptr queue.ptr kernarg.segment.ptr
	wavefrontsize mbcnt ballot icmp fcmp class is.shared is.private s.memtime s.memrealtime s.waitcnt s.wait s.sleep s.nop s.setprio
	sched.barrier sched.group.barrier iglp.opt`)

// laneMoves has the intrinsics that give each lane a value of another, with the position of that operand.
var laneMoves = map[string]int{"readlane": 0, "readfirstlane": 0, "ds.bpermute": 1, "ds.swizzle": 0}

// AMDGPURule returns the rule of an op that stands for one of AMDGPU's intrinsics, or nil.
func AMDGPURule(m *autodiff.Module, op *mlir.Op, intrinsic string) autodiff.Rule {
	name, ok := strings.CutPrefix(intrinsic, amdgcn)
	if !ok {
		return nil
	}
	is := func(base string) bool { return name == base || strings.HasPrefix(name, base+".") }
	switch {
	case name == "s.barrier":
		return autodiff.Sync{Reverse: reverseBarrier("workgroup", intrinsic)}
	case name == "wave.barrier":
		return autodiff.Sync{Reverse: reverseBarrier("wavefront", intrinsic)}
	case is("s.barrier") || strings.HasPrefix(name, "ds.gws.") || strings.Contains(name, "cluster.barrier"):
		return autodiff.Sync{Reverse: func(s *autodiff.Sweep, _ *mlir.Op) func() {
			return func() { s.Errorf("a barrier that is split or named has no reverse: use s.barrier") }
		}}
	case slices.ContainsFunc(amdgcnObservers, is):
		return autodiff.Inactive{}
	}
	for base, data := range laneMoves {
		if is(base) && data < len(op.Operands()) && len(op.Results()) == 1 {
			return autodiff.Linear{Operands: []int{data}, Transpose: laneMove{targetOf(m), data}.transpose}
		}
	}
	if base, _, _ := strings.Cut(name, "."); len(op.Operands()) == 1 && len(op.Results()) == 1 {
		return hardwareMath(base)
	}
	return nil
}

// reverseBarrier has fences whether or not the original does, since the work-items add to each other's shadows.
func reverseBarrier(scope, intrinsic string) func(*autodiff.Sweep, *mlir.Op) func() {
	return func(s *autodiff.Sweep, _ *mlir.Op) func() {
		return func() {
			llvm.Fence(s, llvm.Release, llvm.SyncScope(scope))
			llvm.CallIntrinsic(s, nil, intrinsic, nil)
			llvm.Fence(s, llvm.Acquire, llvm.SyncScope(scope))
		}
	}
}

// hardwareMath returns the rule of an instruction that approximates a function. Its sine and cosine count in whole turns.
func hardwareMath(name string) autodiff.Rule {
	const turn = 2 * math.Pi
	switch name {
	case "rcp":
		return autodiff.Unary(func(d, _, y autodiff.Num) autodiff.Num { return d.Mul(y).Mul(y).Neg() })
	case "sin":
		return autodiff.Unary(func(d, x, _ autodiff.Num) autodiff.Num { return d.Mul(x.Scale(turn).Apply(opcode.Cos)).Scale(turn) })
	case "cos":
		return autodiff.Unary(func(d, x, _ autodiff.Num) autodiff.Num { return d.Mul(x.Scale(turn).Apply(opcode.Sin)).Scale(-turn) })
	}
	return deviceMath(map[string]string{"rsq": "rsqrt", "sqrt": "sqrt", "exp2": "exp2", "log": "log2"}[name])
}
