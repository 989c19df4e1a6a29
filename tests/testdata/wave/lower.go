package wave

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var echoesToLoops = pass.Patterns("wave-to-scf", "turns echoes into loops.", echoToFor)

var echoToFor = rewrite.On("wave-echo-to-for", func(r *rewrite.Rewriter, op *EchoOp) {
	zero, times, one := arith.ConstantIndex(r, 0), arith.ConstantIndex(r, op.Times()), arith.ConstantIndex(r, 1)
	loop := scf.BuildFor(r.Builder, zero, times, one, []*mlir.Value{op.Input()},
		func(b *mlir.Builder, _ *mlir.Value, carried []*mlir.Value) []*mlir.Value {
			body := op.Body().Entry()
			yield := body.Last()
			r.InlineBlock(body, b.Point, carried...)
			signal := yield.Operand(0)
			r.Erase(yield)
			return []*mlir.Value{signal}
		})
	r.ReplaceWithOp(op, loop)
})

var lowering = mlir.Plugins{
	&mlir.Extension{Dialect: Dialect, Attach: func(r *mlir.Registry) {
		tollvm.DefineType(r, SampleDef, func(*tollvm.Types, *SampleType) mlir.Type { return mlir.I64 })
	}},
	pass.Prepare(Dialect, pass.Preparation{Pass: echoesToLoops, Before: map[*mlir.Dialect]string{scf.Dialect: "it makes loops"}}),
	tollvm.Extend(Dialect, lowerMix, lowerGain, lowerRecord, lowerPlay),
}

var lowerMix = convert.On("wave-mix-to-llvm", func(r *convert.Rewriter, op, in *MixOp) {
	r.Replace(op, llvm.FAdd(r, in.From(), llvm.FMul(r, in.Share(), llvm.FSub(r, in.To(), in.From()))))
})

var lowerGain = convert.On("wave-gain-to-llvm", func(r *convert.Rewriter, op, in *GainOp) {
	r.Replace(op, llvm.FMul(r, in.Input(), llvm.ConstantFloat(r, in.Input().Type(), float64(op.Factor()))))
})

var lowerRecord = convert.On("wave-record-to-llvm", func(r *convert.Rewriter, op, in *RecordOp) {
	r.Replace(op, llvm.FPToSI(r, mlir.I64, llvm.FMul(r, in.Input(), llvm.ConstantFloat(r, mlir.F64, scaleOf(op.Sample())))))
})

var lowerPlay = convert.On("wave-play-to-llvm", func(r *convert.Rewriter, op, in *PlayOp) {
	r.Replace(op, llvm.FDiv(r, llvm.SIToFP(r, mlir.F64, in.Sample()), llvm.ConstantFloat(r, mlir.F64, scaleOf(op.Sample()))))
})
