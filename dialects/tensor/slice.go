package tensor

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// ExtractSlice builds the op tensor.extract_slice and returns its result, which leaves out the dimensions of
// size 1 that drop lists. It panics unless the source is a tensor. See [ExtractSliceOp].
func ExtractSlice(b mlir.Creator, source *mlir.Value, slice shaped.Slice, drop ...int) *mlir.Value {
	dropped := make([]bool, len(slice.Sizes))
	for _, dim := range drop {
		dropped[dim] = true
	}
	return extractSlice(b, withShape(source, shaped.Kept(slice.Sizes.Static(), dropped)), source, slice)
}

func extractSlice(b mlir.Creator, t mlir.Type, source *mlir.Value, slice shaped.Slice) *mlir.Value {
	return b.Create(ExtractSliceDef, shapeop.SliceParts(b.Context(), t, slice, source)).Result(0)
}

// InsertSlice builds the op tensor.insert_slice and returns its result. See [InsertSliceOp].
func InsertSlice(b mlir.Creator, source, dest *mlir.Value, slice shaped.Slice) *mlir.Value {
	return b.Create(InsertSliceDef, shapeop.SliceParts(b.Context(), nil, slice, source, dest)).Result(0)
}

// ParallelInsertSlice builds the op tensor.parallel_insert_slice. See [ParallelInsertSliceOp].
func ParallelInsertSlice(b mlir.Creator, source, dest *mlir.Value, slice shaped.Slice) *ParallelInsertSliceOp {
	return (*ParallelInsertSliceOp)(b.Create(ParallelInsertSliceDef, shapeop.SliceParts(b.Context(), nil, slice, source, dest)))
}

// Slice returns the offsets, sizes and strides.
func (op *ExtractSliceOp) Slice() shaped.Slice { return shapeop.SliceOf(op.Op()) }

// Slice returns the offsets, sizes and strides.
func (op *InsertSliceOp) Slice() shaped.Slice { return shapeop.SliceOf(op.Op()) }

// Slice returns the offsets, sizes and strides.
func (op *ParallelInsertSliceOp) Slice() shaped.Slice { return shapeop.SliceOf(op.Op()) }

// UpdatedDest returns the shared tensor that the op writes to.
func (op *ParallelInsertSliceOp) UpdatedDest() *mlir.Value { return op.Dest() }

// Sequential builds the tensor.insert_slice that does the same outside a parallel loop.
func (op *ParallelInsertSliceOp) Sequential(b mlir.Creator) *mlir.Value {
	return InsertSlice(b, op.Source(), op.Dest(), op.Slice())
}

func checkSlice(op *mlir.Op, part, whole *mlir.Value) error {
	t := typeOf(whole)
	if err := shapeop.CheckSlice(op, t.Rank(), t.Rank()); err != nil {
		return err
	}
	slice := shapeop.SliceOf(op)
	return cmp.Or(shapeop.CheckReduced(typeOf(part), t, slice.Sizes.Static()), slice.CheckBounds(t.Shape()))
}

// Verify checks the result's type, and that the slice lies inside the source.
func (op *ExtractSliceOp) Verify() error { return checkSlice(op.Op(), op.Result(), op.Source()) }

// Verify checks the source's type, and that the slice lies inside the destination.
func (op *InsertSliceOp) Verify() error { return checkSlice(op.Op(), op.Source(), op.Dest()) }

// Verify checks where the op stands, and its slice as for tensor.insert_slice.
func (op *ParallelInsertSliceOp) Verify() error {
	if parent := op.Op().Parent(); parent == nil || parent.Def() != nil && parent.Name() != "scf.forall.in_parallel" {
		return errors.New("must stand directly in 'scf.forall.in_parallel'")
	}
	return checkSlice(op.Op(), op.Source(), op.Dest())
}

// Fold gives a slice of a splat, a slice that is the whole, or one that was just inserted.
func (op *ExtractSliceOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if splat := resizedSplat(op.Result(), consts[0]); splat != nil {
		return splat
	}
	t := typeOf(op.Result())
	if op.Source().Type() == t && op.Slice().Covers(t.Shape()) {
		return op.Source()
	}
	insert, ok := mlir.As[*InsertSliceOp](op.Source())
	if ok && insert.Source().Type() == t && insert.Slice().Equal(op.Slice()) && !mayRepeat(op.Slice()) {
		return insert.Source()
	}
	return nil
}

// mayRepeat reports whether a slice may pick an element twice, as it does with a stride of 0.
func mayRepeat(s shaped.Slice) bool {
	for i, stride := range s.Strides {
		if n, _ := stride.Const(); n == 0 && !s.Sizes[i].Is(1) {
			return true
		}
	}
	return false
}

// resizedSplat returns a constant of v's type with the one element of a splat, or nil.
func resizedSplat(v *mlir.Value, constant mlir.Attribute) mlir.FoldResult {
	return dense(v, []mlir.Attribute{splatOf(v.Context(), constant)})
}

// Fold removes an insertion that replaces all or nothing, and skips one that this one overwrites.
func (op *InsertSliceOp) Fold([]mlir.Attribute) mlir.FoldResult {
	slice, t := op.Slice(), typeOf(op.Source())
	if op.Dest().Type() == t && slice.Covers(t.Shape()) {
		return op.Source()
	}
	if earlier, ok := mlir.As[*InsertSliceOp](op.Dest()); ok && earlier != op && earlier.Source().Type() == t && earlier.Slice().Equal(slice) {
		op.Op().SetOperand(1, earlier.Dest())
		return mlir.InPlace
	}
	extract, ok := mlir.As[*ExtractSliceOp](op.Source())
	if ok && extract.Source() == op.Dest() && extract.Slice().Equal(slice) ||
		slices.ContainsFunc(slice.Sizes, func(size shaped.Index) bool { return size.Is(0) }) {
		return op.Dest()
	}
	return nil
}

// resized returns the type of part, which has the old sizes less some that are 1, with the new ones.
func resized(part *mlir.Value, old, sizes shaped.Indices) *mlir.TensorType {
	dropped, _ := shaped.Dropped(old.Static(), typeOf(part).Shape())
	return withShape(part, shaped.Kept(sizes.Static(), dropped))
}

var staticExtractSlice = rewrite.On("tensor-static-extract-slice", func(r *rewrite.Rewriter, op *ExtractSliceOp) {
	if slice, ok := shapeop.FoldedSlice(op.Slice(), typeOf(op.Source()).Shape()); ok {
		replaceCasting(r, op, extractSlice(r, resized(op.Result(), op.Slice().Sizes, slice.Sizes), op.Source(), slice))
	}
})

var extractSliceOfCast = rewrite.On("tensor-extract-slice-of-cast", func(r *rewrite.Rewriter, op *ExtractSliceOp) {
	source := BeforeCast(op.Source())
	if source != nil && !shapeop.HasConstantOperand(op.Op()) && op.Slice().CheckBounds(typeOf(source).Shape()) == nil {
		r.SetOperand(op, 0, source)
	}
})

// reinsert replaces an insertion of either kind with another, casting the source to type t.
func reinsert(r *rewrite.Rewriter, op *mlir.Op, t mlir.Type, source, dest *mlir.Value, slice shaped.Slice) {
	if op.Def() == InsertSliceDef {
		replaceCasting(r, op, InsertSlice(r, CastTo(r, t, source), dest, slice))
		return
	}
	ParallelInsertSlice(r, CastTo(r.At(mlir.Before(op.Parent())), t, source), dest, slice)
	r.Erase(op)
}

var staticInsertSlice = rewrite.On("tensor-static-insert-slice", func(r *rewrite.Rewriter, op *mlir.Op) {
	source, dest, old := op.Operand(0), op.Operand(1), shapeop.SliceOf(op)
	if slice, ok := shapeop.FoldedSlice(old, typeOf(dest).Shape()); ok {
		reinsert(r, op, resized(source, old.Sizes, slice.Sizes), source, dest, slice)
	}
}).For(InsertSliceDef, ParallelInsertSliceDef)

var insertSliceOfCast = rewrite.On("tensor-insert-slice-of-cast", func(r *rewrite.Rewriter, op *mlir.Op) {
	oldSource, oldDest := op.Operand(0), op.Operand(1)
	source, dest := cmp.Or(BeforeCast(oldSource), oldSource), cmp.Or(BeforeCast(oldDest), oldDest)
	if source == oldSource && dest == oldDest || shapeop.HasConstantOperand(op) {
		return
	}
	slice := shapeop.SliceOf(op)
	slice.Sizes = refinedSizes(slice.Sizes, oldSource, source)
	if slice.CheckBounds(typeOf(dest).Shape()) == nil {
		reinsert(r, op, source.Type(), source, dest, slice)
	}
}).For(InsertSliceDef, ParallelInsertSliceDef)

// refinedSizes returns the sizes of the slice part, with those that the type of its more precise form adds.
func refinedSizes(sizes shaped.Indices, part, precise *mlir.Value) shaped.Indices {
	dropped, _ := shaped.Dropped(sizes.Static(), typeOf(part).Shape())
	sizes, shape := slices.Clone(sizes), typeOf(precise).Shape()
	for i := range sizes {
		if !dropped[i] {
			if shape[0] != mlir.Dynamic {
				sizes[i] = shaped.Index{N: shape[0]}
			}
			shape = shape[1:]
		}
	}
	return sizes
}
