// Package deriv has the derivatives of the math dialect, beyond those that package opcode's descriptions give.
package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{facts.Plugin, &mlir.Extension{Dialect: math.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	for name, def := range map[string]*mlir.OpDef{
		"acosh": math.AcoshDef, "asinh": math.AsinhDef, "atanh": math.AtanhDef, "cbrt": math.CbrtDef, "erf": math.ErfDef, "erfc": math.ErfcDef,
		"expm1": math.Expm1Def, "log1p": math.Log1pDef, "rsqrt": math.RsqrtDef, "powi": math.FPowIDef,
	} {
		rule, _ := autodiff.MathRule(name)
		autodiff.Define(r, rule, def)
	}
	autodiff.Define(r, autodiff.Scalar{clamped(0), clamped(1), clamped(2)}, math.ClampFDef)
	autodiff.DefineExpansion(r, splitSincos)
}

// clamped passes the derivative to the first operand that the result equals.
func clamped(operand int) autodiff.Partial {
	return func(d autodiff.Num, x []autodiff.Num, y autodiff.Num) autodiff.Num {
		for _, earlier := range x[:operand] {
			d = d.Unless(y.Compare(opcode.Equal, earlier))
		}
		return d.If(y.Compare(opcode.Equal, x[operand]))
	}
}

func splitSincos(r *rewrite.Rewriter, op *math.SincosOp) error {
	r.Replace(op, math.Sin(r, op.Op().Operand(0)), math.Cos(r, op.Op().Operand(0)))
	return nil
}
