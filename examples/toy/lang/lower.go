package lang

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ToTensors leaves only lang.print and lang.cumsum, which can work on memrefs.
var ToTensors = pass.Conversion("lang-to-tensors", "turns the ops on arrays of known shapes into arith, tensor and linalg.",
	convert.Conversion{
		Target: convert.Target{Legal: []mlir.Definition{PrintDef, CumsumDef}, Illegal: []mlir.Definition{Dialect}},
		Patterns: convert.Plain(
			rewrite.On("lang-lower-constant", func(r *rewrite.Rewriter, op *ConstantOp) { r.Replace(op, arith.Constant(r, op.Value())) }),
			rewrite.On("lang-lower-add", func(r *rewrite.Rewriter, op *AddOp) { r.Replace(op, arith.AddF(r, op.LHS(), op.RHS())) }),
			rewrite.On("lang-lower-sub", func(r *rewrite.Rewriter, op *SubOp) { r.Replace(op, arith.SubF(r, op.LHS(), op.RHS())) }),
			rewrite.On("lang-lower-mul", func(r *rewrite.Rewriter, op *MulOp) { r.Replace(op, arith.MulF(r, op.LHS(), op.RHS())) }),
			lowerTranspose, lowerReshape),
		NoFolding: true,
	})

// dimensions returns the numbers of the dimensions of v.
func dimensions[T int | int64](v *mlir.Value) (numbers []T) {
	for i := range typeOf(v).Rank() {
		numbers = append(numbers, T(i))
	}
	return numbers
}

var lowerTranspose = rewrite.On("lang-lower-transpose", func(r *rewrite.Rewriter, op *TransposeOp) {
	init := tensor.Empty(r, op.Result().Type(), nil)
	r.Replace(op, linalg.Transpose(r.Builder, op.Input(), init, reversed(dimensions[int64](init))))
})

// lowerReshape goes by way of one dimension. A number has none to join or to split.
var lowerReshape = rewrite.On("lang-lower-reshape", func(r *rewrite.Rewriter, op *ReshapeOp) {
	flat := op.Input()
	if typeOf(flat).Rank() == 0 {
		flat = tensor.ExpandShape(r, flat, nil, shaped.Consts(1))
	} else if typeOf(flat).Rank() > 1 {
		flat = tensor.CollapseShape(r, flat, shaped.Groups{dimensions[int](flat)})
	}
	switch shape := typeOf(op.Result()).Shape(); len(shape) {
	case 0:
		r.Replace(op, tensor.CollapseShape(r, flat, nil))
	case 1:
		r.Replace(op, flat)
	default:
		r.Replace(op, tensor.ExpandShape(r, flat, shaped.Groups{dimensions[int](op.Result())}, shaped.Consts(shape...)))
	}
})

// runtime has what a program prints with.
const runtime = `
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @lang.format("%g%c\00")
func.func private @lang.print(%x: f64, %after: i32) {
  %format = llvm.mlir.addressof @lang.format : !llvm.ptr
  %count = llvm.call @printf(%format, %x, %after) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, i32) -> i32
  return
}`

// ToLoops needs a program that is bufferized.
var ToLoops = &pass.Pass{
	Name: "lang-to-loops",
	Doc:  "turns lang.print and lang.cumsum on memrefs into loops.",
	On:   mlir.ModuleDef.Name,
	Run: func(r *pass.Run) error {
		library, err := asm.Parse(r.Op.Context(), "runtime", runtime)
		if err != nil {
			return err
		}
		for op := range library.Region(0).Ops() {
			op.Move(mlir.AtEnd(r.Op.Region(0).Entry()))
		}
		return r.Convert(convert.Conversion{
			Target: convert.Target{Illegal: []mlir.Definition{Dialect}}, Patterns: convert.Plain(lowerPrint, lowerCumsum),
		})
	},
}

var lowerPrint = rewrite.On("lang-lower-print", func(r *rewrite.Rewriter, op *PrintOp) {
	shape := typeOf(op.Input()).Shape()
	affine.BuildNest(r.Builder, shape, func(b *mlir.Builder, at []*mlir.Value) {
		after := arith.ConstantInt(b, mlir.I32, '\n')
		if last := len(at) - 1; last >= 0 {
			endsRow := arith.CmpI(b, at[last], arith.ConstantIndex(b, shape[last]-1), arith.IntEQ)
			after = arith.Select(b, endsRow, after, arith.ConstantInt(b, mlir.I32, ' '))
		}
		funcs.Call(b, nil, []*mlir.Value{affine.Load(b, op.Input(), affine.Dims(at...)), after}, "lang.print")
	})
	r.Erase(op)
})

// lowerCumsum has loops of scf over the rows, since the size of a tile need be no affine symbol.
var lowerCumsum = rewrite.On("lang-lower-cumsum", func(r *rewrite.Rewriter, op *CumsumOp) {
	var sizes []*mlir.Value
	for _, dim := range dimensions[int64](op.Input()) {
		sizes = append(sizes, memref.Dim(r, op.Input(), arith.ConstantIndex(r, dim)))
	}
	zero, one, last := arith.ConstantIndex(r, 0), arith.ConstantIndex(r, 1), len(sizes)-1
	all := func(v *mlir.Value) []*mlir.Value { return slices.Repeat([]*mlir.Value{v}, last) }
	start := []*mlir.Value{arith.ConstantFloat(r, mlir.F64, 0)}
	scf.BuildNest(r.Builder, all(zero), sizes[:last], all(one), nil, func(b *mlir.Builder, row, _ []*mlir.Value) []*mlir.Value {
		scf.BuildFor(b, zero, sizes[last], one, start, func(b *mlir.Builder, i *mlir.Value, sum []*mlir.Value) []*mlir.Value {
			at := append(slices.Clone(row), i)
			next := arith.AddF(b, sum[0], memref.Load(b, op.Input(), at...))
			memref.Store(b, next, op.Init(), at...)
			return []*mlir.Value{next}
		})
		return nil
	})
	r.Erase(op)
})
