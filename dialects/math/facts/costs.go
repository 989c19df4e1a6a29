package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
)

// attachCosts says what the ops without an opcode cost, and how results vary between GPU lanes.
func attachCosts(r *mlir.Registry) {
	mlir.Attach(r, math.Dialect, uniformity.Inherited)
	describe.Expansion(r, []*mlir.OpDef{math.RsqrtDef}, opcode.Sqrt, opcode.FDiv)
	describe.Expansion(r, []*mlir.OpDef{math.Expm1Def}, opcode.Exp, opcode.FSub)
	describe.Expansion(r, []*mlir.OpDef{math.Log1pDef}, opcode.FAdd, opcode.Log)
	describe.Expansion(r, []*mlir.OpDef{math.SincosDef}, opcode.Sin, opcode.Cos)
	describe.Expansion(r, []*mlir.OpDef{math.ClampFDef}, opcode.Maximum, opcode.Minimum)
	describe.Expansion(r, []*mlir.OpDef{math.IsNaNDef}, opcode.FCmp)
	describe.Expansion(r, []*mlir.OpDef{math.IsFiniteDef, math.IsInfDef}, opcode.FAbs, opcode.FCmp)
	describe.Expansion(r, []*mlir.OpDef{math.IsNormalDef}, opcode.FAbs, opcode.FCmp, opcode.FCmp)
	cost.Define(r, libraryCall, math.AcoshDef, math.AsinhDef, math.AtanhDef, math.CbrtDef, math.ErfDef, math.ErfcDef, math.IPowIDef)
}

// libraryCall prices a function as tanh, which no target has an instruction for either.
func libraryCall(m cost.Model, op *mlir.Op) cost.Cost {
	t := cost.TypeOf(op.Result(0).Type())
	if t.Class == cost.Other {
		return cost.Unknown()
	}
	return m.LaneByLane(t, len(op.Operands()), m.Combine(opcode.Tanh, cost.TypeOf(mlir.F64), 0))
}
