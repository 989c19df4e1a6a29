package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Each of these patterns leaves fewer ops between a value and its use, or a simpler op, which is why they come to an end.
func attachCanonical(r *mlir.Registry) {
	rewrite.DefineCanonical(r,
		rearrangedSplat, extractOfBroadcast, extractOfElements, elementsOfBroadcast, insertAsBroadcast, insertsAsElements,
		broadcastOfBroadcast, castOfBroadcast, transposeOfBroadcast, transposeOfElements, sliceOfBroadcast, sliceAsExtract, simplerShuffle,
		constantBox, partOfBox, DropIdleMask, reductionOfOne, multiReductionOfOnes,
		readOfWritten, overwrittenWrite, knownLanes, contiguousLanes)
}

var rearrangedSplat = rewrite.On("vector-rearranged-splat", func(r *rewrite.Rewriter, op *mlir.Op) {
	operands := op.Operands()
	if op.Def() == InsertDef {
		operands = operands[:2]
	}
	scalar := splatOf(operands[0])
	if scalar != nil && !slices.ContainsFunc(operands, func(v *mlir.Value) bool { return splatOf(v) != scalar }) {
		r.Replace(op, Broadcast(r, op.Result(0).Type(), scalar))
	}
}).For(ShapeCastDef, FromElementsDef, TransposeDef, ShuffleDef, ExtractStridedSliceDef, InsertStridedSliceDef, InterleaveDef, InsertDef)

var extractOfBroadcast = rewrite.On("vector-extract-of-broadcast", func(r *rewrite.Rewriter, op *ExtractOp) {
	if source, t := broadcastSource(op.Source()), typeOf(op.Result()); source != nil && t != nil && stretches(source.Type(), t) {
		r.Replace(op, Broadcast(r, t, source))
	}
})

var extractOfElements = rewrite.On("vector-extract-of-elements", func(r *rewrite.Rewriter, op *ExtractOp) {
	made, ok := mlir.As[*FromElementsOp](op.Source())
	if position := op.StaticPosition(); ok && typeOf(op.Result()) != nil && isKnown(position) {
		count := shaped.Lanes(op.Result().Type())
		first := rowmajor.Offset(position, shaped.ShapeOf(op.Source())[:len(position)]) * count
		r.Replace(op, FromElements(r, op.Result().Type(), made.Elements()[first:][:count]))
	}
})

// pickedElements returns the elements of a rearrangement, given those of its operand.
func pickedElements(op Rearrangement, elements []*mlir.Value) (result []*mlir.Value) {
	for _, origin := range op.Origins(0) {
		result = append(result, elements[origin.Element])
	}
	return result
}

var elementsOfBroadcast = rewrite.On("vector-elements-of-broadcast", func(r *rewrite.Rewriter, op *ToElementsOp) {
	if repeat, ok := mlir.As[*BroadcastOp](op.Source()); ok && typeOf(repeat.Source()) != nil {
		r.Replace(op, pickedElements(repeat, ToElements(r, repeat.Source()).Elements())...)
	}
})

var transposeOfElements = rewrite.On("vector-transpose-of-elements", func(r *rewrite.Rewriter, op *TransposeOp) {
	if made, ok := mlir.As[*FromElementsOp](op.Vector()); ok && !typeOf(op.Result()).Scalable() {
		r.Replace(op, FromElements(r, op.Result().Type(), pickedElements(op, made.Elements())))
	}
})

var insertAsBroadcast = rewrite.On("vector-insert-as-broadcast", func(r *rewrite.Rewriter, op *InsertOp) {
	single := !slices.ContainsFunc(dimsOf(op.Dest().Type())[:len(op.StaticPosition())], func(d dim) bool { return d != dim{size: 1} })
	if single && op.fits() {
		r.Replace(op, Broadcast(r, op.Result().Type(), op.ValueToStore()))
	}
})

// insertsAsElements takes only scalars. Rows are better left whole.
var insertsAsElements = rewrite.On("vector-inserts-as-elements", func(r *rewrite.Rewriter, op *InsertOp) {
	if use := op.Result().OnlyUse(); !isSmall(op.Dest()) || use != nil && use.User().Def() == InsertDef && use.Index() == 1 {
		return
	}
	elements, missing := make([]*mlir.Value, shaped.Lanes(op.Dest().Type())), shaped.Lanes(op.Dest().Type())
	for insert, ok := op, true; missing > 0; insert, ok = mlir.As[*InsertOp](insert.Dest()) {
		if !ok || typeOf(insert.ValueToStore()) != nil || !isKnown(insert.StaticPosition()) || insert != op && insert.Result().OnlyUse() == nil {
			return
		}
		if n := rowmajor.Offset(insert.StaticPosition(), shaped.ShapeOf(op.Dest())); elements[n] == nil {
			elements[n] = insert.ValueToStore()
			missing--
		}
	}
	r.Replace(op, FromElements(r, op.Result().Type(), elements))
})

var broadcastOfBroadcast = rewrite.On("vector-broadcast-of-broadcast", func(r *rewrite.Rewriter, op *BroadcastOp) {
	source := broadcastSource(op.Source())
	if cast, ok := mlir.As[*ShapeCastOp](op.Source()); ok && hasSuffix(dimsOf(cast.Source().Type()), dimsOf(op.Source().Type())) {
		source = cast.Source()
	}
	if source != nil && stretches(source.Type(), typeOf(op.Result())) {
		r.Replace(op, Broadcast(r, op.Result().Type(), source))
	}
})

// significant returns the dimensions of t from the first that is not 1.
func significant(t mlir.Type) []dim {
	dims := dimsOf(t)
	for len(dims) > 0 && dims[0] == (dim{size: 1}) {
		dims = dims[1:]
	}
	return dims
}

var castOfBroadcast = rewrite.On("vector-shape-cast-of-broadcast", func(r *rewrite.Rewriter, op *ShapeCastOp) {
	repeat, ok := mlir.As[*BroadcastOp](op.Source())
	if !ok || typeOf(repeat.Source()) == nil {
		return
	}
	from, to := typeOf(repeat.Source()), typeOf(op.Result())
	switch block := significant(from); {
	case from.NumElements() == to.NumElements() && countScalable(from) == countScalable(to):
		r.Replace(op, ShapeCast(r, to, repeat.Source()))
	case stretches(from, to) && hasSuffix(dimsOf(op.Source().Type()), block) && hasSuffix(dimsOf(to), block):
		r.Replace(op, Broadcast(r, to, repeat.Source()))
	}
})

// transposeOfBroadcast applies if only repeated dimensions move.
var transposeOfBroadcast = rewrite.On("vector-transpose-of-broadcast", func(r *rewrite.Rewriter, op *TransposeOp) {
	repeat, ok := mlir.As[*BroadcastOp](op.Vector())
	if !ok || !stretches(repeat.Source().Type(), typeOf(op.Result())) {
		return
	}
	from, order := dimsOf(repeat.Source().Type()), op.Permutation()
	for i, d := range from {
		if at := len(order) - len(from) + i; d != (dim{size: 1}) && order[at] != int64(at) {
			return
		}
	}
	r.Replace(op, Broadcast(r, op.Result().Type(), repeat.Source()))
})

var sliceOfBroadcast = rewrite.On("vector-slice-of-broadcast", func(r *rewrite.Rewriter, op *ExtractStridedSliceOp) {
	repeat, ok := mlir.As[*BroadcastOp](op.Source())
	if !ok {
		return
	}
	source := repeat.Source()
	if !stretches(source.Type(), typeOf(op.Result())) {
		b, added := op.box(), len(shaped.ShapeOf(op.Source()))-len(shaped.ShapeOf(source))
		offsets, sizes := b.offsets[added:], b.sizes[added:]
		for i, size := range shaped.ShapeOf(source) {
			if size == 1 {
				offsets[i], sizes[i] = 0, 1
			}
		}
		source = SliceOf(r, source, offsets, sizes)
	}
	r.Replace(op, Broadcast(r, op.Result().Type(), source))
})

// sliceAsExtract applies to one position in the first dimensions, with all of the others.
var sliceAsExtract = rewrite.On("vector-slice-as-extract", func(r *rewrite.Rewriter, op *ExtractStridedSliceOp) {
	b, shape := op.box(), shaped.ShapeOf(op.Source())
	cut := len(shape)
	for cut > 0 && b.sizes[cut-1] == shape[cut-1] {
		cut--
	}
	if cut == 0 || cut == len(shape) || typeOf(op.Source()).Scalable() || slices.Max(b.sizes[:cut]) > 1 {
		return
	}
	r.Replace(op, ShapeCast(r, op.Result().Type(), Extract(r, op.Source(), nil, b.offsets[:cut])))
})

var simplerShuffle = rewrite.On("vector-simpler-shuffle", func(r *rewrite.Rewriter, op *ShuffleOp) {
	mask, n := op.Mask(), shaped.Lanes(op.V1().Type())
	if typeOf(op.V1()).Rank() == 0 && len(mask) == 1 && mask[0] != PoisonIndex {
		r.Replace(op, Broadcast(r, op.Result().Type(), op.Op().Operand(int(mask[0]))))
		return
	}
	if typeOf(op.Result()).Rank() != 1 || op.V1().Type() != op.V2().Type() || int64(len(mask)) != 2*n {
		return
	}
	for i, index := range mask {
		if index != int64(i/2)+int64(i%2)*n {
			return
		}
	}
	r.Replace(op, Interleave(r, op.V1(), op.V2()))
})
