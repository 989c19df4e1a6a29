package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// tanhName starts the name of the quick tanh, by which a derivative of a derivative knows it.
const tanhName = tapePrefix + "tanh_"

// Approximate has only tanh, for which C libraries take several times as long as for exp.
func (t *target) Approximate(b *mlir.Builder, code opcode.Code, x *mlir.Value) *mlir.Value {
	typ := x.Type()
	if code != opcode.Tanh || typ != mlir.F64 && typ != mlir.F32 || !t.hosted() {
		return nil
	}
	return t.inlined(b, tanhName+typeName(typ), typ, []*mlir.Value{x}, func(b *mlir.Builder, args []*mlir.Value) {
		x, body := args[0], b.Point.Block.Region()
		near, far := b.AddBlock(body), b.AddBlock(body)
		llvm.CondBr(b, llvm.FCmp(b, llvm.FAbs(b, x), llvm.ConstantFloat(b, typ, 1), llvm.FloatOLT), llvm.To(near), llvm.To(far))
		b.Point = mlir.AtEnd(near)
		llvm.Return(b, tanhNearZero(b, x))
		b.Point = mlir.AtEnd(far)
		llvm.Return(b, tanhByExp(b, x))
	})
}

// tanhNearZero takes nine terms of Lambert's continued fraction, which are exact in a double for |x| < 1.
func tanhNearZero(b *mlir.Builder, x *mlir.Value) *mlir.Value {
	constant := func(c float64) *mlir.Value { return llvm.ConstantFloat(b, x.Type(), c/34459425) }
	square := llvm.FMul(b, x, x)
	fourth := llvm.FMul(b, square, square)
	polynomial := func(c1, c2, c3, c4 float64) *mlir.Value {
		low := llvm.FMulAdd(b, square, constant(c1), llvm.ConstantFloat(b, x.Type(), 1))
		high := llvm.FMulAdd(b, fourth, constant(c4), llvm.FMulAdd(b, square, constant(c3), constant(c2)))
		return llvm.FMulAdd(b, fourth, high, low)
	}
	return llvm.FDiv(b, llvm.FMul(b, x, polynomial(4729725, 135135, 990, 1)), polynomial(16216200, 945945, 13860, 45))
}

// tanhByExp loses digits near zero.
func tanhByExp(b *mlir.Builder, x *mlir.Value) *mlir.Value {
	one := llvm.ConstantFloat(b, x.Type(), 1)
	e := llvm.Exp(b, llvm.FMul(b, llvm.FAbs(b, x), llvm.ConstantFloat(b, x.Type(), -2)))
	return llvm.FDiv(b, llvm.CopySign(b, llvm.FSub(b, one, e), x), llvm.FAdd(b, one, e))
}
