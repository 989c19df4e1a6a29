package vectortollvm

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of [ToSCF].
var (
	fullUnroll    = pass.Bool("full-unroll", false, "write out each smaller transfer, in place of a loop over a buffer")
	targetRank    = pass.Int("target-rank", 1, "the highest rank of the transfers that remain")
	lowerTensors  = pass.Bool("lower-tensors", false, "also convert transfers from and to tensors")
	lowerScalable = pass.Bool("lower-scalable", false, "write a transposed scalable vector row by row, in a loop")
)

// ToSCF is convert-vector-to-scf. Its context needs [Plugin].
var ToSCF = &pass.Pass{
	Name:    "convert-vector-to-scf",
	Doc:     "turns transfers into loops over transfers of a lower rank, and prints of vectors into loops over their elements.",
	Options: pass.Options{fullUnroll, targetRank, lowerTensors, lowerScalable},
	Run:     runToSCF,
}

func runToSCF(r *pass.Run) error {
	s := splitter{unroll: fullUnroll.Get(r), rank: targetRank.Get(r), tensors: lowerTensors.Get(r)}
	if s.rank < 0 {
		return errors.New("needs a target-rank of at least 0")
	}
	split := rewrite.On("vector-split-transfer", s.split).For(vector.TransferReadDef, vector.TransferWriteDef)
	patterns := []*rewrite.Pattern{split, printVector}
	if lowerScalable.Get(r) {
		patterns = append(patterns, rewrite.On("vector-write-transposed", s.writeTransposed))
	}
	_, err := r.Rewrite(rewrite.Driver{Patterns: patterns, BottomUp: true})
	return err
}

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
	x := transfer{base: op.Base(), mask: op.Mask(), indices: op.Indices(), dims: dimsOf(op), inBounds: op.InBounds()}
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
		if dim == repeated {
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
	scalable := make([]bool, x.t.Rank())
	copy(scalable, x.t.ScalableDims())
	x.t = ctx.ScalableVectorType(reordered(x.t.Shape(), order), reordered(scalable, order), x.t.Elem())
	x.dims, x.inBounds = reordered(x.dims, order), reordered(x.inBounds, order)
	return x
}

func reordered[T any](list []T, order []int64) []T {
	picked := make([]T, len(order))
	for i, from := range order {
		picked[i] = list[from]
	}
	return picked
}

// A splitter has the options of [ToSCF].
type splitter struct {
	unroll, tensors bool
	rank            int
}

func (s splitter) takes(op vector.Transfer, x transfer) bool {
	return !mlir.Is[*vector.MaskOp](op.Op().Parent()) && mlir.ElemType(x.base.Type()) == x.t.Elem() &&
		(s.tensors || mlir.AnyMemRef.Accepts(x.base.Type()))
}

// split takes one step: it puts the dimensions in the order of memory, drops those that are broadcast, or lowers the rank.
func (s splitter) split(r *rewrite.Rewriter, op vector.Transfer) {
	x := transferOf(op)
	if !s.takes(op, x) || x.t.Rank() == 0 {
		return
	}
	switch order := memoryOrder(x.dims); {
	case !slices.IsSorted(order):
		r.Replace(op, x.transposed(r, order)...)
	case x.dims[0] == repeated:
		if kept := slices.DeleteFunc(order, func(i int64) bool { return x.dims[i] == repeated }); len(kept) > 0 || x.mask == nil {
			r.Replace(op, vector.Broadcast(r, x.t, x.along(r.Context(), kept).build(r)[0]))
		}
	case x.t.Rank() == 1:
		if t, ok := x.base.Type().(*mlir.MemRefType); ok && (s.rank == 0 || s.rank == 1 && !isUnitStride(t, x.dims[0])) {
			r.Replace(op, x.byElements(r.Builder)...)
		}
	case x.t.Rank() > s.rank:
		s.lowerRank(r, op, x)
	}
}

func isUnitStride(t *mlir.MemRefType, dim int) bool {
	strides, _, ok := t.Strides()
	return ok && dim == t.Rank()-1 && strides[dim] == 1
}

// transposed builds x as a transfer of the dimensions in the given order. The mask is in the order of memory already.
func (x transfer) transposed(b mlir.Creator, order []int64) []*mlir.Value {
	sorted := x.along(b.Context(), order)
	if !x.reads() {
		sorted.value = vector.Transpose(b, sorted.t, x.value, order)
		return sorted.build(b)
	}
	inverse := make([]int64, len(order))
	for i, dim := range order {
		inverse[dim] = int64(i)
	}
	return []*mlir.Value{vector.Transpose(b, x.t, sorted.build(b)[0], inverse)}
}

func (s splitter) lowerRank(r *rewrite.Rewriter, op vector.Transfer, x transfer) {
	depth := x.t.Rank() - max(s.rank, 1)
	if x.t.Scalable() && slices.Contains(x.t.ScalableDims()[:depth], true) {
		return
	}
	scope := op.Op().Parent()
	for scope != nil && !scope.Has(mlir.AllocationScope) {
		scope = scope.Parent()
	}
	switch {
	case !s.unroll && scope != nil:
		region := op.Op().ParentRegion()
		for region.Parent() != scope {
			region = region.Parent().ParentRegion()
		}
		r.Replace(op, x.throughBuffer(r.Builder, r.At(mlir.AtStart(region.Entry())), depth)...)
	case x.t.NumElements()/x.t.Shape()[x.t.Rank()-1] > tollvm.MaxUnrolled:
		r.Decline("its vector has too many rows to unroll")
	case x.reads():
		r.Replace(op, x.unrolled(r.Builder, depth, nil, []*mlir.Value{vector.Broadcast(r, x.t, x.padding)})...)
	default:
		r.Replace(op, x.unrolled(r.Builder, depth, nil, x.updated())...)
	}
}

// writeTransposed writes the columns of a vector of scalable rows, whose transpose has no type in LLVM.
func (s splitter) writeTransposed(r *rewrite.Rewriter, op *vector.TransferWriteOp) {
	x := transferOf(op)
	turn, ok := mlir.As[*vector.TransposeOp](x.value)
	if !ok || !s.takes(op, x) || !slices.Equal(x.t.ScalableDims(), []bool{true, false}) || !slices.IsSorted(x.dims) ||
		slices.IsSorted(turn.Permutation()) {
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
