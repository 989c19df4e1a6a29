// Package eval gives package interp the semantics of the math dialect, beyond those that follow from opcodes.
package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: math.Dialect, Attach: attach}

func attach(r *mlir.Registry) { interp.Define(r, numeric.OnFloats(clamp), math.ClampFDef) }

// clamp gives poison for an empty range, which the op's expansion cannot say.
func clamp(x []apfloat.Float) interp.Value {
	if x[1].Compare(x[2]) == apfloat.Greater {
		return interp.Poison
	}
	return interp.Float(x[0].Minimum(x[2]).Maximum(x[1]))
}
