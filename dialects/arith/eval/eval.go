// Package eval gives package interp the semantics of the arith dialect, beyond those that follow from opcodes.
package eval

import (
	"math"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: arith.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	numeric.Table{
		arith.MulSIExtendedDef: fullProduct(apint.Int.SMulHigh), arith.MulUIExtendedDef: fullProduct(apint.Int.UMulHigh),
		arith.ScalingExtFDef: scaling(1), arith.ScalingTruncFDef: scaling(-1),
	}.Define(r)
}

// fullProduct is quicker than the expansion, which computes in integers of twice the width.
func fullProduct(highHalf func(x, y apint.Int) apint.Int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := c.Width(op.Operand(0).Type())
		half := func(i int, apply func(x, y apint.Int) apint.Int) interp.Step {
			return c.Lanes(op.Result(i), op.Operands(), func(_ *interp.Frame, args []interp.Value) interp.Value {
				if numeric.AnyPoison(args) {
					return interp.Poison
				}
				return interp.WideInt(apply(args[0].WideInt(width), args[1].WideInt(width)))
			})
		}
		low, high := half(0, apint.Int.Mul), half(1, highHalf)
		return func(f *interp.Frame) {
			low(f)
			high(f)
		}
	}
}

// scaling multiplies, or with a sign of -1 divides, by the power of two that is the exponent of the scale.
func scaling(sign int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		to, mode := numeric.FormatOf(c, op.Result(0)), opcode.RoundingOf(op)
		return numeric.OnFloats(func(args []apfloat.Float) interp.Value {
			x, scale, power := args[0], args[1], math.NaN()
			if scale.IsFinite() {
				power = math.Ldexp(1, sign*min(max(math.Ilogb(scale.Float64()), -127), 127))
			}
			wide := numeric.Rounded(x.Convert(apfloat.F128, mode))
			return interp.Float(numeric.Rounded(numeric.Rounded(wide.Mul(apfloat.FromFloat64(apfloat.F128, power), mode)).Convert(to, mode)))
		})(c, op)
	}
}
