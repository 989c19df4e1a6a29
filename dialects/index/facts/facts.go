// Package facts tells the analyses, the cost model and the inliner about the ops of the index dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{&mlir.Extension{Dialect: index.Dialect, Attach: attach}, inline.Rules{}.For(index.Dialect)}

func attach(r *mlir.Registry) {
	mlir.Attach(r, index.Dialect, uniformity.Inherited)
	attachRanges(r)
	cost.Define(r, cost.Free, index.ConstantDef, index.BoolConstantDef, index.SizeOfDef)
}
