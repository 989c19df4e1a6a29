// Package costs says which ops of the rocdl dialect are the same in all lanes.
package costs

import (
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches that to the dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: rocdl.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Uniform },
		rocdl.WorkgroupIDXDef, rocdl.WorkgroupIDYDef, rocdl.WorkgroupIDZDef, rocdl.ClusterIDXDef, rocdl.ClusterIDYDef, rocdl.ClusterIDZDef,
		rocdl.WorkgroupDimXDef, rocdl.WorkgroupDimYDef, rocdl.WorkgroupDimZDef, rocdl.GridDimXDef, rocdl.GridDimYDef, rocdl.GridDimZDef,
		rocdl.WavefrontSizeDef, rocdl.BallotDef, rocdl.ReadFirstLaneDef, rocdl.ReadLaneDef)
}
