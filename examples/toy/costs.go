package toy

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// An op without an opcode or an expansion tells the cost model what it would become, and the target knows what that costs.

var word = cost.TypeOf(mlir.I32)

// Cost is nothing: a constant becomes an operand of its users.
func (*ConstantOp) Cost(cost.Model) cost.Cost { return 0 }

// Cost is that of a multiplication of floats.
func (op *SquareOp) Cost(m cost.Model) cost.Cost {
	return m.Sequence(cost.TypeOf(op.Input().Type()), opcode.FMul)
}

// Cost is nothing: a counter starts as a constant.
func (*StartOp) Cost(cost.Model) cost.Cost { return 0 }

// Cost is that of a step, and of a check for the end of the range.
func (*NextOp) Cost(m cost.Model) cost.Cost {
	return m.Sequence(word, opcode.Add, opcode.ICmp, opcode.Select)
}

// Cost is nothing: a counter is kept as an i32.
func (*ReadOp) Cost(cost.Model) cost.Cost { return 0 }

// Cost is that of counting one round.
func (*RepeatOp) Cost(m cost.Model) cost.Cost { return m.Sequence(word, opcode.Add, opcode.ICmp) }

// Cost is that of the branch back.
func (*YieldOp) Cost(m cost.Model) cost.Cost { return m.Of(cost.Control{Successors: 2}) }
