package loops

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

// findCycles finds the natural loops of a region, the inner ones first.
func (f *Forest) findCycles(r *mlir.Region, outer *Loop) {
	if r.Empty() || r.HasOneBlock() {
		return
	}
	tree := f.dominance.Tree(r)
	var found []*Loop
	merged := map[*Loop]*Loop{}
	for _, header := range slices.Backward(tree.Preorder()) {
		var latches []*mlir.Block
		for pred := range header.Predecessors() {
			if tree.Contains(pred) && tree.Dominates(header, pred) {
				latches = append(latches, pred)
			}
		}
		if latches != nil {
			slices.Reverse(latches)
			l := &Loop{Header: header, Latches: slices.Compact(latches)}
			f.fill(l, tree, merged)
			found = append(found, l)
		}
	}
	for _, l := range slices.Backward(found) {
		if l.Parent == nil {
			l.Parent = outer
		}
		l.Parent.adopt(l)
	}
	f.irreducible[r] = hasOtherCycles(tree, r.Entry())
}

// fill walks back from the latches, stepping over inner loops. Merged leads from
// each of those toward the outermost loop found so far.
func (f *Forest) fill(l *Loop, tree *dominance.Tree, merged map[*Loop]*Loop) {
	f.innermost.Set(l.Header, l)
	for todo := slices.Clone(l.Latches); len(todo) > 0; {
		b := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if !tree.Contains(b) {
			continue
		}
		switch inner := outermost(f.Of(b), merged); inner {
		case l:
			continue
		case nil:
			f.innermost.Set(b, l)
		default:
			inner.Parent, merged[inner], b = l, l, inner.Header
		}
		todo = slices.AppendSeq(todo, b.Predecessors())
	}
}

func outermost(l *Loop, merged map[*Loop]*Loop) *Loop {
	for merged[l] != nil {
		if above := merged[merged[l]]; above != nil {
			merged[l] = above
		}
		l = merged[l]
	}
	return l
}

// hasOtherCycles reports whether an edge that is not from a latch closes a cycle.
func hasOtherCycles(tree *dominance.Tree, entry *mlir.Block) bool {
	var earlier mlir.Table[*mlir.Block, bool]
	for _, b := range graph.Blocks().ReversePostorder(entry) {
		earlier.Set(b, true)
		for _, to := range b.Successors() {
			if earlier.Get(to) && !tree.Dominates(to, b) {
				return true
			}
		}
	}
	return false
}
