// Package certain has the facts that let a pattern or a speculation rule run an op earlier than it stood.
// Each answer errs towards false.
package certain

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// searchLimit bounds the ops that one question looks at.
const searchLimit = 32

// NotPoison reports whether none of the values can be poison. An argument of a function can. The elements of
// a memref do not count.
func NotPoison(values ...*mlir.Value) bool {
	pending := slices.Clone(values)
	for budget := searchLimit + len(values); len(pending) > 0; budget-- {
		sources, ok := poisonSources(pending[0])
		if !ok || budget == 0 {
			return false
		}
		pending = append(pending[1:], sources...)
	}
	return true
}

// poisonSources returns the values from which v may get poison. It reports false if v may be poison by itself.
func poisonSources(v *mlir.Value) ([]*mlir.Value, bool) {
	if v.IsArg() {
		return nil, isCounter(v)
	}
	if constant := mlir.ConstantOf(v); constant != nil {
		return nil, !constfold.IsPoison(constant)
	}
	if view, ok := mlir.As[mlir.ViewLike](v); ok && mlir.AnyMemRef.Accepts(view.ViewSource().Type()) {
		return []*mlir.Value{view.ViewSource()}, true
	}
	switch operation := opcode.Of(v); operation.Code {
	case opcode.Add, opcode.Sub, opcode.Mul, opcode.And, opcode.Xor, opcode.ICmp, opcode.Select:
		return v.Op().Operands(), operation.Flags == 0
	default:
		return nil, alias.IsAllocation(v) || mlir.Is[alias.Global](v)
	}
}

// isCounter reports whether v counts the rounds of a loop, which does not start if a bound is poison.
func isCounter(v *mlir.Value) bool {
	loop, ok := mlir.As[loops.Counted](v.Block().Parent())
	return ok && slices.ContainsFunc(loop.Counters(), func(c loops.Counter) bool { return c.Var == v })
}

// Reaches reports whether later runs whenever earlier has: it follows in the same block, and no op between
// them can end the program or keep it waiting.
func Reaches(earlier, later mlir.OpLike) bool {
	op := earlier.Op().Next()
	for range searchLimit {
		if op == nil || op == later.Op() || !mlir.AllEffects(op, isAccess) {
			break
		}
		op = op.Next()
	}
	return op == later.Op()
}

// isAccess reports whether an effect is on memory that an op names, unlike that of an assertion or of an endless loop.
func isAccess(_ *mlir.Op, e mlir.Effect) bool { return e.Value != nil }

// Ends reports whether a loop runs for a number of rounds that the text shows, in steps of 1. A bound that is
// computed may be poison, or so far away that the loop never ends in practice.
func Ends(loop loops.Counted) bool {
	for _, c := range loop.Counters() {
		_, knownStart := mlir.ConstInt(c.Start)
		if _, known := c.TripCount(); !known || !knownStart || !mlir.IsInt(c.Step, 1) {
			return false
		}
	}
	return true
}
