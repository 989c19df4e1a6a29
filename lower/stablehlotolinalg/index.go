package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// placeOf builds where an element of the windows of a gather or scatter lies in the whole. Start makes an index of an entry of a vector.
func placeOf(x stablehlo.Indexing, indices val, at []val, start func(entry val, dim int64) val) []val {
	l, rank := indices.l, len(x.Within)+len(x.Collapsed)+len(x.Batch)
	place := make([]val, rank)
	move := func(dim int64, by val) {
		if place[dim].Value != nil {
			by = place[dim].add(by)
		}
		place[dim] = by
	}
	vector := slices.Insert(lists.Pick(at, lists.Others(len(at), x.Within)), int(x.VectorDim), val{})
	for i, dim := range x.Starts {
		vector[x.VectorDim] = l.index(int64(i))
		move(dim, start(indices.get(vector[:len(indices.shape())]...), dim))
	}
	for i, dim := range x.Batch {
		move(dim, vector[x.IndexBatch[i]])
	}
	for i, dim := range lists.Others(rank, x.Collapsed, x.Batch) {
		move(dim, at[x.Within[i]])
	}
	for _, dim := range x.Collapsed {
		if place[dim].Value == nil {
			place[dim] = l.index(0)
		}
	}
	return place
}

func gather(l *lowering, op *stablehlo.GatherOp) val {
	whole, indices, sizes := l.operand(op.Operand()), l.operand(op.StartIndices()), op.SliceSizes()
	if rowmajor.Count(whole.shape()) == 0 {
		return l.zeros(shaped.ShapeOf(op.Result()), whole.elem)
	}
	return l.tabulate(shaped.ShapeOf(op.Result()), whole.elem, func(at []val) val {
		return whole.get(placeOf(stablehlo.IndexingOf(op.DimensionNumbers()), indices, at, func(entry val, dim int64) val {
			return entry.clampedStart(whole.shape()[dim] - max(1, sizes[dim]))
		})...)
	})
}

func scatter(l *lowering, op *stablehlo.ScatterOp) []val {
	indices, updates := l.operand(op.ScatterIndices()), l.promoted(op.Updates(), op.Outputs())
	shape := updates[0].shape()
	var from func(at, wholes []val) []val
	from = func(at, wholes []val) []val {
		if len(at) < len(shape) {
			return l.repeat(l.index(shape[len(at)]), wholes, func(i val, wholes []val) []val { return from(append(at, i), wholes) })
		}
		place := placeOf(stablehlo.IndexingOf(op.ScatterDimensionNumbers()), indices, at,
			func(entry val, _ int64) val { return entry.convert(mlir.Index) })
		return l.within(place, wholes[0].shape()).branch(func() []val {
			results := l.inline(op.UpdateComputation(), slices.Concat(elementsAt(wholes, place), elementsAt(updates, at))...)
			for i, whole := range wholes {
				results[i] = whole.set(place, results[i])
			}
			return results
		}, func() []val { return wholes })
	}
	wholes := l.promoted(op.Inputs(), op.Outputs())
	if rowmajor.Count(shape) == 0 {
		return wholes
	}
	return from(nil, wholes)
}

func elementsAt(tensors, at []val) []val {
	return lists.Map(tensors, func(x val) val { return x.get(at...) })
}

// within reports whether a shape has a place.
func (l *lowering) within(place []val, shape []int64) val {
	inside := l.integer(mlir.I1, 1)
	for dim, i := range place {
		inside = inside.and(i.below(shape[dim]))
	}
	return inside
}
