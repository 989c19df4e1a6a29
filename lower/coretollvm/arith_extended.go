package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var lowerAddWithCarry = convert.On("arith-addui-extended-to-llvm", func(r *convert.Rewriter, op, in *mlir.Op) {
	replacePair(r, op, in, func(x, y *mlir.Value) (sum, carry *mlir.Value) {
		pair := llvm.UAddWithOverflow(r, llvm.NewStructType(r.Context(), x.Type(), r.Context().WithElem(x.Type(), mlir.I1)), x, y)
		return llvm.ExtractValue(r, pair, 0), llvm.ExtractValue(r, pair, 1)
	})
}).For(arith.AddUIExtendedDef)

var lowerFullProduct = convert.On("arith-mul-extended-to-llvm", func(r *convert.Rewriter, op, in *mlir.Op) {
	if mlir.BitWidth(mlir.ElemType(op.Result(0).Type())) > mlir.MaxIntWidth/2 {
		r.Decline("no integer type is twice as wide")
		return
	}
	ctx, signed := r.Context(), op.Def() == arith.MulSIExtendedDef
	replacePair(r, op, in, func(x, y *mlir.Value) (low, high *mlir.Value) {
		t, width := x.Type(), mlir.BitWidth(mlir.ElemType(x.Type()))
		wide := ctx.WithElem(t, ctx.IntType(2*width))
		product := llvm.Mul(r, tollvm.Resize(r, wide, x, signed), tollvm.Resize(r, wide, y, signed))
		return llvm.Trunc(r, t, product), llvm.Trunc(r, t, llvm.LShr(r, product, llvm.ConstantInt(r, wide, int64(width))))
	})
}).For(arith.MulSIExtendedDef, arith.MulUIExtendedDef)

// replacePair replaces an op of two operands and two results, row by row.
func replacePair(r *convert.Rewriter, op, in *mlir.Op, build func(x, y *mlir.Value) (first, second *mlir.Value)) {
	types, ok := r.Convert(mlir.TypesOf(op.Results())...)
	if !ok || !tollvm.CanUnroll(r, op) {
		return
	}
	var seconds []*mlir.Value
	firsts := tollvm.BuildRows(r, types[0], func(position []int64) *mlir.Value {
		rows := tollvm.RowsAt(r, in.Operands(), position)
		first, second := build(rows[0], rows[1])
		seconds = append(seconds, second)
		return first
	})
	r.Replace(op, firsts, tollvm.BuildRows(r, types[1], func([]int64) *mlir.Value {
		second := seconds[0]
		seconds = seconds[1:]
		return second
	}))
}
