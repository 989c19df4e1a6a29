// Package costs says what the ops of the cf dialect cost, and how they vary between GPU lanes.
package costs

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches that to the dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: cf.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	mlir.Attach(r, cf.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Terminator, cf.BrDef, cf.CondBrDef)
	cost.Define(r, cost.Switch, cf.SwitchDef)
	cost.Define(r, func(m cost.Model, _ *mlir.Op) cost.Cost { return m.Of(cost.Control{Successors: 2}) }, cf.AssertDef)
}
