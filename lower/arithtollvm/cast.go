package arithtollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var roundingModes = [...]llvm.RoundingMode{
	arith.RoundingToNearestEven: llvm.RoundToNearest,
	arith.RoundingDownward:      llvm.RoundDownward,
	arith.RoundingUpward:        llvm.RoundUpward,
	arith.RoundingTowardZero:    llvm.RoundTowardZero,
	arith.RoundingToNearestAway: llvm.RoundToNearestAway,
}

var lowerTruncF = tollvm.Elementwise(arith.TruncFDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	if rounding, ok := (*arith.TruncFOp)(op).Roundingmode(); ok {
		return llvm.ConstrainedFPTrunc(r, t, x[0], roundingModes[rounding], llvm.FPExceptIgnore)
	}
	return Create(r, op, llvm.FPTruncDef, t, x...)
})

// keepBits drops a cast between two types that become one.
var keepBits = convert.On("arith-drop-cast", func(r *convert.Rewriter, op, in *mlir.Op) {
	types, from, to := tollvm.TypesOf(r), op.Operand(0).Type(), op.Result(0).Type()
	if types.Of(to) == in.Operand(0).Type() && mlir.BitWidth(types.Of(mlir.ElemType(from))) == mlir.BitWidth(types.Of(mlir.ElemType(to))) {
		r.Replace(op, in.Operand(0))
	}
}).For(arith.BitcastDef, arith.IndexCastDef, arith.IndexCastUIDef).WithBenefit(2)

var lowerBitcast = convert.On("arith-bitcast-to-llvm", func(r *convert.Rewriter, op, in *arith.BitcastOp) {
	moveBits(r, op.Op(), in.Op(), llvm.BitcastDef)
})

func indexCast(def *mlir.OpDef, signed bool) *convert.Pattern {
	return convert.On(tollvm.PatternName(def), func(r *convert.Rewriter, op, in *mlir.Op) {
		if mlir.AnyMemRef.Accepts(op.Result(0).Type()) {
			r.Decline("the elements of a memref cannot change their width")
		} else if t := r.Type(op.Result(0).Type()); t != nil && tollvm.CanUnroll(r, op) {
			_, row := tollvm.RowsOf(t)
			r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
				return tollvm.Resize(r, row, tollvm.RowAt(r, in.Operand(0), position), signed)
			}))
		}
	}).For(def)
}
