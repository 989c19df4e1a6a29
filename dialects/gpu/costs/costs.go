// Package costs says which ops of the gpu dialect are the same in all lanes.
package costs

import (
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches that to the dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: gpu.Dialect, Attach: attach}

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
