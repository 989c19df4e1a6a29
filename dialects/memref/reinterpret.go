package memref

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// ReinterpretCast builds the op memref.reinterpret_cast and returns its result. If t is nil, the result has
// the strided type that the other arguments give. See [ReinterpretCastOp].
func ReinterpretCast(b mlir.Creator, t *mlir.MemRefType, source *mlir.Value, offset shaped.Index,
	sizes, strides shaped.Indices,
) *mlir.Value {
	if t == nil {
		t = layout{offset.Static(), sizes.Static(), strides.Static()}.typeLike(source)
	}
	slice := shaped.Slice{Offsets: shaped.Indices{offset}, Sizes: sizes, Strides: strides}
	return b.Create(ReinterpretCastDef, shapeop.SliceParts(b.Context(), t, slice, source)).Result(0)
}

// Slice returns the one offset, and the sizes and strides.
func (op *ReinterpretCastOp) Slice() shaped.Slice { return shapeop.SliceOf(op.Op()) }

// ViewSource returns the memref whose buffer the result refers to.
func (op *ReinterpretCastOp) ViewSource() *mlir.Value { return op.Source() }

// numbers returns the offset, the sizes and the strides, in the order of [layout.numbers].
func (op *ReinterpretCastOp) numbers() shaped.Indices {
	s := op.Slice()
	return slices.Concat(s.Offsets, s.Sizes, s.Strides)
}

// Verify checks that the op gives whatever its type says is static.
func (op *ReinterpretCastOp) Verify() error {
	from, to := op.Source(), op.Result()
	rank := typeOf(to).Rank()
	if err := cmp.Or(shapeop.CheckSlice(op.Op(), 1, rank), checkSameSpace(from, to), shapeop.CheckSameElem(from, to)); err != nil {
		return err
	}
	given := op.numbers()
	for i, want := range stridedLayout(to).numbers() {
		if want == mlir.Dynamic || want == given[i].Static() {
			continue
		}
		what := "the offset"
		if i > 0 {
			what = fmt.Sprintf("%s %d", []string{"size", "stride"}[(i-1)/rank], (i-1)%rank)
		}
		return fmt.Errorf("must give %d as %s, as %s does", want, what, mlir.Brief(to.Type()))
	}
	return nil
}

// Fold looks through views of the same buffer, and removes a cast that changes nothing.
func (op *ReinterpretCastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	source := op.Source()
	sub, isSubView := mlir.As[*SubViewOp](source)
	if source.Op() != op.Op() &&
		(mlir.Is[*ReinterpretCastOp](source) || mlir.Is[*CastOp](source) || isSubView && sub.Slice().Offsets.AllAre(0)) {
		op.Op().SetOperand(0, source.Op().Operand(0))
		return mlir.InPlace
	}
	if source.Type() == op.Result().Type() {
		if l := stridedLayout(source); l.offset == 0 && !slices.Contains(l.numbers(), mlir.Dynamic) {
			return source
		}
	}
	return nil
}

// known returns the offset, sizes and strides of a strided memref, as numbers where its type or the given
// list has constants.
func known(memref *mlir.Value, given shaped.Indices) shaped.Indices {
	list, _ := given.Folded()
	for i, n := range stridedLayout(memref).numbers() {
		if n != mlir.Dynamic {
			list[i] = shaped.Index{N: n}
		}
	}
	return list
}

// reassembled sees through a memref that was taken apart.
var reassembled = rewrite.On("memref-reassembled", func(r *rewrite.Rewriter, op *ReinterpretCastOp) {
	parts, ok := mlir.As[*ExtractStridedMetadataOp](op.Source())
	if !ok {
		return
	}
	whole := parts.Source()
	if known(op.Result(), op.numbers()).Equal(parts.numbers()) && CanCast(typeOf(whole), typeOf(op.Result())) {
		replaceCasting(r, op, whole)
	} else {
		r.SetOperand(op, 0, whole)
	}
})

var staticReinterpret = rewrite.On("memref-static-reinterpret", func(r *rewrite.Rewriter, op *ReinterpretCastOp) {
	s := op.Slice()
	offsets, newOffset := s.Offsets.FoldedSizes()
	sizes, newSizes := s.Sizes.FoldedSizes()
	strides, newStrides := s.Strides.Folded()
	if newOffset || newSizes || newStrides {
		replaceCasting(r, op, ReinterpretCast(r, nil, op.Source(), offsets[0], sizes, strides))
	}
})
