// Package numeric has the interpreter's semantics for the arithmetic that arith, index, math and llvm share.
//
// Each is for an op whose operands come in the usual order. Flags are found by the names
// of their properties, on which those dialects agree.
package numeric

import (
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Semantics is what [interp.Define] takes for any op.
type Semantics = func(c *interp.Compiler, op *mlir.Op) interp.Step

// A Table gives semantics to ops.
type Table map[*mlir.OpDef]Semantics

// Define attaches the table's semantics.
func (t Table) Define(r *mlir.Registry) {
	for def, semantics := range t {
		interp.Define(r, semantics, def)
	}
}

// Nothing is the semantics of an op that only gives a hint.
func Nothing(*interp.Compiler, *mlir.Op) interp.Step { return nil }

// Same is the semantics of an op whose result is its first operand.
func Same(c *interp.Compiler, op *mlir.Op) interp.Step {
	from, to := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *interp.Frame) { f.Set(to, f.Get(from)) }
}

// Select chooses by its first operand between the other two, whole or by element.
func Select(c *interp.Compiler, op *mlir.Op) interp.Step {
	choose := func(condition, x, y interp.Value) interp.Value {
		switch {
		case condition.IsPoison():
			return interp.Poison
		case condition.Bits() != 0:
			return x
		}
		return y
	}
	if op.Operand(0).Type() != mlir.I1 {
		return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value { return choose(args[0], args[1], args[2]) })
	}
	condition, x, y, result := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Operand(2)), c.Slot(op.Result(0))
	return func(f *interp.Frame) { f.Set(result, choose(f.Get(condition), f.Get(x), f.Get(y))) }
}

// AnyPoison reports whether one of the values is poison.
func AnyPoison(values []interp.Value) bool { return slices.ContainsFunc(values, interp.Value.IsPoison) }

// hasFlag reports whether an enum of flags, in one of the named properties, has a keyword.
func hasFlag(op *mlir.Op, keyword string, props ...string) bool {
	for _, name := range props {
		if i := op.Info().PropIndex(name); i >= 0 {
			bit, _ := op.Info().Props()[i].Kind().Enum.Lookup(keyword)
			return mlir.EnumValue(op.PropAt(i))&bit != 0
		}
	}
	return false
}

func overflowFlags(op *mlir.Op) (nsw, nuw bool) {
	return hasFlag(op, "nsw", "overflowFlags"), hasFlag(op, "nuw", "overflowFlags")
}
