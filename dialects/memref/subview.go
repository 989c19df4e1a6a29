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

// SubView builds the op memref.subview and returns its result, which leaves out the dimensions of size 1
// that drop lists. It panics unless the source is a strided memref of the slice's rank. See [SubViewOp].
func SubView(b mlir.Creator, source *mlir.Value, slice shaped.Slice, drop ...int) *mlir.Value {
	dropped := make([]bool, len(slice.Sizes))
	for _, dim := range drop {
		dropped[dim] = true
	}
	return subView(b, source, slice, dropped)
}

func subView(b mlir.Creator, source *mlir.Value, slice shaped.Slice, dropped []bool) *mlir.Value {
	t := stridedLayout(source).sliced(slice).without(dropped).typeLike(source)
	return b.Create(SubViewDef, shapeop.SliceParts(b.Context(), t, slice, source)).Result(0)
}

// Slice returns the offsets, sizes and strides.
func (op *SubViewOp) Slice() shaped.Slice { return shapeop.SliceOf(op.Op()) }

// ViewSource returns the memref that is sliced.
func (op *SubViewOp) ViewSource() *mlir.Value { return op.Source() }

// Dropped says of each dimension of the source whether the result leaves it out.
func (op *SubViewOp) Dropped() []bool {
	dropped, _ := droppedDims(stridedLayout(op.Source()).sliced(op.Slice()), stridedLayout(op.Result()))
	return dropped
}

// droppedDims matches the dimensions of reduced with those of full by size and stride. Where there is a
// choice it keeps the later ones.
func droppedDims(full, reduced layout) ([]bool, bool) {
	dropped, kept := make([]bool, len(full.sizes)), len(reduced.sizes)
	for dim, size := range slices.Backward(full.sizes) {
		switch {
		case kept > 0 && size == reduced.sizes[kept-1] && full.strides[dim] == reduced.strides[kept-1]:
			kept--
		case size == 1:
			dropped[dim] = true
		default:
			return nil, false
		}
	}
	return dropped, kept == 0
}

// Verify checks the result's type, and that the slice lies inside the source.
func (op *SubViewOp) Verify() error {
	from, to := typeOf(op.Source()), typeOf(op.Result())
	if err := cmp.Or(shapeop.CheckSlice(op.Op(), from.Rank(), from.Rank()), checkSameSpace(op.Source(), op.Result()),
		shapeop.CheckReduced(to, from, op.StaticSizes())); err != nil {
		return err
	}
	slice := op.Slice()
	want, got := stridedLayout(op.Source()).sliced(slice), stridedLayout(op.Result())
	if _, ok := droppedDims(want, got); !ok || want.offset != got.offset {
		return fmt.Errorf("must give %s, or that without some dimensions of size 1, not %s",
			mlir.Brief(want.typeLike(op.Source())), mlir.Brief(to))
	}
	return slice.CheckBounds(from.Shape())
}

// Fold removes a subview that picks all of its source.
func (op *SubViewOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Source().Type() != op.Result().Type() {
		return nil
	}
	if !slices.Contains(stridedLayout(op.Source()).numbers(), mlir.Dynamic) {
		return op.Source()
	}
	inner, ok := mlir.As[*SubViewOp](op.Source())
	if s := op.Slice(); ok && s.Offsets.AllAre(0) && s.Strides.AllAre(1) && slices.Equal(s.Sizes, inner.Slice().Sizes) {
		return op.Source()
	}
	return nil
}

// staticSubView leaves a stride of zero to run time, as MLIR does.
var staticSubView = rewrite.On("memref-static-subview", func(r *rewrite.Rewriter, op *SubViewOp) {
	if slice, ok := shapeop.FoldedSlice(op.Slice(), typeOf(op.Source()).Shape()); ok && !slices.Contains(slice.Strides, shaped.Index{}) {
		replaceCasting(r, op, subView(r, op.Source(), slice, op.Dropped()))
	}
})

var subViewOfCast = rewrite.On("memref-subview-of-cast", func(r *rewrite.Rewriter, op *SubViewOp) {
	source := BeforeCast(op.Source())
	if source != nil && !shapeop.HasConstantOperand(op.Op()) && op.Slice().CheckBounds(typeOf(source).Shape()) == nil {
		replaceCasting(r, op, subView(r, source, op.Slice(), op.Dropped()))
	}
})

var wholeSubView = rewrite.On("memref-whole-subview", func(r *rewrite.Rewriter, op *SubViewOp) {
	if from := typeOf(op.Source()); from.Rank() == typeOf(op.Result()).Rank() && op.Slice().Covers(from.Shape()) {
		replaceCasting(r, op, op.Source())
	}
})
