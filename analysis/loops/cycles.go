package loops

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// findCycles finds the natural loops of a region, the inner ones first.
func (f *Forest) findCycles(r *mlir.Region, outer *Loop) {
	if r.Empty() || r.HasOneBlock() {
		return
	}
	tree := f.dominance.Tree(r)
	order := tree.Preorder()
	var found []*Loop
	merged := map[*Loop]*Loop{}
	for _, header := range slices.Backward(order) {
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
	f.irreducible[r] = hasOtherCycles(tree, order)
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

// hasOtherCycles tries to sort the blocks topologically without the edges from latches.
func hasOtherCycles(tree *dominance.Tree, blocks []*mlir.Block) bool {
	var waiting mlir.Table[*mlir.Block, int]
	count := func(b *mlir.Block, by int, done func(*mlir.Block)) {
		for _, to := range b.Successors() {
			if !tree.Dominates(to, b) {
				if *waiting.At(to) += by; waiting.Get(to) == 0 {
					done(to)
				}
			}
		}
	}
	for _, b := range blocks {
		count(b, 1, nil)
	}
	sorted := []*mlir.Block{blocks[0]}
	for i := 0; i < len(sorted); i++ {
		count(sorted[i], -1, func(b *mlir.Block) { sorted = append(sorted, b) })
	}
	return len(sorted) < len(blocks)
}
