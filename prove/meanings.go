package prove

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Nothing is the meaning, for [Define], of an op that does nothing, or as a terminator leaves its region.
func Nothing(*Encoder, *mlir.Op) {}

// Same is the meaning of an op that gives its first operand.
func Same(e *Encoder, op *mlir.Op) { e.Set(op.Result(0), e.Get(op.Operand(0))) }

// Unreachable is the meaning of an op that must not be reached.
func Unreachable(e *Encoder, _ *mlir.Op) { e.unreachable() }

// Br is the meaning of an op that goes to its successor.
func Br(e *Encoder, _ *mlir.Op) { e.Jump(0, e.Terms().Bool(true)) }

// Switch is the meaning of an op that goes to the successor after the first for which the property case_values has
// its first operand, or else to the first.
func Switch(e *Encoder, op *mlir.Op) {
	flag, otherwise := e.Decide(op.Operand(0)), e.Terms().Bool(true)
	for i := range len(op.Successors()) - 1 {
		matches := flag.Eq(e.Terms().Const(mlir.Cast[*mlir.DenseAttr](op.Prop("case_values")).Int(i).Trunc(flag.Width())))
		e.Jump(i+1, otherwise.And(matches))
		otherwise = otherwise.And(matches.Not())
	}
	e.Jump(0, otherwise)
}

// Reduce combines numbers of a type in order.
func Reduce(e *Encoder, o opcode.Operation, t mlir.Type, numbers Value) Value {
	if len(numbers) == 1 && o.Flags != 0 {
		e.Failf("has flags, but only one element")
	}
	total := numbers[:1]
	for _, l := range numbers[1:] {
		total = e.Compute(o, t, []mlir.Type{t, t}, total, Value{l})
	}
	return total
}
