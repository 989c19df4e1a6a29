package standard

import (
	affineinlining "github.com/gomlir/gomlir/dialects/affine/inlining"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	funcsinlining "github.com/gomlir/gomlir/dialects/funcs/inlining"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/index"
	llvminlining "github.com/gomlir/gomlir/dialects/llvm/inlining"
	"github.com/gomlir/gomlir/dialects/math"
	memrefinlining "github.com/gomlir/gomlir/dialects/memref/inlining"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// inlining lets the inliner move the dialects' ops.
func inlining() mlir.Plugins {
	plugins := mlir.Plugins{affineinlining.Plugin, funcsinlining.Plugin, llvminlining.Plugin, memrefinlining.Plugin}
	plugins = append(plugins, inline.Rules{Serial: func(op *mlir.Op) bool { return op.Def() == scf.ForDef }}.For(scf.Dialect))
	// As in MLIR, the calls in kernels stay calls.
	plugins = append(plugins, inline.Rules{Into: func(mlir.Call, mlir.Function) bool { return false }}.For(gpu.Dialect))
	for _, unrestricted := range []*mlir.Dialect{
		amdgpu.Dialect, rocdl.Dialect,
		arith.Dialect, complex.Dialect, index.Dialect, math.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect,
	} {
		plugins = append(plugins, inline.Rules{}.For(unrestricted))
	}
	return plugins
}
