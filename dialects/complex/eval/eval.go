// Package eval gives package interp the semantics of the complex dialect, beyond those that follow from expansions.
// Quotients and functions are those of package apmath.
package eval

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apmath"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: complex.Dialect, Attach: attach}

type number = apmath.Complex

func attach(r *mlir.Registry) {
	for def, function := range map[*mlir.OpDef]func(number) number{
		complex.SqrtDef: number.Sqrt, complex.RsqrtDef: number.Rsqrt, complex.SignDef: number.Sign,
		complex.ExpDef: number.Exp, complex.Expm1Def: number.Expm1, complex.LogDef: number.Log, complex.Log1pDef: number.Log1p,
		complex.SinDef: number.Sin, complex.CosDef: number.Cos, complex.TanDef: number.Tan, complex.TanhDef: number.Tanh,
	} {
		interp.Define(r, unary(function), def)
	}
	numeric.Table{
		complex.DivDef:     binary(number.Div),
		complex.PowDef:     binary(number.Pow),
		complex.Atan2Def:   binary(number.Atan2),
		complex.PowIDef:    powI,
		complex.AbsDef:     toReal(number.Abs),
		complex.AngleDef:   toReal(number.Angle),
		complex.BitcastDef: numeric.Reinterpret,
	}.Define(r)
}

// A parts converts the complex numbers of one op.
type parts struct {
	format *apfloat.Format
	flags  opcode.Flags
}

func (p parts) get(v interp.Value) number {
	return number{Re: v.Elem(0).Float(p.format), Im: v.Elem(1).Float(p.format)}
}

func (p parts) allows(z number) bool {
	return !p.flags.Forbid(z.Re) && !p.flags.Forbid(z.Im)
}

func (p parts) spoils(v interp.Value) bool {
	return v.Elem(0).IsPoison() || v.Elem(1).IsPoison() || !p.allows(p.get(v))
}

func (p parts) complex(z number) interp.Value {
	if !p.allows(z) {
		return interp.Poison
	}
	return interp.Aggregate(interp.Float(z.Re), interp.Float(z.Im))
}

// onParts returns the semantics of an op whose first n operands are complex.
// The result is poison if a part of one of them is poison, or is what the op's flags rule out.
func onParts(n int, apply func(p parts, args []interp.Value) interp.Value) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		p := parts{op.Operand(0).Type().(*mlir.ComplexType).Elem().(*mlir.FloatType).Format(), opcode.FlagsOf(op)}
		return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
			f.Poll()
			if numeric.AnyPoison(args) || slices.ContainsFunc(args[:n], p.spoils) {
				return interp.Poison
			}
			return apply(p, args)
		})
	}
}

func unary(apply func(number) number) numeric.Semantics {
	return onParts(1, func(p parts, args []interp.Value) interp.Value { return p.complex(apply(p.get(args[0]))) })
}

func binary(apply func(z, w number) number) numeric.Semantics {
	return onParts(2, func(p parts, args []interp.Value) interp.Value {
		return p.complex(apply(p.get(args[0]), p.get(args[1])))
	})
}

func toReal(apply func(number) apfloat.Float) numeric.Semantics {
	return onParts(1, func(p parts, args []interp.Value) interp.Value {
		x := apply(p.get(args[0]))
		if p.flags.Forbid(x) {
			return interp.Poison
		}
		return interp.Float(x)
	})
}

func powI(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := c.Width(op.Operand(1).Type())
	return onParts(1, func(p parts, args []interp.Value) interp.Value {
		return p.complex(p.get(args[0]).Pown(args[1].WideInt(width)))
	})(c, op)
}
