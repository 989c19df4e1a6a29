// Package tape removes the enzyme dialect's cells, stacks and helper ops: into values where it can, and otherwise into memrefs.
package tape

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// Plugin is what the passes of this package need in a context.
var Plugin mlir.Plugin = mlir.Plugins{
	complex.Dialect, memref.Dialect, scf.Dialect, ub.Dialect,
	&mlir.Extension{Dialect: enzyme.Dialect, Attach: func(r *mlir.Registry) {
		mlir.Implement(r, enzyme.InitDef, func(op *mlir.Op) memslot.Promotable { return cell{op} })
		mlir.Implement(r, enzyme.GetDef, func(op *mlir.Op) memslot.Access { return cellAccess{op} })
		mlir.Implement(r, enzyme.SetDef, func(op *mlir.Op) memslot.Access { return cellAccess{op} })
	}},
}

// RemoveUnnecessary is the pass that runs [Promote], and removes enzyme.ignore_derivatives.
var RemoveUnnecessary = &pass.Pass{
	Name: "remove-unnecessary-enzyme-ops",
	Doc:  "turns the enzyme dialect's cells and stacks into values where it can.",
	Run:  runRemoveUnnecessary,
}

func runRemoveUnnecessary(r *pass.Run) error {
	KeepDerivatives(r.Op)
	return Promote(r.Op)
}

// ToMemRef is the pass that lowers what is left of the enzyme dialect once its requests are answered.
var ToMemRef = &pass.Pass{
	Name: "convert-enzyme-to-memref",
	Doc:  "lowers the enzyme dialect's cells, stacks and helper ops to memref, arith and scf.",
	Run:  func(r *pass.Run) error { return lower(r.Op) },
}

// KeepDerivatives replaces each enzyme.ignore_derivatives in root with its operand.
func KeepDerivatives(root mlir.OpLike) {
	for op := range mlir.All[*enzyme.IgnoreDerivativesOp](root) {
		op.Output().ReplaceUses(op.Input())
		op.Op().Erase()
	}
}

// Constant builds a number of type t, which may be complex or shaped. For any other type it builds poison.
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
		scf.BuildFor(b, arith.ConstantIndex(b, 0), size, arith.ConstantIndex(b, 1), nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			nest(b, append(indices, i))
			return nil
		})
	}
	nest(b, nil)
}
