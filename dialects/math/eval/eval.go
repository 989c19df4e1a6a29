// Package eval gives the math dialect its semantics for package interp.
package eval

import (
	"math"

	"github.com/gomlir/gomlir/dialects/internal/numeric"
	mlirmath "github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Plugin attaches the semantics. Elementary functions are those of Go, which may be off in the last place.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: mlirmath.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	for def, function := range map[*mlir.OpDef]func(float64) float64{
		mlirmath.SinDef: math.Sin, mlirmath.CosDef: math.Cos, mlirmath.TanDef: math.Tan,
		mlirmath.AsinDef: math.Asin, mlirmath.AcosDef: math.Acos, mlirmath.AtanDef: math.Atan,
		mlirmath.SinhDef: math.Sinh, mlirmath.CoshDef: math.Cosh, mlirmath.TanhDef: math.Tanh,
		mlirmath.AsinhDef: math.Asinh, mlirmath.AcoshDef: math.Acosh, mlirmath.AtanhDef: math.Atanh,
		mlirmath.ExpDef: math.Exp, mlirmath.Exp2Def: math.Exp2, mlirmath.Expm1Def: math.Expm1,
		mlirmath.LogDef: math.Log, mlirmath.Log2Def: math.Log2, mlirmath.Log10Def: math.Log10, mlirmath.Log1pDef: math.Log1p,
		mlirmath.ErfDef: math.Erf, mlirmath.ErfcDef: math.Erfc, mlirmath.CbrtDef: math.Cbrt,
		mlirmath.RsqrtDef: func(x float64) float64 { return 1 / math.Sqrt(x) },
	} {
		interp.Define(r, numeric.Elementary(function), def)
	}
	numeric.Table{
		mlirmath.Atan2Def:  numeric.Elementary2(math.Atan2),
		mlirmath.PowFDef:   numeric.Elementary2(math.Pow),
		mlirmath.FPowIDef:  numeric.PowI,
		mlirmath.SincosDef: sincos,

		mlirmath.SqrtDef:      numeric.Sqrt,
		mlirmath.FMADef:       numeric.FMA,
		mlirmath.AbsFDef:      numeric.Float1(apfloat.Float.Abs),
		mlirmath.CopySignDef:  numeric.Float2(apfloat.Float.CopySign),
		mlirmath.CeilDef:      numeric.Round(apfloat.TowardPositive),
		mlirmath.FloorDef:     numeric.Round(apfloat.TowardNegative),
		mlirmath.TruncDef:     numeric.Round(apfloat.TowardZero),
		mlirmath.RoundDef:     numeric.Round(apfloat.NearestAway),
		mlirmath.RoundEvenDef: numeric.Round(apfloat.NearestEven),
		mlirmath.ClampFDef:    numeric.OnFloats(clamp),
		mlirmath.IsFiniteDef:  classify(apfloat.Float.IsFinite),
		mlirmath.IsInfDef:     classify(apfloat.Float.IsInf),
		mlirmath.IsNaNDef:     classify(apfloat.Float.IsNaN),
		mlirmath.IsNormalDef:  classify(apfloat.Float.IsNormal),

		mlirmath.AbsIDef:  numeric.Int1(apint.Int.Abs),
		mlirmath.CtlzDef:  numeric.Int1(numeric.Count(apint.Int.LeadingZeros)),
		mlirmath.CttzDef:  numeric.Int1(numeric.Count(apint.Int.TrailingZeros)),
		mlirmath.CtPopDef: numeric.Int1(numeric.Count(apint.Int.OnesCount)),
		mlirmath.IPowIDef: numeric.Partial(power),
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
	format := numeric.NeedFloat64(c, op.Operand(0))
	result := func(i int, apply func(float64) float64) interp.Step {
		return c.Lanes(op.Result(i), op.Operands(), func(_ *interp.Frame, args []interp.Value) interp.Value {
			if args[0].IsPoison() {
				return interp.Poison
			}
			return interp.Float(apfloat.FromFloat64(format, apply(args[0].Float(format).Float64())))
		})
	}
	sin, cos := result(0, math.Sin), result(1, math.Cos)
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
		if z = z.Mul(z); exponent.Bit(i) {
			z = z.Mul(base)
		}
	}
	return z, true
}
