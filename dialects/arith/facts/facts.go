// Package facts tells the analyses, the cost model and the inliner about the ops of the arith dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{&mlir.Extension{Dialect: arith.Dialect, Attach: attach}, inline.Rules{}.For(arith.Dialect)}

func attach(r *mlir.Registry) {
	mlir.Attach(r, arith.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, arith.ConstantDef)
	cost.Define(r, scaling, arith.ScalingExtFDef, arith.ScalingTruncFDef)
}

// scaling widens the scale, and applies it in the wider of the two other types.
func scaling(m cost.Model, op *mlir.Op) cost.Cost {
	from, scale, to := cost.TypeOf(op.Operand(0).Type()), cost.TypeOf(op.Operand(1).Type()), cost.TypeOf(op.Result(0).Type())
	wide, convert, apply := to, opcode.FPExt, opcode.FMul
	if op.Def() == arith.ScalingTruncFDef {
		wide, convert, apply = from, opcode.FPTrunc, opcode.FDiv
	}
	return m.Of(cost.Cast{Code: opcode.FPExt, From: scale, To: wide}) + m.Of(cost.Cast{Code: convert, From: from, To: to}) +
		m.Sequence(wide, apply)
}
