// Package facts tells the analyses, the cost model and the inliner about the ops of the math dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{&mlir.Extension{Dialect: math.Dialect, Attach: attach}, inline.Rules{}.For(math.Dialect)}

func attach(r *mlir.Registry) {
	mlir.Attach(r, math.Dialect, uniformity.Inherited)
}
