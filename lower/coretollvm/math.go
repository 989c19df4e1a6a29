package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/lazy"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Math gives convert-to-llvm the patterns for math.
var Math = lazy.Extend(math.Dialect, withLog1p)

// ApproximateLog1p is the option of [MathPass] that lowers math.log1p too.
var ApproximateLog1p = pass.Bool("approximate-log1p", true, "compute log1p from log, to within a few units in the last place")

// MathPass is convert-math-to-llvm. As in MLIR, it leaves some ops: see [RemainingMath].
var MathPass = &pass.Pass{
	Name:    "convert-math-to-llvm",
	Doc:     "converts the math ops that LLVM has intrinsics for to the LLVM dialect.",
	Options: pass.Options{ApproximateLog1p},
	Run:     run,
}

func run(r *pass.Run) error {
	if ApproximateLog1p.Get(r) {
		return tollvm.NewTypes(r.Op).Run(r, withLog1p()...)
	}
	return tollvm.NewTypes(r.Op).Run(r, mathPatterns()...)
}

func withLog1p() []*convert.Pattern { return append(mathPatterns(), lowerLog1p) }

func mathPatterns() []*convert.Pattern {
	return []*convert.Pattern{
		Direct(math.AbsFDef, llvm.FAbsDef), Direct(math.CopySignDef, llvm.CopySignDef),
		Direct(math.CeilDef, llvm.CeilDef), Direct(math.FloorDef, llvm.FloorDef), Direct(math.TruncDef, llvm.FTruncDef),
		Direct(math.RoundDef, llvm.RoundDef), Direct(math.RoundEvenDef, llvm.RoundEvenDef),
		Direct(math.ExpDef, llvm.ExpDef), Direct(math.Exp2Def, llvm.Exp2Def), Direct(math.PowFDef, llvm.PowDef),
		Direct(math.LogDef, llvm.LogDef), Direct(math.Log2Def, llvm.Log2Def), Direct(math.Log10Def, llvm.Log10Def),
		Direct(math.SinDef, llvm.SinDef), Direct(math.CosDef, llvm.CosDef), Direct(math.TanDef, llvm.TanDef),
		Direct(math.AsinDef, llvm.ASinDef), Direct(math.AcosDef, llvm.ACosDef), Direct(math.AtanDef, llvm.ATanDef), Direct(math.Atan2Def,
			llvm.ATan2Def),
		Direct(math.SinhDef, llvm.SinhDef), Direct(math.CoshDef, llvm.CoshDef), Direct(math.TanhDef, llvm.TanhDef),
		Direct(math.SqrtDef, llvm.SqrtDef), Direct(math.FMADef, llvm.FMADef), Direct(math.CtPopDef, llvm.CtPopDef),
		lowerExpm1, lowerRsqrt, lowerSincos, approximateFPowI, lowerFPowI, lowerAbsI, lowerCtlz, lowerCttz,
		classify(math.IsNaNDef, classNaN), classify(math.IsFiniteDef, classFinite),
	}
}

// The sets of classes that llvm.is.fpclass tests for.
const (
	classNaN    = 0b0000000011
	classInf    = 0b1000000100
	classNormal = 0b0100001000
	classFinite = 0b0111111000
)

func classify(def *mlir.OpDef, classes int64) *convert.Pattern {
	return tollvm.Elementwise(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
		return llvm.IsFPClass(r, t, x[0], classes)
	})
}

func mayApproximate(op *mlir.Op) bool { return arith.FastMathOf(op).Has(arith.FastMathApproximate) }

// lowerExpm1 uses Kahan's correction: where u is exp(x) as rounded, (u - 1) / log(u) hardly feels the rounding.
var lowerExpm1 = tollvm.Elementwise(math.Expm1Def, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	one := llvm.ConstantFloat(r, t, 1)
	if mayApproximate(op) {
		return Create(r, op, llvm.FSubDef, t, Create(r, op, llvm.ExpDef, t, x[0]), one)
	}
	u := llvm.Exp(r, x[0])
	plain := llvm.FSub(r, u, one)
	near := llvm.Select(r, llvm.FCmp(r, u, one, llvm.FloatOEQ), x[0], llvm.FMul(r, plain, llvm.FDiv(r, x[0], llvm.Log(r, u))))
	return llvm.Select(r, llvm.FCmp(r, llvm.FAbs(r, x[0]), one, llvm.FloatOLT), near, plain)
})

// lowerLog1p adds back what the sum 1 + x has lost, times the slope of the logarithm.
var lowerLog1p = tollvm.Elementwise(math.Log1pDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	one := llvm.ConstantFloat(r, t, 1)
	if mayApproximate(op) {
		return Create(r, op, llvm.LogDef, t, Create(r, op, llvm.FAddDef, t, one, x[0]))
	}
	u := llvm.FAdd(r, one, x[0])
	plain, lost := llvm.Log(r, u), llvm.FSub(r, x[0], llvm.FSub(r, u, one))
	near := llvm.Select(r, llvm.FCmp(r, u, one, llvm.FloatOEQ), x[0], llvm.FAdd(r, plain, llvm.FDiv(r, lost, u)))
	return llvm.Select(r, llvm.FCmp(r, llvm.FAbs(r, x[0]), one, llvm.FloatOLT), near, plain)
})

var lowerRsqrt = tollvm.Elementwise(math.RsqrtDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return Create(r, op, llvm.FDivDef, t, llvm.ConstantFloat(r, t, 1), Create(r, op, llvm.SqrtDef, t, x[0]))
})

var lowerAbsI = tollvm.Elementwise(math.AbsIDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return llvm.Abs(r, t, x[0], false)
})

var lowerCtlz = tollvm.Elementwise(math.CtlzDef, func(r *convert.Rewriter, _ *mlir.Op, _ mlir.Type, x []*mlir.Value) *mlir.Value {
	return llvm.Ctlz(r, x[0], false)
})

var lowerCttz = tollvm.Elementwise(math.CttzDef, func(r *convert.Rewriter, _ *mlir.Op, _ mlir.Type, x []*mlir.Value) *mlir.Value {
	return llvm.Cttz(r, x[0], false)
})

// approximateFPowI takes vectors apart, since the intrinsic has one exponent for all lanes. That multiplies step by step, so
// its error grows with the exponent, and it takes a negative power for zero if the positive one overflows.
var approximateFPowI = tollvm.Scalarized(math.FPowIDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return Create(r, op, llvm.PowIDef, t, x[0], tollvm.Resize(r, mlir.I32, x[1], true))
}, func(r *convert.Rewriter, op mlir.OpLike) bool {
	if !mayApproximate(op.Op()) || mlir.BitWidth(mlir.ElemType(op.Op().Operand(1).Type())) > 32 {
		r.Decline("it may not be approximated, or its exponent has more than 32 bits")
		return false
	}
	return true
}).WithBenefit(2)

// lowerFPowI computes in a float of at least 64 bits. An exponent that has too many digits for
// that is split in two, of which the large part is even and so leaves the sign alone.
var lowerFPowI = tollvm.Elementwise(math.FPowIDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	const exactBits = 53
	base, n, ints := x[0], x[1], x[1].Type()
	if mlir.BitWidth(mlir.ElemType(t)) < 64 {
		base = llvm.FPExt(r, r.Context().WithElem(t, mlir.F64), base)
	}
	power := func(n *mlir.Value) *mlir.Value { return math.PowF(r, base, llvm.SIToFP(r, base.Type(), n)) }
	var result *mlir.Value
	if mlir.BitWidth(mlir.ElemType(ints)) <= exactBits+1 {
		result = power(n)
	} else {
		exact := llvm.ICmp(r, llvm.Abs(r, ints, n, false), llvm.ConstantInt(r, ints, 1<<exactBits), llvm.IntULE)
		small := llvm.Select(r, exact, n, llvm.SRem(r, n, llvm.ConstantInt(r, ints, 1<<(64-exactBits))))
		result = llvm.FMul(r, power(small), power(llvm.Sub(r, n, small)))
	}
	if result.Type() != t {
		result = llvm.FPTrunc(r, t, result)
	}
	return result
})

var lowerSincos = convert.On("math-sincos-to-llvm", func(r *convert.Rewriter, op, in *math.SincosOp) {
	t := in.Operand().Type()
	if shape, _ := tollvm.RowsOf(t); len(shape) > 0 {
		flags := op.Fastmath()
		r.Replace(op, math.Sin(r, op.Operand(), flags), math.Cos(r, op.Operand(), flags))
	} else if tollvm.KeepsFloats(r, op) {
		pair := llvm.SinCos(r, llvm.NewStructType(r.Context(), t, t), in.Operand(), FastMath(op))
		r.Replace(op, llvm.ExtractValue(r, pair, 0), llvm.ExtractValue(r, pair, 1))
	}
})
