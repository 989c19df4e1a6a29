// Package graph puts the nodes of a directed graph in order, and finds its cycles. It uses no recursion,
// so a graph may be of any depth, and takes time in proportion to the nodes and edges that it reaches.
package graph

import (
	"iter"
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Search goes through a graph depth first, taking roots and successors in the order given. It visits a node
// only once: each method passes over the nodes that earlier calls have visited.
type Search[N comparable] struct {
	// Successors returns the nodes that the edges from a node lead to. It may use the slice again for the next.
	Successors func(N) []N
	// Mark, if set, returns a place for the search to mark a node in, which is faster than the map that it
	// uses otherwise. A node has been visited if that is not 0.
	Mark func(N) *int32

	marks map[N]*int32
}

// Blocks returns a search that follows branches.
func Blocks() *Search[*mlir.Block] {
	return &Search[*mlir.Block]{Successors: (*mlir.Block).Successors, Mark: new(mlir.Table[*mlir.Block, int32]).At}
}

// finished is the mark of a node that can be in no further component.
const finished = math.MaxInt32

func (s *Search[N]) mark(n N) *int32 {
	if s.Mark != nil {
		return s.Mark(n)
	}
	if s.marks == nil {
		s.marks = map[N]*int32{}
	}
	if s.marks[n] == nil {
		s.marks[n] = new(int32)
	}
	return s.marks[n]
}

// Visited reports whether the search has reached n.
func (s *Search[N]) Visited(n N) bool { return *s.mark(n) != 0 }

// Visit goes through all that the roots lead to, for [Search.Visited]. It returns s.
func (s *Search[N]) Visit(roots ...N) *Search[N] {
	for range s.Preorder(roots...) {
	}
	return s
}

// Preorder yields each node when the search reaches it, with the node that it came from, or the zero N for a root.
func (s *Search[N]) Preorder(roots ...N) iter.Seq2[N, N] {
	return func(yield func(node, parent N) bool) {
		type edge struct{ from, to N }
		todo := make([]edge, 0, 16)
		for _, root := range slices.Backward(roots) {
			todo = append(todo, edge{to: root})
		}
		for len(todo) > 0 {
			e := pop(&todo)
			mark := s.mark(e.to)
			if *mark != 0 {
				continue
			}
			*mark = finished
			if !yield(e.to, e.from) {
				return
			}
			for _, next := range slices.Backward(s.Successors(e.to)) {
				todo = append(todo, edge{e.to, next})
			}
		}
	}
}

// A step enters a node, or leaves it once its successors are done.
type step[N any] struct {
	node  N
	leave bool
}

func appendSteps[N any](todo []step[N], nodes []N) []step[N] {
	for _, n := range slices.Backward(nodes) {
		todo = append(todo, step[N]{node: n})
	}
	return todo
}

func pop[T any](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

// ReversePostorder returns the nodes so that every edge points forward, but for those that close a cycle.
func (s *Search[N]) ReversePostorder(roots ...N) (order []N) {
	for todo := appendSteps(make([]step[N], 0, 16), roots); len(todo) > 0; {
		next := pop(&todo)
		if next.leave {
			order = append(order, next.node)
		} else if mark := s.mark(next.node); *mark == 0 {
			*mark = finished
			todo = appendSteps(append(todo, step[N]{next.node, true}), s.Successors(next.node))
		}
	}
	slices.Reverse(order)
	return order
}

// Components returns the strongly connected components: the largest sets of nodes that all lead to each other.
// Each comes after those that it leads to, and lists first the node that the search reached last.
func (s *Search[N]) Components(roots ...N) (components [][]N) {
	// This is Tarjan's method. Open has the nodes that are in no component yet, and their marks count from 1 in it.
	// For each node on the path from the root, low has the least mark that it is known to lead to.
	var open []N
	low := []int32{finished}
	for todo := appendSteps(nil, roots); len(todo) > 0; {
		next := pop(&todo)
		mark := s.mark(next.node)
		if *mark == 0 {
			open = append(open, next.node)
			*mark = int32(len(open))
			low = append(low, *mark)
			todo = appendSteps(append(todo, step[N]{next.node, true}), s.Successors(next.node))
			continue
		}
		reached := *mark
		if next.leave {
			reached = pop(&low)
		}
		low[len(low)-1] = min(low[len(low)-1], reached)
		if next.leave && reached == *mark {
			component := slices.Clone(open[reached-1:])
			slices.Reverse(component)
			for _, n := range component {
				*s.mark(n) = finished
			}
			open, components = open[:reached-1], append(components, component)
		}
	}
	return components
}
