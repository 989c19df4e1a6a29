package coretollvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Math gives convert-to-llvm the patterns for math, and has lower-to-llvm run [RemainingMath].
var Math mlir.Plugin = mlir.Plugins{prepareMath, tollvm.ExtendLocally(math.Dialect, func() []*convert.Pattern {
	return append(mathPatterns(true), leave("convert-remaining-math-to-llvm", remainingMath()...)...)
})}

// approximateLog1p is the option of [MathPass] that lowers math.log1p too.
var approximateLog1p = pass.Bool("approximate-log1p", true, "compute log1p from log, to within a few units in the last place")

// MathPass is convert-math-to-llvm. As in MLIR, it leaves some ops: see [RemainingMath].
var MathPass = &pass.Pass{
	Name:    "convert-math-to-llvm",
	Doc:     "converts the math ops that LLVM has intrinsics for to the LLVM dialect.",
	Options: pass.Options{approximateLog1p},
	Run:     run,
}

func run(r *pass.Run) error {
	return tollvm.NewTypes(r.Op).Run(r, mathPatterns(approximateLog1p.Get(r))...)
}

func mathPatterns(withLog1p bool) []*convert.Pattern {
	isLowered := func(code opcode.Code) bool { return !isRemaining(code) && (withLog1p || code != opcode.Log1p) }
	return append(byOpcode(withCode(math.Dialect, isLowered)...), lowerSincos)
}

var lowerSincos = convert.On("math-sincos-to-llvm", func(r *convert.Rewriter, op, in *math.SincosOp) {
	t := in.Operand().Type()
	if shape, _ := tollvm.RowsOf(t); len(shape) > 0 {
		flags := op.Fastmath()
		r.Replace(op, math.Sin(r, op.Operand(), flags), math.Cos(r, op.Operand(), flags))
	} else if tollvm.KeepsFloats(r, op) {
		pair := llvm.SinCos(r, llvm.NewStructType(r.Context(), t, t), in.Operand(), opcode.FlagsOf(op))
		r.Replace(op, llvm.ExtractValue(r, pair, 0), llvm.ExtractValue(r, pair, 1))
	}
})
