// Package deriv has the derivatives of the tensor dialect, for ranked tensors.
package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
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
	autodiff.DefineExpansion(r, expandGenerate)
	autodiff.DefineExpansion(r, expandPad)
	autodiff.DefineExpansion(r, expandScatter)
	autodiff.DefineExpansion(r, expandBitcast)

	linear(r, func(s *autodiff.Sweep, op *tensor.ExtractOp, d *mlir.Value) {
		s.Accumulate(op.Tensor(), tensor.Insert(s, d, zeroLike(s, op.Tensor()), op.Indices()...))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.InsertOp, d *mlir.Value) {
		s.Accumulate(op.Scalar(), tensor.Extract(s, d, op.Indices()...))
		s.Accumulate(op.Dest(), tensor.Insert(s, s.Zero(op.Scalar().Type()), d, op.Indices()...))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.ExtractSliceOp, d *mlir.Value) {
		s.Accumulate(op.Source(), tensor.InsertSlice(s, d, zeroLike(s, op.Source()), op.Slice()))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.InsertSliceOp, d *mlir.Value) {
		part := sliceLike(s, op.Source(), d, op.Slice())
		s.Accumulate(op.Source(), part)
		s.Accumulate(op.Dest(), tensor.InsertSlice(s, zeroLike(s, part), d, op.Slice()))
	})
	linear(r, func(s *autodiff.Sweep, op *tensor.CollapseShapeOp, d *mlir.Value) {
		s.Accumulate(op.Src(), tensor.ExpandShape(s, d, op.Groups(), linalg.Sizes(s, op.Src())))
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
	linear(r, transposeGather)
}

// linear gives an op that only moves elements its rule.
func linear[T mlir.View](r *mlir.Registry, transpose func(s *autodiff.Sweep, op T, d *mlir.Value)) {
	rule := autodiff.Linear{Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) { transpose(s, op.View().(T), d) }}
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op T) autodiff.Rule {
		if isUnranked(op.Op()) {
			return nil
		}
		return rule
	})
}

func isUnranked(op *mlir.Op) bool {
	return slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *mlir.Value) bool {
		t, ok := v.Type().(*mlir.TensorType)
		return ok && !t.Ranked()
	})
}

func zeroLike(s *autodiff.Sweep, v *mlir.Value) *mlir.Value { return s.Num(v).Const(0).Value }

func shapeOf(v *mlir.Value) []int64 { return v.Type().(*mlir.TensorType).Shape() }

// sliceLike builds the slice of whole that has the type of part.
func sliceLike(b mlir.Creator, part, whole *mlir.Value, slice shaped.Slice) *mlir.Value {
	v := tensor.ExtractSlice(b, whole, slice)
	v.SetType(part.Type())
	return v
}

// box returns the slice without gaps that has the given start and sizes.
func box(start, sizes shaped.Indices) shaped.Slice {
	return shaped.Slice{Offsets: start, Sizes: sizes, Strides: slices.Repeat(shaped.Consts(1), len(sizes))}
}

func valuesOf(b mlir.Creator, indices shaped.Indices) (values []*mlir.Value) {
	for _, index := range indices {
		v := index.Value
		if v == nil {
			v = arith.ConstantIndex(b, index.N)
		}
		values = append(values, v)
	}
	return values
}

func sizesOf(b mlir.Creator, v *mlir.Value) []*mlir.Value { return valuesOf(b, linalg.Sizes(b, v)) }

func transposeReshape(s *autodiff.Sweep, op *tensor.ReshapeOp, d *mlir.Value) {
	sizes := sizesOf(s, op.Source())
	shape := tensor.FromElements(s, s.Context().TensorType([]int64{int64(len(sizes))}, mlir.Index, nil), sizes)
	s.Accumulate(op.Source(), tensor.Reshape(s, op.Source().Type(), d, shape))
}

func transposeFromElements(s *autodiff.Sweep, op *tensor.FromElementsOp, d *mlir.Value) {
	shape := shapeOf(d)
	for i, elem := range op.Elements() {
		at, rest := make([]int64, len(shape)), int64(i)
		for dim, size := range slices.Backward(shape) {
			at[dim], rest = rest%size, rest/size
		}
		if s.Active(elem) {
			s.Accumulate(elem, tensor.Extract(s, d, valuesOf(s, shaped.Consts(at...))...))
		}
	}
}

func transposeSplat(s *autodiff.Sweep, op *tensor.SplatOp, d *mlir.Value) {
	add := func(b *mlir.Builder, at []*mlir.Value, sum *mlir.Value) *mlir.Value {
		defer s.MoveTo(b.Point)()
		return s.Sum(sum, tensor.Extract(s, d, at...))
	}
	s.Accumulate(op.Input(), fold(s.Builder, sizesOf(s, d), s.Zero(op.Input().Type()), add))
}

func transposeConcat(s *autodiff.Sweep, op *tensor.ConcatOp, d *mlir.Value) {
	start, offset := shaped.Consts(make([]int64, len(shapeOf(d)))...), arith.ConstantIndex(s, 0)
	for _, input := range op.Inputs() {
		if shapeOf(input)[op.Dim()] == 0 {
			continue
		}
		sizes := linalg.Sizes(s, input)
		start[op.Dim()] = shaped.Index{Value: offset}
		s.Accumulate(input, sliceLike(s, input, d, box(start, sizes)))
		offset = arith.AddI(s, offset, valuesOf(s, sizes)[op.Dim()])
	}
}
