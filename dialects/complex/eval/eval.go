// Package eval gives the complex dialect its semantics for package interp.
//
// Each op is computed as a complex128 and then rounded, so it may differ in the last place from lowered code.
package eval

import (
	"math"
	"math/cmplx"
	"slices"

	mlircomplex "github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: mlircomplex.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	for def, function := range map[*mlir.OpDef]func(complex128) complex128{
		mlircomplex.ConjDef: cmplx.Conj, mlircomplex.SqrtDef: cmplx.Sqrt, mlircomplex.ExpDef: cmplx.Exp, mlircomplex.LogDef: cmplx.Log,
		mlircomplex.SinDef: cmplx.Sin, mlircomplex.CosDef: cmplx.Cos, mlircomplex.TanDef: cmplx.Tan, mlircomplex.TanhDef: cmplx.Tanh,
		mlircomplex.Expm1Def: expm1, mlircomplex.Log1pDef: log1p, mlircomplex.SignDef: sign,
		mlircomplex.NegDef:   func(z complex128) complex128 { return -z },
		mlircomplex.RsqrtDef: func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) },
	} {
		interp.Define(r, unary(function), def)
	}
	numeric.Table{
		mlircomplex.AddDef:   binary(func(z, w complex128) complex128 { return z + w }),
		mlircomplex.SubDef:   binary(func(z, w complex128) complex128 { return z - w }),
		mlircomplex.MulDef:   binary(product),
		mlircomplex.DivDef:   binary(func(z, w complex128) complex128 { return z / w }),
		mlircomplex.PowDef:   binary(power),
		mlircomplex.Atan2Def: binary(func(y, x complex128) complex128 { return -1i * cmplx.Log((x+1i*y)/cmplx.Sqrt(x*x+y*y)) }),
		mlircomplex.PowIDef:  powI,
		mlircomplex.AbsDef:   toReal(cmplx.Abs),
		mlircomplex.AngleDef: toReal(cmplx.Phase),
		mlircomplex.EqDef:    equals(true),
		mlircomplex.NeqDef:   equals(false),
		mlircomplex.ReDef:    part(0),
		mlircomplex.ImDef:    part(1),
		mlircomplex.CreateDef: func(c *interp.Compiler, op *mlir.Op) interp.Step {
			return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value { return interp.Aggregate(args[0], args[1]) })
		},
		mlircomplex.BitcastDef: numeric.Reinterpret,
	}.Define(r)
}

// product rounds each term, which Go would fuse on some machines.
func product(z, w complex128) complex128 {
	return complex(float64(real(z)*real(w))-float64(imag(z)*imag(w)), float64(real(z)*imag(w))+float64(imag(z)*real(w)))
}

func power(z, w complex128) complex128 {
	if z == 0 && (math.IsNaN(real(w)) || math.IsNaN(imag(w))) {
		return cmplx.NaN()
	}
	return cmplx.Pow(z, w)
}

func expm1(z complex128) complex128 {
	sin, cos := math.Sincos(imag(z))
	half := math.Sin(imag(z) / 2)
	return complex(math.Expm1(real(z))*cos-2*half*half, math.Exp(real(z))*sin)
}

func log1p(z complex128) complex128 {
	x, y := real(z), imag(z)
	if cmplx.Abs(z) < 0.5 {
		return complex(math.Log1p(x*(2+x)+y*y)/2, math.Atan2(y, 1+x))
	}
	return cmplx.Log(complex(1+x, y))
}

func sign(z complex128) complex128 {
	if z == 0 {
		return z
	}
	return complex(real(z)/cmplx.Abs(z), imag(z)/cmplx.Abs(z))
}

// A parts converts complex numbers of one format.
type parts struct{ format *apfloat.Format }

func partsOf(c *interp.Compiler, op *mlir.Op) parts {
	t, ok := op.Operand(0).Type().(*mlir.ComplexType).Elem().(*mlir.FloatType)
	if !ok || t.Width() > 64 {
		c.Failf(interp.Unsupported, "works on %s, and the interpreter only on parts of at most 64 bits", op.Operand(0).Type())
	}
	return parts{t.Format()}
}

func (p parts) get(v interp.Value) complex128 {
	return complex(v.Elem(0).Float(p.format).Float64(), v.Elem(1).Float(p.format).Float64())
}

func (p parts) real(x float64) interp.Value { return interp.Float(apfloat.FromFloat64(p.format, x)) }

func (p parts) complex(z complex128) interp.Value {
	return interp.Aggregate(p.real(real(z)), p.real(imag(z)))
}

// onParts gives poison if any part of an operand is.
func onParts(apply func(p parts, args []interp.Value) interp.Value) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		p := partsOf(c, op)
		return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value {
			if slices.ContainsFunc(args, func(v interp.Value) bool { return v.Elem(0).IsPoison() || v.Elem(1).IsPoison() }) {
				return interp.Poison
			}
			return apply(p, args)
		})
	}
}

func unary(apply func(complex128) complex128) numeric.Semantics {
	return onParts(func(p parts, args []interp.Value) interp.Value { return p.complex(apply(p.get(args[0]))) })
}

func binary(apply func(z, w complex128) complex128) numeric.Semantics {
	return onParts(func(p parts, args []interp.Value) interp.Value {
		return p.complex(apply(p.get(args[0]), p.get(args[1])))
	})
}

func toReal(apply func(complex128) float64) numeric.Semantics {
	return onParts(func(p parts, args []interp.Value) interp.Value { return p.real(apply(p.get(args[0]))) })
}

func equals(want bool) numeric.Semantics {
	return onParts(func(p parts, args []interp.Value) interp.Value {
		return interp.Bool((p.get(args[0]) == p.get(args[1])) == want)
	})
}

func powI(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := c.Width(op.Operand(1).Type())
	return onParts(func(p parts, args []interp.Value) interp.Value {
		return p.complex(power(p.get(args[0]), complex(float64(args[1].Int(width)), 0)))
	})(c, op)
}

func part(i int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		return c.Unary(op, func(z interp.Value) interp.Value { return z.Elem(i) })
	}
}
