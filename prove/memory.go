package prove

import (
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A memory says what each byte holds, and which blocks are alive.
//
// A byte is a [Lane] of 8 bits. Those of a pointer have its block and a part of its address, and others have noBlock.
type memory struct{ bytes, lives *layer }

// A layer is a change on top of earlier ones, or else the meeting of two paths.
type layer struct {
	// find says when the change covers a place, and what it put there.
	find  func(at place) (*smt.Term, Lane)
	under *layer

	// Where paths meet, other takes the place of under unless condition holds.
	condition *smt.Term
	other     *layer
	found     map[place]Lane
}

// A place is one byte of the number or pointer of type t at an offset in a block.
type place struct {
	block, offset *smt.Term
	t             mlir.Type
	index         int64
}

func mergeMemory(condition *smt.Term, p, q memory) memory {
	merge := func(p, q *layer) *layer {
		if p == q {
			return p
		}
		return &layer{under: p, condition: condition, other: q, found: map[place]Lane{}}
	}
	return memory{merge(p.bytes, q.bytes), merge(p.lives, q.lives)}
}

func (w *world) lookUp(l *layer, at place) Lane {
	var conditions []*smt.Term
	var lanes Value
	for ; ; l = l.under {
		w.step()
		covers, lane := w.search(l, at)
		if covers.IsTrue() {
			for i, condition := range slices.Backward(conditions) {
				lane = selectLane(condition, lanes[i], lane)
			}
			return lane
		}
		if !covers.IsFalse() {
			conditions, lanes = append(conditions, covers), append(lanes, lane)
		}
	}
}

func (w *world) search(l *layer, at place) (*smt.Term, Lane) {
	if l.other == nil {
		return l.find(at)
	}
	lane, known := l.found[at]
	if !known {
		lane = selectLane(l.condition, w.lookUp(l.under, at), w.lookUp(l.other, at))
		l.found[at] = lane
	}
	return w.terms.Bool(true), lane
}

func writeLayer(under *layer, to Lane, data Value) *layer {
	start, first := to.Bits.SplitConstant()
	return &layer{under: under, find: func(at place) (*smt.Term, Lane) {
		covers, within := at.block.Builder().Bool(false), sameBlock(at.block, to.Block)
		if within.IsFalse() {
			return covers, Lane{}
		}
		offset, constant := at.offset.SplitConstant()
		distance := constant + at.index - first
		if offset == start {
			if uint64(distance) >= uint64(len(data)) {
				return covers, Lane{}
			}
			return within, data[distance]
		}
		// Only some bytes can be the one, if the low bits of both offsets are known.
		step := int64(1) << min(offset.TrailingZeros(), start.TrailingZeros(), 30)
		var lane Lane
		for i := distance & (step - 1); i < int64(len(data)); i += step {
			isHere := start.Eq(offset.Add(offset.Int(distance - i)))
			if covers.IsFalse() {
				lane = data[i]
			}
			covers, lane = covers.Or(isHere), selectLane(isHere, data[i], lane)
		}
		return within.And(covers), lane
	}}
}

// A cell is a number or a pointer in the memory that comes from outside, on entry or after a number of opaque calls.
type cell struct {
	calls *smt.Term
	place
}

// outsideByte is byte i of a cell.
func (w *world) outsideByte(c cell, i int64) Lane {
	unknown := func(name string, width int) *smt.Term {
		return w.terms.Apply(name, smt.Sort{Width: width}, c.calls, c.block, c.offset.Add(c.offset.Int(i)))
	}
	entry := c.calls.IsZero()
	block := entry.Ite(unknown("a byte's block on entry", blockBits-2).ZExt(blockBits), unknown("a byte's block", blockBits-1).ZExt(blockBits))
	return Lane{Bits: unknown("memory", 8), Poison: unknown("a byte is poison", 0), Block: block}
}

// outsideBytes covers every place.
func (w *world) outsideBytes(calls *smt.Term) *layer {
	return &layer{find: func(at place) (*smt.Term, Lane) {
		c := cell{calls, at}
		lane := w.outsideByte(c, at.index)
		if isPrivate(at.block).IsTrue() {
			return w.terms.Bool(true), lane
		}
		w.plain = w.plain.And(lane.Poison.Not())
		c.index = 0
		if !w.hasCell[c] {
			w.hasCell[c], w.cells = true, append(w.cells, c)
		}
		return w.terms.Bool(true), lane
	}}
}

// foreignBytes is what code outside has left in memory by now.
func (e *Encoder) foreignBytes() *layer {
	outside := e.outsideBytes(e.calls)
	return &layer{find: func(at place) (*smt.Term, Lane) {
		covers, lane := outside.find(at)
		if isPrivate(at.block).IsTrue() {
			return covers, lane
		}
		return covers, e.fromOutside(lane)
	}}
}

func (e *Encoder) memoryOnEntry() memory {
	return memory{e.foreignBytes(), &layer{find: func(at place) (*smt.Term, Lane) {
		return e.terms.Bool(true), Plain(at.block.Extract(blockBits-2, 2).IsZero())
	}}}
}

// forgetMemory lets an opaque call write all memory that is not private, and free what is on the heap.
func (e *Encoder) forgetMemory() {
	calls, outside := e.calls, e.foreignBytes()
	e.memory.bytes = &layer{under: e.memory.bytes, find: func(at place) (*smt.Term, Lane) {
		_, lane := outside.find(at)
		return isPrivate(at.block).Not(), lane
	}}
	e.memory.lives = &layer{under: e.memory.lives, find: func(at place) (*smt.Term, Lane) {
		if a := e.allocations[at.block]; e.globals[at.block] != nil || isPrivate(at.block).IsTrue() || a != nil && a.storage != interp.Heap {
			return e.terms.Bool(false), Lane{}
		}
		alive := e.terms.Apply("is alive", smt.Sort{}, calls, at.block)
		e.small = e.small.And(alive)
		return e.terms.Bool(true), Plain(alive)
	}}
}

func (e *Encoder) readByte(m memory, at place) Lane {
	if g := e.globals[at.block]; g != nil && g.bytes != nil {
		return e.lookUp(g.bytes, at)
	}
	return e.lookUp(m.bytes, at)
}

func (e *Encoder) undefByte() Lane {
	l := Plain(e.undef(smt.Sort{Width: 8}))
	l.Block = e.terms.Int(blockBits, undefBlock)
	return l
}

// An access reads or writes the bytes of a type.
type access struct {
	block, offset *smt.Term
	t             mlir.Type
	count         int64
	writes        bool
}

// touch checks an access of count values of a type, and returns its pointer without poison.
func (e *Encoder) touch(p Lane, t mlir.Type, count int64, writes bool) Lane {
	if e.isBigEndian() {
		e.Failf("touches memory that is big-endian")
	}
	if count < 0 || count > MaxLanes {
		e.Failf("touches over %d bytes", MaxLanes)
	}
	p = e.Settle(Value{p})[0]
	e.UndefinedIf(e.CanRead(p, count*e.sizeOf(t)).Not())
	if writes {
		e.UndefinedIf(e.isWritable(p.Block).Not())
	}
	e.accesses = append(e.accesses, access{p.Block, p.Bits, t, count, writes})
	return p
}

func (e *Encoder) sizeOf(t mlir.Type) int64 {
	layout, _ := e.layout.Of(t)
	return layout.Size()
}

// storedLeaves returns the lanes of a type, each of which must start at a byte.
func (e *Encoder) storedLeaves(t mlir.Type) []leaf {
	leaves := e.leaves(t)
	_, sized := e.layout.Of(t)
	isPacked := func(l leaf) bool { return l.offset%8 != 0 || mlir.AnyMemRef.Accepts(l.t) }
	if !sized || mlir.AnyTensor.Accepts(t) || slices.ContainsFunc(leaves, isPacked) || e.sizeOf(t) > 16*MaxLanes {
		e.Failf("has no meaning for %s in memory", t)
	}
	return leaves
}

// Load returns the value of a type that a pointer points to.
func (e *Encoder) Load(p Lane, t mlir.Type) (v Value) {
	leaves := e.storedLeaves(t)
	p = e.touch(p, t, 1, false)
	for _, leaf := range leaves {
		data := make(Value, (leaf.width+7)/8)
		for i := range data {
			data[i] = e.readByte(e.memory, place{p.Block, p.Bits.Add(p.Bits.Int(leaf.offset / 8)), leaf.t, int64(i)})
			if !leaf.pointer {
				e.expose(data[i].Block)
			}
		}
		v = append(v, e.decode(data, leaf))
	}
	return e.anew(v)
}

func (e *Encoder) decode(data Value, leaf leaf) Lane {
	number := gatherBits(data, 0, leaf.width)
	if !leaf.pointer {
		return number
	}
	block, whole := data[0].Block, e.terms.Bool(true)
	for _, l := range data[1:] {
		whole = whole.And(sameBlock(l.Block, block))
	}
	e.UnknownIf(whole.Not().And(number.Poison.Not()).And(isAnyPrivate(data)), "may load a part of a pointer")
	isNew := whole.And(sameBlock(block, block.Int(undefBlock)))
	block = whole.Ite(block, block.Int(noBlock))
	if number.Bits.Marked() {
		e.Disputed(sameBlock(block, block.Int(noBlock)))
	}
	p := e.pointerAt(number.Bits, block)
	if !isNew.IsFalse() {
		p = selectLane(isNew, e.Undef(leaf.t)[0], p)
	}
	return p.PoisonIf(number.Poison)
}

func isAnyPrivate(data Value) *smt.Term {
	found := isPrivate(data[0].Block)
	for _, l := range data[1:] {
		found = found.Or(isPrivate(l.Block))
	}
	return found
}

// bytesOf lays a value out. The bytes between its parts are undef, and the spare bits of an integer may be any.
func (e *Encoder) bytesOf(v Value, t mlir.Type) Value {
	leaves := e.storedLeaves(t)
	data := make(Value, e.sizeOf(t))
	for i, leaf := range leaves {
		bits, block := v[i].Bits, e.terms.Int(blockBits, noBlock)
		if leaf.pointer {
			bits, block = e.base(v[i].Block).Add(bits), v[i].Block
		}
		if spare := -leaf.width & 7; spare > 0 {
			bits = e.Choose(smt.Sort{Width: spare}, bits).Concat(bits)
		}
		for at := 0; at < bits.Width(); at += 8 {
			data[(int(leaf.offset)+at)/8] = Lane{Bits: bits.Extract(at, 8), Poison: v[i].Poison, Block: block}
		}
	}
	return data.Map(func(l Lane) Lane {
		if l.Bits == nil {
			return e.undefByte()
		}
		return l
	})
}

// Store writes a value of a type where a pointer points.
func (e *Encoder) Store(p Lane, v Value, t mlir.Type) {
	data := e.bytesOf(v, t)
	e.write(e.touch(p, t, 1, true), data)
}

func (e *Encoder) write(p Lane, data Value) {
	for _, l := range data {
		if n, _ := blockNumber(l.Block); n >= undefBlock {
			continue
		}
		e.captured = append(e.captured, l.Block)
		if !isPrivate(p.Block).IsTrue() {
			e.expose(l.Block)
		}
	}
	e.memory.bytes = writeLayer(e.memory.bytes, p, data)
}

// Copy copies a number of bytes, with their poison. The two stretches may overlap.
func (e *Encoder) Copy(to, from Lane, n int64) {
	if n == 0 {
		return
	}
	from = e.touch(from, mlir.I8, n, false)
	data := make(Value, n)
	for i := range data {
		data[i] = e.readByte(e.memory, place{from.Block, from.Bits.Add(from.Bits.Int(int64(i))), mlir.I8, 0})
	}
	e.write(e.touch(to, mlir.I8, n, true), e.anew(data))
}

// Fill sets a number of bytes to an i8.
func (e *Encoder) Fill(to, value Lane, n int64) {
	if n != 0 {
		to = e.touch(to, mlir.I8, n, true)
		e.write(to, slices.Repeat(e.bytesOf(Value{value}, mlir.I8), int(n)))
	}
}

// Overlap says whether two stretches of n bytes share one.
func Overlap(x, y Lane, n int64) *smt.Term {
	length := x.Bits.Int(n)
	return sameBlock(x.Block, y.Block).And(x.Bits.Sub(y.Bits).Less(length, unsigned).Or(y.Bits.Sub(x.Bits).Less(length, unsigned)))
}
