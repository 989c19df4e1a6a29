// Package eval gives the complex dialect its semantics for package interp.
//
// Sums and products are those of the textbook, with each step rounded. Quotients and functions are those of package apmath.
package eval

import (
	"slices"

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
		complex.NegDef:  func(z number) number { return number{Re: z.Re.Neg(), Im: z.Im.Neg()} },
		complex.ConjDef: func(z number) number { return number{Re: z.Re, Im: z.Im.Neg()} },
	} {
		interp.Define(r, unary(function), def)
	}
	numeric.Table{
		complex.AddDef:   binary(func(z, w number) number { return number{Re: add(z.Re, w.Re), Im: add(z.Im, w.Im)} }),
		complex.SubDef:   binary(func(z, w number) number { return number{Re: sub(z.Re, w.Re), Im: sub(z.Im, w.Im)} }),
		complex.MulDef:   binary(product),
		complex.DivDef:   binary(number.Div),
		complex.PowDef:   binary(number.Pow),
		complex.Atan2Def: binary(number.Atan2),
		complex.PowIDef:  powI,
		complex.AbsDef:   toReal(number.Abs),
		complex.AngleDef: toReal(number.Angle),
		complex.EqDef:    equals(true),
		complex.NeqDef:   equals(false),
		complex.ReDef:    part(0),
		complex.ImDef:    part(1),
		complex.CreateDef: func(c *interp.Compiler, op *mlir.Op) interp.Step {
			return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value { return interp.Aggregate(args[0], args[1]) })
		},
		complex.BitcastDef: numeric.Reinterpret,
	}.Define(r)
}

var add, sub, mul = numeric.Nearest(apfloat.Float.Add), numeric.Nearest(apfloat.Float.Sub), numeric.Nearest(apfloat.Float.Mul)

func product(z, w number) number {
	return number{Re: sub(mul(z.Re, w.Re), mul(z.Im, w.Im)), Im: add(mul(z.Im, w.Re), mul(z.Re, w.Im))}
}

// A parts converts the complex numbers of one op.
type parts struct {
	format *apfloat.Format
	// isForbidden is nil if the op's flags allow all floats.
	isForbidden func(apfloat.Float) bool
}

func (p parts) get(v interp.Value) number {
	return number{Re: v.Elem(0).Float(p.format), Im: v.Elem(1).Float(p.format)}
}

func (p parts) allows(z number) bool {
	return p.isForbidden == nil || !p.isForbidden(z.Re) && !p.isForbidden(z.Im)
}

func (p parts) spoils(v interp.Value) bool {
	return v.Elem(0).IsPoison() || v.Elem(1).IsPoison() || p.isForbidden != nil && !p.allows(p.get(v))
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
		p := parts{op.Operand(0).Type().(*mlir.ComplexType).Elem().(*mlir.FloatType).Format(), numeric.Forbidden(op)}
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
		if p.isForbidden != nil && p.isForbidden(x) {
			return interp.Poison
		}
		return interp.Float(x)
	})
}

func equals(want bool) numeric.Semantics {
	return onParts(2, func(p parts, args []interp.Value) interp.Value {
		z, w := p.get(args[0]), p.get(args[1])
		return interp.Bool((z.Re.Compare(w.Re) == apfloat.Equal && z.Im.Compare(w.Im) == apfloat.Equal) == want)
	})
}

func powI(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := c.Width(op.Operand(1).Type())
	return onParts(1, func(p parts, args []interp.Value) interp.Value {
		return p.complex(p.get(args[0]).Pown(args[1].WideInt(width)))
	})(c, op)
}

func part(i int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		return c.Unary(op, func(z interp.Value) interp.Value { return z.Elem(i) })
	}
}
