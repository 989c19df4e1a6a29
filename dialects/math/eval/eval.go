// Package eval gives the math dialect its semantics for package interp.
package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: math.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	for def, function := range map[*mlir.OpDef]func(apfloat.Float) apfloat.Float{
		math.SinDef: apmath.Sin, math.CosDef: apmath.Cos, math.TanDef: apmath.Tan,
		math.AsinDef: apmath.Asin, math.AcosDef: apmath.Acos, math.AtanDef: apmath.Atan,
		math.SinhDef: apmath.Sinh, math.CoshDef: apmath.Cosh, math.TanhDef: apmath.Tanh,
		math.AsinhDef: apmath.Asinh, math.AcoshDef: apmath.Acosh, math.AtanhDef: apmath.Atanh,
		math.ExpDef: apmath.Exp, math.Exp2Def: apmath.Exp2, math.Expm1Def: apmath.Expm1,
		math.LogDef: apmath.Log, math.Log2Def: apmath.Log2, math.Log10Def: apmath.Log10, math.Log1pDef: apmath.Log1p,
		math.ErfDef: apmath.Erf, math.ErfcDef: apmath.Erfc, math.CbrtDef: apmath.Cbrt,
		math.RsqrtDef: apmath.Rsqrt,
	} {
		interp.Define(r, numeric.Float1(function), def)
	}
	numeric.Table{
		math.Atan2Def:  numeric.Float2(apmath.Atan2),
		math.PowFDef:   numeric.Float2(apmath.Pow),
		math.FPowIDef:  numeric.PowI,
		math.SincosDef: sincos,

		math.SqrtDef:      numeric.Sqrt,
		math.FMADef:       numeric.FMA,
		math.AbsFDef:      numeric.Float1(apfloat.Float.Abs),
		math.CopySignDef:  numeric.Float2(apfloat.Float.CopySign),
		math.CeilDef:      numeric.Round(apfloat.TowardPositive),
		math.FloorDef:     numeric.Round(apfloat.TowardNegative),
		math.TruncDef:     numeric.Round(apfloat.TowardZero),
		math.RoundDef:     numeric.Round(apfloat.NearestAway),
		math.RoundEvenDef: numeric.Round(apfloat.NearestEven),
		math.ClampFDef:    numeric.OnFloats(clamp),
		math.IsFiniteDef:  classify(apfloat.Float.IsFinite),
		math.IsInfDef:     classify(apfloat.Float.IsInf),
		math.IsNaNDef:     classify(apfloat.Float.IsNaN),
		math.IsNormalDef:  classify(apfloat.Float.IsNormal),

		math.AbsIDef:  numeric.Int1(apint.Int.Abs),
		math.CtlzDef:  numeric.Int1(numeric.Count(apint.Int.LeadingZeros)),
		math.CttzDef:  numeric.Int1(numeric.Count(apint.Int.TrailingZeros)),
		math.CtPopDef: numeric.Int1(numeric.Count(apint.Int.OnesCount)),
		math.IPowIDef: numeric.Partial(power),
	}.Define(r)
}

func classify(test func(apfloat.Float) bool) numeric.Semantics {
	return numeric.OnFloats(func(x []apfloat.Float) interp.Value { return interp.Bool(test(x[0])) })
}

func clamp(x []apfloat.Float) interp.Value {
	if x[1].Compare(x[2]) == apfloat.Greater {
		return interp.Poison
	}
	return interp.Float(x[0].Minimum(x[2]).Maximum(x[1]))
}

func sincos(c *interp.Compiler, op *mlir.Op) interp.Step {
	format, isForbidden := numeric.FormatOf(c, op.Operand(0)), numeric.Forbidden(op)
	result := func(i int, apply func(apfloat.Float) apfloat.Float) interp.Step {
		return c.Lanes(op.Result(i), op.Operands(), func(f *interp.Frame, args []interp.Value) interp.Value {
			f.Poll()
			x := args[0].Float(format)
			y := apply(x)
			if args[0].IsPoison() || isForbidden != nil && (isForbidden(x) || isForbidden(y)) {
				return interp.Poison
			}
			return interp.Float(y)
		})
	}
	sin, cos := result(0, apmath.Sin), result(1, apmath.Cos)
	return func(f *interp.Frame) {
		sin(f)
		cos(f)
	}
}

// power reports false for a negative power of zero.
func power(base, exponent apint.Int) (apint.Int, bool) {
	if exponent.IsNegative() && !base.Abs().IsOne() {
		return apint.New(base.Width(), 0), !base.IsZero()
	}
	z := apint.New(base.Width(), 1)
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		z = z.Mul(z)
		if exponent.Bit(i) {
			z = z.Mul(base)
		}
	}
	return z, true
}
