package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Index gives convert-to-llvm the patterns for index.
var Index = tollvm.ExtendLocally(index.Dialect, indexPatterns)

// IndexPass is convert-index-to-llvm.
var IndexPass = tollvm.NewPass("convert-index-to-llvm", "converts arithmetic on indices to the LLVM dialect.", indexPatterns)

func indexPatterns() []*convert.Pattern {
	return append([]*convert.Pattern{
		roundedQuotient(index.CeilDivSDef, llvm.IntSGE, 1), roundedQuotient(index.FloorDivSDef, llvm.IntSLT, -1),
		lowerCeilDivU, lowerSizeOf, lowerIndexConstant,
	}, byOpcode(withCode(index.Dialect, anyCode)...)...)
}

// lowerCeilDivU has the steps of the formula in the order that MLIR has for an index.
var lowerCeilDivU = tollvm.Elementwise(index.CeilDivUDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	zero, one := llvm.ConstantInt(r, t, 0), llvm.ConstantInt(r, t, 1)
	quotient := llvm.Add(r, llvm.UDiv(r, llvm.Sub(r, x[0], one), x[1]), one)
	return llvm.Select(r, llvm.ICmp(r, x[0], zero, llvm.IntEQ), zero, quotient)
})

// roundedQuotient corrects a truncated quotient by a step, if it is inexact and its sign compares so with zero.
// It negates nothing, and so holds for the most negative index too.
func roundedQuotient(def *mlir.OpDef, sign llvm.IntPredicate, step int64) *convert.Pattern {
	return tollvm.Elementwise(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
		x, y := operands[0], operands[1]
		zero, quotient := llvm.ConstantInt(r, t, 0), llvm.SDiv(r, x, y)
		off := llvm.And(r, llvm.ICmp(r, llvm.Mul(r, quotient, y), x, llvm.IntNE), llvm.ICmp(r, llvm.Xor(r, x, y), zero, sign))
		return llvm.Select(r, off, llvm.Add(r, quotient, llvm.ConstantInt(r, t, step)), quotient)
	})
}

var lowerSizeOf = convert.On("index-sizeof-to-llvm", func(r *convert.Rewriter, op, _ *index.SizeOfOp) {
	t := tollvm.TypesOf(r).Index()
	r.Replace(op, llvm.ConstantInt(r, t, int64(t.Width())))
})

var lowerIndexConstant = convert.On("index-constant-to-llvm", func(r *convert.Rewriter, op, _ *mlir.Op) {
	r.Replace(op, llvm.ConstantInt(r, r.Type(op.Result(0).Type()), mlir.IntValue(op.Prop("value"))))
}).For(index.ConstantDef, index.BoolConstantDef)
