package toy

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ToLLVM adds toy to what --convert-to-llvm converts. A counter becomes an i32.
var ToLLVM = mlir.Plugins{
	tollvm.Extend(Dialect, lowerConstant, lowerSquare, lowerStart, lowerNext, lowerRead, lowerRepeat),
	&mlir.Extension{Dialect: Dialect, Attach: func(r *mlir.Registry) {
		tollvm.DefineType(r, CounterDef, func(*tollvm.Types, *CounterType) mlir.Type { return mlir.I32 })
	}},
}

var lowerConstant = convert.On("toy-constant-to-llvm", func(r *convert.Rewriter, op, _ *ConstantOp) {
	r.Replace(op, llvm.Constant(r, op.Result().Type(), op.Value()))
})

// A conversion pattern gets the op, and a stand-in whose operands are converted already.
var lowerSquare = convert.On("toy-square-to-llvm", func(r *convert.Rewriter, op, in *SquareOp) {
	r.Replace(op, llvm.FMul(r, in.Input(), in.Input()))
})

func rangeOf(counter *mlir.Value) *RangeAttr { return counter.Type().(*CounterType).Range() }

var lowerStart = convert.On("toy-start-to-llvm", func(r *convert.Rewriter, op, _ *StartOp) {
	r.Replace(op, llvm.ConstantInt(r, mlir.I32, rangeOf(op.Counter()).Low()))
})

var lowerNext = convert.On("toy-next-to-llvm", func(r *convert.Rewriter, op, in *NextOp) {
	high := llvm.ConstantInt(r, mlir.I32, rangeOf(op.Counter()).High())
	afterHigh := high
	if op.Overflow() == OverflowWrap {
		afterHigh = llvm.ConstantInt(r, mlir.I32, rangeOf(op.Counter()).Low())
	}
	next := llvm.Add(r, in.Counter(), llvm.ConstantInt(r, mlir.I32, 1))
	r.Replace(op, llvm.Select(r, llvm.ICmp(r, in.Counter(), high, llvm.IntEQ), afterHigh, next))
})

var lowerRead = convert.On("toy-read-to-llvm", func(r *convert.Rewriter, op, in *ReadOp) {
	r.Replace(op, in.Counter())
})

// lowerRepeat makes a loop whose header counts the rounds that are left.
var lowerRepeat = convert.On("toy-repeat-to-llvm", func(r *convert.Rewriter, op, in *RepeatOp) {
	before, body := op.Op().Block(), op.Body().Entry()
	r.ConvertArgs(body)
	yield := body.Last()
	after := r.SplitBlock(mlir.Before(op))
	header := r.AddBlock(before.Region(), mlir.I64, in.Initial().Type())
	left, value := header.Arg(0), header.Arg(1)
	r.InlineRegion(op.Body(), before.Region(), after)

	r.Point = mlir.AtEnd(before)
	llvm.Br(r, header, llvm.ConstantInt(r, mlir.I64, op.Count()), in.Initial())

	r.Point = mlir.AtEnd(header)
	llvm.CondBr(r, llvm.ICmp(r, left, llvm.ConstantInt(r, mlir.I64, 0), llvm.IntEQ), llvm.To(after), llvm.To(body, value))

	r.Point = mlir.Before(yield)
	next, _ := r.Values(yield.Operand(0))
	llvm.Br(r, header, llvm.Sub(r, left, llvm.ConstantInt(r, mlir.I64, 1)), next[0])
	r.Erase(yield)
	r.Replace(op, value)
})
