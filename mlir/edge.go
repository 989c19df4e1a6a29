package mlir

import "iter"

// An Edge is one successor of one op.
type Edge Use

// Branch returns the op that the edge leaves from.
func (e *Edge) Branch() *Op { return e.op }

// Index returns the edge's position among the op's successors.
func (e *Edge) Index() int { return e.index }

// From returns the block that the edge leaves.
func (e *Edge) From() *Block { return e.op.Block() }

// Successors returns the successors of the block's last op.
func (b *Block) Successors() []*Block {
	if b.last == nil {
		return nil
	}
	return b.last.Successors()
}

// Edges yields the edges that enter the block, the latest first. The current one
// may be changed, and its op erased.
func (b *Block) Edges() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for u := b.firstEdge; u != nil; {
			next := u.next
			if !yield((*Edge)(u)) {
				return
			}
			for next != nil && next.prev == nil {
				next = next.next
			}
			u = next
		}
	}
}

// Predecessors yields the source of each edge that enters the block, so a block
// with two such edges comes twice.
func (b *Block) Predecessors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for e := range b.Edges() {
			if !yield(e.From()) {
				return
			}
		}
	}
}

// HasPredecessors reports whether any edge enters the block.
func (b *Block) HasPredecessors() bool { return b.firstEdge != nil }

// OnlyEdge returns the edge that enters the block if there is exactly one, and
// otherwise nil.
func (b *Block) OnlyEdge() *Edge {
	if b.firstEdge != nil && b.firstEdge.next == nil {
		return (*Edge)(b.firstEdge)
	}
	return nil
}
