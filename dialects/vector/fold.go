package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// maxFolded is the most elements that a fold looks at one by one.
const maxFolded = 256

func attachFolds(registry *mlir.Registry) {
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

// foldRearrangement rearranges constants, and finds the operand that the result repeats.
func foldRearrangement(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	ctx, result := op.Context(), op.Result(0)
	if first := elementOf(ctx, consts[0], 0); len(consts) == 1 && first != nil && isUniform(consts[0]) {
		return constfold.Splat(ctx, result.Type(), first)
	}
	if !isSmall(result) || slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return typeOf(v) != nil && typeOf(v).Scalable() }) {
		return nil
	}
	list := op.View().(Rearrangement).Origins(0)
	inOrder, elems := true, make([]mlir.Attribute, len(list))
	for i, origin := range list {
		if origin.Operand == PoisonIndex {
			return nil
		}
		inOrder = inOrder && origin == Origin{list[0].Operand, int64(i)}
		elems[i] = elementOf(ctx, consts[origin.Operand], origin.Element)
	}
	if same := op.Operand(list[0].Operand); inOrder && same.Type() == result.Type() {
		return same
	}
	if slices.Contains(elems, nil) {
		return nil
	}
	return ctx.DenseAttr(typeOf(result), elems...)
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

// Fold gives poison for a poison index, and finds the scalar that a constant or an earlier op put at the position.
func (op *ExtractOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	ctx, source, position := op.Op().Context(), op.Source(), op.StaticPosition()
	switch {
	case slices.Contains(position, PoisonIndex) || constfold.IsPoison(consts[0]):
		return ub.NewPoisonAttr(ctx)
	case source.Type() == op.Result().Type() && len(position) == 0:
		return source
	case len(op.DynamicPosition()) > 0:
		return nil
	}
	if insert, ok := mlir.As[*InsertOp](source); ok && slices.Equal(insert.StaticPosition(), position) &&
		insert.ValueToStore().Type() == op.Result().Type() {
		return insert.ValueToStore()
	}
	if typeOf(op.Result()) != nil || len(position) != typeOf(source).Rank() {
		return nil
	}
	n := offsetOf(position, shapeOf(source))
	if broadcast, ok := mlir.As[*BroadcastOp](source); ok && typeOf(broadcast.Source()) == nil {
		return broadcast.Source()
	}
	if mlir.Is[*FromElementsOp](source) {
		return source.Op().Operand(int(n))
	}
	return elementOf(ctx, consts[0], n)
}

// Fold gives what vector.from_elements put together.
func (op *ToElementsOp) Fold([]mlir.Attribute) mlir.FoldResult {
	made, ok := mlir.As[*FromElementsOp](op.Source())
	if !ok {
		return nil
	}
	var elements mlir.FoldResults
	for _, v := range made.Elements() {
		elements = append(elements, v)
	}
	return elements
}

// Fold drops a cast to the same type, and one that undoes another.
func (op *BitcastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Source().Type() == op.Result().Type() {
		return op.Source()
	}
	if inner, ok := mlir.As[*BitcastOp](op.Source()); ok && inner.Source().Type() == op.Result().Type() {
		return inner.Source()
	}
	return nil
}

// Fold makes a constant of a mask that enables all lanes or none.
func (op *ConstantMaskOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if sizes := op.MaskDimSizes(); sizes[0] == 0 || typeOf(op.Result()).Rank() == 0 || slices.Equal(sizes, shapeOf(op.Result())) {
		return constfold.Bool(op.Result(), sizes[0] != 0)
	}
	return nil
}
