// Package facts tells the analyses, the cost model and the inliner about the ops of the cf dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: cf.Dialect, Attach: attach},
	inline.Rules{}.For(cf.Dialect),
}

func attach(r *mlir.Registry) {
	mlir.Attach(r, cf.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Terminator, cf.BrDef, cf.CondBrDef)
	cost.Define(r, cost.Switch, cf.SwitchDef)
	cost.Define(r, func(m cost.Model, _ *mlir.Op) cost.Cost { return m.Of(cost.Control{Successors: 2}) }, cf.AssertDef)
}
