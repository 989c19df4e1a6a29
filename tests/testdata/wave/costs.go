package wave

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

var costs = &mlir.Extension{Dialect: Dialect, Attach: func(r *mlir.Registry) {
	cost.Define(r, cost.Terminator, YieldDef)
	cost.Define(r, func(m cost.Model, op *GainOp) cost.Cost {
		return m.Of(cost.Arithmetic{Code: opcode.FMul, Type: cost.TypeOf(op.Result().Type()), Right: cost.Constant})
	})
}}

// Cost is that of the three instructions that a mix becomes.
func (op *MixOp) Cost(m cost.Model) cost.Cost {
	return m.Sequence(cost.TypeOf(op.Result().Type()), opcode.FSub, opcode.FMul, opcode.FAdd)
}
