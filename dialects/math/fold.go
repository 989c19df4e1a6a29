package math

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/math/internal/precise"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

func attachFolds(registry *mlir.Registry) {
	fold := func(def *mlir.OpDef, f mlir.FoldFunc) { mlir.Attach(registry, def, f) }

	fold(AcosDef, elementary(precise.Acos, anywhere))
	fold(AcoshDef, elementary(precise.Acosh, anywhere))
	fold(AsinDef, elementary(precise.Asin, anywhere))
	fold(AsinhDef, elementary(precise.Asinh, anywhere))
	fold(AtanDef, elementary(precise.Atan, anywhere))
	fold(AtanhDef, elementary(precise.Atanh, anywhere))
	fold(CosDef, elementary(precise.Cos, anywhere))
	fold(CoshDef, elementary(precise.Cosh, anywhere))
	fold(ErfDef, elementary(precise.Erf, anywhere))
	fold(ErfcDef, elementary(precise.Erfc, anywhere))
	fold(ExpDef, elementary(precise.Exp, anywhere))
	fold(Exp2Def, elementary(precise.Exp2, anywhere))
	fold(Expm1Def, elementary(precise.Expm1, anywhere))
	fold(LogDef, elementary(precise.Log, unsigned))
	fold(Log10Def, elementary(precise.Log10, unsigned))
	fold(Log1pDef, elementary(precise.Log1p, func(x float64) bool { return unsigned(x + 1) }))
	fold(Log2Def, elementary(precise.Log2, unsigned))
	fold(RoundDef, elementary(gomath.Round, anywhere))
	fold(SinDef, elementary(precise.Sin, anywhere))
	fold(SinhDef, elementary(precise.Sinh, anywhere))
	fold(SqrtDef, elementary(gomath.Sqrt, unsigned))
	fold(TanDef, elementary(precise.Tan, anywhere))
	fold(TanhDef, elementary(precise.Tanh, anywhere))
	fold(TruncDef, elementary(gomath.Trunc, anywhere))

	fold(AbsFDef, each(apfloat.Float.Abs))
	fold(CeilDef, each(whole(apfloat.TowardPositive)))
	fold(FloorDef, each(whole(apfloat.TowardNegative)))
	fold(RoundEvenDef, each(whole(apfloat.NearestEven)))
	fold(IsFiniteDef, classify(apfloat.Float.IsFinite))
	fold(IsInfDef, classify(apfloat.Float.IsInf))
	fold(IsNaNDef, classify(apfloat.Float.IsNaN))
	fold(IsNormalDef, classify(apfloat.Float.IsNormal))

	fold(AbsIDef, each(apint.Int.Abs))
	fold(CtlzDef, count(apint.Int.LeadingZeros))
	fold(CttzDef, count(apint.Int.TrailingZeros))
	fold(CtPopDef, count(apint.Int.OnesCount))
}

func anywhere(float64) bool   { return true }
func unsigned(x float64) bool { return !gomath.Signbit(x) }

func each[In, Out constfold.Number](f func(In) Out) mlir.FoldFunc {
	return func(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
		return constfold.Unary(op.Result(0), consts[0], f)
	}
}

func classify(test func(apfloat.Float) bool) mlir.FoldFunc {
	fold := each(func(x apfloat.Float) apint.Int { return apint.FromBool(test(x)) })
	return func(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
		if _, ok := mlir.ConstFloat(consts[0]); !ok {
			return nil
		}
		return fold(op, consts)
	}
}

func count(f func(apint.Int) int) mlir.FoldFunc {
	return each(func(x apint.Int) apint.Int { return apint.New(x.Width(), int64(f(x))) })
}

func whole(mode apfloat.RoundingMode) func(apfloat.Float) apfloat.Float {
	return func(x apfloat.Float) apfloat.Float {
		rounded, _ := x.RoundToIntegral(mode)
		return rounded
	}
}

// elementary folds a function of f32 or f64 within a domain.
func elementary(f func(float64) float64, domain func(float64) bool) mlir.FoldFunc {
	return func(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
		return constfold.TryUnary(op.Result(0), consts[0], func(x apfloat.Float) (apfloat.Float, bool) {
			if !isNative(x) || !domain(x.Float64()) {
				return x, false
			}
			return resultOf(f(x.Float64()), x, x), true
		})
	}
}

func isNative(x apfloat.Float) bool { return x.Format() == apfloat.F32 || x.Format() == apfloat.F64 }

// resultOf rounds the value of a function at x and y. Which NaN a machine gives must not matter.
func resultOf(value float64, x, y apfloat.Float) apfloat.Float {
	switch {
	case !gomath.IsNaN(value):
		return apfloat.FromFloat64(x.Format(), value)
	case x.IsNaN() || y.IsNaN():
		return x.Maximum(y)
	}
	return x.Format().NaN()
}

// Fold computes the angle of a constant point. As in MLIR, that of the origin is NaN.
func (op *Atan2Op) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.TryBinary(op.Result(), consts[0], consts[1], func(y, x apfloat.Float) (apfloat.Float, bool) {
		if y.IsZero() && x.IsZero() {
			return x.Format().NaN(), x.Format().HasNaN()
		}
		if !isNative(x) {
			return x, false
		}
		return resultOf(precise.Atan2(y.Float64(), x.Float64()), y, x), true
	})
}

// Fold computes a power of constants.
func (op *PowFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.TryBinary(op.Result(), consts[0], consts[1], func(x, y apfloat.Float) (apfloat.Float, bool) {
		if !isNative(x) {
			return x, false
		}
		return resultOf(precise.Pow(x.Float64(), y.Float64()), x, y), true
	})
}

// Fold combines constants.
func (op *CopySignOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.Binary(op.Result(), consts[0], consts[1], apfloat.Float.CopySign)
}

// maxPowerWidth bounds the work of a power, which grows with the cube of the width.
const maxPowerWidth = 4096

// Fold computes a power of constants, unless it divides by zero.
func (op *IPowIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.TryBinary(op.Result(), consts[0], consts[1], func(base, exponent apint.Int) (apint.Int, bool) {
		if exponent.IsNegative() && !base.Abs().IsOne() {
			return apint.New(base.Width(), 0), !base.IsZero()
		}
		power := apint.New(base.Width(), 1)
		if base.Width() > maxPowerWidth {
			return power, false
		}
		for i := exponent.BitLen() - 1; i >= 0; i-- {
			if power = power.Mul(power); exponent.Bit(i) {
				power = power.Mul(base)
			}
		}
		return power, true
	})
}
