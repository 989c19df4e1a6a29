// Package facts tells the analyses, the cost model and the inliner about the ops of the rocdl dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: rocdl.Dialect, Attach: attach},
	inline.Rules{}.For(rocdl.Dialect),
}

func attach(r *mlir.Registry) {
	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Uniform },
		rocdl.WorkgroupIDXDef, rocdl.WorkgroupIDYDef, rocdl.WorkgroupIDZDef, rocdl.ClusterIDXDef, rocdl.ClusterIDYDef, rocdl.ClusterIDZDef,
		rocdl.WorkgroupDimXDef, rocdl.WorkgroupDimYDef, rocdl.WorkgroupDimZDef, rocdl.GridDimXDef, rocdl.GridDimYDef, rocdl.GridDimZDef,
		rocdl.WavefrontSizeDef, rocdl.BallotDef, rocdl.ReadFirstLaneDef, rocdl.ReadLaneDef)
}
