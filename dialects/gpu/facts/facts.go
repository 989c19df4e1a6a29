// Package facts tells the analyses, the cost model and the inliner about the ops of the gpu dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: gpu.Dialect, Attach: attach},
	inlining.For(gpu.Dialect),
}

// As in MLIR, the calls in kernels stay calls.
var inlining = inline.Rules{Into: func(mlir.Call, mlir.Function) bool { return false }}

func attach(r *mlir.Registry) {
	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Uniform },
		gpu.BlockIDDef, gpu.BlockDimDef, gpu.GridDimDef, gpu.ClusterIDDef, gpu.ClusterBlockIDDef, gpu.ClusterDimDef, gpu.ClusterDimBlocksDef,
		gpu.SubgroupIDDef, gpu.NumSubgroupsDef, gpu.SubgroupSizeDef, gpu.SubgroupBroadcastDef, gpu.AllReduceDef, gpu.DynamicSharedMemoryDef)
	uniformity.Define(r, parameter, gpu.FuncDef)
}

// parameter tells a kernel's arguments from those of other functions, and from attributed memory.
func parameter(v *mlir.Value) uniformity.Variance {
	op := v.Block().Parent()
	fn, _ := mlir.As[mlir.Function](op)
	if args, _ := fn.Signature(); v.Index() < len(args) && op.Attr("gpu.kernel") != nil {
		return uniformity.Uniform
	}
	return uniformity.Divergent
}
