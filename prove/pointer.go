package prove

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A pointer is the number of a block of memory and an offset. Block 0 is that of null, and has no bytes.
const (
	pointerBits = 64
	blockBits   = 16

	// firstInput follows the globals. An argument may point to any block below firstShared.
	firstInput = 1 << 10
	// firstShared starts the allocations that code outside may learn of. The two functions' are paired in order.
	firstShared = 1 << 14
	// firstPrivate starts the allocations that only their function knows.
	firstPrivate = 1 << 15
	// undefBlock marks the bytes of new memory, and noBlock those of a number.
	undefBlock = 1<<blockBits - 2
	noBlock    = 1<<blockBits - 1

	// replaySize is the most bytes that a block of a counterexample may have, and what its address is a multiple of.
	replaySize = 1 << 16
)

// An allocation is a block that a function makes.
type allocation struct {
	op      *mlir.Op
	block   *smt.Term
	storage interp.Storage
	size    *smt.Term
	align   int64
}

func blockNumber(block *smt.Term) (int, bool) {
	n, known := block.Value()
	if !known {
		return 0, false
	}
	return int(n.Uint64()), true
}

// eachBlock returns f of the block that a term chooses. F only gets constants, and unknowns below firstPrivate.
func eachBlock(block *smt.Term, f func(*smt.Term) *smt.Term) *smt.Term {
	if block.Op() != smt.Ite {
		return f(block)
	}
	done := map[*smt.Term]*smt.Term{}
	var visit func(t *smt.Term) *smt.Term
	visit = func(t *smt.Term) *smt.Term {
		switch args := t.Args(); {
		case done[t] != nil:
		case t.Op() == smt.Ite:
			done[t] = args[0].Ite(visit(args[1]), visit(args[2]))
		default:
			done[t] = f(t)
		}
		return done[t]
	}
	return visit(block)
}

// possibleBlocks returns the terms among which a block is chosen.
func possibleBlocks(block *smt.Term) (list []*smt.Term) {
	eachBlock(block, func(t *smt.Term) *smt.Term {
		list = append(list, t)
		return t
	})
	return list
}

func sameBlock(x, y *smt.Term) *smt.Term {
	if x == y {
		return x.Builder().Bool(true)
	}
	return eachBlock(x, func(t *smt.Term) *smt.Term { return eachBlock(y, t.Eq) })
}

func isPrivate(block *smt.Term) *smt.Term {
	return eachBlock(block, func(t *smt.Term) *smt.Term {
		n, _ := blockNumber(t)
		return t.Builder().Bool(n >= firstPrivate && n < undefBlock)
	})
}

// property returns what own says of a block that the function made, and what outside says of any other.
func (e *Encoder) property(block *smt.Term, own func(*allocation) *smt.Term, outside func(*smt.Term) *smt.Term) *smt.Term {
	return eachBlock(block, func(t *smt.Term) *smt.Term {
		if a := e.allocations[t]; a != nil {
			return own(a)
		}
		value := outside(t)
		for _, a := range e.shared {
			value = t.Eq(a.block).Ite(own(a), value)
		}
		return value
	})
}

func (w *world) outsideSize(block *smt.Term) *smt.Term {
	size := block.IsZero().Ite(w.terms.Int(pointerBits, 0), w.terms.Apply("size", smt.Sort{Width: pointerBits - 1}, block).ZExt(pointerBits))
	if !w.hasBlock[block] {
		w.hasBlock[block], w.blocks = true, append(w.blocks, block)
		w.small = w.small.And(size.AtMost(size.Int(replaySize), unsigned))
	}
	return size
}

func (e *Encoder) size(block *smt.Term) *smt.Term {
	return e.property(block, func(a *allocation) *smt.Term { return a.size }, func(t *smt.Term) *smt.Term {
		if g := e.globals[t]; g != nil {
			return e.terms.Int(pointerBits, g.Size)
		}
		return e.outsideSize(t)
	})
}

// outsideFlag returns a property of a block from outside, which is true in a counterexample unless the block is a global.
func (w *world) outsideFlag(name string, block *smt.Term) *smt.Term {
	flag := w.terms.Apply(name, smt.Sort{}, block)
	w.small = w.small.And(flag.Or(block.Less(block.Int(firstInput), unsigned)))
	return flag
}

func (e *Encoder) isWritable(block *smt.Term) *smt.Term {
	return e.property(block, func(*allocation) *smt.Term { return e.terms.Bool(true) }, func(t *smt.Term) *smt.Term {
		if g := e.globals[t]; g != nil {
			return e.terms.Bool(!g.ReadOnly)
		}
		return e.outsideFlag("is writable", t)
	})
}

func (e *Encoder) isOnHeap(block *smt.Term) *smt.Term {
	return e.property(block, func(a *allocation) *smt.Term { return e.terms.Bool(a.storage == interp.Heap) }, func(t *smt.Term) *smt.Term {
		return t.AtMost(t.Int(int64(len(e.globals))), unsigned).Not().And(e.outsideFlag("is on the heap", t))
	})
}

// base returns the address of a block. That of a private one is 0, and must not be seen.
func (w *world) base(block *smt.Term) *smt.Term {
	return eachBlock(block, func(t *smt.Term) *smt.Term {
		zero := w.terms.Int(pointerBits, 0)
		if n, _ := blockNumber(t); n >= firstPrivate {
			return zero
		}
		base := t.IsZero().Ite(zero, w.terms.Apply("address", zero.Sort(), t))
		w.small = w.small.And(base.And(base.Int(replaySize - 1)).IsZero())
		return base
	})
}

// address is [Encoder.Address] for a block that is not private.
func (e *Encoder) address(p Lane) *smt.Term {
	for _, t := range possibleBlocks(p.Block) {
		if isPrivate(t).IsFalse() {
			base, size := e.base(t), e.size(t)
			fits := base.IsZero().Or(Overflows(opcode.Add, base, size, unsigned)).Not()
			e.facts = e.facts.And(t.IsZero().Or(size.IsNegative()).Or(fits))
		}
	}
	return e.base(p.Block).Add(p.Bits)
}

// Address returns a pointer as a number.
func (e *Encoder) Address(p Lane) *smt.Term {
	e.capture(p.Block)
	e.Approximate(describe(e.op) + " depends on where memory lies")
	return e.address(p)
}

// pointerAt returns the pointer with an address, which belongs to the given block unless that is a mere mark.
func (w *world) pointerAt(address, block *smt.Term) Lane {
	block = eachBlock(block, func(t *smt.Term) *smt.Term {
		if n, _ := blockNumber(t); n < undefBlock {
			return t
		}
		return address.IsZero().Ite(t.Int(0), w.terms.Apply("the block at", smt.Sort{Width: blockBits - 1}, address).ZExt(blockBits))
	})
	p := Plain(address.Sub(w.base(block)))
	p.Block = block
	return p
}

// IsInBounds says whether a pointer is within its block or at its end, whether or not that is alive.
func (e *Encoder) IsInBounds(p Lane) *smt.Term { return p.Bits.AtMost(e.size(p.Block), unsigned) }

// IsNull says whether a pointer's address is zero.
func (e *Encoder) IsNull(p Lane) *smt.Term {
	null := Plain(p.Bits.Int(0))
	null.Block = p.Block.Int(0)
	defer func(tested []*smt.Term) { e.tested = tested }(e.tested)
	return e.comparePointers(opcode.Equal, p, null).Bits.Bit(0)
}

// IsAligned says whether a pointer is sure to be a multiple of a power of two.
func (e *Encoder) IsAligned(p Lane, align int64) *smt.Term {
	if align <= 1 {
		return e.terms.Bool(true)
	}
	low := bits.Len64(uint64(align - 1))
	offset := p.Bits.Extract(0, low)
	return e.property(p.Block, func(a *allocation) *smt.Term { return e.terms.Bool(a.align >= align).And(offset.IsZero()) },
		func(t *smt.Term) *smt.Term { return e.base(t).Extract(0, low).Add(offset).IsZero() })
}

// CanRead says whether a number of bytes at a pointer are in a block that is alive.
func (e *Encoder) CanRead(p Lane, n int64) *smt.Term {
	size := e.size(p.Block)
	return size.Int(n).AtMost(size, unsigned).And(p.Bits.AtMost(size.Sub(size.Int(n)), unsigned)).And(e.isAlive(e.memory, p.Block))
}

func (e *Encoder) comparePointers(p opcode.Predicate, x, y Lane) Lane {
	poison, same := x.Poison.Or(y.Poison), sameBlock(x.Block, y.Block)
	// Constants may share an address, and so may a block and one that has died.
	isOwn := func(l Lane) *smt.Term { return e.CanRead(l, 1).And(e.isWritable(l.Block)) }
	isNull := func(l Lane) *smt.Term { return sameBlock(l.Block, l.Block.Int(0)).And(l.Bits.IsZero()) }
	if isNull(x).IsTrue() || isNull(y).IsTrue() {
		e.tested = append(e.tested, x.Block, y.Block)
	} else {
		e.compared = append(e.compared, x.Block, y.Block)
	}
	byOffsets, apart := same, e.terms.Bool(false)
	switch p & (opcode.Less | opcode.Greater) {
	case 0, opcode.Less | opcode.Greater:
		apart = same.Not().And(isOwn(x).And(isOwn(y)).Or(isNull(x).And(e.IsInBounds(y))).Or(isNull(y).And(e.IsInBounds(x))))
	default:
		byOffsets = same.And(e.terms.Bool(p&opcode.Unsigned != 0)).And(e.IsInBounds(x)).And(e.IsInBounds(y))
	}
	byAddresses := byOffsets.Or(apart).Or(poison).Not()
	e.UnknownIf(byAddresses.And(isPrivate(x.Block).Or(isPrivate(y.Block))), "may depend on where memory lies")
	e.small = e.small.And(e.running().And(byAddresses).Not())
	holds := apart.Ite(e.terms.Bool(p&opcode.Equal == 0), compare(p, e.address(x), e.address(y)))
	return Lane{Bits: byOffsets.Ite(compare(p, x.Bits, y.Bits), holds).AsBit(), Poison: poison}
}
