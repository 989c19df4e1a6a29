// Package indextollvm lowers the index dialect to the LLVM dialect.
package indextollvm

import (
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/arithtollvm"
	"github.com/gomlir/gomlir/lower/internal/lazy"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin gives convert-to-llvm the patterns for index.
var Plugin = lazy.Extend(index.Dialect, patterns)

// Pass is convert-index-to-llvm.
var Pass = lazy.Pass("convert-index-to-llvm", "converts arithmetic on indices to the LLVM dialect.", patterns)

var direct = arithtollvm.Direct

func patterns() []*convert.Pattern {
	return []*convert.Pattern{
		direct(index.AddDef, llvm.AddDef), direct(index.SubDef, llvm.SubDef), direct(index.MulDef, llvm.MulDef),
		direct(index.DivSDef, llvm.SDivDef), direct(index.DivUDef, llvm.UDivDef),
		direct(index.RemSDef, llvm.SRemDef), direct(index.RemUDef, llvm.URemDef),
		direct(index.MaxSDef, llvm.SMaxDef), direct(index.MaxUDef, llvm.UMaxDef),
		direct(index.MinSDef, llvm.SMinDef), direct(index.MinUDef, llvm.UMinDef),
		direct(index.ShlDef, llvm.ShlDef), direct(index.ShrSDef, llvm.AShrDef), direct(index.ShrUDef, llvm.LShrDef),
		direct(index.AndDef, llvm.AndDef), direct(index.OrDef, llvm.OrDef), direct(index.XOrDef, llvm.XorDef),
		lowerCeilDivU, lowerCeilDivS, lowerFloorDivS, lowerCast, lowerCmp, lowerSizeOf, lowerConstant,
	}
}

var lowerCeilDivU = tollvm.Elementwise(index.CeilDivUDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	zero, one := llvm.ConstantInt(r, t, 0), llvm.ConstantInt(r, t, 1)
	quotient := llvm.Add(r, llvm.UDiv(r, llvm.Sub(r, x[0], one), x[1]), one)
	return llvm.Select(r, llvm.ICmp(r, x[0], zero, llvm.IntEQ), zero, quotient)
})

// lowerCeilDivS corrects a truncated quotient. It negates nothing, and so holds for the most negative index too.
var lowerCeilDivS = tollvm.Elementwise(index.CeilDivSDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
	x, y := operands[0], operands[1]
	zero, quotient := llvm.ConstantInt(r, t, 0), llvm.SDiv(r, x, y)
	short := llvm.And(r, llvm.ICmp(r, llvm.Mul(r, quotient, y), x, llvm.IntNE), llvm.ICmp(r, llvm.Xor(r, x, y), zero, llvm.IntSGE))
	return llvm.Select(r, short, llvm.Add(r, quotient, llvm.ConstantInt(r, t, 1)), quotient)
})

// lowerFloorDivS finds a negative quotient as -1 - (|x| - 1) / |y|.
var lowerFloorDivS = tollvm.Elementwise(index.FloorDivSDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
	x, y := operands[0], operands[1]
	zero, one, minusOne := llvm.ConstantInt(r, t, 0), llvm.ConstantInt(r, t, 1), llvm.ConstantInt(r, t, -1)
	yNegative := llvm.ICmp(r, y, zero, llvm.IntSLT)
	negative := llvm.Sub(r, minusOne, llvm.SDiv(r, llvm.Sub(r, llvm.Select(r, yNegative, one, minusOne), x), y))
	truncated := llvm.SDiv(r, x, y)
	signsDiffer := llvm.ICmp(r, llvm.ICmp(r, x, zero, llvm.IntSLT), yNegative, llvm.IntNE)
	return llvm.Select(r, llvm.And(r, signsDiffer, llvm.ICmp(r, x, zero, llvm.IntNE)), negative, truncated)
})

var lowerCast = convert.On("index-cast-to-llvm", func(r *convert.Rewriter, op, in *mlir.Op) {
	r.Replace(op, tollvm.Resize(r, r.Type(op.Result(0).Type()), in.Operand(0), op.Def() == index.CastSDef))
}).For(index.CastSDef, index.CastUDef)

var lowerCmp = convert.On("index-cmp-to-llvm", func(r *convert.Rewriter, op, in *index.CmpOp) {
	r.Replace(op, llvm.ICmp(r, in.LHS(), in.RHS(), llvm.IntPredicate(op.Pred())))
})

var lowerSizeOf = convert.On("index-sizeof-to-llvm", func(r *convert.Rewriter, op, _ *index.SizeOfOp) {
	t := tollvm.TypesOf(r).Index()
	r.Replace(op, llvm.ConstantInt(r, t, int64(t.Width())))
})

var lowerConstant = convert.On("index-constant-to-llvm", func(r *convert.Rewriter, op, _ *mlir.Op) {
	r.Replace(op, llvm.ConstantInt(r, r.Type(op.Result(0).Type()), mlir.IntValue(op.Prop("value"))))
}).For(index.ConstantDef, index.BoolConstantDef)
