package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/mlir"
)

// attachCosts says what the ops without an opcode cost, and how results vary between GPU lanes.
func attachCosts(r *mlir.Registry) {
	mlir.Attach(r, index.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, index.ConstantDef, index.BoolConstantDef, index.SizeOfDef)
	describe.Expansion(r, []*mlir.OpDef{index.CeilDivUDef}, describe.RoundedDivision(opcode.UDiv)...)
	describe.Expansion(r, []*mlir.OpDef{index.CeilDivSDef, index.FloorDivSDef}, describe.RoundedDivision(opcode.SDiv)...)
}
