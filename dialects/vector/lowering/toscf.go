package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// SCFOptions say how far [TransferToSCF] goes.
type SCFOptions struct {
	// Rank is the highest rank of the transfers that remain.
	Rank int
	// Unroll writes out each smaller transfer, in place of a loop over a buffer on the stack.
	Unroll bool
	// Tensors also takes the transfers from and to tensors.
	Tensors bool
	// Scalable writes a transposed scalable vector row by row.
	Scalable bool
}

// TransferToSCF returns the patterns that turn transfers into loops over transfers of a lower rank, or over elements.
// They need the dialects of [Plugin].
func TransferToSCF(options SCFOptions) []*rewrite.Pattern {
	patterns := []*rewrite.Pattern{onTransfer("vector-split-transfer", options.split)}
	if options.Scalable {
		patterns = append(patterns, rewrite.On("vector-write-transposed", options.writeTransposed))
	}
	return patterns
}

func (s SCFOptions) takes(x transfer) bool { return s.Tensors || mlir.AnyMemRef.Accepts(x.base.Type()) }

func (s SCFOptions) split(r *rewrite.Rewriter, op vector.Transfer, x transfer) {
	switch {
	case !s.takes(x) || x.t.Rank() == 0:
	case !x.inOrder():
		x.putInOrder(r, op)
	case x.t.Rank() == 1:
		if t, ok := x.base.Type().(*mlir.MemRefType); ok && (s.Rank == 0 || s.Rank == 1 && !isUnitStride(t, x.dims[0])) {
			r.Replace(op, x.byElements(r.Builder)...)
		}
	case x.t.Rank() > s.Rank:
		s.lowerRank(r, op, x)
	}
}

func (s SCFOptions) lowerRank(r *rewrite.Rewriter, op vector.Transfer, x transfer) {
	depth := x.t.Rank() - max(s.Rank, 1)
	if x.t.Scalable() && slices.Contains(x.t.ScalableDims()[:depth], true) {
		return
	}
	scope := op.Op().Parent()
	for scope != nil && !scope.Has(mlir.AllocationScope) {
		scope = scope.Parent()
	}
	switch {
	case !s.Unroll && scope != nil:
		region := op.Op().ParentRegion()
		for region.Parent() != scope {
			region = region.Parent().ParentRegion()
		}
		r.Replace(op, x.throughBuffer(r.Builder, r.At(mlir.AtStart(region.Entry())), depth)...)
	case x.t.NumElements()/x.t.Shape()[x.t.Rank()-1] > maxUnrolled:
		r.Decline("its vector has too many rows to unroll")
	case x.reads():
		r.Replace(op, x.unrolled(r.Builder, depth, nil, []*mlir.Value{vector.Broadcast(r, x.t, x.padding)})...)
	default:
		r.Replace(op, x.unrolled(r.Builder, depth, nil, x.updated())...)
	}
}

// writeTransposed writes the columns of a vector of scalable rows, whose transpose has no type in LLVM.
func (s SCFOptions) writeTransposed(r *rewrite.Rewriter, op *vector.TransferWriteOp) {
	x := transferOf(op)
	turn, ok := mlir.As[*vector.TransposeOp](x.value)
	if !ok || !x.isPlain(op) || !s.takes(x) || !slices.Equal(x.t.ScalableDims(), []bool{true, false}) ||
		!slices.IsSorted(x.dims) || slices.IsSorted(turn.Permutation()) {
		return
	}
	box, isBox := mlir.As[*vector.CreateMaskOp](x.mask)
	if x.mask != nil && !isBox {
		return
	}
	row := x.along(r.Context(), []int64{1}).t
	var limit, mask *mlir.Value
	if isBox {
		limit, mask = box.Sizes()[0], vector.CreateMask(r, r.Context().WithElem(row, mlir.I1), box.Sizes()[1:])
	}
	r.Replace(op, x.eachSlice(r.Builder, limit, x.updated(), func(b *mlir.Builder, i *mlir.Value, state []*mlir.Value) []*mlir.Value {
		return x.slice(b, i, state, func(b *mlir.Builder, inner transfer) []*mlir.Value {
			column := make([]*mlir.Value, row.NumElements())
			for j := range column {
				column[j] = vector.Extract(b, turn.Vector(), []*mlir.Value{i}, []int64{int64(j), mlir.Dynamic})
			}
			inner.value, inner.mask = vector.FromElements(b, row, column), mask
			return inner.build(b)
		}, nil)
	})...)
}
