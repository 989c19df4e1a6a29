package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// refines reports whether a says all that the ranked type b does.
func refines(a, b *mlir.TensorType) bool {
	return a.Ranked() && b.Ranked() && a.Encoding() == b.Encoding() && shapeop.Refines(a.Shape(), b.Shape())
}

// BeforeCast returns the source of the tensor.cast that gives v, if that cast only forgets sizes. Otherwise
// it returns nil.
func BeforeCast(v *mlir.Value) *mlir.Value {
	if cast, ok := mlir.As[*CastOp](v); ok && refines(typeOf(cast.Source()), typeOf(v)) {
		return cast.Source()
	}
	return nil
}

// asserts reports whether the cast only adds sizes.
func (op *CastOp) asserts() bool { return refines(typeOf(op.Result()), typeOf(op.Source())) }

// CastTo returns v as a tensor of type t, by a [Cast] unless it has that type already.
func CastTo(b mlir.Creator, t mlir.Type, v *mlir.Value) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return Cast(b, t, v)
}

// replaceCasting replaces op with v, cast to the type that op gave.
func replaceCasting(r *rewrite.Rewriter, op mlir.OpLike, v *mlir.Value) {
	r.Replace(op, CastTo(r, op.Op().Result(0).Type(), v))
}

// merged returns a shape of the same rank with the static sizes of both, or false if two differ.
func merged(a, b []int64) ([]int64, bool) {
	if !slices.EqualFunc(a, b, shapeop.Agree) {
		return nil, false
	}
	shape := make([]int64, len(a))
	for i := range shape {
		shape[i] = max(a[i], b[i])
	}
	return shape, true
}

var chainedBitcast = rewrite.On("tensor-chained-bitcast", func(r *rewrite.Rewriter, op *BitcastOp) {
	if inner, ok := mlir.As[*BitcastOp](op.Source()); ok && inner != op && mlir.CompatibleShapes(inner.Source().Type(), op.Result().Type()) {
		r.SetOperand(op, 0, inner.Source())
	}
})

// chainedCast skips a type that asserts nothing beyond those before and after it.
var chainedCast = rewrite.On("tensor-chained-cast", func(r *rewrite.Rewriter, op *CastOp) {
	inner, ok := mlir.As[*CastOp](op.Source())
	if !ok || inner == op {
		return
	}
	from, between, to := typeOf(inner.Source()), typeOf(op.Source()), typeOf(op.Result())
	if !from.Ranked() {
		from = to
	} else if !to.Ranked() {
		to = from
	}
	ends, ok := merged(from.Shape(), to.Shape())
	if ok && (!between.Ranked() || from.Ranked() && shapeop.Refines(ends, between.Shape())) {
		r.SetOperand(op, 0, inner.Source())
	}
})

var castOfSlice = rewrite.On("tensor-cast-of-slice", func(r *rewrite.Rewriter, op *CastOp) {
	extract, ok := mlir.As[*ExtractSliceOp](op.Source())
	if !ok || !op.asserts() {
		return
	}
	slice := extract.Slice()
	slice.Sizes = refinedSizes(slice.Sizes, op.Source(), op.Result())
	if slice.CheckBounds(typeOf(extract.Source()).Shape()) == nil {
		r.Replace(op, extractSlice(r, op.Result().Type(), extract.Source(), slice))
	}
})

var castOfEmpty = rewrite.On("tensor-cast-of-empty", func(r *rewrite.Rewriter, op *CastOp) {
	empty, ok := mlir.As[*EmptyOp](op.Source())
	if !ok || !op.asserts() {
		return
	}
	var sizes []*mlir.Value
	for i, size := range empty.Sizes() {
		if typeOf(op.Result()).Shape()[i] == mlir.Dynamic {
			sizes = append(sizes, size.Value)
		}
	}
	r.Replace(op, Empty(r, op.Result().Type(), sizes))
})
