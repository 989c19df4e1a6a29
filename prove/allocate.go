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
	uses     map[*global]bool
	// captured has the blocks whose pointers were stored, passed on or made numbers.
	// Those in tested were compared with null, and those in compared with anything else.
	captured, tested, compared, freed []*smt.Term
}

// Allocate returns a pointer to new memory of a size in 64 bits, whose bytes are undef.
func (e *Encoder) Allocate(storage interp.Storage, size *smt.Term, align int64) Lane {
	return e.allocate(storage, size, align, e.undefByte)
}

func (e *Encoder) allocate(storage interp.Storage, size *smt.Term, align int64, newByte func() Lane) Lane {
	if len(e.allocations) >= maxAllocations {
		e.Failf("makes over %d allocations", maxAllocations)
	}
	e.UndefinedIf(size.IsNegative())
	e.small = e.small.And(e.running().Implies(size.AtMost(size.Int(replaySize), unsigned)))
	a := &allocation{e.op, e.terms.Int(blockBits, int64(firstPrivate+len(e.allocations))), storage, size, align}
	if e.escaping[e.op] {
		a.block = a.block.Int(int64(firstShared + len(e.shared)))
		e.shared = append(e.shared, a)
		e.Approximate("the memory of " + describe(e.op) + " is seen outside the function")
	}
	e.allocations[a.block] = a
	if storage == interp.Stack {
		e.stack = append(e.stack, a)
	}
	p := Plain(size.Int(0))
	p.Block = a.block
	e.startLife(p, newByte)
	return p
}

// Revive makes the allocation that a pointer is the start of alive, with bytes that are undef.
func (e *Encoder) Revive(p Lane) {
	e.startLife(p, e.undefByte)
	if a := e.allocations[p.Block]; a != nil && e.escaping[a.op] && len(e.events) > 0 {
		// That overwrites what a callee may have left there.
		size, known := a.size.Value()
		if !known {
			e.Failf("works on memory that is seen outside the function, and has no fixed size")
		}
		e.touch(p, mlir.I8, size.Int64(), true)
	}
}

func (e *Encoder) startLife(p Lane, newByte func() Lane) {
	e.setAlive(p.Block, true)
	e.memory.bytes = &layer{under: e.memory.bytes, find: func(at place) (*smt.Term, Lane) {
		within := sameBlock(at.block, p.Block)
		if within.IsFalse() {
			return within, Lane{}
		}
		return within, newByte()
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
