package main

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

// buildLoss builds a module with loss(params, xs, ys), the sum of the squared errors, and returns that function.
func buildLoss(ctx *mlir.Context) *mlir.Op {
	b := mlir.NewBuilder(ctx)
	b.Point = mlir.AtEnd(mlir.NewModule(b).Body())
	buffer := ctx.MemRefType([]int64{mlir.Dynamic}, mlir.F64, nil, nil)
	args := []mlir.Type{buffer, buffer, buffer}
	loss := funcs.Func(b, "loss", ctx.FunctionType(args, []mlir.Type{mlir.F64})).Op()
	entry := b.AddBlock(loss.Region(0), args...)
	b.Point = mlir.AtEnd(entry)

	params, xs, ys := entry.Arg(0), entry.Arg(1), entry.Arg(2)
	param := func(i int64) *mlir.Value { return memref.Load(b, params, arith.ConstantIndex(b, i)) }
	scale, growth, offset := param(0), param(1), param(2)
	first, step, zero := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1), arith.Constant(b, ctx.FloatAttr(mlir.F64, 0))
	sum := scf.BuildFor(b, first, memref.Dim(b, xs, first), step, []*mlir.Value{zero},
		func(b *mlir.Builder, i *mlir.Value, sum []*mlir.Value) []*mlir.Value {
			curve := math.Exp(b, arith.MulF(b, growth, memref.Load(b, xs, i)))
			miss := arith.SubF(b, arith.AddF(b, arith.MulF(b, scale, curve), offset), memref.Load(b, ys, i))
			return []*mlir.Value{arith.AddF(b, sum[0], arith.MulF(b, miss, miss))}
		})
	funcs.Return(b, sum.Outputs())
	return loss
}
