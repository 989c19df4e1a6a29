// Package deriv has the derivatives of the rocdl and amdgpu dialects: their barriers, moves between lanes and approximate functions.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{
	gpu.Dialect, llvmderiv.Plugin, facts.Plugin,
	&mlir.Extension{Dialect: rocdl.Dialect, Attach: attachROCDL},
	&mlir.Extension{Dialect: amdgpu.Dialect, Attach: attachAMDGPU},
}

func attachROCDL(r *mlir.Registry) {
	for entry := range rocdl.Dialect.Defs.AllOps() {
		autodiff.DefineKernelOps(r, entry.Def)
		for _, trait := range entry.Def.Traits {
			if call, ok := trait.(*llvm.Intrinsic); ok {
				autodiff.DefineFunc(r, func(m *autodiff.Module, op *mlir.Op) autodiff.Rule { return llvmderiv.AMDGPURule(m, op, call.Name) }, entry.Def)
			}
		}
	}
	autodiff.Define(r, autodiff.Sync{Reverse: func(s *autodiff.Sweep, _ *mlir.Op) func() {
		return func() { rocdl.Barrier(s) }
	}}, rocdl.BarrierDef)
}

func attachAMDGPU(r *mlir.Registry) {
	for entry := range amdgpu.Dialect.Defs.AllOps() {
		autodiff.DefineKernelOps(r, entry.Def)
	}
	// The reverse sweep adds to shadows in any memory, so its barrier cannot be for shared memory alone.
	autodiff.Define(r, autodiff.Sync{Reverse: func(s *autodiff.Sweep, _ *mlir.Op) func() {
		return func() { gpu.Barrier(s) }
	}}, amdgpu.LDSBarrierDef)
}
