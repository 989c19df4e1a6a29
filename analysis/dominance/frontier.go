package dominance

import (
	"container/heap"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Frontier returns the blocks where the dominance of b ends: those that it does
// not properly dominate, though it dominates one of their predecessors. In a
// post-dominator tree, these are the branches that decide whether b runs.
func (t *Tree) Frontier(b *mlir.Block) []*mlir.Block {
	s := frontierSearch{Tree: t}
	if t.Contains(b) {
		s.explore(b, nil)
	}
	return s.result()
}

// IteratedFrontier returns the frontier of the blocks, the frontier of that, and
// so on: where definitions made in the blocks meet. Unless live is nil, it tells
// at the start of which blocks the variable so defined is live, and the search keeps to those.
func (t *Tree) IteratedFrontier(blocks []*mlir.Block, live func(*mlir.Block) bool) []*mlir.Block {
	s := frontierSearch{Tree: t}
	for _, b := range blocks {
		if t.Contains(b) {
			heap.Push(&s.queue, t.node(b))
		}
	}
	for len(s.queue) > 0 {
		s.explore(heap.Pop(&s.queue).(*node).block, live)
	}
	return s.result()
}

// A frontierSearch explores the deepest blocks first, so that it needs each subtree only once.
type frontierSearch struct {
	*Tree
	marks   mlir.Table[*mlir.Block, struct{ explored, met bool }]
	queue   deepestFirst
	found   []*mlir.Block
	todo    []*mlir.Block
	scratch []*mlir.Block
}

func (s *frontierSearch) explore(root *mlir.Block, live func(*mlir.Block) bool) {
	depth := s.node(root).depth
	for s.todo = append(s.todo, root); len(s.todo) > 0; {
		b := s.todo[len(s.todo)-1]
		s.todo = s.todo[:len(s.todo)-1]
		mark := s.marks.At(b)
		if mark.explored {
			continue
		}
		mark.explored = true
		for _, child := range s.Children(b) {
			if live == nil || live(child) {
				s.todo = append(s.todo, child)
			}
		}
		for _, next := range s.onward(b) {
			if n := s.node(next); n.block != nil && n.depth <= depth && !s.marks.Get(next).met {
				s.marks.At(next).met = true
				if live == nil || live(next) {
					s.found = append(s.found, next)
					heap.Push(&s.queue, n)
				}
			}
		}
	}
}

func (s *frontierSearch) onward(b *mlir.Block) []*mlir.Block {
	if !s.post {
		return b.Successors()
	}
	s.scratch = appendPredecessors(s.scratch[:0], b)
	return s.scratch
}

func (s *frontierSearch) result() []*mlir.Block {
	slices.SortFunc(s.found, s.Compare)
	return s.found
}

type deepestFirst []*node

func (q deepestFirst) Len() int           { return len(q) }
func (q deepestFirst) Less(i, j int) bool { return q[i].depth > q[j].depth }
func (q deepestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *deepestFirst) Push(n any)        { *q = append(*q, n.(*node)) }

func (q *deepestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
