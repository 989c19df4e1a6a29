// Package derivbuild builds what the derivatives of several dialects, and their tape, have in common.
package derivbuild

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

// Constant builds a number of type t, which may be complex or shaped. A tensor with dynamic sizes
// gets no elements, and any other type is poison.
func Constant(b *mlir.Builder, t mlir.Type, value float64) *mlir.Value {
	ctx := b.Context()
	var number mlir.Attribute
	switch elem := mlir.ElemType(t).(type) {
	case *mlir.FloatType:
		number = ctx.FloatAttr(elem, value)
	case *mlir.IntegerType, *mlir.IndexType:
		number = ctx.IntAttr(elem, int64(value))
	case *mlir.ComplexType:
		if part, ok := elem.Elem().(*mlir.FloatType); ok {
			number = ctx.ArrayAttr(ctx.FloatAttr(part, value), ctx.FloatAttr(part, 0))
		}
	}
	shaped, isShaped := t.(mlir.ShapedType)
	switch {
	case mlir.AnyRankedTensor.Accepts(t) && !shaped.Static():
		dynamic := slices.DeleteFunc(slices.Clone(shaped.Shape()), func(size int64) bool { return size != mlir.Dynamic })
		return tensor.Empty(b, t, slices.Repeat([]*mlir.Value{arith.ConstantIndex(b, 0)}, len(dynamic)))
	case number == nil || isShaped && (!shaped.Static() || mlir.AnyMemRef.Accepts(t)):
		return ub.Poison(b, t)
	case isShaped:
		return arith.Constant(b, ctx.DenseAttr(shaped, number))
	case mlir.AnyComplex.Accepts(t):
		return complex.Constant(b, t, number.(*mlir.ArrayAttr))
	}
	return arith.Constant(b, number)
}

// EachElement builds a nest of loops over a ranked memref.
func EachElement(b *mlir.Builder, m *mlir.Value, body func(b *mlir.Builder, indices []*mlir.Value)) {
	var nest func(b *mlir.Builder, indices []*mlir.Value)
	nest = func(b *mlir.Builder, indices []*mlir.Value) {
		if len(indices) == m.Type().(*mlir.MemRefType).Rank() {
			body(b, indices)
			return
		}
		size := memref.Dim(b, m, arith.ConstantIndex(b, int64(len(indices))))
		scf.BuildFor(b, arith.ConstantIndex(b, 0), size, arith.ConstantIndex(b, 1), nil,
			func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
				nest(b, append(indices, i))
				return nil
			})
	}
	nest(b, nil)
}

// FillZero builds the loops that clear a ranked memref.
func FillZero(b *mlir.Builder, m *mlir.Value) {
	zero := Constant(b, mlir.ElemType(m.Type()), 0)
	EachElement(b, m, func(b *mlir.Builder, indices []*mlir.Value) { memref.Store(b, zero, m, indices...) })
}

// KeepDerivatives replaces each enzyme.ignore_derivatives in root with its operand.
func KeepDerivatives(root mlir.OpLike) {
	for op := range mlir.All[*enzyme.IgnoreDerivativesOp](root) {
		op.Output().ReplaceUses(op.Input())
		op.Op().Erase()
	}
}
