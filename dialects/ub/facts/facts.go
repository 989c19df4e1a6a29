// Package facts tells the analyses, the cost model and the inliner about the ops of the ub dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: ub.Dialect, Attach: attach},
	inline.Rules{}.For(ub.Dialect),
}

func attach(r *mlir.Registry) {
	mlir.Attach(r, ub.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, ub.PoisonDef, ub.UnreachableDef)
}
