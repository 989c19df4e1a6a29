package dominance

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

// A builder runs the algorithm of Lengauer and Tarjan, without recursion.
// Nodes are numbered in the order of a depth-first search.
type builder struct {
	*Tree
	flatRegion
	// nodeAt has the node of each position in the region, or 0, and positions is the reverse.
	nodeAt, positions []int32
	vertices          []vertex
	path              []int32
}

type vertex struct {
	parent, semi    int32
	ancestor, label int32 // the forest that eval compresses
	bucket, next    int32 // the list of nodes whose semidominator this is
}

var spareBuilders = sync.Pool{New: func() any { return new(builder) }}

// build makes t the tree of r, in the memory that it has.
func (t *Tree) build(r *mlir.Region) *Tree {
	b := spareBuilders.Get().(*builder)
	t.number.Clear()
	b.read(r, t.post, &t.number)
	n := len(b.blocks)
	t.nodes = append(slices.Grow(t.nodes[:0], n), node{})
	b.Tree, b.nodeAt, b.positions, b.vertices = t, zeros(b.nodeAt, n), zeros(b.positions, 1), zeros(b.vertices, 1)
	if t.post {
		b.searchFromExits()
	} else if !r.Empty() {
		b.search(1)
	}
	for at := 1; at < n; at++ {
		t.number.Set(b.blocks[at], b.nodeAt[at])
	}
	b.findDominators()
	b.layOut()
	b.Tree = nil
	b.forget()
	spareBuilders.Put(b)
	return t
}

func zeros[T any](room []T, n int) []T { return append(room[:0], make([]T, n)...) }

func (b *builder) search(roots ...int32) {
	search := graph.Search[int32]{Successors: b.onward.of, Mark: func(at int32) *int32 { return &b.nodeAt[at] }}
	for at, from := range search.Preorder(roots...) {
		i, parent := int32(len(b.nodes)), b.nodeAt[from]
		b.nodeAt[at], b.positions = i, append(b.positions, at)
		b.nodes = append(b.nodes, node{block: b.blocks[at]})
		b.vertices = append(b.vertices, vertex{parent: parent, semi: i, ancestor: parent, label: i})
	}
}

func (b *builder) searchFromExits() {
	n := int32(len(b.blocks))
	for at := int32(1); at < n; at++ {
		if len(b.blocks[at].Successors()) == 0 {
			b.search(at)
		}
	}
	// The block that a search against the edges leaves last lies in a loop with no way out.
	var stuck []int32
	backward := graph.Search[int32]{Successors: b.onward.of}
	for at := int32(1); at < n; at++ {
		if b.nodeAt[at] == 0 && !backward.Visited(at) {
			stuck = append(stuck, at)
			backward.Visit(at)
		}
	}
	slices.Reverse(stuck)
	b.search(stuck...)
}

func (b *builder) findDominators() {
	vs := b.vertices
	for w := int32(len(vs) - 1); w >= 0; w-- {
		for v := vs[w].bucket; v != 0; v = vs[v].next {
			b.nodes[v].idom = w
			if u := b.eval(v, w); vs[u].semi < w {
				b.nodes[v].idom = u
			}
		}
		if w == 0 {
			break
		}
		semi := vs[w].parent
		for _, pred := range b.back.of(b.positions[w]) {
			if v := b.nodeAt[pred]; v != 0 {
				semi = min(semi, vs[b.eval(v, w)].semi)
			}
		}
		vs[w].semi = semi
		vs[w].next, vs[semi].bucket = vs[semi].bucket, w
	}
	for w := 1; w < len(vs); w++ {
		if n := &b.nodes[w]; n.idom != vs[w].semi {
			n.idom = b.nodes[n.idom].idom
		}
	}
}

// eval returns the node of least semidominator among v and its ancestors that are
// numbered above limit.
func (b *builder) eval(v, limit int32) int32 {
	vs := b.vertices
	if v <= limit {
		return v
	}
	b.path = b.path[:0]
	for u := v; vs[u].ancestor > limit; u = vs[u].ancestor {
		b.path = append(b.path, u)
	}
	for i := len(b.path) - 1; i >= 0; i-- {
		u := &vs[b.path[i]]
		above := &vs[u.ancestor]
		if vs[above.label].semi < vs[u.label].semi {
			u.label = above.label
		}
		u.ancestor = above.ancestor
	}
	return vs[v].label
}

// layOut relies on each node being numbered after its dominator.
func (b *builder) layOut() {
	nodes := b.nodes
	for i := len(nodes) - 1; i > 0; i-- {
		nodes[i].size++
		parent := &nodes[nodes[i].idom]
		parent.size += nodes[i].size
		parent.count++
	}
	nodes[0].size++
	b.children = zeros(b.children, len(nodes)-1)
	var used int32
	for i := range nodes {
		n := &nodes[i]
		n.child, used, n.count = used, used+n.count, 0
		if i > 0 {
			parent := &nodes[n.idom]
			n.depth, n.enter = parent.depth+1, b.vertices[n.idom].next
			b.vertices[n.idom].next += n.size
			b.children[parent.child+parent.count] = n.block
			parent.count++
		}
		b.vertices[i].next = n.enter + 1
	}
}
