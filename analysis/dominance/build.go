package dominance

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

// A builder runs the algorithm of Lengauer and Tarjan, without recursion.
// Nodes are numbered in the order of a depth-first search.
type builder struct {
	*Tree
	region   *mlir.Region
	vertices []vertex
	path     []int32
	scratch  []*mlir.Block
}

type vertex struct {
	parent, semi    int32
	ancestor, label int32 // the forest that eval compresses
	bucket, next    int32 // the list of nodes whose semidominator this is
}

func build(r *mlir.Region, post bool) *Tree {
	n := 1
	for range r.Blocks() {
		n++
	}
	b := builder{Tree: &Tree{post: post, nodes: make([]node, 1, n)}, region: r, vertices: make([]vertex, 1, n)}
	if post {
		b.searchFromExits()
	} else if !r.Empty() {
		b.search(r.Entry())
	}
	b.findDominators()
	b.layOut()
	return b.Tree
}

// neighbours returns the successors of a block or its predecessors, in room if it needs any.
func neighbours(b *mlir.Block, forward bool, room *[]*mlir.Block) []*mlir.Block {
	if forward {
		return b.Successors()
	}
	list := (*room)[:0]
	for e := range b.Edges() {
		// A branch that is detached, or is not last in its block, makes no edge.
		if from := e.From(); from != nil && from.Last() == e.Branch() {
			list = append(list, from)
		}
	}
	*room = list
	return list
}

// onward returns the blocks of the region that the tree may have below one.
func (b *builder) onward(block *mlir.Block) []*mlir.Block {
	next := neighbours(block, !b.post, &b.scratch)
	outside := func(to *mlir.Block) bool { return to.Region() != b.region }
	if slices.ContainsFunc(next, outside) { // only in invalid IR
		return slices.DeleteFunc(slices.Clone(next), outside)
	}
	return next
}

func (b *builder) search(roots ...*mlir.Block) {
	search := graph.Search[*mlir.Block]{Successors: b.onward, Mark: b.number.At}
	for block, from := range search.Preorder(roots...) {
		i, parent := int32(len(b.nodes)), int32(0)
		if from != nil {
			parent = b.number.Get(from)
		}
		b.number.Set(block, i)
		b.nodes = append(b.nodes, node{block: block})
		b.vertices = append(b.vertices, vertex{parent: parent, semi: i, ancestor: parent, label: i})
	}
}

func (b *builder) searchFromExits() {
	var stuck []*mlir.Block
	for block := range b.region.Blocks() {
		if len(block.Successors()) == 0 {
			b.search(block)
		}
	}
	// The block that a search against the edges leaves last lies in a loop with no way out.
	backward := graph.Blocks()
	backward.Successors = b.onward
	for block := range b.region.Blocks() {
		if !b.Contains(block) && !backward.Visited(block) {
			stuck = append(stuck, block)
			backward.Visit(block)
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
		for _, pred := range neighbours(b.nodes[w].block, b.post, &b.scratch) {
			if v := b.number.Get(pred); v != 0 {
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
	b.children = make([]*mlir.Block, len(nodes)-1)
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
