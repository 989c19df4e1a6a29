package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// A transfer is a read or a write that is yet to be built.
type transfer struct {
	t *mlir.VectorType
	// A write has a value, and a read has padding.
	base, value, padding, mask *mlir.Value
	indices                    []*mlir.Value
	dims                       []int
	inBounds                   []bool
}

func transferOf(op vector.Transfer) transfer {
	x := transfer{base: op.Base(), mask: op.Mask(), indices: op.Indices(), dims: vector.TransferDims(op), inBounds: op.InBounds()}
	switch op := op.(type) {
	case *vector.TransferReadOp:
		x.t, x.padding = op.Vector().Type().(*mlir.VectorType), op.Padding()
	case *vector.TransferWriteOp:
		x.t, x.value = op.ValueToStore().Type().(*mlir.VectorType), op.ValueToStore()
	}
	return x
}

func (x transfer) reads() bool { return x.padding != nil }

// updated returns the tensor that a write gives a new version of, as a list.
func (x transfer) updated() []*mlir.Value {
	if x.reads() || !mlir.AnyTensor.Accepts(x.base.Type()) {
		return nil
	}
	return []*mlir.Value{x.base}
}

// build builds the op, and returns its results.
func (x transfer) build(b mlir.Creator) []*mlir.Value {
	m := affinemap.Map{Dims: len(x.indices)}
	for _, dim := range x.dims {
		if dim == vector.Repeated {
			m.Results = append(m.Results, affinemap.Const(0))
		} else {
			m.Results = append(m.Results, affinemap.Dim(dim))
		}
	}
	order := b.Context().AffineMapAttr(m)
	if x.reads() {
		return []*mlir.Value{vector.TransferRead(b, x.t, x.base, x.indices, x.padding, x.mask, order, x.inBounds)}
	}
	var result mlir.Type
	if x.updated() != nil {
		result = x.base.Type()
	}
	return vector.TransferWrite(b, result, x.value, x.base, x.indices, x.mask, order, x.inBounds).Op().Results()
}

// along returns x with the given dimensions of its vector.
func (x transfer) along(ctx *mlir.Context, order []int64) transfer {
	x.t = vector.Along(ctx, x.t, order)
	x.dims, x.inBounds = lists.Pick(x.dims, order), lists.Pick(x.inBounds, order)
	return x
}

// onTransfer returns the pattern for transfers that stand in no vector.mask and keep the type of their elements.
func onTransfer(name string, lower func(r *rewrite.Rewriter, op vector.Transfer, x transfer)) *rewrite.Pattern {
	return rewrite.On(name, func(r *rewrite.Rewriter, op vector.Transfer) {
		if x := transferOf(op); x.isPlain(op) {
			lower(r, op, x)
		}
	}).For(vector.TransferReadDef, vector.TransferWriteDef)
}

func (x transfer) isPlain(op mlir.OpLike) bool {
	return vector.MaskOf(op) == nil && mlir.ElemType(x.base.Type()) == x.t.Elem()
}

// TransferPermutation returns the patterns that leave transfers only in the order of memory, with transpositions and
// broadcasts beside them.
func TransferPermutation() []*rewrite.Pattern {
	return []*rewrite.Pattern{onTransfer("vector-transfer-in-order", func(r *rewrite.Rewriter, op vector.Transfer, x transfer) {
		if !x.inOrder() {
			x.putInOrder(r, op)
		}
	})}
}

func (x transfer) inOrder() bool {
	return slices.IsSorted(x.dims) && !slices.Contains(x.dims, vector.Repeated)
}

// putInOrder takes one step: it puts the dimensions in the order of memory, or drops those that are broadcast.
// The mask is in the order of memory already.
func (x transfer) putInOrder(r *rewrite.Rewriter, op vector.Transfer) {
	order := vector.MemoryOrder(x.dims)
	if slices.IsSorted(order) {
		order = slices.DeleteFunc(order, func(i int64) bool { return x.dims[i] == vector.Repeated })
		if len(order) == 0 && x.mask != nil {
			return
		}
	}
	sorted := x.along(r.Context(), order)
	if x.reads() {
		r.Replace(op, vector.Spread(r, sorted.build(r)[0], order, x.t))
		return
	}
	sorted.value = vector.Transposed(r, x.value, order)
	r.Replace(op, sorted.build(r)...)
}

// Transfer returns the patterns that turn transfers of up to a rank into loads and stores, with a mask if the rank is 1.
// They take those that are in bounds, on the last dimensions of a memref whose last stride is 1. A negative rank sets no limit.
func Transfer(maxRank int) []*rewrite.Pattern {
	return []*rewrite.Pattern{onTransfer("vector-transfer-to-access", func(r *rewrite.Rewriter, op vector.Transfer, x transfer) {
		t, inMemory := x.base.Type().(*mlir.MemRefType)
		switch {
		case !inMemory || t.Rank() > 0 && !isUnitStride(t, t.Rank()-1) || !op.PermutationMap().Map().IsMinorIdentity():
			r.Decline("its rows do not lie together in a memref")
		case slices.Contains(x.inBounds, false):
			r.Decline("it may be out of bounds")
		case maxRank >= 0 && x.t.Rank() > maxRank || x.mask != nil && x.t.Rank() != 1:
			r.Decline("its rank is too high")
		case x.reads() && x.mask == nil:
			r.Replace(op, vector.Load(r, x.t, x.base, x.indices))
		case x.reads():
			r.Replace(op, vector.MaskedLoad(r, x.base, x.indices, x.mask, vector.Broadcast(r, x.t, x.padding)))
		case x.mask == nil:
			r.ReplaceWithOp(op, vector.Store(r, x.value, x.base, x.indices))
		default:
			r.ReplaceWithOp(op, vector.MaskedStore(r, x.base, x.indices, x.mask, x.value))
		}
	})}
}

func isUnitStride(t *mlir.MemRefType, dim int) bool {
	strides, _, ok := t.Strides()
	return ok && dim == t.Rank()-1 && strides[dim] == 1
}
