// Package mincut finds a minimum cut of a graph, by Dinic's method.
package mincut

import "math"

// Infinite is the capacity of an edge that may not be cut.
const Infinite = math.MaxInt64 / 4

// The nodes that every graph has.
const (
	Source = iota
	Sink
)

// A Graph is a network of edges with capacities. Its zero value has only a source and a sink.
type Graph struct {
	// Poll, if set, is called often while a cut is sought. It may panic to end the search.
	Poll func()

	edges []edge // each is followed by its reverse
	out   [][]int
	level []int
}

type edge struct {
	to   int
	room int64
}

// Node adds a node and returns it.
func (g *Graph) Node() int {
	g.init()
	g.out = append(g.out, nil)
	return len(g.out) - 1
}

func (g *Graph) init() {
	if g.out == nil {
		g.out = make([][]int, 2)
	}
}

// Edge adds an edge.
func (g *Graph) Edge(from, to int, capacity int64) {
	g.init()
	g.out[from], g.out[to] = append(g.out[from], len(g.edges)), append(g.out[to], len(g.edges)+1)
	g.edges = append(g.edges, edge{to, capacity}, edge{from, 0})
}

// Cut returns the capacity of a minimum cut, and for each node whether it is on the sink's
// side. That side is as small as it can be. Some cut must be finite.
func (g *Graph) Cut() (capacity int64, sinkSide []bool) {
	for g.init(); g.findLevels(); {
		next := make([]int, len(g.out))
		for pushed := int64(1); pushed > 0; capacity += pushed {
			pushed = g.push(Source, Infinite, next)
		}
	}
	sinkSide = make([]bool, len(g.out))
	for node, level := range g.level {
		sinkSide[node] = level > 0
	}
	return capacity, sinkSide
}

// findLevels numbers the nodes that can reach the sink by their distance from it, and reports whether the source is one.
func (g *Graph) findLevels() bool {
	g.level = make([]int, len(g.out))
	g.level[Sink] = 1
	for queue := []int{Sink}; len(queue) > 0; queue = queue[1:] {
		g.poll()
		for _, i := range g.out[queue[0]] {
			if from := g.edges[i].to; g.edges[i^1].room > 0 && g.level[from] == 0 {
				g.level[from], queue = g.level[queue[0]]+1, append(queue, from)
			}
		}
	}
	return g.level[Source] > 0
}

func (g *Graph) poll() {
	if g.Poll != nil {
		g.Poll()
	}
}

func (g *Graph) push(node int, limit int64, next []int) int64 {
	if node == Sink {
		return limit
	}
	g.poll()
	for ; next[node] < len(g.out[node]); next[node]++ {
		i := g.out[node][next[node]]
		if e := &g.edges[i]; e.room > 0 && g.level[e.to] == g.level[node]-1 {
			if pushed := g.push(e.to, min(limit, e.room), next); pushed > 0 {
				e.room -= pushed
				g.edges[i^1].room += pushed
				return pushed
			}
		}
	}
	return 0
}
