package prove

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A comparison gathers the ways in which what the new function shows may not be what the old one does.
type comparison struct {
	before, after *Encoder
	// differs leaves out what the interpreter cannot show: the bits of NaNs in registers, and the blocks of bytes in memory.
	differs, nanBits, byteBlocks *smt.Term
	// pairs has terms of the old function with those of the new one that they should equal.
	pairs [][2]*smt.Term
	// showsUndef says that the new function may give an undef to code outside.
	showsUndef bool
}

func compareRuns(before, after *Encoder, types []mlir.Type) *comparison {
	never := before.terms.Bool(false)
	c := &comparison{before: before, after: after, differs: before.stopped.Ne(after.stopped), nanBits: never, byteBlocks: never}
	c.differIf(before.running(), after.running().Not())
	c.allocations()
	for _, x := range before.events {
		for _, y := range after.events {
			before.step()
			c.events(x, y)
		}
	}
	if both := before.running().And(after.running()); !both.IsFalse() {
		c.differIf(both, before.calls.Ne(after.calls))
		c.values(both, types, before.results, after.results)
		c.memories(both, before.atEnd(), after.atEnd())
	}
	return c
}

func (e *Encoder) atEnd() *event {
	return &event{memory: e.memory, accesses: len(e.accesses), freed: len(e.freed)}
}

func (c *comparison) differIf(when, condition *smt.Term) {
	c.differs = c.differs.Or(when.And(condition))
}

// allocations checks that the shared blocks of one number can stand for each other.
func (c *comparison) allocations() {
	for i := range min(len(c.before.shared), len(c.after.shared)) {
		x, y := c.before.shared[i], c.after.shared[i]
		if x.storage != y.storage || x.align > y.align {
			giveUpf("the memory of %s is seen outside the function, and differs from that of %s", describe(y.op), describe(x.op))
		}
		c.differs = c.differs.Or(x.size.Ne(y.size))
	}
}

func (c *comparison) events(x, y *event) {
	both := x.number.Eq(y.number)
	if both.IsFalse() {
		return
	}
	both = both.And(x.happens).And(y.happens)
	switch {
	case both.IsFalse():
	case x.name != y.name || !slices.Equal(x.types, y.types) || !slices.EqualFunc(x.results, y.results, haveOneSort):
		c.differs = c.differs.Or(both)
	case x.name != abort:
		c.values(both, x.types, x.args, y.args)
		c.memories(both, x, y)
	}
}

func haveOneSort(x, y Value) bool {
	return slices.EqualFunc(x, y, func(a, b Lane) bool { return a.Bits.Sort() == b.Bits.Sort() })
}

// twice calls compare again with each undef chosen anew, if the new value has any: unlike one choice, undef may be two values.
func (c *comparison) twice(x, y Value, compare func(x, y Value)) {
	compare(x, y)
	if y.hasUndef() {
		c.showsUndef = true
		// Each pick of a set stands for all, since checkUndef lets no choice that is made once follow it.
		if !c.before.undefs.hasSets() {
			compare(c.before.anew(x), c.after.anew(y))
		}
	}
}

func (c *comparison) values(when *smt.Term, types []mlir.Type, before, after []Value) {
	for i, t := range types {
		if !haveOneSort(before[i], after[i]) {
			giveUpf("the data layouts of the two modules differ")
		}
		c.twice(before[i], after[i], func(x, y Value) {
			for j, leaf := range c.before.leaves(t) {
				c.lanes(when.And(matters(t, x, j)), leaf.t, x[j], y[j])
			}
		})
	}
}

// matters returns when lane j of a value counts. The stride of a memref's dimension does only if that has several elements.
func matters(t mlir.Type, v Value, j int) *smt.Term {
	if memref, ok := t.(*mlir.MemRefType); ok && memref.Ranked() && j >= 2+memref.Rank() {
		size := v[j-memref.Rank()].Bits
		return size.Int(1).Less(size, unsigned)
	}
	return v[j].Bits.Builder().Bool(true)
}

func (c *comparison) lanes(when *smt.Term, t mlir.Type, x, y Lane) {
	when = when.And(x.Poison.Not())
	c.pairs = append(c.pairs, [2]*smt.Term{x.Bits, y.Bits})
	differs := x.Bits.Ne(y.Bits)
	if was, isFloat := floatOf(x.Bits, t); isFloat {
		is, _ := floatOf(y.Bits, t)
		differs = was.value.Ne(is.value)
		c.nanBits = c.nanBits.Or(when.And(is.value.Is(smt.NaN)).And(was.nan.Ne(is.nan)))
		c.pairs = append(c.pairs, [2]*smt.Term{was.nan, is.nan})
	}
	if x.Block != nil {
		c.pairs = append(c.pairs, [2]*smt.Term{x.Block, y.Block})
		differs = differs.Or(sameBlock(x.Block, y.Block).Not())
	}
	c.differIf(when, y.Poison.Or(differs))
}

// writtenPlaces returns the first byte of each number or pointer that code outside may find changed.
func (e *Encoder) writtenPlaces(accesses []access) (places []place) {
	for _, a := range accesses {
		if !a.writes || isPrivate(a.block).IsTrue() {
			continue
		}
		size := e.sizeOf(a.t)
		covered := make([]bool, a.count*size)
		add := func(offset int64, t mlir.Type) {
			places = append(places, place{a.block, a.offset.Add(a.offset.Int(offset)), t, 0})
			for i := range e.sizeOf(t) {
				covered[offset+i] = true
			}
		}
		for _, leaf := range e.leaves(a.t) {
			add(leaf.offset/8, leaf.t)
		}
		for offset := range covered {
			if !covered[offset] {
				add(int64(offset), mlir.I8)
			}
		}
	}
	return places
}

// memories compares all that either function has written or freed by the time of an event.
func (c *comparison) memories(when *smt.Term, x, y *event) {
	before, after, seen := c.before, c.after, map[place]bool{}
	for _, at := range slices.Concat(before.writtenPlaces(before.accesses[:x.accesses]), after.writtenPlaces(after.accesses[:y.accesses])) {
		if seen[at] {
			continue
		}
		seen[at] = true
		var was, is Value
		for at.index = range before.sizeOf(at.t) {
			was, is = append(was, before.readByte(x.memory, at)), append(is, after.readByte(y.memory, at))
		}
		if before.reading != nil {
			was, is = before.anew(was), after.anew(is)
		}
		visible := when.And(isPrivate(at.block).Not()).And(before.isAlive(x.memory, at.block))
		c.twice(was, is, func(was, is Value) { c.bytes(visible, was, is) })
	}
	for _, block := range slices.Concat(before.freed[:x.freed], after.freed[:y.freed]) {
		c.differIf(when.And(isPrivate(block).Not()), before.isAlive(x.memory, block).Ne(after.isAlive(y.memory, block)))
	}
	for _, a := range before.shared {
		c.differIf(when.And(before.isAlive(x.memory, a.block)), after.isAlive(y.memory, a.block).Not())
	}
}

func (c *comparison) bytes(when *smt.Term, was, is Value) {
	c.pairs = append(c.pairs, [2]*smt.Term{gatherBits(was, 0, 8*len(was)).Bits, gatherBits(is, 0, 8*len(is)).Bits})
	for i, x := range was {
		y := is[i]
		needsNoBlock := eachBlock(x.Block, func(t *smt.Term) *smt.Term {
			n, _ := blockNumber(t)
			return t.Builder().Bool(n >= undefBlock || t.Marked())
		})
		keepsBlock := needsNoBlock.Or(sameBlock(x.Block, y.Block))
		c.differIf(when.And(x.Poison.Not()), y.Poison.Or(x.Bits.Ne(y.Bits)))
		c.byteBlocks = c.byteBlocks.Or(when.And(x.Poison.Not()).And(keepsBlock.Not()))
	}
}
