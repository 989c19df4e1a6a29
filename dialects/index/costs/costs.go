// Package costs says what the ops of the index dialect cost, and how they vary between GPU lanes.
package costs

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/index/facts"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches that to the dialect. Ops that have an opcode get their cost from it.
var Plugin mlir.Plugin = mlir.Plugins{facts.Plugin, &mlir.Extension{Dialect: index.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	mlir.Attach(r, index.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, index.ConstantDef, index.BoolConstantDef, index.SizeOfDef)
	describe.Expansion(r, []*mlir.OpDef{index.CeilDivUDef}, describe.RoundedDivision(opcode.UDiv)...)
	describe.Expansion(r, []*mlir.OpDef{index.CeilDivSDef, index.FloorDivSDef}, describe.RoundedDivision(opcode.SDiv)...)
}
