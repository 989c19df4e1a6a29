package describe

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Expansion prices ops as the operations, on the type of their first operand, that they are lowered to.
func Expansion(r *mlir.Registry, defs []*mlir.OpDef, codes ...opcode.Code) {
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
		return m.Sequence(cost.TypeOf(op.Operand(0).Type()), codes...)
	}, defs...)
}

// RoundedDivision lists a division, and the steps that round its quotient up or down.
func RoundedDivision(divide opcode.Code) []opcode.Code {
	if divide == opcode.UDiv {
		return []opcode.Code{opcode.Sub, divide, opcode.Add, opcode.ICmp, opcode.Select}
	}
	return []opcode.Code{divide, opcode.Mul, opcode.ICmp, opcode.Xor, opcode.ICmp, opcode.And, opcode.Add, opcode.Select}
}
