package mlir

import "iter"

// A Region is a list of blocks that belongs to an op. It is a control-flow graph,
// unless the op has the trait [GraphRegions]. The zero value is an empty region
// that belongs to no op.
type Region struct {
	op          *Op
	first, last *Block
	index       int
}

// Parent returns the op that the region belongs to, or nil.
func (r *Region) Parent() *Op { return r.op }

// Index returns the region's position among its op's regions.
func (r *Region) Index() int { return r.index }

// Empty reports whether the region has no blocks.
func (r *Region) Empty() bool { return r.first == nil }

// HasOneBlock reports whether the region has exactly one block.
func (r *Region) HasOneBlock() bool { return r.first != nil && r.first == r.last }

// Entry returns the region's first block, or nil.
func (r *Region) Entry() *Block { return r.first }

// Last returns the region's last block, or nil.
func (r *Region) Last() *Block { return r.last }

// Args returns the arguments of the entry block, if there is one.
func (r *Region) Args() []*Value {
	if r.first == nil {
		return nil
	}
	return r.first.Args()
}

// Blocks yields the region's blocks in order. The current block may be erased or moved.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			for next != nil && next.erased {
				next = next.next
			}
			b = next
		}
	}
}

// Ops yields the ops of the region's blocks, without those nested in them.
func (r *Region) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for b := range r.Blocks() {
			for op := range b.Ops() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

// Contains reports whether other is r or is nested in it.
func (r *Region) Contains(other *Region) bool {
	for other != nil && other != r && other.op != nil {
		other = other.op.ParentRegion()
	}
	return other == r
}

// Ancestor returns the op of this region that is or contains op, or nil.
func (r *Region) Ancestor(op *Op) *Op {
	for op != nil && op.ParentRegion() != r {
		op = op.Parent()
	}
	return op
}

// Append moves b to the end of the region.
func (r *Region) Append(b *Block) { r.Insert(b, nil) }

// Insert moves b to just before a block of this region, or to its end if before is nil.
func (r *Region) Insert(b, before *Block) {
	if b == before {
		return
	}
	b.Detach()
	prev := r.last
	if before != nil {
		prev, before.prev = before.prev, b
	} else {
		r.last = b
	}
	if prev != nil {
		prev.next = b
	} else {
		r.first = b
	}
	b.region, b.prev, b.next = r, prev, before
}

func (r *Region) unlink(b *Block) {
	if b.prev != nil {
		b.prev.next = b.next
	} else {
		r.first = b.next
	}
	if b.next != nil {
		b.next.prev = b.prev
	} else {
		r.last = b.prev
	}
	b.region = nil
}

// TakeBlocks moves all blocks of another region to just before a block of this
// one, or to its end if before is nil.
func (r *Region) TakeBlocks(from *Region, before *Block) {
	for from != r && from.first != nil {
		r.Insert(from.first, before)
	}
}

// Clear erases the region's blocks.
func (r *Region) Clear() {
	for r.first != nil {
		r.first.Erase()
	}
}
