// Package deriv has the derivatives of the complex dialect. A complex number counts as two real
// ones, so an adjoint's parts are the derivatives by the real and by the imaginary part.
package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: complex.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	for name, def := range map[string]*mlir.OpDef{
		"fadd": complex.AddDef, "fsub": complex.SubDef, "fmul": complex.MulDef, "fdiv": complex.DivDef, "fneg": complex.NegDef,
		"pow": complex.PowDef, "exp": complex.ExpDef, "expm1": complex.Expm1Def, "log": complex.LogDef, "log1p": complex.Log1pDef,
		"sqrt": complex.SqrtDef, "rsqrt": complex.RsqrtDef, "sin": complex.SinDef, "cos": complex.CosDef, "tan": complex.TanDef,
		"tanh": complex.TanhDef, "atan2": complex.Atan2Def,
	} {
		rule, _ := autodiff.MathRule(name)
		autodiff.Define(r, rule, def)
	}
	autodiff.Define(r, autodiff.Linear{Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
		s.Accumulate(op.Operand(0), complex.Re(s, d))
		s.Accumulate(op.Operand(1), complex.Im(s, d))
	}}, complex.CreateDef)
	autodiff.Define(r, linear(func(s *autodiff.Sweep, d *mlir.Value) *mlir.Value { return create(s, d, s.Zero(d.Type())) }), complex.ReDef)
	autodiff.Define(r, linear(func(s *autodiff.Sweep, d *mlir.Value) *mlir.Value { return create(s, s.Zero(d.Type()), d) }), complex.ImDef)
	autodiff.Define(r, linear(func(s *autodiff.Sweep, d *mlir.Value) *mlir.Value { return complex.Conj(s, d) }), complex.ConjDef)
	autodiff.Define(r, realValued(func(re, im, abs autodiff.Num) (_, _ autodiff.Num) {
		atZero := abs.Compare(opcode.Equal, abs.Const(0))
		return re.Div(abs).Unless(atZero), im.Div(abs).Unless(atZero)
	}), complex.AbsDef)
	autodiff.Define(r, realValued(func(re, im, _ autodiff.Num) (_, _ autodiff.Num) {
		norm := re.Mul(re).Add(im.Mul(im))
		return im.Div(norm).Neg(), re.Div(norm)
	}), complex.AngleDef)
}

func create(s *autodiff.Sweep, re, im *mlir.Value) *mlir.Value {
	return s.Create(complex.CreateDef, mlir.Parts{Operands: []*mlir.Value{re, im}, Results: []mlir.Type{s.Context().ComplexType(re.Type())}}).Result(0)
}

func linear(transpose func(s *autodiff.Sweep, d *mlir.Value) *mlir.Value) autodiff.Linear {
	return autodiff.Linear{Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) { s.Accumulate(op.Operand(0), transpose(s, d)) }}
}

// realValued is the rule of a real function y of a complex number, given its derivatives by the two parts.
func realValued(partials func(re, im, y autodiff.Num) (byRe, byIm autodiff.Num)) autodiff.Custom {
	parts := func(s *autodiff.Sweep, z *mlir.Value) (re, im autodiff.Num) {
		return s.Num(complex.Re(s, z)), s.Num(complex.Im(s, z))
	}
	gradient := func(s *autodiff.Sweep, op *mlir.Op) (byRe, byIm autodiff.Num) {
		re, im := parts(s, op.Operand(0))
		return partials(re, im, s.Num(op.Result(0)))
	}
	return autodiff.Custom{
		Forward: func(s *autodiff.Sweep, op *mlir.Op) {
			byRe, byIm := gradient(s, op)
			re, im := parts(s, s.Shadow(op.Operand(0)))
			s.SetShadow(op.Result(0), byRe.Mul(re).Add(byIm.Mul(im)).Value)
		},
		Reverse: func(s *autodiff.Sweep, op *mlir.Op) func() {
			return func() {
				byRe, byIm := gradient(s, op)
				d := s.Num(s.Adjoint(op.Result(0)))
				s.Accumulate(op.Operand(0), create(s, d.Mul(byRe).Value, d.Mul(byIm).Value))
			}
		},
	}
}
