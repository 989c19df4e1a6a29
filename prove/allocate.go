package prove

import (
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A heap is what one run of a function knows of its memory.
type heap struct {
	allocations map[*smt.Term]*allocation
	// shared has the allocations from firstShared on, and stack those of the scopes that are open.
	shared, stack []*allocation
	// escaping has the ops whose allocations are shared. If a run adds to it, the function is encoded again.
	escaping map[*mlir.Op]bool
	accesses []access
	// captured has the blocks whose pointers were stored, passed on or made numbers.
	captured, compared, freed []*smt.Term
}

// Allocate returns a pointer to new memory of a size in 64 bits, whose bytes are undef.
func (e *Encoder) Allocate(storage interp.Storage, size *smt.Term, align int64) Lane {
	if len(e.allocations) >= maxAllocations {
		e.Failf("makes over %d allocations", maxAllocations)
	}
	e.UndefinedIf(size.IsNegative())
	e.small = e.small.And(e.running().Implies(size.AtMost(size.Int(replaySize), unsigned)))
	a := &allocation{e.op, e.terms.Int(blockBits, int64(firstPrivate+len(e.allocations))), storage, size, align}
	if e.escaping[e.op] {
		a.block = a.block.Int(int64(firstShared + len(e.shared)))
		e.shared = append(e.shared, a)
		e.guessed("the memory of " + describe(e.op) + " is seen outside the function")
	}
	e.allocations[a.block] = a
	if storage == interp.Stack {
		e.stack = append(e.stack, a)
	}
	p := Plain(size.Int(0))
	p.Block = a.block
	e.StartLife(p)
	return p
}

// StartLife makes the block of a pointer alive, with bytes that are undef.
func (e *Encoder) StartLife(p Lane) {
	e.setAlive(p.Block, true)
	e.memory.bytes = &layer{under: e.memory.bytes, find: func(at place) (*smt.Term, Lane) {
		within := sameBlock(at.block, p.Block)
		if within.IsFalse() {
			return within, Lane{}
		}
		return within, e.undefByte()
	}}
}

// EndLife makes it undefined to touch the block of a pointer.
func (e *Encoder) EndLife(p Lane) { e.setAlive(p.Block, false) }

// MayBeOnStack reports whether a lane may point to an allocation on the stack.
func (e *Encoder) MayBeOnStack(l Lane) bool {
	return l.Block != nil && slices.ContainsFunc(possibleBlocks(l.Block), func(block *smt.Term) bool {
		return e.allocations[block] != nil && e.allocations[block].storage == interp.Stack
	})
}

// Free ends the life of the heap memory that a pointer is the start of.
func (e *Encoder) Free(p Lane) {
	p = e.Settle(Value{p})[0]
	e.UndefinedIf(p.Bits.IsZero().And(e.isOnHeap(p.Block)).And(e.isAlive(e.memory, p.Block)).Not())
	e.freed = append(e.freed, p.Block)
	e.EndLife(p)
}

func (e *Encoder) releaseStack(keep int) {
	for _, a := range e.stack[keep:] {
		e.setAlive(a.block, false)
	}
	e.stack = e.stack[:keep]
}

func (e *Encoder) setAlive(block *smt.Term, alive bool) {
	e.memory.lives = &layer{under: e.memory.lives, find: func(at place) (*smt.Term, Lane) {
		return sameBlock(at.block, block), Plain(e.terms.Bool(alive))
	}}
}

func (e *Encoder) isAlive(m memory, block *smt.Term) *smt.Term {
	return eachBlock(block, func(t *smt.Term) *smt.Term { return e.lookUp(m.lives, place{block: t}).Bits })
}

// capture notes that code outside may get a pointer to a block.
func (e *Encoder) capture(block *smt.Term) {
	e.captured = append(e.captured, block)
	e.expose(block)
}

func (e *Encoder) expose(block *smt.Term) {
	for _, t := range possibleBlocks(block) {
		if a := e.allocations[t]; a != nil {
			e.escaping[a.op] = true
		}
	}
}

func (e *Encoder) captureAll(values []Value) {
	for _, v := range values {
		for _, l := range v {
			if l.Block != nil {
				e.capture(l.Block)
			}
		}
	}
}

// A Global describes the memory that a symbol stands for. The two functions share those of one name.
type Global struct {
	Size, Align int64
	ReadOnly    bool
	// Definition is all else that must be the same in both modules, such as the text of the initializer.
	Definition string
	// Contents, unless it is nil, returns the lanes of a global that is ReadOnly: those of one or more values of Type.
	Type     mlir.Type
	Contents func() Value
}

type global struct {
	Global
	name  string
	block *smt.Term
	// bytes is nil if the contents are not known.
	bytes *layer
}

// Global returns the pointer to the memory of a symbol. Unless that has Contents, it may hold anything on entry.
func (e *Encoder) Global(name string, described Global) Lane {
	g := e.globalNamed[name]
	switch {
	case g == nil && len(e.globals) >= firstInput-1:
		e.Failf("is one of over %d globals", len(e.globals))
	case g == nil:
		g = e.addGlobal(name, described)
	case g.Size != described.Size || g.ReadOnly != described.ReadOnly || g.Definition != described.Definition || g.Align > described.Align:
		e.Failf("uses @%s, which the two modules define differently", name)
	}
	e.facts = e.facts.And(e.base(g.block).And(e.terms.Int(pointerBits, max(described.Align, 1)-1)).IsZero())
	p := Plain(e.terms.Int(pointerBits, 0))
	p.Block = g.block
	return p
}

func (e *Encoder) addGlobal(name string, described Global) *global {
	g := &global{Global: described, name: name, block: e.terms.Int(blockBits, int64(len(e.globals)+1))}
	e.globalNamed[name], e.globals[g.block] = g, g
	size := e.terms.Apply("size", smt.Sort{Width: pointerBits - 1}, g.block)
	e.facts = e.facts.And(size.Eq(size.Int(g.Size))).And(e.terms.Apply("is writable", smt.Sort{}, g.block).Eq(e.terms.Bool(!g.ReadOnly)))
	if g.ReadOnly && g.Contents != nil {
		var data Value
		choices := len(e.choices)
		for elem := range slices.Chunk(g.Contents(), max(e.Lanes(g.Type), 1)) {
			data = append(data, e.bytesOf(elem, g.Type)...)
			for range e.Stride(g.Type) - e.sizeOf(g.Type) {
				data = append(data, e.undefByte())
			}
		}
		start := Lane{Bits: e.terms.Int(pointerBits, 0), Block: g.block}
		// A choice belongs to one function, so contents that have one are left unknown.
		if len(e.choices) == choices {
			g.bytes = writeLayer(e.outsideBytes(e.terms.Int(callBits, 0)), start, data)
		}
	}
	if g.ReadOnly {
		e.guessed("the prover knows too little of the constant @" + name)
	}
	return g
}
