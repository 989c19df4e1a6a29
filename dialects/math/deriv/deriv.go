// Package deriv has the derivatives of the math dialect, beyond those that package opcode's descriptions give.
package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{facts.Plugin, &mlir.Extension{Dialect: math.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	autodiff.Define(r, autodiff.Scalar{clamped(0), clamped(1), clamped(2)}, math.ClampFDef)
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
