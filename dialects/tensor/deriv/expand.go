package deriv

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// fold builds loops that carry a value through each place of a static shape.
func fold(b *mlir.Builder, shape []int64, value *mlir.Value, step func(b *mlir.Builder, at []*mlir.Value, value *mlir.Value) *mlir.Value) *mlir.Value {
	var nest func(b *mlir.Builder, at []*mlir.Value, value *mlir.Value) *mlir.Value
	nest = func(b *mlir.Builder, at []*mlir.Value, value *mlir.Value) *mlir.Value {
		if len(at) == len(shape) {
			return step(b, at, value)
		}
		return scf.BuildFor(b, arith.ConstantIndex(b, 0), arith.ConstantIndex(b, shape[len(at)]), arith.ConstantIndex(b, 1), []*mlir.Value{value},
			func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value {
				return []*mlir.Value{nest(b, append(at, i), carried[0])}
			}).Outputs()[0]
	}
	return nest(b, nil, value)
}

// tabulate replaces an op whose body gives elements by loops, and what finish makes of their result.
func tabulate(r *rewrite.Rewriter, op *mlir.Op, finish func(b *mlir.Builder, filled *mlir.Value) *mlir.Value) {
	b, result, body := r.Builder, op.Result(0), op.Region(0).Entry()
	filled := fold(b, shapeOf(result), tensor.Empty(b, result.Type(), nil), func(b *mlir.Builder, at []*mlir.Value, whole *mlir.Value) *mlir.Value {
		var copies mlir.Mapping
		copies.SetAll(body.Args(), at)
		for inner := body.First(); inner != body.Last(); inner = inner.Next() {
			b.Clone(inner, &copies)
		}
		return tensor.Insert(b, copies.Value(body.Last().Operand(0)), whole, at...)
	})
	r.Replace(op, finish(b, filled))
}

func isStatic(v *mlir.Value) bool { return v.Type().(*mlir.TensorType).Static() }

func expandGenerate(r *rewrite.Rewriter, op *mlir.Op) error {
	if isStatic(op.Result(0)) {
		tabulate(r, op, func(_ *mlir.Builder, filled *mlir.Value) *mlir.Value { return filled })
	}
	return nil
}

// expandPad runs the body for the places of the source too, so it needs one that does no harm there.
func expandPad(r *rewrite.Rewriter, op *mlir.Op) error {
	pad := (*tensor.PadOp)(op)
	for inner := range pad.Body().Ops() {
		if !mlir.IsEffectFree(inner) || !mlir.IsSpeculatable(inner) {
			return nil
		}
	}
	for _, amount := range append(pad.Before(), pad.After()...) {
		if n, _ := amount.Const(); n < 0 {
			return nil
		}
	}
	if isStatic(pad.Source()) && isStatic(pad.Result()) {
		tabulate(r, op, func(b *mlir.Builder, filled *mlir.Value) *mlir.Value {
			return tensor.InsertSlice(b, pad.Source(), filled, box(pad.Before(), shapeOf(pad.Source())))
		})
	}
	return nil
}
