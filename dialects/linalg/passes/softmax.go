package passes

import (
	gomath "math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// ExpandSoftmax turns a linalg.softmax on tensors into structured ops.
var ExpandSoftmax = rewrite.On("linalg-expand-softmax", DecomposeSoftmax)

// DecomposeSoftmax is [ExpandSoftmax] for one op, before which the rewriter must stand.
func DecomposeSoftmax(r *rewrite.Rewriter, op *linalg.SoftmaxOp) {
	t, along := linalg.ElemType(op.Input()), int(op.Dimension())
	if !linalg.OnTensors(op) || !mlir.AnyFloat.Accepts(t) {
		return
	}
	type binary func(b mlir.Creator, x, y *mlir.Value, options ...mlir.Option) *mlir.Value
	all := affinemap.Identity(linalg.Rank(op.Input()))
	rows := affinemap.Map{Dims: all.Dims, Results: slices.Delete(slices.Clone(all.Results), along, along+1)}
	perRow := linalg.Empty(r, slices.Delete(linalg.Sizes(r, op.Input()), along, along+1), t)
	body := func(f binary) linalg.BodyFunc {
		return func(b *mlir.Builder, x []*mlir.Value) []*mlir.Value { return []*mlir.Value{f(b, x[0], x[1])} }
	}
	// byRow applies second to each element of x and to what first makes of the row that it is in.
	byRow := func(x, dest *mlir.Value, start float64, first, second binary) *mlir.Value {
		iterators := linalg.Parallel(all.Dims)
		iterators[along] = linalg.IteratorReduction
		init := linalg.Fill(r.Builder, arith.ConstantFloat(r, t, start), perRow)
		reduced := linalg.Generic(r.Builder, mlir.Maybe(x), mlir.Maybe(init), []affinemap.Map{all, rows}, iterators, body(first)).Results()[0]
		return linalg.Generic(r.Builder, []*mlir.Value{x, reduced}, mlir.Maybe(dest), []affinemap.Map{all, rows, all},
			linalg.Parallel(all.Dims), body(second)).Results()[0]
	}
	power := func(b mlir.Creator, x, most *mlir.Value, _ ...mlir.Option) *mlir.Value {
		return math.Exp(b, arith.SubF(b, x, most))
	}
	powers := byRow(op.Input(), op.Output(), gomath.Inf(-1), arith.MaxNumF, power)
	r.Replace(op, byRow(powers, powers, 0, arith.AddF, arith.DivF))
}
