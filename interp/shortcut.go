package interp

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A shortcut is what an op does when nothing is amiss, in a form that [Region.Run] carries out without calling the op's step.
// It never fails: at poison, at memory that is out of reach and at any other rare case, it changes nothing and the step runs.
type shortcut struct {
	kind shortcutKind
	// An access reads size bytes, or writes z to them.
	size              uint8
	writes, isPointer bool
	indexing          indexing
	// Operands that the op lacks repeat one that it has.
	result, x, y, z Slot
	integers        integers
	native          native
	// A pointer moves by offset, and by stride for each unit of y or each element of a memref. A part is taken at offset.
	offset, stride  int64
	terms           []term
	then, otherwise *Edge
}

type shortcutKind uint8

const (
	noShortcut shortcutKind = iota
	branches
	repeats
	accesses
	offsets
	offsetsBySum
	givesSum
	copies
	extracts
	selects
	resizes
	addsIntegers
	multipliesIntegers
	comparesIntegers
	addsF32
	addsF64
	multipliesF32
	multipliesF64
	callsNative
	// These also take the shortcut of the next instruction, whose operand is their result.
	comparesAndBranches
	offsetsAndAccesses
)

// indexing says how an access finds its place.
type indexing uint8

const (
	byPointer indexing = iota // x points there
	byValues                  // x is a memref, each term is an index as it stands, and the first is y
	bySums                    // x is a memref, and the terms add up to its indices
)

// fuse joins the pairs of ops that are commonest in loops.
func (s *shortcut) fuse(next *shortcut) {
	switch {
	case s.result != next.x:
	case s.kind == comparesIntegers && next.kind == branches:
		s.kind = comparesAndBranches
	case s.kind == offsets && next.kind == accesses && next.indexing == byPointer:
		s.kind = offsetsAndAccesses
	}
}

// A Sum is a constant plus multiples of integers, which are read as signed. It is computed in 64 bits that wrap.
// But for an offset of one term, a shortcut adds or multiplies only integers from 0 to 2^31 - 1, and leaves the rest to the step.
type Sum struct {
	Constant int64
	Terms    []Term
}

// A Term is a multiple of a scalar integer.
type Term struct {
	Value  *mlir.Value
	Factor int64
}

// Sums returns for each value the sum that is just that value.
func Sums(values []*mlir.Value) []Sum {
	sums := make([]Sum, len(values))
	for i, v := range values {
		sums[i].Terms = []Term{{v, 1}}
	}
	return sums
}

// A term is a part of one sum in a list: factor times an integer that is below limit, plus constant.
type term struct {
	slot Slot
	// ends is set in the last term of sum number dim.
	ends                    bool
	dim                     int
	limit, factor, constant uint64
}

// terms needs some operand of the op, which stands with a factor of zero in a sum that has no term.
func (c *Compiler) terms(operand Slot, sums ...Sum) []term {
	terms := make([]term, 0, len(sums))
	for dim, s := range sums {
		for _, t := range s.Terms {
			terms = append(terms, term{slot: c.Slot(t.Value), limit: min(signBit(c.Width(t.Value.Type())), 1<<31), factor: uint64(t.Factor)})
		}
		if len(s.Terms) == 0 {
			terms = append(terms, term{slot: operand, limit: math.MaxUint64})
		}
		last := &terms[len(terms)-1]
		last.ends, last.dim, last.constant = true, dim, uint64(s.Constant)
	}
	return terms
}

// ShortcutLoad promises that the current op only loads its result: through a pointer, or from the element of a memref
// at the indices. The machine then does so itself where nothing is amiss, and otherwise runs the op's step.
func (c *Compiler) ShortcutLoad(result, from *mlir.Value, indices ...Sum) {
	if s, ok := c.access(result, from, indices); ok {
		s.result = c.Slot(result)
		c.shortcut = s
	}
}

// ShortcutStore is [Compiler.ShortcutLoad] for an op that only stores a value.
func (c *Compiler) ShortcutStore(value, to *mlir.Value, indices ...Sum) {
	if s, ok := c.access(value, to, indices); ok {
		s.writes, s.z = true, c.Slot(value)
		c.shortcut = s
	}
}

// access reports false unless the value is a number or a pointer of a size that the host has.
func (c *Compiler) access(value, memory *mlir.Value, indices []Sum) (shortcut, bool) {
	codec := c.Codec(value.Type())
	s := shortcut{
		kind: accesses, size: uint8(codec.Size), isPointer: codec.kind == pointerKind,
		x: c.Slot(memory), y: c.Slot(memory), stride: codec.Stride,
	}
	if mlir.AnyMemRef.Accepts(memory.Type()) {
		s.indexing, s.terms = bySums, c.terms(s.x, indices...)
		if len(indices) > 0 && !slices.ContainsFunc(indices, c.needsArithmetic) {
			s.indexing, s.y = byValues, s.terms[0].slot
		}
	}
	return s, codec.isWord()
}

// needsArithmetic reports whether a sum is more than one integer of 64 bits.
func (c *Compiler) needsArithmetic(s Sum) bool {
	return s.Constant != 0 || len(s.Terms) != 1 || s.Terms[0].Factor != 1 || c.Width(s.Terms[0].Value.Type()) != 64
}

// ShortcutOffset is [Compiler.ShortcutLoad] for an op whose result is a pointer moved by a number of bytes, and
// [Value.Wrapped] to its width.
func (c *Compiler) ShortcutOffset(result, pointer *mlir.Value, bytes Sum) {
	if isShaped(result) {
		return
	}
	s := shortcut{kind: offsets, result: c.Slot(result), x: c.Slot(pointer), y: c.Slot(pointer), offset: bytes.Constant}
	s.integers.mask = Int(c.Width(result.Type()), -1).bits
	switch len(bytes.Terms) {
	case 0:
	case 1:
		t := bytes.Terms[0]
		s.y, s.integers.sign, s.stride = c.Slot(t.Value), signBit(c.Width(t.Value.Type())), t.Factor
	default:
		s.kind, s.terms = offsetsBySum, c.terms(s.x, bytes)
	}
	c.shortcut = s
}

// ShortcutSum is [Compiler.ShortcutLoad] for an op whose result is a sum.
func (c *Compiler) ShortcutSum(result *mlir.Value, total Sum) {
	if !isShaped(result) && c.Width(result.Type()) == 64 && len(total.Terms) > 0 {
		first := c.Slot(total.Terms[0].Value)
		c.shortcut = shortcut{kind: givesSum, result: c.Slot(result), x: first, y: first, terms: c.terms(first, total)}
	}
}

// ShortcutElem is [Compiler.ShortcutLoad] for an op whose result is [Value.Elem] of an aggregate.
func (c *Compiler) ShortcutElem(result, aggregate *mlir.Value, i int) {
	c.shortcut = shortcut{kind: extracts, offset: int64(i)}.on(c.Slot(result), []Slot{c.Slot(aggregate)})
}

// ShortcutJump is [Compiler.ShortcutLoad] for a terminator that only goes along an edge.
func (c *Compiler) ShortcutJump(e *Edge) {
	if len(c.code.slots) > 0 {
		c.branch(0, e, e) // Any slot will do as the condition.
	}
}

// ShortcutBranch is [Compiler.ShortcutJump] for a terminator that chooses its edge by an i1.
func (c *Compiler) ShortcutBranch(condition *mlir.Value, then, otherwise *Edge) {
	c.branch(c.Slot(condition), then, otherwise)
}

func (c *Compiler) branch(condition Slot, then, otherwise *Edge) {
	if then.pairUp() && otherwise.pairUp() {
		c.shortcut = shortcut{kind: branches, x: condition, y: condition, then: then, otherwise: otherwise}
	}
}

// pairUp lists the edge's moves. It reports false if one would overwrite what a later one reads.
func (e *Edge) pairUp() bool {
	const mostCompared = 64
	e.moves = make([]move, len(e.from))
	for i, from := range e.from {
		if i > mostCompared || slices.Contains(e.to[:i], from) {
			return false
		}
		e.moves[i] = move{e.to[i], from}
	}
	return true
}

// computing returns the shortcut of an operation on scalars of the type t, for which there is a native.
func computing(o opcode.Operation, result, t mlir.Type, compute native) shortcut {
	s := shortcut{kind: callsNative, native: compute}
	if isHostInteger(t) {
		s.integers = *integersOf(t, o)
	}
	switch {
	case o.Code == opcode.SExt || o.Code == opcode.ZExt || o.Code == opcode.Trunc:
		// No cast changes a number that is below both sign bits, and a plain zext none below the higher.
		s.kind, s.integers.sign = resizes, min(s.integers.sign, integersOf(result, o).sign)
		if o.Code == opcode.ZExt && o.Flags == 0 {
			s.integers.sign = integersOf(result, o).sign
		}
	case o.Code == opcode.Add:
		s.kind = addsIntegers
	case o.Code == opcode.Mul:
		s.kind = multipliesIntegers
	case o.Code == opcode.ICmp:
		s.kind = comparesIntegers
	case o.Flags&opcode.NoInfs != 0:
	case o.Code == opcode.FAdd && t == mlir.F32:
		s.kind = addsF32
	case o.Code == opcode.FAdd:
		s.kind = addsF64
	case o.Code == opcode.FMul && t == mlir.F32:
		s.kind = multipliesF32
	case o.Code == opcode.FMul:
		s.kind = multipliesF64
	}
	return s
}

// on returns the shortcut with the slots of a result and of one to three operands.
func (s shortcut) on(result Slot, operands []Slot) shortcut {
	last := len(operands) - 1
	s.result, s.x, s.y, s.z = result, operands[0], operands[min(1, last)], operands[last]
	return s
}
