package deriv

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// In a union or a pool, a word of a shadow may hold an address at one time and adjoints at another. The reverse sweep
// tells them apart by their bits: an address reads as a denormal number, and such an adjoint counts as zero.
// Where the adjoints may be of two types, a table has the type of the last that was added to every four bytes.
const (
	addressBits = 48
	// A word with floats of 32 bits may have zeros in its upper half, and so an address must not.
	lowestNarrowAddress = 1 << 32

	singleTag, doubleTag = 1, 2
)

// A mixer builds accesses to adjoints, with the care that their memory needs.
type mixer struct {
	*target
	b      *mlir.Builder
	mix    autodiff.Mix
	atomic bool
	// types is the table of types, or nil if none are noted.
	types *mlir.Value
}

// A spot is a place in a shadow. Its key is the address that its type is noted under, which is not that of a copy.
type spot struct{ ptr, key *mlir.Value }

func (s spot) plus(b *mlir.Builder, bytes *mlir.Value) spot {
	return spot{offsetBy(b, s.ptr, bytes), offsetBy(b, s.key, bytes)}
}

// String tells apart the mixers that build different code.
func (m mixer) String() string { return fmt.Sprint(m.mix, m.atomic, m.types != nil) }

func (m mixer) hasNarrow() bool {
	return slices.ContainsFunc(m.mix.Floats, func(t mlir.Type) bool { return m.sizeOf(t) < 8 })
}

func (m mixer) isAddress(word *mlir.Value) *mlir.Value {
	lowest := int64(1)
	if m.hasNarrow() {
		lowest = lowestNarrowAddress
	}
	return llvm.ICmp(m.b, llvm.Sub(m.b, word, i64(m.b, lowest)), i64(m.b, 1<<addressBits-lowest), llvm.IntULT)
}

// wordAround returns the word that may have an address in place of a scalar, or nil if there is none.
func (m mixer) wordAround(ptr *mlir.Value, t mlir.Type) *mlir.Value {
	switch size := m.sizeOf(t); {
	case !m.mix.Addresses || size > 8:
		return nil
	case size == 8:
		return ptr
	case autodiff.KindOf(t) == 0: // a part of a float, which moves as a part of an address does
		return nil
	}
	return offsetBy(m.b, ptr, llvm.Sub(m.b, i64(m.b, 0), llvm.And(m.b, addressOf(m.b, ptr), i64(m.b, 7))))
}

func (m mixer) loadWord(ptr *mlir.Value) *mlir.Value {
	return llvm.Load(m.b, mlir.I64, ptr, llvm.Align(1))
}

func (m mixer) store(v, ptr *mlir.Value) { llvm.Store(m.b, v, ptr, llvm.Align(1)) }

// take returns and clears the adjoint of a scalar.
func (m mixer) take(at spot, t mlir.Type) *mlir.Value {
	b := m.b
	d, zero := llvm.Load(b, t, at.ptr, llvm.Align(1)), llvm.Zero(b, t)
	word := m.wordAround(at.ptr, t)
	if word == nil {
		m.store(zero, at.ptr)
		return d
	}
	address := m.isAddress(m.loadWord(word))
	when(b, not(b, address), func() { m.store(zero, at.ptr) })
	return llvm.Select(b, address, zero, d)
}

// add adds to the adjoint of a scalar. For a word of floats of either type, giver is where d was taken, if that is known.
func (m mixer) add(at spot, d *mlir.Value, giver *spot) {
	b, t := m.b, d.Type()
	word := m.wordAround(at.ptr, t)
	if word == nil && m.types == nil {
		m.sum(at.ptr, d)
		return
	}
	when(b, notNull(b)(m.bitsOf(d)), func() {
		if word != nil {
			when(b, m.isAddress(m.loadWord(word)), func() { m.store(i64(b, 0), word) })
		}
		switch {
		case m.types == nil:
			m.sum(at.ptr, d)
		case t == mlir.I64:
			m.addEither(at, d, giver)
		default:
			m.sum(at.ptr, d)
			m.setTag(at, m.sizeOf(t), llvm.ConstantInt(b, mlir.I8, map[mlir.Type]int64{mlir.F32: singleTag, mlir.F64: doubleTag}[t]))
		}
	})
}

func (m mixer) bitsOf(v *mlir.Value) *mlir.Value {
	if autodiff.KindOf(v.Type()) == 0 {
		return v
	}
	return llvm.Bitcast(m.b, m.ctx.IntType(mlir.BitWidth(v.Type())), v)
}

func (m mixer) sum(ptr, d *mlir.Value) {
	b, t := m.b, d.Type()
	switch {
	case autodiff.KindOf(t) == 0: // a part of a float, which is only ever added to zero
		when(b, notNull(b)(d), func() {
			m.StopIf(b, notNull(b)(llvm.Load(b, t, ptr, llvm.Align(1))), autodiff.StopMessage(mlir.Location{}, autodiff.PartsMessage))
			m.store(d, ptr)
		})
	case m.atomic:
		llvm.AtomicRMW(b, ptr, d, llvm.RMWFAdd, llvm.Monotonic)
	default:
		total := m.Compute(b, opcode.Operation{Code: opcode.FAdd}, t, llvm.Load(b, t, ptr, llvm.Align(1)), d)
		if m.mix.Addresses && t == mlir.F32 {
			const smallestNormal = 0x1p-126
			isTiny := llvm.FCmp(b, llvm.FAbs(b, total), llvm.ConstantFloat(b, t, smallestNormal), llvm.FloatOLT)
			total = llvm.Select(b, isTiny, llvm.Zero(b, t), total)
		}
		m.store(total, ptr)
	}
}

// addEither adds a word that is one double or two floats.
func (m mixer) addEither(at spot, d *mlir.Value, giver *spot) {
	b := m.b
	tag := llvm.Select(b, isNull(b, m.loadWord(at.ptr)), llvm.ConstantInt(b, mlir.I8, 0), m.tagOf(at))
	if giver != nil {
		given := m.tagOf(*giver)
		tag = llvm.Select(b, isNull(b, given), tag, given)
	}
	is := func(wanted int64) *mlir.Value { return same(b, tag, llvm.ConstantInt(b, mlir.I8, wanted)) }
	either(b, is(doubleTag), func() { m.sum(at.ptr, llvm.Bitcast(b, mlir.F64, d)) }, func() {
		either(b, is(singleTag), func() {
			for i, half := range lanesOf(b, llvm.Bitcast(b, m.ctx.VectorType([]int64{2}, mlir.F32), d)) {
				m.sum(llvm.GEP(b, mlir.F32, at.ptr, i), half)
			}
		}, func() {
			m.StopIf(b, notNull(b)(m.loadWord(at.ptr)), autodiff.StopMessage(mlir.Location{},
				"cannot tell whether some copied bytes are floats or doubles: copy them field by field, with their types"))
			m.store(d, at.ptr)
		})
	})
	m.setTag(at, 8, tag)
}

func (m mixer) tagAt(at spot, unit int64) *mlir.Value {
	return m.lookUp(m.b, m.types, llvm.Add(m.b, llvm.LShr(m.b, addressOf(m.b, at.key), i64(m.b, 2)), i64(m.b, unit)))
}

func (m mixer) setTag(at spot, size int64, tag *mlir.Value) {
	for unit := range min(size, 8) / 4 {
		llvm.Store(m.b, tag, m.tagAt(at, unit))
	}
}

// tagOf returns the type of the adjoints in a word. A float leaves the tag of the other half as it was.
func (m mixer) tagOf(at spot) *mlir.Value {
	b, single := m.b, llvm.ConstantInt(m.b, mlir.I8, singleTag)
	both := llvm.Or(b, llvm.Load(b, mlir.I8, m.tagAt(at, 0)), llvm.Load(b, mlir.I8, m.tagAt(at, 1)))
	return llvm.Select(b, isNull(b, llvm.And(b, both, single)), both, single)
}

// storeAddress puts a word in a shadow if it is an address. Otherwise it only clears the address that was there.
func (m mixer) storeAddress(ptr, word *mlir.Value) {
	b := m.b
	either(b, m.isAddress(word), func() { m.store(word, ptr) }, func() {
		when(b, m.isAddress(m.loadWord(ptr)), func() { m.store(i64(b, 0), ptr) })
	})
}

// scalarsOf returns the floats in a type, or for integers the words or the one that is smaller.
func (m mixer) scalarsOf(t mlir.Type) []autodiff.Field {
	size := m.sizeOf(t)
	if autodiff.KindOf(t) != 0 {
		return fieldsOf(m.Layout(t), autodiff.Real)
	}
	var words []autodiff.Field
	for at := int64(0); at < size; at += 8 {
		n := min(8, size-at)
		words = append(words, autodiff.Field{Offset: at, Size: n, Type: m.ctx.IntType(int(8 * n))})
	}
	return words
}

// eachScalar has do work on each scalar of v, which it may replace, and returns the new value.
func (m mixer) eachScalar(at spot, v *mlir.Value, do func(at spot, scalar *mlir.Value) *mlir.Value) *mlir.Value {
	b := m.b
	cell := m.Cell(b.At(mlir.AtStart(b.Point.Block.Region().Entry())), v.Type())
	llvm.Store(b, v, cell)
	for _, f := range m.scalarsOf(v.Type()) {
		part := llvm.GEP(b, mlir.I8, cell, f.Offset)
		if replaced := do(at.plus(b, i64(b, f.Offset)), llvm.Load(b, f.Type, part, llvm.Align(1))); replaced != nil {
			m.store(replaced, part)
		}
	}
	return llvm.Load(b, v.Type(), cell)
}

// A looseCopy goes through bytes whose layout only a run can tell: the words among them, and the bytes before and after those.
type looseCopy struct {
	mixer
	to, from spot
	n        *mlir.Value
	// whole says that a part of an adjoint must not be left over.
	whole bool
}

// run calls word or rest for each piece. If both ranges start at the same place in a word, floats are taken to be aligned.
func (c looseCopy) run(downwards *mlir.Value, word func(at *mlir.Value), rest func(at, n *mlir.Value)) {
	b := c.b
	to, from, mask := addressOf(b, c.to.key), addressOf(b, c.from.key), i64(b, 7)
	alike := isNull(b, llvm.And(b, llvm.Xor(b, to, from), mask))
	head := llvm.UMin(b, c.n, llvm.Select(b, alike, llvm.And(b, llvm.Sub(b, i64(b, 0), to), mask), i64(b, 0)))
	words := llvm.LShr(b, llvm.Sub(b, c.n, head), i64(b, 3))
	tail, last := llvm.Add(b, head, llvm.Shl(b, words, i64(b, 3))), llvm.Add(b, words, i64(b, 1))
	times(b, llvm.Add(b, words, i64(b, 2)), func(i *mlir.Value) {
		i = llvm.Select(b, downwards, llvm.Sub(b, last, i), i)
		first := isNull(b, i)
		either(b, llvm.Or(b, first, same(b, i, last)), func() {
			rest(llvm.Select(b, first, i64(b, 0), tail), llvm.Select(b, first, head, llvm.Sub(b, c.n, tail)))
		}, func() {
			word(llvm.Add(b, head, llvm.Shl(b, llvm.Sub(b, i, i64(b, 1)), i64(b, 3))))
		})
	})
}

// isAbove builds whether the destination lies above the source. A copy then starts from the end, and its reverse does not.
func (c looseCopy) isAbove() *mlir.Value {
	return llvm.ICmp(c.b, addressOf(c.b, c.to.key), addressOf(c.b, c.from.key), llvm.IntUGT)
}

// addresses does the forward sweep of a copy, or of a fill.
func (c looseCopy) addresses(copies bool) {
	c.run(c.isAbove(), func(at *mlir.Value) {
		word := i64(c.b, 0)
		if copies {
			word = c.loadWord(offsetBy(c.b, c.from.ptr, at))
		}
		c.storeAddress(offsetBy(c.b, c.to.ptr, at), word)
	}, func(_, _ *mlir.Value) {})
}

// adjoints does the reverse sweep of a copy, or of a fill.
func (c looseCopy) adjoints(moves bool) {
	b := c.b
	move := func(at *mlir.Value, t mlir.Type) {
		giver := c.to.plus(b, at)
		if d := c.take(giver, t); moves {
			c.add(c.from.plus(b, at), d, &giver)
		}
	}
	downwards := not(b, c.isAbove())
	c.run(downwards, func(at *mlir.Value) {
		switch {
		case len(c.mix.Floats) > 1:
			move(at, mlir.I64)
		case c.hasNarrow():
			second := llvm.Select(b, downwards, i64(b, 0), i64(b, 4))
			move(llvm.Add(b, at, llvm.Sub(b, i64(b, 4), second)), mlir.F32)
			move(llvm.Add(b, at, second), mlir.F32)
		default:
			move(at, mlir.F64)
		}
	}, func(at, n *mlir.Value) {
		if c.hasNarrow() {
			when(b, same(b, n, i64(b, 4)), func() { move(at, mlir.F32) })
		}
		if c.whole && moves {
			c.checkRest(at, n)
		}
	})
}

// checkRest stops the program if bytes that make no whole float are part of an adjoint.
func (c looseCopy) checkRest(at, n *mlir.Value) {
	b := c.b
	times(b, n, func(i *mlir.Value) {
		ptr := offsetBy(b, c.to.ptr, llvm.Add(b, at, i))
		when(b, notNull(b)(llvm.Load(b, mlir.I8, ptr)), func() {
			c.StopIf(b, not(b, c.isAddress(c.loadWord(c.wordAround(ptr, mlir.F32)))),
				autodiff.StopMessage(mlir.Location{}, "only a part of an active float is copied: copy whole floats"))
		})
	})
}
