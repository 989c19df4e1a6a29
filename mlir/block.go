package mlir

import (
	"iter"
	"math"
	"slices"
)

// A Block is a list of ops with arguments.
type Block struct {
	ctx         *Context
	region      *Region
	prev, next  *Block
	first, last *Op
	args        []*Value
	firstEdge   *Use
	id          uint32
	erased      bool
	owner       *owner
	firstOwner  owner // saves allocating one
}

// An owner stands between ops and their block, so that any number of them can change blocks at once.
type owner struct{ block *Block }

func (b *Block) init(c *Context, id uint32) *Block {
	b.ctx, b.id, b.owner, b.firstOwner.block = c, id, &b.firstOwner, b
	return b
}

// NewBlock returns a block outside any region, with arguments of the given types.
func (c *Context) NewBlock(args ...Type) *Block {
	b := new(Block).init(c, c.reserve(&c.blockIDs, 1))
	for _, t := range args {
		b.AddArg(t, Location{})
	}
	return b
}

// ID returns the block's key in a [Table].
func (b *Block) ID() ID { return ID(b.id) }

// Context returns the context that the block belongs to.
func (b *Block) Context() *Context { return b.ctx }

// Region returns the region that holds the block, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the op whose region holds the block, or nil.
func (b *Block) Parent() *Op {
	if b.region == nil {
		return nil
	}
	return b.region.op
}

// IsEntry reports whether the block is the first of a region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// Erased reports whether the block has been erased.
func (b *Block) Erased() bool { return b.erased }

// Prev returns the block before this one in its region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// Next returns the block after this one in its region, or nil.
func (b *Block) Next() *Block { return b.next }

// Args returns the block's arguments. The slice belongs to the block.
func (b *Block) Args() []*Value { return slices.Clip(b.args) }

// Arg returns argument i.
func (b *Block) Arg(i int) *Value { return b.args[i] }

// AddArg appends an argument.
func (b *Block) AddArg(t Type, loc Location) *Value { return b.InsertArg(len(b.args), t, loc) }

// InsertArg adds an argument at position i.
func (b *Block) InsertArg(i int, t Type, loc Location) *Value {
	v := new(argValue).init(b, t, loc, b.ctx.reserve(&b.ctx.valueIDs, 1))
	if i < len(b.args) {
		b.args = slices.Clip(b.args)
	}
	b.args = slices.Insert(b.args, i, v)
	b.numberArgs(i)
	return v
}

func (a *argValue) init(b *Block, t Type, loc Location, id uint32) *Value {
	a.Value, a.argument = Value{typ: t, id: id}, argument{block: b, loc: loc}
	return &a.Value
}

// EraseArgs removes the arguments for which erase is true. They must be unused.
// Each has its old index while erase runs.
func (b *Block) EraseArgs(erase func(*Value) bool) {
	kept := make([]*Value, 0, len(b.args))
	for _, v := range b.args {
		if !erase(v) {
			kept = append(kept, v)
		} else if v.first != nil {
			panic("mlir: erasing " + v.String() + ", which '" + v.first.op.Name() + "' at " + v.first.op.Origin().String() + " still uses")
		}
	}
	b.args = kept
	b.numberArgs(0)
}

func (b *Block) numberArgs(from int) {
	for i := from; i < len(b.args); i++ {
		b.args[i].index = ^int32(i)
	}
}

// First returns the block's first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the block's last op, or nil.
func (b *Block) Last() *Op { return b.last }

// Empty reports whether the block has no ops.
func (b *Block) Empty() bool { return b.first == nil }

// Terminator returns the last op if it is or may be a terminator, and otherwise nil.
func (b *Block) Terminator() *Op {
	if b.last != nil && b.last.MightHave(Terminator) {
		return b.last
	}
	return nil
}

// Ops yields the block's ops in order. The current op may be erased or moved.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			for next != nil && next.erased {
				next = next.next
			}
			op = next
		}
	}
}

// Backward is [Block.Ops] from the last op to the first.
func (b *Block) Backward() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.last; op != nil; {
			prev := op.prev
			if !yield(op) {
				return
			}
			for prev != nil && prev.erased {
				prev = prev.prev
			}
			op = prev
		}
	}
}

// Append moves op to the end of the block.
func (b *Block) Append(op *Op) { b.Insert(op, nil) }

// Insert moves op to just before an op of this block, or to its end if before is nil.
func (b *Block) Insert(op, before *Op) {
	if op == before {
		return
	}
	op.Detach()
	prev := b.last
	if before != nil {
		before.live()
		if before.Block() != b {
			panic("mlir: inserting before '" + before.Name() + "' at " + before.Origin().String() + ", which is in another block")
		}
		prev, before.prev = before.prev, op
	} else {
		b.last = op
	}
	if prev != nil {
		prev.next = op
	} else {
		b.first = op
	}
	op.owner, op.prev, op.next = b.owner, prev, before
	b.place(op)
}

// unlink keeps the links of op itself, so that an iteration standing on it can go on.
func (b *Block) unlink(op *Op) {
	if op.prev != nil {
		op.prev.next = op.next
	} else {
		b.first = op.next
	}
	if op.next != nil {
		op.next.prev = op.prev
	} else {
		b.last = op.prev
	}
	op.owner = nil
}

const orderGap = 1 << 32

// place numbers a newly linked op between its neighbours. If they are too close it
// spreads out a few ops after it too, which takes logarithmic time on average
// (Dietz and Sleator, "Two algorithms for maintaining order in a list").
func (b *Block) place(op *Op) {
	var low uint64
	if op.prev != nil {
		low = op.prev.order
	}
	end, n := op.next, uint64(1)
	for ; end != nil && end.order-low <= n*n; n++ {
		end = end.next
	}
	step := uint64(orderGap)
	if end != nil {
		step = (end.order - low) / (n + 1)
	} else if low > math.MaxUint64/2 {
		op, low = b.first, 0
	}
	for ; op != end; op = op.next {
		low += step
		op.order = low
	}
}

// IsBefore reports whether op comes before other, which is in the same block.
func (op *Op) IsBefore(other *Op) bool { return op.order < other.order }

// Split moves the ops from the given one on into a new block after b, and returns
// that block. It is empty if from is nil. The time taken is that of the shorter part.
func (b *Block) Split(from *Op) *Block {
	if from != nil && from.Block() != b {
		panic("mlir: splitting at '" + from.Name() + "' at " + from.Origin().String() + ", which is in another block")
	}
	rest := b.ctx.NewBlock()
	if b.region != nil {
		b.region.Insert(rest, b.next)
	}
	if from == nil {
		return rest
	}
	rest.first, rest.last, b.last, from.prev = from, b.last, from.prev, nil
	if b.last != nil {
		b.last.next = nil
	} else {
		b.first = nil
	}
	kept, moved := b.first, from
	for kept != nil && moved != nil {
		kept, moved = kept.next, moved.next
	}
	shorter := rest
	if kept == nil {
		shorter, b.owner, rest.owner = b, rest.owner, b.owner
		b.owner.block, rest.owner.block = b, rest
	}
	for op := shorter.first; op != nil; op = op.next {
		op.owner = shorter.owner
	}
	return rest
}

// Ancestor returns the op of this block that is or contains op, or nil.
func (b *Block) Ancestor(op *Op) *Op {
	for op != nil && op.Block() != b {
		op = op.Parent()
	}
	return op
}

// Detach takes the block out of its region.
func (b *Block) Detach() {
	if b.region != nil {
		b.region.unlink(b)
	}
}

// DropReferences calls [Op.DropReferences] on the block's ops.
func (b *Block) DropReferences() {
	for op := b.first; op != nil; op = op.next {
		op.DropReferences()
	}
}

// Erase removes the block and its ops. Other blocks must not refer to it or to
// its values, unless they are erased too.
func (b *Block) Erase() {
	b.DropReferences()
	b.Detach()
	b.markErased()
}

func (b *Block) markErased() {
	b.erased = true
	for op := b.first; op != nil; op = op.next {
		op.markErased()
	}
}
