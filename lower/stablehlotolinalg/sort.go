package stablehlotolinalg

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

func sort(l *lowering, op *stablehlo.SortOp) []val {
	inputs := l.operands(op.Inputs())
	shape := inputs[0].shape()
	dim := (op.Dimension() + int64(len(shape))) % int64(len(shape))
	order := l.order(shape, dim, func(at []val, i, j val) val {
		var pairs []val
		for _, x := range inputs {
			pairs = append(pairs, x.along(dim, at, i), x.along(dim, at, j))
		}
		return l.inline(op.Comparator(), pairs...)[0]
	})
	return lists.Map(inputs, func(x val) val { return x.permuted(dim, order) })
}

// along returns the element at a place, but for the index i in one dimension.
func (x val) along(dim int64, at []val, i val) val {
	at = slices.Clone(at)
	at[dim] = i
	return x.get(at...)
}

func (x val) permuted(dim int64, order val) val {
	return x.l.tabulate(order.shape(), x.elem, func(at []val) val { return x.along(dim, at, order.get(at...)) })
}

// order sorts the indices of one dimension by a bitonic network. Each stage only exchanges pairs, so it is parallel,
// and no element is lost whatever the comparator says. Ties go by index, so the sort is always stable.
func (l *lowering) order(shape []int64, dim int64, precedes func(at []val, i, j val) val) val {
	exchange := func(order, mask val) val {
		return l.tabulate(shape, mlir.Index, func(at []val) val {
			own, other := at[dim], at[dim].xor(mask)
			other = other.below(shape[dim]).choose(other, own)
			first, second := order.along(dim, at, own.min(other)), order.along(dim, at, own.max(other))
			wrong, right := precedes(at, second, first), precedes(at, first, second)
			return order.along(dim, at, wrong.equal(right).choose(second.less(first), wrong).choose(other, own))
		})
	}
	order := l.tabulate(shape, mlir.Index, func(at []val) val { return at[dim] })
	return l.repeat(l.index(int64(bits.Len64(uint64(shape[dim]-1)))), []val{order}, func(round val, order []val) []val {
		// A round merges sorted runs in pairs. Its first stage mirrors one of each pair, and the others halve the distance.
		run := l.index(1).shl(round)
		return l.repeat(round.add(l.index(1)), order, func(stage val, order []val) []val {
			return []val{exchange(order[0], stage.equal(l.index(0)).choose(run.add(run).sub(l.index(1)), run.shr(stage)))}
		})
	})[0]
}
