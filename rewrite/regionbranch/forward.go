package regionbranch

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// forwardInvariant replaces an input that can only ever hold one value from outside the op.
var forwardInvariant = onFlow("region-forward-invariant", func(r *rewrite.Rewriter, op *mlir.Op, f *flow) {
	for i, origin := range f.origins() {
		if v := f.inputs[i].value; !origin.several && origin.value != nil && visible(op, origin.value, v) {
			r.ReplaceUses(v, origin.value)
		}
	}
})

// An origin is the one value, other than an input, that reaches an input.
type origin struct {
	value   *mlir.Value
	several bool
}

// join reports whether o changed, which happens at most twice.
func (o *origin) join(other origin) bool {
	switch {
	case o.several || other.value == nil || *o == other:
		return false
	case o.value == nil:
		*o = other
	default:
		o.several = true
	}
	return true
}

func (f *flow) origins() []origin {
	origins := make([]origin, len(f.inputs))
	feeds := make([][]int, len(f.inputs))
	work := make([]int, len(f.inputs))
	for i, in := range f.inputs {
		f.poller.Poll()
		work[i] = i
		for _, use := range in.sources {
			if from, ok := f.index[use.Value()]; ok {
				feeds[from] = append(feeds[from], i)
			} else {
				origins[i].join(origin{value: use.Value()})
			}
		}
	}
	for len(work) > 0 {
		from := work[len(work)-1]
		work = work[:len(work)-1]
		for _, to := range feeds[from] {
			if origins[to].join(origins[from]) {
				work = append(work, to)
			}
		}
	}
	return origins
}

// visible reports whether v, which some terminator of op passes on, may be used wherever input is.
func visible(op *mlir.Op, v, input *mlir.Value) bool {
	return v.Block().Parent() != op && (!input.IsArg() || !op.Has(mlir.IsolatedFromAbove))
}

// mergeDuplicates replaces an input with an earlier one beside it that always receives the same value.
var mergeDuplicates = onFlow("region-merge-duplicates", func(r *rewrite.Rewriter, _ *mlir.Op, f *flow) {
	type key struct {
		block   *mlir.Block
		sources string
	}
	slices.SortStableFunc(f.inputs, func(a, b input) int { return cmp.Compare(a.value.Index(), b.value.Index()) })
	first := map[key]*mlir.Value{}
	var ids []byte
	for _, in := range f.inputs {
		f.poller.Poll()
		ids = ids[:0]
		for _, use := range in.sources {
			ids = binary.AppendUvarint(ids, uint64(use.Value().ID()))
		}
		k := key{in.value.Block(), string(ids)}
		if earlier := first[k]; earlier != nil {
			r.ReplaceUses(in.value, earlier)
		} else {
			first[k] = in.value
		}
	}
})
