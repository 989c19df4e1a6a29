package dominance

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Tree is the dominator or post-dominator tree of one region. It describes the
// region's blocks and edges as they were when it was made. Many goroutines may
// read it at once.
type Tree struct {
	post bool
	// Node 0 is a root above the entry block, or above all exits. It also stands
	// for every block that is not in the tree.
	number mlir.Table[*mlir.Block, int32]
	nodes  []node
	// children holds the children of each node side by side.
	children []*mlir.Block
}

type node struct {
	block        *mlir.Block
	idom, depth  int32
	enter, size  int32 // the subtree's place in a preorder of the tree
	child, count int32 // the node's part of Tree.children
}

// NewTree returns the dominator tree of a region. Blocks that the entry does not
// reach are not in it.
func NewTree(r *mlir.Region) *Tree { return new(Tree).build(r) }

// NewPostTree returns the post-dominator tree of a region. Its roots are the
// blocks without successors, and one block of each loop that never ends.
func NewPostTree(r *mlir.Region) *Tree { return (&Tree{post: true}).build(r) }

// Rebuild makes t the same kind of tree for another region, or for one that has changed, in the memory that it has.
func (t *Tree) Rebuild(r *mlir.Region) { t.build(r) }

// Contains reports whether b is in the tree: for a dominator tree, whether the
// entry reaches it.
func (t *Tree) Contains(b *mlir.Block) bool { return t.number.Get(b) != 0 }

func (t *Tree) node(b *mlir.Block) *node { return &t.nodes[t.number.Get(b)] }

// Parent returns the immediate dominator of b, or nil for a root or a block
// that is not in the tree.
func (t *Tree) Parent(b *mlir.Block) *mlir.Block { return t.nodes[t.node(b).idom].block }

// Children returns the blocks whose parent is b. The slice belongs to the tree.
func (t *Tree) Children(b *mlir.Block) []*mlir.Block {
	if n := t.node(b); n.block != nil {
		return t.childrenOf(n)
	}
	return nil
}

func (t *Tree) childrenOf(n *node) []*mlir.Block {
	return slices.Clip(t.children[n.child : n.child+n.count])
}

// Depth returns the number of ancestors of b, or -1 if it is not in the tree.
func (t *Tree) Depth(b *mlir.Block) int { return int(t.node(b).depth) - 1 }

// Preorder returns the tree's blocks, each followed by all that it dominates.
func (t *Tree) Preorder() []*mlir.Block {
	blocks := make([]*mlir.Block, len(t.nodes))
	for i := range t.nodes {
		blocks[t.nodes[i].enter] = t.nodes[i].block
	}
	return blocks[1:]
}

// Compare orders blocks as [Tree.Preorder] does, after those that are not in the tree.
func (t *Tree) Compare(a, b *mlir.Block) int { return int(t.node(a).enter - t.node(b).enter) }

// Dominates reports whether a is b or an ancestor of it. No path leads to a block
// outside the tree, so every block dominates it.
func (t *Tree) Dominates(a, b *mlir.Block) bool {
	above, below := t.node(a), t.node(b)
	return below.block == nil || above.block != nil && above.holds(below)
}

func (n *node) holds(other *node) bool { return uint32(other.enter-n.enter) < uint32(n.size) }
