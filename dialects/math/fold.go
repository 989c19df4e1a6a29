package math

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
	"github.com/gomlir/gomlir/mlir/constfold"
)

func attachFolds(registry *mlir.Registry) {
	fold := func(def *mlir.OpDef, f mlir.FoldFunc) { mlir.Attach(registry, def, f) }

	fold(AcosDef, elementary(apmath.Acos, anywhere))
	fold(AcoshDef, elementary(apmath.Acosh, anywhere))
	fold(AsinDef, elementary(apmath.Asin, anywhere))
	fold(AsinhDef, elementary(apmath.Asinh, anywhere))
	fold(AtanDef, elementary(apmath.Atan, anywhere))
	fold(AtanhDef, elementary(apmath.Atanh, anywhere))
	fold(CosDef, elementary(apmath.Cos, anywhere))
	fold(CoshDef, elementary(apmath.Cosh, anywhere))
	fold(ErfDef, elementary(apmath.Erf, anywhere))
	fold(ErfcDef, elementary(apmath.Erfc, anywhere))
	fold(ExpDef, elementary(apmath.Exp, anywhere))
	fold(Exp2Def, elementary(apmath.Exp2, anywhere))
	fold(Expm1Def, elementary(apmath.Expm1, anywhere))
	fold(LogDef, elementary(apmath.Log, unsigned))
	fold(Log10Def, elementary(apmath.Log10, unsigned))
	fold(Log1pDef, elementary(apmath.Log1p, func(x apfloat.Float) bool { return !(x.Float64() < -1) }))
	fold(Log2Def, elementary(apmath.Log2, unsigned))
	fold(RoundDef, elementary(whole(apfloat.NearestAway), anywhere))
	fold(SinDef, elementary(apmath.Sin, anywhere))
	fold(SinhDef, elementary(apmath.Sinh, anywhere))
	fold(SqrtDef, elementary(sqrt, unsigned))
	fold(TanDef, elementary(apmath.Tan, anywhere))
	fold(TanhDef, elementary(apmath.Tanh, anywhere))
	fold(TruncDef, elementary(whole(apfloat.TowardZero), anywhere))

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

func anywhere(apfloat.Float) bool   { return true }
func unsigned(x apfloat.Float) bool { return !x.IsNegative() }

func sqrt(x apfloat.Float) apfloat.Float {
	root, _ := x.Sqrt(apfloat.NearestEven)
	return root
}

func each[In, Out constfold.Number](f func(In) Out) mlir.FoldFunc {
	return func(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
		if consts[0] == nil || isNarrowIndex(op.Result(0)) {
			return nil
		}
		return constfold.Unary(op.Result(0), consts[0], f)
	}
}

// isNarrowIndex reports whether v is an index of fewer bits than its constants hold.
func isNarrowIndex(v *mlir.Value) bool {
	return opcode.Width(v) != mlir.BitWidth(mlir.ElemType(v.Type()))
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

// elementary folds a function where MLIR does: on f32 and f64, within a domain.
func elementary(f func(apfloat.Float) apfloat.Float, domain func(apfloat.Float) bool) mlir.FoldFunc {
	return func(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
		return constfold.TryUnary(op.Result(0), consts[0], func(x apfloat.Float) (apfloat.Float, bool) {
			if !isNative(x) || !domain(x) {
				return x, false
			}
			return f(x), true
		})
	}
}

func isNative(x apfloat.Float) bool     { return x.Format() == apfloat.F32 || x.Format() == apfloat.F64 }
func areNative(x, _ apfloat.Float) bool { return isNative(x) }

// Fold computes the angle of a constant point.
func (op *Atan2Op) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.TryBinary(op.Result(), consts[0], consts[1], constfold.Where(areNative, apmath.Atan2))
}

// Fold computes a power of constants.
func (op *PowFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.TryBinary(op.Result(), consts[0], consts[1], constfold.Where(areNative, apmath.Pow))
}

// Fold combines constants.
func (op *CopySignOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return constfold.Binary(op.Result(), consts[0], consts[1], apfloat.Float.CopySign)
}

// maxPowerWidth bounds the work of a power, which grows with the cube of the width.
const maxPowerWidth = 4096

// Fold computes a power of constants, unless it divides by zero.
func (op *IPowIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isNarrowIndex(op.Result()) {
		return nil
	}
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
