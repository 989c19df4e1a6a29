package gputorocdl

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// mathPatterns call ocml for the functions whose intrinsics AMD GPUs lack, or compute only roughly.
func mathPatterns() []*convert.Pattern {
	return slices.Concat(
		ocml(nil, math.AcosDef, math.AcoshDef, math.AsinDef, math.AsinhDef, math.AtanDef, math.AtanhDef, math.Atan2Def, math.CbrtDef,
			math.CosDef, math.CoshDef, math.ErfDef, math.ErfcDef, math.Expm1Def, math.Log1pDef, math.PowFDef,
			math.SinDef, math.SinhDef, math.TanDef, math.TanhDef),
		ocml([]tollvm.Check{onF64}, math.ExpDef, math.Exp2Def, math.LogDef, math.Log2Def, math.Log10Def),
		[]*convert.Pattern{
			tollvm.ByOpcode(math.IsInfDef), tollvm.ByOpcode(math.IsNormalDef), tollvm.ByOpcode(math.ClampFDef), tollvm.ByOpcode(math.IPowIDef),
		},
		[]*convert.Pattern{splitSincos, integerPower(math.FPowIDef)},
	)
}

func ocml(checks []tollvm.Check, defs ...*mlir.OpDef) (patterns []*convert.Pattern) {
	for _, def := range defs {
		forF32, forF64 := ocmlNames(opcode.CodeOf(def))
		patterns = append(patterns, tollvm.Library(def, forF32, forF64, checks...).WithBenefit(2))
	}
	return patterns
}

func ocmlNames(function opcode.Code) (forF32, forF64 string) {
	return "__ocml_" + string(function) + "_f32", "__ocml_" + string(function) + "_f64"
}

func onF64(_ *convert.Rewriter, op mlir.OpLike) bool {
	return mlir.ElemType(op.Op().Result(0).Type()) == mlir.F64
}

var splitSincos = convert.On("math-split-sincos", func(r *convert.Rewriter, op, _ *math.SincosOp) {
	r.Replace(op, math.Sin(r, op.Operand(), op.Fastmath()), math.Cos(r, op.Operand(), op.Fastmath()))
}).WithBenefit(2)

// integerPower calls ocml, because LLVM computes its powi from a logarithm, which a negative base lacks.
func integerPower(def *mlir.OpDef) *convert.Pattern {
	return tollvm.Scalarized(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
		types, x, n := tollvm.TypesOf(r), operands[0], operands[1]
		if mlir.BitWidth(n.Type()) <= 32 {
			n = tollvm.Resize(r, mlir.I32, n, true)
			if t == mlir.F64 {
				return types.Call(r, "__ocml_pown_f64", t, x, n)
			}
			return castFloat(r, t, types.Call(r, "__ocml_pown_f32", mlir.F32, castFloat(r, mlir.F32, x), n))
		}
		// A wider exponent is the sum of an even part that an f64 holds, and a small one that decides the sign.
		small := llvm.SRem(r, n, llvm.ConstantInt(r, n.Type(), 1<<16))
		even := llvm.SIToFP(r, mlir.F64, llvm.Sub(r, n, small))
		x = castFloat(r, mlir.F64, x)
		return castFloat(r, t, llvm.FMul(r,
			types.Call(r, "__ocml_pow_f64", mlir.F64, x, even),
			types.Call(r, "__ocml_pown_f64", mlir.F64, x, llvm.Trunc(r, mlir.I32, small))))
	}, withoutLongFloats).WithBenefit(2)
}

// castFloat widens or narrows a float, or a vector of them, to type t.
func castFloat(b mlir.Creator, t mlir.Type, v *mlir.Value) *mlir.Value {
	switch from, to := mlir.BitWidth(mlir.ElemType(v.Type())), mlir.BitWidth(mlir.ElemType(t)); {
	case from < to:
		return llvm.FPExt(b, t, v)
	case from > to:
		return llvm.FPTrunc(b, t, v)
	}
	return v
}

func withoutLongFloats(r *convert.Rewriter, op mlir.OpLike) bool {
	if t := op.Op().Result(0).Type(); isLongFloat(t) {
		r.Decline("AMD GPUs have no arithmetic on " + mlir.ElemType(t).String())
		return false
	}
	return true
}

func isLongFloat(t mlir.Type) bool {
	return mlir.AnyFloat.Accepts(mlir.ElemType(t)) && mlir.BitWidth(mlir.ElemType(t)) > 64
}
