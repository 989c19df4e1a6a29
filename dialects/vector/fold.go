package vector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// maxFolded is the most elements that a fold looks at one by one.
const maxFolded = 256

func attach(registry *mlir.Registry) {
	attachCanonical(registry)
	for _, def := range []*mlir.OpDef{
		BroadcastDef, ShapeCastDef, FromElementsDef, TransposeDef, ShuffleDef, ExtractStridedSliceDef, InsertStridedSliceDef, InterleaveDef,
	} {
		mlir.Attach(registry, def, mlir.FoldFunc(foldRearrangement))
	}
}

func isSmall(v *mlir.Value) bool {
	t := typeOf(v)
	return t == nil || !t.Scalable() && t.NumElements() <= maxFolded
}

// foldRearrangement rearranges constants, finds the operand that the result repeats, and joins the op with the one before it.
func foldRearrangement(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	ctx, result := op.Context(), op.Result(0)
	if !slices.ContainsFunc(consts, func(a mlir.Attribute) bool { return !constfold.IsPoison(a) }) {
		return ub.NewPoisonAttr(ctx)
	}
	if first := elementOf(ctx, consts[0], 0); len(consts) == 1 && first != nil && isUniform(consts[0]) {
		return constfold.Splat(ctx, result.Type(), first)
	}
	if joined := joinWithEarlier(op); joined != nil {
		return joined
	}
	if !isSmall(result) || slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return typeOf(v) != nil && typeOf(v).Scalable() }) {
		return nil
	}
	// A lane of poison may have any value, and takes the first that there is.
	var filler mlir.Attribute
	for _, constant := range consts {
		filler = cmp.Or(filler, elementOf(ctx, constant, 0))
	}
	list := op.View().(Rearrangement).Origins(0)
	inOrder, elems := true, make([]mlir.Attribute, len(list))
	for i, origin := range list {
		inOrder = inOrder && origin == Origin{list[0].Operand, int64(i)} && origin.Operand != PoisonIndex
		elems[i] = filler
		if origin.Operand != PoisonIndex && !constfold.IsPoison(consts[origin.Operand]) {
			elems[i] = elementOf(ctx, consts[origin.Operand], origin.Element)
		}
	}
	if inOrder && op.Operand(list[0].Operand).Type() == result.Type() {
		return op.Operand(list[0].Operand)
	}
	if slices.ContainsFunc(elems, func(a mlir.Attribute) bool { return a == nil || mlir.TypeOfAttr(a) != typeOf(result).Elem() }) {
		return nil
	}
	return ctx.DenseAttr(typeOf(result), elems...)
}

// joinWithEarlier folds a rearrangement of any size that changes nothing, or that continues or undoes another.
func joinWithEarlier(op *mlir.Op) mlir.FoldResult {
	source, t := op.Operand(0), op.Result(0).Type()
	switch view := op.View().(type) {
	case *TransposeOp:
		if source.Type() == t && view.keepsOrder() {
			return source
		}
		if inner, ok := mlir.As[*TransposeOp](source); ok {
			view.SetPermutation(lists.Pick(inner.Permutation(), view.Permutation()))
			op.SetOperand(0, inner.Vector())
			return mlir.InPlace
		}
		return nil
	case *ShapeCastOp:
		if turn, ok := mlir.As[*TransposeOp](source); source.Type() != t && (mlir.Is[*ShapeCastOp](source) || ok && turn.keepsOrder()) {
			op.SetOperand(0, source.Op().Operand(0))
			return mlir.InPlace
		}
	case *FromElementsOp:
		if apart, ok := mlir.As[*ToElementsOp](source); ok && apart.Source().Type() == t && slices.Equal(apart.Elements(), op.Operands()) {
			return apart.Source()
		}
	case *InsertStridedSliceOp:
		if slice, ok := mlir.As[*ExtractStridedSliceOp](source); ok && slice.Source() == view.Dest() &&
			slices.Equal(slice.box().offsets, view.box().offsets) {
			return view.Dest()
		}
	case *ExtractStridedSliceOp:
		if insert, ok := mlir.As[*InsertStridedSliceOp](source); ok && typeOf(insert.ValueToStore()).Rank() == typeOf(source).Rank() &&
			insert.box().holds(view.box()) {
			// The dimensions without an offset are whole, in the inserted vector too.
			view.SetOffsets(intList(op.Context(), insert.box().inside(ints(view.Offsets()))))
			op.SetOperand(0, insert.ValueToStore())
			return mlir.InPlace
		}
	case *ShuffleOp:
		return nil
	}
	if source.Type() == t {
		return source
	}
	return nil
}

// keepsOrder reports whether only dimensions of size 1 move.
func (op *TransposeOp) keepsOrder() bool {
	from, order := dimsOf(op.Vector().Type()), op.Permutation()
	return slices.Equal(lists.Pick(from, order), dimsOf(op.Result().Type())) &&
		slices.IsSorted(slices.DeleteFunc(slices.Clone(order), func(i int64) bool { return from[i] == dim{size: 1} }))
}

func isUniform(constant mlir.Attribute) bool {
	dense, ok := constant.(*mlir.DenseAttr)
	return !ok || dense.IsSplat()
}

// elementOf returns an element of a constant number or vector, or nil.
func elementOf(ctx *mlir.Context, constant mlir.Attribute, n int64) mlir.Attribute {
	switch constant := constant.(type) {
	case *mlir.IntegerAttr, *mlir.FloatAttr:
		return constant
	case *mlir.DenseAttr:
		return constant.At(ctx, int(n))
	}
	return nil
}

// Fold drops a cast to the same type, and one that undoes another. It joins the equal lanes of a constant.
func (op *BitcastOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if op.Source().Type() == op.Result().Type() {
		return op.Source()
	}
	if inner, ok := mlir.As[*BitcastOp](op.Source()); ok && inner.Source().Type() == op.Result().Type() {
		return inner.Source()
	}
	from, to := typeOf(op.Source()).Elem(), typeOf(op.Result()).Elem()
	plain := func(t mlir.Type) bool {
		return t != mlir.Index && mlir.BitWidth(t) > 0 && mlir.BitWidth(t) == 8*mlir.PackedSize(t)
	}
	if dense, ok := consts[0].(*mlir.DenseAttr); ok && dense.IsSplat() && plain(from) && plain(to) {
		if narrow, wide := mlir.PackedSize(from), mlir.PackedSize(to); wide%narrow == 0 {
			return op.Op().Context().DenseBytes(typeOf(op.Result()), strings.Repeat(dense.Bytes()[:narrow], wide/narrow))
		}
	}
	return nil
}
