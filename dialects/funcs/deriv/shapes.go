package deriv

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// The target is the [autodiff.Shapes] of ranked tensors.

// isSizeless reports whether t is a ranked tensor with a dynamic size.
func isSizeless(t mlir.Type) bool {
	shape, ok := t.(*mlir.TensorType)
	return ok && shape.Ranked() && !shape.Static()
}

func (target) Filled(b *mlir.Builder, like *mlir.Value, value float64) *mlir.Value {
	return tensor.Splat(b, like.Type(), derivbuild.Constant(b, mlir.ElemType(like.Type()), value), linalg.Sizes(b, like).Values())
}

func (t target) Fitted(b *mlir.Builder, d, like *mlir.Value) *mlir.Value {
	zero, empty := arith.ConstantIndex(b, 0), arith.ConstantInt(b, mlir.I1, 1)
	for _, size := range linalg.Sizes(b, d).Values() {
		empty = arith.AndI(b, empty, arith.CmpI(b, size, zero, arith.IntEQ))
	}
	return scf.BuildIf(b, empty,
		func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{t.Filled(b, like, 0)} },
		func(*mlir.Builder) []*mlir.Value { return []*mlir.Value{d} },
	).Outputs()[0]
}
