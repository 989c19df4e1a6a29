package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Patterns returns the dialect's canonical patterns.
func Patterns() []*rewrite.Pattern {
	all := StructuredDefs()
	return []*rewrite.Pattern{
		noSteps.For(all...), knownSizes.For(all...), onlyCopies.For(GenericDef, CopyDef, TransposeDef, BroadcastDef),
		usesOfFill, chainedTranspose, transposeOfBroadcast, chainedBroadcast,
		packOfUnpack, needlessPadding, unpackOfPack, packedSizes.For(PackDef, UnpackDef),
	}
}

var noSteps = rewrite.On("linalg-no-steps", func(r *rewrite.Rewriter, op Structured) {
	if OnMemRefs(op) && slices.Contains(StaticLoopSizes(op), 0) {
		r.Erase(op)
	}
})

// onlyCopies drops an op that passes each element on to the same place.
var onlyCopies = rewrite.On("linalg-only-copies", func(r *rewrite.Rewriter, op Structured) {
	yield := op.Body().First()
	if yield.Def() != YieldDef {
		return
	}
	maps, inputs := op.Maps(), len(op.Inputs())
	var sources []*mlir.Value
	for i, element := range yield.Operands() {
		if !element.IsArg() || element.Block() != op.Body() {
			return
		}
		source, init, m := op.Op().Operand(element.Index()), op.Inits()[i], maps[inputs+i]
		// linalg.copy is kept, as it says which buffer its result should get.
		isValue := OnTensors(op) && op.Op().Def() != CopyDef && canCast(source, init.Type())
		if !m.IsPermutation() || !m.Equal(maps[element.Index()]) || source != init && !isValue {
			return
		}
		sources = append(sources, source)
	}
	for i, result := range op.Op().Results() {
		sources[i] = tensor.CastTo(r, result.Type(), sources[i])
	}
	r.Replace(op, sources[:len(op.Op().Results())]...)
})

func canCast(v *mlir.Value, to mlir.Type) bool {
	from, ok := v.Type().(*mlir.TensorType)
	return ok && from.Encoding() == to.(*mlir.TensorType).Encoding() && mlir.CompatibleShapes(from, to)
}

// madeBy returns the op of type T that gives v, if it has the body that its name stands for.
func madeBy[T mlir.View](v *mlir.Value) (T, bool) {
	op, ok := mlir.As[T](v)
	return op, ok && HasOwnBody(v.Op())
}

var chainedTranspose = rewrite.On("linalg-chained-transpose", func(r *rewrite.Rewriter, op *TransposeOp) {
	if inner, ok := madeBy[*TransposeOp](op.Input()); ok && inner != op && HasOwnBody(op.Op()) {
		r.Replace(op, Transpose(r.Builder, inner.Input(), op.Init(), lists.Pick(inner.Permutation(), op.Permutation())))
	}
})

// transposeOfBroadcast transposes first, while there are fewer elements.
var transposeOfBroadcast = rewrite.On("linalg-transpose-of-broadcast", func(r *rewrite.Rewriter, op *TransposeOp) {
	inner, ok := madeBy[*BroadcastOp](op.Input())
	if !ok || op.Input().OnlyUse() == nil || !HasOwnBody(op.Op()) {
		return
	}
	var added, order []int64
	kept := lists.Others(Rank(op.Input()), inner.Dimensions())
	for _, dim := range inner.Dimensions() {
		added = append(added, int64(slices.Index(op.Permutation(), dim)))
	}
	for _, dim := range op.Permutation() {
		if i := slices.Index(kept, dim); i >= 0 {
			order = append(order, int64(i))
		}
	}
	source := inner.Input()
	init := emptyLike(r, lists.Pick(Shape(source), order), lists.Pick(Sizes(r, source), order), ElemType(source))
	r.Replace(op, Broadcast(r.Builder, Transpose(r.Builder, source, init, order), op.Init(), added))
})

// emptyLike is [Empty] with just the given shape, even where more of the sizes are known.
func emptyLike(b mlir.Creator, shape []int64, sizes shaped.Indices, elem mlir.Type) *mlir.Value {
	return tensor.CastTo(b, b.Context().TensorType(shape, elem, nil), Empty(b, sizes, elem))
}

var chainedBroadcast = rewrite.On("linalg-chained-broadcast", func(r *rewrite.Rewriter, op *BroadcastOp) {
	if inner, ok := madeBy[*BroadcastOp](op.Input()); ok && inner != op && HasOwnBody(op.Op()) {
		dims := slices.Concat(op.Dimensions(), lists.Pick(lists.Others(Rank(op.Init()), op.Dimensions()), inner.Dimensions()))
		slices.Sort(dims)
		r.Replace(op, Broadcast(r.Builder, inner.Input(), op.Init(), dims))
	}
})
