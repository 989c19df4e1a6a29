package opcode

import (
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

func floatRows() map[Code]*row {
	return map[Code]*row{
		FAdd: rounding(apfloat.Float.Add), FSub: rounding(apfloat.Float.Sub),
		FMul: rounding(apfloat.Float.Mul), FDiv: rounding(apfloat.Float.Div),
		FRem: ofTwo(func(x, y apfloat.Float) apfloat.Float { return rounded(x.Mod(y)) }),
		Sqrt: {"ff", squareRoot}, FMA: {"ffff", fusedMulAdd}, FMulAdd: {"ffff", mulAdd},

		FNeg: ofOne(apfloat.Float.Neg), FAbs: ofOne(apfloat.Float.Abs), CopySign: ofTwo(apfloat.Float.CopySign),
		MinNum: ofTwo(apfloat.Float.MinNum), MaxNum: ofTwo(apfloat.Float.MaxNum),
		Minimum: ofTwo(apfloat.Float.Minimum), Maximum: ofTwo(apfloat.Float.Maximum),

		Floor: whole(apfloat.TowardNegative), Ceil: whole(apfloat.TowardPositive), FTrunc: whole(apfloat.TowardZero),
		Round: whole(apfloat.NearestAway), RoundEven: whole(apfloat.NearestEven),
		Rint: whole(apfloat.NearestEven), NearbyInt: whole(apfloat.NearestEven),

		Exp: ofOne(apmath.Exp), Exp2: ofOne(apmath.Exp2), Exp10: ofOne(apmath.Exp10), Expm1: ofOne(apmath.Expm1),
		Log: ofOne(apmath.Log), Log2: ofOne(apmath.Log2), Log10: ofOne(apmath.Log10), Log1p: ofOne(apmath.Log1p),
		Sin: ofOne(apmath.Sin), Cos: ofOne(apmath.Cos), Tan: ofOne(apmath.Tan),
		Asin: ofOne(apmath.Asin), Acos: ofOne(apmath.Acos), Atan: ofOne(apmath.Atan), Atan2: ofTwo(apmath.Atan2),
		Sinh: ofOne(apmath.Sinh), Cosh: ofOne(apmath.Cosh), Tanh: ofOne(apmath.Tanh),
		Asinh: ofOne(apmath.Asinh), Acosh: ofOne(apmath.Acosh), Atanh: ofOne(apmath.Atanh),
		Erf: ofOne(apmath.Erf), Erfc: ofOne(apmath.Erfc), Cbrt: ofOne(apmath.Cbrt), Rsqrt: ofOne(apmath.Rsqrt),
		Pow: ofTwo(apmath.Pow), PowI: withInteger(apmath.Pown), Ldexp: withInteger(ldexp),

		IsNaN: test(apfloat.Float.IsNaN), IsInf: test(apfloat.Float.IsInf),
		IsFinite: test(apfloat.Float.IsFinite), IsNormal: test(apfloat.Float.IsNormal),
		FCmp: {"ffb", compareFloats},

		FPExt: {"fg", convertFloat}, FPTrunc: {"fg", convertFloat},
		SIToFP: toFloat(true), UIToFP: toFloat(false), FPToSI: toInteger(true), FPToUI: toInteger(false),
	}
}

func (s site) float(bits apint.Int) apfloat.Float { return apfloat.FromBits(s.from, bits) }

func rounded(x apfloat.Float, _ apfloat.Status) apfloat.Float { return x }

func ofOne(f func(apfloat.Float) apfloat.Float) *row {
	return &row{"ff", func(s site, x, _, _ apint.Int) (apint.Int, Outcome) { return f(s.float(x)).Bits(), Defined }}
}

func ofTwo(f func(x, y apfloat.Float) apfloat.Float) *row {
	return &row{"fff", func(s site, x, y, _ apint.Int) (apint.Int, Outcome) { return f(s.float(x), s.float(y)).Bits(), Defined }}
}

func withInteger(f func(x apfloat.Float, n apint.Int) apfloat.Float) *row {
	return &row{"fif", func(s site, x, n, _ apint.Int) (apint.Int, Outcome) { return f(s.float(x), n).Bits(), Defined }}
}

func test(holds func(apfloat.Float) bool) *row {
	return &row{"fb", func(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
		return apint.FromBool(holds(s.float(x))), Defined
	}}
}

func rounding(f func(x, y apfloat.Float, mode apfloat.RoundingMode) (apfloat.Float, apfloat.Status)) *row {
	return ofTwo(func(x, y apfloat.Float) apfloat.Float { return rounded(f(x, y, apfloat.NearestEven)) })
}

func whole(mode apfloat.RoundingMode) *row {
	return ofOne(func(x apfloat.Float) apfloat.Float { return rounded(x.RoundToIntegral(mode)) })
}

func squareRoot(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
	return rounded(s.float(x).Sqrt(apfloat.NearestEven)).Bits(), Defined
}

func fusedMulAdd(s site, x, y, z apint.Int) (apint.Int, Outcome) {
	return rounded(s.float(x).FMA(s.float(y), s.float(z), apfloat.NearestEven)).Bits(), Defined
}

// mulAdd rounds twice, as a target without a fused instruction does.
func mulAdd(s site, x, y, z apint.Int) (apint.Int, Outcome) {
	product := rounded(s.float(x).Mul(s.float(y), apfloat.NearestEven))
	return rounded(product.Add(s.float(z), apfloat.NearestEven)).Bits(), Defined
}

func ldexp(x apfloat.Float, n apint.Int) apfloat.Float {
	// An exponent of this many bits is already beyond every format.
	const enough = 20
	if n.SignedBitLen() > enough {
		n = n.AShr(uint(n.SignedBitLen() - enough))
	}
	return rounded(x.Scale(int(n.Int64()), apfloat.NearestEven))
}

func compareFloats(s site, x, y, _ apint.Int) (apint.Int, Outcome) {
	return apint.FromBool(s.predicate.includes(s.float(x).Compare(s.float(y)))), Defined
}

func convertFloat(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
	return rounded(s.float(x).Convert(s.to, s.rounding)).Bits(), Defined
}

func toFloat(signed bool) *row {
	return &row{"if", func(s site, n, _, _ apint.Int) (apint.Int, Outcome) {
		return poisonIf(s.flags&NonNegative != 0 && n.IsNegative(), rounded(apfloat.FromInt(s.to, n, signed, apfloat.NearestEven)).Bits())
	}}
}

func toInteger(signed bool) *row {
	return &row{"fi", func(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
		n, status := s.float(x).ToInt(int(s.width), signed, apfloat.TowardZero)
		return poisonIf(status&apfloat.Invalid != 0, n)
	}}
}
