// Package costs says what the ops of the ub dialect cost, and how they vary between GPU lanes.
package costs

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches that to the dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: ub.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	mlir.Attach(r, ub.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, ub.PoisonDef, ub.UnreachableDef)
}
