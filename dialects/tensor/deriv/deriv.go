// Package deriv has the derivatives of the tensor dialect, for tensors of static shape. Only tensor.gather,
// tensor.scatter, tensor.bitcast and tensor.parallel_insert_slice have none.
package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	scfderiv "github.com/gomlir/gomlir/dialects/scf/deriv"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{scf.Dialect, scfderiv.Plugin, &mlir.Extension{Dialect: tensor.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	autodiff.Define(r, autodiff.Inactive{}, tensor.EmptyDef, tensor.DimDef, tensor.RankDef)
	autodiff.DefineExpansion(r, expandGenerate, tensor.GenerateDef)
	autodiff.DefineExpansion(r, expandPad, tensor.PadDef)

	linear(r, func(s *autodiff.Sweep, op *tensor.ExtractOp, d *mlir.Value) {
		s.Accumulate(op.Tensor(), tensor.Insert(s, d, s.Zero(op.Tensor().Type()), op.Indices()...))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.InsertOp, d *mlir.Value) {
		s.Accumulate(op.Scalar(), tensor.Extract(s, d, op.Indices()...))
		s.Accumulate(op.Dest(), tensor.Insert(s, s.Zero(op.Scalar().Type()), d, op.Indices()...))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.ExtractSliceOp, d *mlir.Value) {
		s.Accumulate(op.Source(), tensor.InsertSlice(s, d, s.Zero(op.Source().Type()), op.Slice()))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.InsertSliceOp, d *mlir.Value) {
		s.Accumulate(op.Source(), sliceLike(s, op.Source(), d, op.Slice()))
		s.Accumulate(op.Dest(), tensor.InsertSlice(s, s.Zero(op.Source().Type()), d, op.Slice()))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.CollapseShapeOp, d *mlir.Value) {
		s.Accumulate(op.Src(), tensor.ExpandShape(s, d, op.Groups(), shaped.Consts(shapeOf(op.Src())...)))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.ExpandShapeOp, d *mlir.Value) {
		s.Accumulate(op.Src(), tensor.CollapseShape(s, d, op.Groups()))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.CastOp, d *mlir.Value) {
		s.Accumulate(op.Source(), tensor.Cast(s, op.Source().Type(), d))
	})
	linear(r, transposeReshape)
	linear(r, transposeFromElements)
	linear(r, transposeSplat)
	linear(r, transposeConcat)
}

// linear gives an op that only moves elements its rule. A tensor whose shape is not static has no zero to
// start an adjoint from, and so no rule.
func linear[T mlir.View](r *mlir.Registry, transpose func(s *autodiff.Sweep, op T, d *mlir.Value)) {
	rule := autodiff.Linear{Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) { transpose(s, op.View().(T), d) }}
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op T) autodiff.Rule {
		if slices.ContainsFunc(slices.Concat(op.Op().Operands(), op.Op().Results()), isDynamic) {
			return nil
		}
		return rule
	})
}

func isDynamic(v *mlir.Value) bool {
	t, ok := v.Type().(*mlir.TensorType)
	return ok && !t.Static() && autodiff.KindOf(t) != 0
}

func shapeOf(v *mlir.Value) []int64 { return v.Type().(*mlir.TensorType).Shape() }

// sliceLike builds the slice of whole that has the type of part.
func sliceLike(b mlir.Creator, part, whole *mlir.Value, slice shaped.Slice) *mlir.Value {
	v := tensor.ExtractSlice(b, whole, slice)
	v.SetType(part.Type())
	return v
}

// box returns the slice without gaps that has the given start and sizes.
func box(start shaped.Indices, sizes []int64) shaped.Slice {
	return shaped.Slice{Offsets: start, Sizes: shaped.Consts(sizes...), Strides: slices.Repeat(shaped.Consts(1), len(sizes))}
}

func constants(b mlir.Creator, numbers []int64) (values []*mlir.Value) {
	for _, n := range numbers {
		values = append(values, arith.ConstantIndex(b, n))
	}
	return values
}

func transposeReshape(s *autodiff.Sweep, op *tensor.ReshapeOp, d *mlir.Value) {
	shape := shapeOf(op.Source())
	sizes := tensor.FromElements(s, s.Context().TensorType([]int64{int64(len(shape))}, mlir.Index, nil), constants(s, shape))
	s.Accumulate(op.Source(), tensor.Reshape(s, op.Source().Type(), d, sizes))
}

func transposeFromElements(s *autodiff.Sweep, op *tensor.FromElementsOp, d *mlir.Value) {
	shape := shapeOf(d)
	for i, elem := range op.Elements() {
		at, rest := make([]int64, len(shape)), int64(i)
		for dim, size := range slices.Backward(shape) {
			at[dim], rest = rest%size, rest/size
		}
		if s.Active(elem) {
			s.Accumulate(elem, tensor.Extract(s, d, constants(s, at)...))
		}
	}
}

func transposeSplat(s *autodiff.Sweep, op *tensor.SplatOp, d *mlir.Value) {
	s.Accumulate(op.Input(), fold(s.Builder, shapeOf(d), s.Zero(op.Input().Type()), func(b *mlir.Builder, at []*mlir.Value, sum *mlir.Value) *mlir.Value {
		defer s.MoveTo(b.Point)()
		return s.Sum(sum, tensor.Extract(s, d, at...))
	}))
}

func transposeConcat(s *autodiff.Sweep, op *tensor.ConcatOp, d *mlir.Value) {
	start := make([]int64, len(shapeOf(d)))
	for _, input := range op.Inputs() {
		if length := shapeOf(input)[op.Dim()]; length > 0 {
			s.Accumulate(input, sliceLike(s, input, d, box(shaped.Consts(start...), shapeOf(input))))
			start[op.Dim()] += length
		}
	}
}
