package vector

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A transferOp is a [Transfer] that can be changed.
type transferOp interface {
	Transfer
	SetInBounds(inBounds []bool)
}

// vectorType returns the type of the vector that a transfer moves.
func vectorType(op Transfer) *mlir.VectorType {
	if write, ok := op.(*TransferWriteOp); ok {
		return typeOf(write.ValueToStore())
	}
	return typeOf(op.Op().Result(0))
}

// maskGroup is the place of the mask among the operands of both transfers.
const maskGroup = 3

// foldTransfer drops a mask of all lanes and casts of a memref, and marks the dimensions that are known to be in bounds.
func foldTransfer(op transferOp) (result mlir.FoldResult) {
	if op.Mask() != nil && enables(op.Mask(), true) {
		op.Op().SetOperandGroup(maskGroup)
		result = mlir.InPlace
	}
	if inBounds := knownInBounds(op); !slices.Equal(inBounds, op.InBounds()) {
		op.SetInBounds(inBounds)
		result = mlir.InPlace
	}
	return cmp.Or(shapeop.SkipMemRefCasts(op.Op(), nil), result)
}

func knownInBounds(op Transfer) []bool {
	inBounds := slices.Clone(op.InBounds())
	if !slices.Contains(inBounds, false) {
		return inBounds
	}
	dims, lanes, shape, all := TransferDims(op), dimsOf(vectorType(op)), shapeop.TypeOf(op.Base()).Shape(), true
	whole := mlir.ElemType(mlir.ElemType(op.Base().Type())) == vectorType(op).Elem()
	for i, dim := range dims {
		if dim != Repeated && !inBounds[i] {
			start, ok := constantIndex(op.Indices()[dim])
			inBounds[i] = ok && whole && start >= 0 && shape[dim] != mlir.Dynamic && !lanes[i].scalable && lanes[i].size <= shape[dim]-start
			all = all && inBounds[i]
		}
	}
	if all {
		return slices.Repeat([]bool{true}, len(dims))
	}
	return inBounds
}

func constantIndex(v *mlir.Value) (int64, bool) { return shaped.Index{Value: v}.Folded().Const() }

// samePlace reports whether two transfers move the same lanes to or from the same indices.
func samePlace(a, b Transfer) bool {
	return vectorType(a) == vectorType(b) && a.PermutationMap() == b.PermutationMap() && slices.Equal(a.Indices(), b.Indices())
}

// extents returns how far a transfer reaches in each dimension of its base.
func extents(op Transfer) []dim {
	reach, lanes := slices.Repeat([]dim{{size: 1}}, len(op.Indices())), dimsOf(vectorType(op))
	for i, dim := range TransferDims(op) {
		if dim != Repeated {
			reach[dim] = lanes[i]
		}
	}
	return reach
}

// keepsElems reports whether the lanes of a transfer are the elements of its base.
func keepsElems(op Transfer) bool { return mlir.ElemType(op.Base().Type()) == vectorType(op).Elem() }

// areApart reports whether two transfers of one base are known to have no element in common.
func areApart(a, b Transfer) bool {
	first, second := extents(a), extents(b)
	for dim := range first {
		i, ok := constantIndex(a.Indices()[dim])
		j, known := constantIndex(b.Indices()[dim])
		if ok && known && min(i, j) >= 0 && (!first[dim].scalable && j-i >= first[dim].size || !second[dim].scalable && i-j >= second[dim].size) {
			return keepsElems(a) && keepsElems(b)
		}
	}
	return false
}

// movesAll reports whether each lane of a transfer is enabled and in bounds.
func movesAll(op Transfer) bool {
	return op.Mask() == nil && MaskOf(op) == nil && !slices.Contains(op.InBounds(), false)
}

// covers reports whether a transfer moves each element of its base.
func covers(op Transfer) bool {
	fills := func(d dim, size int64) bool { return d == dim{size: size} }
	return movesAll(op) && keepsElems(op) && slices.EqualFunc(extents(op), shapeop.TypeOf(op.Base()).Shape(), fills) &&
		!slices.ContainsFunc(op.Indices(), func(i *mlir.Value) bool { return !mlir.IsInt(i, 0) })
}

// Fold simplifies the op in place, and gives the vector that was written to the same place in a tensor.
func (op *TransferReadOp) Fold([]mlir.Attribute) mlir.FoldResult {
	write, ok := mlir.As[*TransferWriteOp](op.Base())
	for steps := 0; ok && steps < maxFolded && movesAll(op); steps++ {
		if samePlace(op, write) && movesAll(write) {
			return write.ValueToStore()
		}
		if !areApart(op, write) {
			break
		}
		write, ok = mlir.As[*TransferWriteOp](write.Base())
	}
	if cast, ok := mlir.As[*tensor.CastOp](op.Base()); ok && shapeop.TypeOf(cast.Source()).Ranked() &&
		shapeop.Refines(shapeop.TypeOf(cast.Source()).Shape(), shapeop.TypeOf(op.Base()).Shape()) {
		op.Op().SetOperand(0, cast.Source())
		return mlir.InPlace
	}
	return foldTransfer(op)
}

// Fold simplifies the op in place, and gives the tensor that the vector was read from if the result equals that.
func (op *TransferWriteOp) Fold([]mlir.Attribute) mlir.FoldResult {
	read, ok := mlir.As[*TransferReadOp](op.ValueToStore())
	if ok && op.Result() != nil && MaskOf(op) == nil && samePlace(op, read) && read.Base().Type() == op.Base().Type() {
		if read.Base() == op.Base() && (read.Mask() == nil || read.Mask() == op.Mask()) || covers(op) && covers(read) {
			return read.Base()
		}
	}
	return foldTransfer(op)
}

// readOfWritten takes a read of the elements that were just written, in another order or with repeats.
var readOfWritten = rewrite.On("vector-read-of-written", func(r *rewrite.Rewriter, op *TransferReadOp) {
	write, ok := mlir.As[*TransferWriteOp](op.Base())
	if !ok || !movesAll(op) || !movesAll(write) || !keepsElems(op) || !keepsElems(write) ||
		!slices.Equal(op.Indices(), write.Indices()) || !slices.Equal(extents(op), extents(write)) {
		return
	}
	var places []int64
	for _, dim := range TransferDims(write) {
		places = append(places, int64(slices.Index(TransferDims(op), dim)))
	}
	if !slices.Contains(places, -1) {
		r.Replace(op, Spread(r, write.ValueToStore(), places, typeOf(op.Vector())))
	}
})

// overwrittenWrite skips an earlier write to the same place in a tensor, which only other writes see.
var overwrittenWrite = rewrite.On("vector-overwritten-write", func(r *rewrite.Rewriter, op *TransferWriteOp) {
	chain := []*TransferWriteOp{op}
	for len(chain) < maxFolded && MaskOf(op) == nil {
		earlier, ok := mlir.As[*TransferWriteOp](chain[len(chain)-1].Base())
		if ok && samePlace(op, earlier) && (op.Mask() == nil || op.Mask() == earlier.Mask()) {
			base := earlier.Base()
			for _, write := range slices.Backward(chain) {
				var m mlir.Mapping
				m.Set(write.Base(), base)
				base = r.Clone(write, &m).Result(0)
			}
			r.Replace(op, base)
			return
		}
		if !ok || earlier.Result().OnlyUse() == nil {
			return
		}
		chain = append(chain, earlier)
	}
})
