// Package deriv has the derivatives of the complex dialect. A complex number counts as two real
// ones, so an adjoint's parts are the derivatives by the real and by the imaginary part.
package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/complexderiv"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: complex.Dialect, Attach: attach}

var functions = map[string]*mlir.OpDef{
	"div": complex.DivDef, "pow": complex.PowDef, "exp": complex.ExpDef, "expm1": complex.Expm1Def, "log": complex.LogDef,
	"log1p": complex.Log1pDef, "sqrt": complex.SqrtDef, "rsqrt": complex.RsqrtDef, "sin": complex.SinDef, "cos": complex.CosDef,
	"tan": complex.TanDef, "tanh": complex.TanhDef, "atan2": complex.Atan2Def,
}

func attach(r *mlir.Registry) {
	for name, def := range map[string]*mlir.OpDef{
		"fadd": complex.AddDef, "fsub": complex.SubDef, "fmul": complex.MulDef, "fneg": complex.NegDef,
	} {
		rule, _ := autodiff.MathRule(name)
		autodiff.Define(r, rule, def)
	}
	for name, def := range functions {
		autodiff.Define(r, holomorphic(complexderiv.Holomorphic[name]), def)
	}
	autodiff.Define(r, autodiff.Scalar{wholePower}, complex.PowIDef)
	autodiff.Define(r, autodiff.Linear{Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
		s.Accumulate(op.Operand(0), complex.Re(s, d))
		s.Accumulate(op.Operand(1), complex.Im(s, d))
	}}, complex.CreateDef)
	autodiff.Define(r, linear(func(d autodiff.Num) *mlir.Value { return join(number{Re: d, Im: d.Const(0)}) }), complex.ReDef)
	autodiff.Define(r, linear(func(d autodiff.Num) *mlir.Value { return join(number{Re: d.Const(0), Im: d}) }), complex.ImDef)
	autodiff.Define(r, linear(func(d autodiff.Num) *mlir.Value { return complex.Conj(d.Sweep, d.Value) }), complex.ConjDef)
	autodiff.Define(r, realValued(complexderiv.Gradients["abs"]), complex.AbsDef)
	autodiff.Define(r, realValued(complexderiv.Gradients["arg"]), complex.AngleDef)
	autodiff.Define(r, byHand(turnOfSign, turnOfSign), complex.SignDef)
}

type number = complexderiv.Number

func split(s *autodiff.Sweep, z *mlir.Value) number {
	return number{Re: s.Num(complex.Re(s, z)), Im: s.Num(complex.Im(s, z))}
}

func join(z number) *mlir.Value {
	s := z.Re.Sweep
	t := s.Context().ComplexType(z.Re.Value.Type())
	return s.Create(complex.CreateDef, mlir.Parts{Operands: []*mlir.Value{z.Re.Value, z.Im.Value}, Results: []mlir.Type{t}}).Result(0)
}

func apply(name string, args ...number) number {
	s := args[0].Re.Sweep
	var operands []*mlir.Value
	for _, z := range args {
		operands = append(operands, join(z))
	}
	return split(s, s.Create(functions[name], mlir.Parts{Operands: operands}).Result(0))
}

func holomorphic(partials []complexderiv.Partial) (rule autodiff.Scalar) {
	for _, partial := range partials {
		rule = append(rule, func(d autodiff.Num, x []autodiff.Num, y autodiff.Num) autodiff.Num {
			s := d.Sweep
			var args []number
			for _, z := range x {
				args = append(args, split(s, z.Value))
			}
			return d.Mul(s.Num(join(partial(apply, args, split(s, y.Value)))))
		})
	}
	return rule
}

func wholePower(d autodiff.Num, x []autodiff.Num, _ autodiff.Num) autodiff.Num {
	s, n := d.Sweep, x[1]
	lower := split(s, complex.PowI(s, x[0].Value, n.Apply(opcode.Sub, n.Const(1)).Value))
	slope := lower.Times(n.Convert(opcode.SIToFP, lower.Re.Value.Type()))
	return d.Mul(s.Num(join(slope.Unless(n.Compare(opcode.Equal, n.Const(0))))))
}

func linear(transpose func(d autodiff.Num) *mlir.Value) autodiff.Linear {
	return autodiff.Linear{Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
		s.Accumulate(op.Operand(0), transpose(s.Num(d)))
	}}
}

// A change maps the tangent of an op's operand to that of its result, or the result's adjoint to the operand's.
type change func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) *mlir.Value

func byHand(forward, backward change) autodiff.Custom {
	return autodiff.Custom{
		Forward: func(s *autodiff.Sweep, op *mlir.Op) {
			s.SetShadow(op.Result(0), forward(s, op, s.Shadow(op.Operand(0))))
		},
		Reverse: func(s *autodiff.Sweep, op *mlir.Op) func() {
			return func() { s.Accumulate(op.Operand(0), backward(s, op, s.Adjoint(op.Result(0)))) }
		},
	}
}

func realValued(gradient func(z number) number) autodiff.Custom {
	return byHand(
		func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) *mlir.Value {
			return gradient(split(s, op.Operand(0))).Dot(split(s, d)).Value
		},
		func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) *mlir.Value {
			adjoint := s.Num(d)
			return join(gradient(split(s, op.Operand(0))).Times(adjoint).Unless(adjoint.Compare(opcode.Equal, adjoint.Const(0))))
		})
}

func turnOfSign(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) *mlir.Value {
	return join(complexderiv.TurnOfSign(split(s, op.Operand(0)), split(s, op.Result(0)), split(s, d)))
}
