package numeric

import (
	"cmp"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Br goes to its one successor.
func Br(c *interp.Compiler, op *mlir.Op) interp.Step {
	edge := c.Edge(op, 0)
	c.ShortcutJump(edge)
	return func(f *interp.Frame) { f.Jump(edge) }
}

// CondBr goes to its first successor if its first operand is true, and otherwise to its second.
func CondBr(c *interp.Compiler, op *mlir.Op) interp.Step {
	condition, edges := c.Slot(op.Operand(0)), [2]*interp.Edge{c.Edge(op, 1), c.Edge(op, 0)}
	c.ShortcutBranch(op.Operand(0), edges[1], edges[0])
	return func(f *interp.Frame) { f.Jump(edges[f.Decide(condition).Bits()&1]) }
}

// Switch goes to the successor after the first for which the property case_values has its first operand, or else to the first.
func Switch(c *interp.Compiler, op *mlir.Op) interp.Step {
	flag, width, otherwise := c.Slot(op.Operand(0)), c.Width(op.Operand(0).Type()), c.Edge(op, 0)
	values, edges := mlir.Cast[*mlir.DenseAttr](op.Prop("case_values")), map[apint.Int]*interp.Edge{}
	for i := len(op.Successors()) - 1; i > 0; i-- {
		edges[values.Int(i-1)] = c.Edge(op, i)
	}
	return func(f *interp.Frame) { f.Jump(cmp.Or(edges[f.Decide(flag).WideInt(width)], otherwise)) }
}

// Unreachable must not be reached.
func Unreachable(*interp.Compiler, *mlir.Op) interp.Step {
	return func(f *interp.Frame) { f.Failf(interp.Undefined, "was reached") }
}

// Inline runs the op's one region, and gives what that yields.
func Inline(c *interp.Compiler, op *mlir.Op) interp.Step {
	body, results := c.Region(op.Region(0)), c.Slots(op.Results())
	return func(f *interp.Frame) {
		yielded := body.Run(f)
		if len(yielded) != len(results) {
			f.Failf(interp.Undefined, "is left by an op that gives %d of its %d results", len(yielded), len(results))
		}
		f.Move(results, yielded)
	}
}
