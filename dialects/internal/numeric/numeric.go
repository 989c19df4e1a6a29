// Package numeric has the semantics for the interpreter that several dialects share.
package numeric

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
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

// AnyPoison reports whether one of the values is poison.
func AnyPoison(values []interp.Value) bool { return slices.ContainsFunc(values, interp.Value.IsPoison) }

// Reinterpret reads the bytes of its operand as its result's type.
func Reinterpret(c *interp.Compiler, op *mlir.Op) interp.Step {
	source, result, from, to := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), c.Codec(op.Operand(0).Type()), c.Codec(op.Result(0).Type())
	return func(f *interp.Frame) { f.Set(result, from.Reinterpret(f, f.Get(source), to)) }
}

// As returns the semantics of an op that has no opcode, but runs as if it had that one.
func As(code opcode.Code) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		return c.Compute(op, opcode.Operation{Code: code, Flags: opcode.FlagsOf(op)})
	}
}

// FormatOf returns the format of a float, or of the elements of a vector or tensor.
func FormatOf(c *interp.Compiler, v *mlir.Value) *apfloat.Format {
	t, ok := mlir.ElemType(v.Type()).(*mlir.FloatType)
	if !ok {
		c.Failf(interp.Unsupported, "works on %s, which is not a float to the interpreter", v.Type())
	}
	return t.Format()
}

// Rounded drops the status of a result.
func Rounded(x apfloat.Float, _ apfloat.Status) apfloat.Float { return x }

// OnFloats returns the semantics of a function of all operands, which are floats. The result may be of any type.
func OnFloats(apply func(x []apfloat.Float) interp.Value) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		formats, floats := make([]*apfloat.Format, len(op.Operands())), make([]apfloat.Float, len(op.Operands()))
		for i, v := range op.Operands() {
			formats[i] = FormatOf(c, v)
		}
		result, _ := mlir.ElemType(op.Result(0).Type()).(*mlir.FloatType)
		flags := opcode.FlagsOf(op)
		return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
			f.Poll()
			for i, arg := range args {
				floats[i] = arg.Float(formats[i])
			}
			if AnyPoison(args) || slices.ContainsFunc(floats, flags.Forbid) {
				return interp.Poison
			}
			z := apply(floats)
			if result != nil && flags.Forbid(z.Float(result.Format())) {
				return interp.Poison
			}
			return z
		})
	}
}
