package memref

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Transpose builds the op memref.transpose and returns its result, whose dimension i is dimension order[i]
// of the source. It panics unless the source is a strided memref with those dimensions. See [TransposeOp].
func Transpose(b mlir.Creator, source *mlir.Value, order ...int) *mlir.Value {
	return b.Create(TransposeDef, mlir.Parts{
		Results:  []mlir.Type{stridedLayout(source).permuted(order).typeLike(source)},
		Operands: []*mlir.Value{source},
		Props:    []mlir.Attribute{b.Context().AffineMapAttr(affinemap.Permutation(order))},
	}).Result(0)
}

// Order returns, for each dimension of the result, the dimension of the source that it is.
func (op *TransposeOp) Order() (order []int) {
	for _, e := range op.Permutation().Map().Results {
		dim, _ := e.AsDim()
		order = append(order, dim)
	}
	return order
}

// Verify checks the permutation and the result's type.
func (op *TransposeOp) Verify() error {
	from, to := op.Source(), op.Result()
	if m := op.Permutation().Map(); !m.IsPermutation() || m.Dims != typeOf(from).Rank() {
		return fmt.Errorf("needs a permutation of %d dimensions, not %s", typeOf(from).Rank(), mlir.Brief(op.Permutation()))
	}
	if want := stridedLayout(from).permuted(op.Order()); !slices.Equal(want.numbers(), stridedLayout(to).numbers()) {
		return fmt.Errorf("must give %s, not %s", mlir.Brief(want.typeLike(from)), mlir.Brief(to.Type()))
	}
	return cmp.Or(checkSameSpace(from, to), shapeop.CheckSameElem(from, to))
}

// Fold removes a transposition that changes nothing, and joins two.
func (op *TransposeOp) Fold([]mlir.Attribute) mlir.FoldResult {
	m := op.Permutation().Map()
	if m.IsIdentity() && op.Source().Type() == op.Result().Type() {
		return op.Source()
	}
	if inner, ok := mlir.As[*TransposeOp](op.Source()); ok && inner != op {
		op.Op().SetOperand(0, inner.Source())
		op.SetPermutation(op.Op().Context().AffineMapAttr(m.Compose(inner.Permutation().Map())))
		return mlir.InPlace
	}
	return nil
}

// ViewSource returns the memref that is transposed.
func (op *TransposeOp) ViewSource() *mlir.Value { return op.Source() }

// ViewSource returns the buffer of bytes.
func (op *ViewOp) ViewSource() *mlir.Value { return op.Source() }

// Verify checks that both memrefs are contiguous and in one memory space, and the number of sizes.
func (op *ViewOp) Verify() error {
	from, to := op.Source(), op.Result()
	return cmp.Or(checkNoLayout(from, to), checkSameSpace(from, to), shapeop.CheckSizes(to, op.Sizes()))
}

// Fold removes a view that is the whole buffer.
func (op *ViewOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if t := typeOf(op.Source()); t == typeOf(op.Result()) && t.Static() && mlir.IsInt(consts[1], 0) {
		return op.Source()
	}
	return nil
}

var staticView = rewrite.On("memref-static-view", func(r *rewrite.Rewriter, op *ViewOp) {
	if sizes, ok := shaped.Join(typeOf(op.Result()).Shape(), op.Sizes()).FoldedSizes(); ok {
		replaceCasting(r, op, View(r, withShape(op.Result(), sizes.Static()), op.Source(), op.ByteShift(), sizes.Values()))
	}
})

var viewOfCast = rewrite.On("memref-view-of-cast", func(r *rewrite.Rewriter, op *ViewOp) {
	if cast, ok := mlir.As[*CastOp](op.Source()); ok && typeOf(cast.Source()).Ranked() && typeOf(cast.Source()).IdentityLayout() {
		r.SetOperand(op, 0, cast.Source())
	}
})
