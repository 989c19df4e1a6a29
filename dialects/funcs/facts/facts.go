// Package facts tells the analyses, the cost model and the inliner about the ops of the func dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/uniformity"
	cffacts "github.com/gomlir/gomlir/dialects/cf/facts"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: funcs.Dialect, Attach: attach},
	inlining,
	cffacts.Plugin, // Inlining makes branches.
}

func attach(r *mlir.Registry) {
	mlir.Attach(r, funcs.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, funcs.ConstantDef)
	cost.Define(r, cost.Terminator, funcs.ReturnDef)
	cost.Define(r, cost.FunctionCall, funcs.CallDef, funcs.CallIndirectDef)
}
