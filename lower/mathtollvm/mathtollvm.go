// Package mathtollvm lowers the math dialect to the LLVM dialect.
package mathtollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/arithtollvm"
	"github.com/gomlir/gomlir/lower/internal/lazy"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin gives convert-to-llvm the patterns for math.
var Plugin = lazy.Extend(math.Dialect, withLog1p)

// ApproximateLog1p is the option of [Pass] that lowers math.log1p too.
var ApproximateLog1p = pass.Bool("approximate-log1p", true, "compute log1p(x) as log(1 + x), which is inexact near zero")

// Pass is convert-math-to-llvm. As in MLIR, it leaves some ops: see [Rest].
var Pass = &pass.Pass{
	Name:    "convert-math-to-llvm",
	Doc:     "converts the math ops that LLVM has intrinsics for to the LLVM dialect.",
	Options: pass.Options{ApproximateLog1p},
	Run:     run,
}

func run(r *pass.Run) error {
	if ApproximateLog1p.Get(r) {
		return tollvm.NewTypes(r.Op).Run(r, withLog1p()...)
	}
	return tollvm.NewTypes(r.Op).Run(r, patterns()...)
}

var direct = arithtollvm.Direct

func withLog1p() []*convert.Pattern { return append(patterns(), lowerLog1p) }

func patterns() []*convert.Pattern {
	return []*convert.Pattern{
		direct(math.AbsFDef, llvm.FAbsDef), direct(math.CopySignDef, llvm.CopySignDef),
		direct(math.CeilDef, llvm.CeilDef), direct(math.FloorDef, llvm.FloorDef), direct(math.TruncDef, llvm.FTruncDef),
		direct(math.RoundDef, llvm.RoundDef), direct(math.RoundEvenDef, llvm.RoundEvenDef),
		direct(math.ExpDef, llvm.ExpDef), direct(math.Exp2Def, llvm.Exp2Def), direct(math.PowFDef, llvm.PowDef),
		direct(math.LogDef, llvm.LogDef), direct(math.Log2Def, llvm.Log2Def), direct(math.Log10Def, llvm.Log10Def),
		direct(math.SinDef, llvm.SinDef), direct(math.CosDef, llvm.CosDef), direct(math.TanDef, llvm.TanDef),
		direct(math.AsinDef, llvm.ASinDef), direct(math.AcosDef, llvm.ACosDef), direct(math.AtanDef, llvm.ATanDef), direct(math.Atan2Def, llvm.ATan2Def),
		direct(math.SinhDef, llvm.SinhDef), direct(math.CoshDef, llvm.CoshDef), direct(math.TanhDef, llvm.TanhDef),
		direct(math.SqrtDef, llvm.SqrtDef), direct(math.FMADef, llvm.FMADef), direct(math.CtPopDef, llvm.CtPopDef),
		lowerExpm1, lowerRsqrt, lowerSincos, lowerFPowI, lowerAbsI, lowerCtlz, lowerCttz,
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

var lowerExpm1 = tollvm.Elementwise(math.Expm1Def, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	one := llvm.ConstantFloat(r, t, 1)
	return arithtollvm.Create(r, op, llvm.FSubDef, t, arithtollvm.Create(r, op, llvm.ExpDef, t, x[0]), one)
})

var lowerLog1p = tollvm.Elementwise(math.Log1pDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return arithtollvm.Create(r, op, llvm.LogDef, t, arithtollvm.Create(r, op, llvm.FAddDef, t, llvm.ConstantFloat(r, t, 1), x[0]))
})

var lowerRsqrt = tollvm.Elementwise(math.RsqrtDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return arithtollvm.Create(r, op, llvm.FDivDef, t, llvm.ConstantFloat(r, t, 1), arithtollvm.Create(r, op, llvm.SqrtDef, t, x[0]))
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

// lowerFPowI takes vectors apart, since the intrinsic has one exponent for all lanes.
var lowerFPowI = tollvm.Scalarized(math.FPowIDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return arithtollvm.Create(r, op, llvm.PowIDef, t, x...)
})

var lowerSincos = convert.On("math-sincos-to-llvm", func(r *convert.Rewriter, op, in *math.SincosOp) {
	t := in.Operand().Type()
	if shape, _ := tollvm.RowsOf(t); len(shape) > 0 {
		flags := op.Fastmath()
		r.Replace(op, math.Sin(r, op.Operand(), flags), math.Cos(r, op.Operand(), flags))
	} else if tollvm.KeepsFloats(r, op) {
		pair := llvm.SinCos(r, llvm.NewStructType(r.Context(), t, t), in.Operand(), arithtollvm.FastMath(op))
		r.Replace(op, llvm.ExtractValue(r, pair, 0), llvm.ExtractValue(r, pair, 1))
	}
})
