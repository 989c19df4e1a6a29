package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A picking says which elements of a whole tensor a gather or scatter moves to or from its parts.
type picking struct {
	whole, parts, indices *mlir.Value
	dims                  []int64
}

// rows returns the number of leading dimensions that the parts have in common with the indices.
func (p picking) rows() int { return linalg.Rank(p.indices) - 1 }

// partDim returns the dimension of the parts for one of the whole that is not picked.
func (p picking) partDim(dim int) int {
	if linalg.Rank(p.parts) == p.rows()+linalg.Rank(p.whole) {
		return p.rows() + dim
	}
	earlier, _ := slices.BinarySearch(p.dims, int64(dim))
	return p.rows() + dim - earlier
}

// place builds the indices in the whole of an element of the parts.
func (p picking) place(b *mlir.Builder, at []*mlir.Value) []*mlir.Value {
	place := make([]*mlir.Value, linalg.Rank(p.whole))
	for dim := range place {
		i := slices.Index(p.dims, int64(dim))
		if i < 0 {
			place[dim] = at[p.partDim(dim)]
			continue
		}
		place[dim] = tensor.Extract(b, p.indices, append(slices.Clone(at[:p.rows()]), arith.ConstantIndex(b, int64(i)))...)
		if place[dim].Type() != mlir.Index {
			place[dim] = arith.IndexCast(b, mlir.Index, place[dim])
		}
	}
	return place
}

var expandGather = rewrite.On("bufferize-gather", func(r *rewrite.Rewriter, op *tensor.GatherOp) {
	p := picking{op.Source(), op.Result(), op.Indices(), op.GatherDims()}
	init := linalg.EmptyOf(r, op.Result().Type(), func(dim int) shaped.Index {
		if dim < p.rows() {
			return linalg.Size(r, p.indices, dim)
		}
		from := 0
		for slices.Contains(p.dims, int64(from)) || p.partDim(from) != dim {
			from++
		}
		return linalg.Size(r, p.whole, from)
	})
	r.Replace(op, tabulate(r.Builder, init, func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		return tensor.Extract(b, op.Source(), p.place(b, at)...)
	}))
})

var expandScatter = rewrite.On("bufferize-scatter", func(r *rewrite.Rewriter, op *tensor.ScatterOp) {
	p := picking{op.Dest(), op.Source(), op.Indices(), op.ScatterDims()}
	var sizes []*mlir.Value
	for _, size := range linalg.Sizes(r, op.Source()) {
		sizes = append(sizes, arith.IndexValue(r, size))
	}
	all := func(n int64) []*mlir.Value {
		return slices.Repeat([]*mlir.Value{arith.ConstantIndex(r, n)}, len(sizes))
	}
	r.Replace(op, scf.BuildNest(r.Builder, all(0), sizes, all(1), []*mlir.Value{op.Dest()},
		func(b *mlir.Builder, at, whole []*mlir.Value) []*mlir.Value {
			return []*mlir.Value{tensor.Insert(b, tensor.Extract(b, op.Source(), at...), whole[0], p.place(b, at)...)}
		})...)
})
