// Package costs says what the ops of the func dialect cost, and how they vary between GPU lanes.
package costs

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches that to the dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: funcs.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	mlir.Attach(r, funcs.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, funcs.ConstantDef)
	cost.Define(r, cost.Terminator, funcs.ReturnDef)
	cost.Define(r, cost.FunctionCall, funcs.CallDef, funcs.CallIndirectDef)
}
