package prove

import (
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A Lane is a number or a pointer.
type Lane struct {
	// Bits is a bit vector, for a float too. That of a pointer is its offset in bytes.
	Bits *smt.Term
	// Poison is a truth value. Where it is true, the other terms mean nothing.
	Poison *smt.Term
	// Block says which memory a pointer belongs to. It is nil for a number.
	Block *smt.Term
}

// A Value is the lanes of an SSA value: one for a scalar, and otherwise those of its parts, in row-major order.
// It is not changed once it is shared.
type Value []Lane

// Plain returns a number that is not poison.
func Plain(bits *smt.Term) Lane { return Lane{Bits: bits, Poison: bits.Builder().Bool(false)} }

// PoisonIf returns the lane, but poison where a condition holds.
func (l Lane) PoisonIf(condition *smt.Term) Lane {
	l.Poison = l.Poison.Or(condition)
	return l
}

// PoisonIf is [Lane.PoisonIf] for each lane.
func (v Value) PoisonIf(condition *smt.Term) Value {
	return v.Map(func(l Lane) Lane { return l.PoisonIf(condition) })
}

// Map returns f of each lane.
func (v Value) Map(f func(Lane) Lane) Value {
	return lists.Map(v, f)
}

func (l Lane) mapTerms(f func(*smt.Term) *smt.Term) Lane {
	mapped := Lane{Bits: f(l.Bits), Poison: f(l.Poison)}
	if l.Block != nil {
		mapped.Block = f(l.Block)
	}
	return mapped
}

func (v Value) mapTerms(f func(*smt.Term) *smt.Term) Value {
	return v.Map(func(l Lane) Lane { return l.mapTerms(f) })
}

func (v Value) appendTerms(terms []*smt.Term) []*smt.Term {
	for _, l := range v {
		terms = append(append(terms, l.Bits, l.Poison), mlir.Maybe(l.Block)...)
	}
	return terms
}

// Select returns then where a condition holds, and elsewhere otherwise.
func Select(condition *smt.Term, then, otherwise Value) Value {
	v := make(Value, len(then))
	for i, x := range then {
		v[i] = selectLane(condition, x, otherwise[i])
	}
	return v
}

func selectLane(condition *smt.Term, x, y Lane) Lane {
	poison := condition.Ite(x.Poison, y.Poison)
	switch {
	case x.Poison.IsTrue():
		x = y
	case y.Poison.IsTrue():
		y = x
	}
	l := Lane{Bits: condition.Ite(x.Bits, y.Bits), Poison: poison}
	if x.Block != nil {
		l.Block = condition.Ite(x.Block, y.Block)
	}
	return l
}

// A leaf describes a lane of the values of a type.
type leaf struct {
	t       mlir.Type
	width   int
	pointer bool
	// offset is the lane's place in memory, in bits.
	offset int64
}

// Lanes returns the number of lanes in a value of type t. It fails if the prover cannot hold one.
func (e *Encoder) Lanes(t mlir.Type) int { return len(e.leaves(t)) }

// Width returns the number of bits in a scalar type, or in an element of a shaped one.
func (e *Encoder) Width(t mlir.Type) int { return e.leaves(mlir.ElemType(t))[0].width }

func (e *Encoder) holdsPointer(t mlir.Type) bool {
	return slices.ContainsFunc(e.leaves(t), func(l leaf) bool { return l.pointer })
}

func (e *Encoder) leaves(t mlir.Type) []leaf {
	leaves, known := e.shapes[t]
	if !known {
		leaves = e.flatten(t)
		e.shapes[t] = leaves
	}
	return leaves
}

func (e *Encoder) flatten(t mlir.Type) (leaves []leaf) {
	layout, _ := e.layout.Of(t)
	form, _ := interp.FormOf(e.layout, t)
	if memref, ok := t.(*mlir.MemRefType); ok && memref.Ranked() {
		index := e.leaves(mlir.Index)
		return append([]leaf{{t: t, width: pointerBits, pointer: true}}, slices.Repeat(index, 1+2*memref.Rank())...)
	}
	switch t.(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.FloatType:
		width := mlir.BitWidth(t)
		if t == mlir.Index {
			width = min(int(layout.Bits), mlir.IndexWidth)
		}
		if 0 < width && width <= maxWidth {
			return []leaf{{t: t, width: width}}
		}
	}
	if form.Pointer && layout.Bits == pointerBits {
		return []leaf{{t: t, width: pointerBits, pointer: true}}
	}
	parts, ok := e.parts(t)
	if !ok {
		e.Failf("works on %s, which the prover cannot hold", t)
	}
	for _, part := range parts {
		for _, l := range e.leaves(part.t) {
			l.offset += part.offset
			leaves = append(leaves, l)
		}
		if len(leaves) > MaxLanes {
			e.Failf("works on %s, which has over %d elements", t, MaxLanes)
		}
	}
	return leaves
}

// parts returns the types and offsets of the fields or elements of an aggregate.
func (e *Encoder) parts(t mlir.Type) (parts []leaf, ok bool) {
	form, hasForm := interp.FormOf(e.layout, t)
	switch t := t.(type) {
	case *mlir.ComplexType:
		return e.repeat(t.Elem(), 2, 8*e.Stride(t.Elem())), true
	case *mlir.VectorType:
		return e.repeat(t.Elem(), t.NumElements(), int64(e.Width(t))), !t.Scalable()
	case *mlir.TensorType:
		if t.Static() {
			return e.repeat(t.Elem(), t.NumElements(), 0), true
		}
	}
	if form.Elem != nil {
		return e.repeat(form.Elem, form.Len, 8*e.Stride(form.Elem)), true
	}
	for i, offset := range form.Offsets {
		parts = append(parts, leaf{t: form.Fields[i], offset: 8 * offset})
	}
	return parts, hasForm && !form.Pointer && len(form.Offsets) == len(form.Fields)
}

func (e *Encoder) repeat(elem mlir.Type, n, step int64) (parts []leaf) {
	if n < 0 || n > MaxLanes {
		e.Failf("works on a value of over %d elements", MaxLanes)
	}
	for i := range n {
		parts = append(parts, leaf{t: elem, offset: i * step})
	}
	return parts
}

// Stride returns the number of bytes between neighbours in an array of t.
func (e *Encoder) Stride(t mlir.Type) int64 {
	layout, _ := e.layout.Of(t)
	return layout.Stride()
}

// Part returns the type of field or element i of an aggregate, and the position of its first lane.
func (e *Encoder) Part(t mlir.Type, i int) (part mlir.Type, first int) {
	parts, _ := e.parts(t)
	for _, earlier := range parts[:i] {
		first += e.Lanes(earlier.t)
	}
	return parts[i].t, first
}

// Element returns the part of a value at an index, among parts of n lanes each. Out of bounds it is poison.
func Element(whole Value, n int, index *smt.Term) Value {
	part := whole[:n].PoisonIf(index.Builder().Bool(true))
	for i := range len(whole) / n {
		part = Select(isIndex(index, i), whole[i*n:][:n], part)
	}
	return part
}

// WithElement returns a value with another part at an index. Out of bounds it is poison.
func WithElement(whole, part Value, index *smt.Term) (changed Value) {
	n, within := len(part), index.Builder().Bool(false)
	for i := range len(whole) / n {
		changed = append(changed, Select(isIndex(index, i), part, whole[i*n:][:n])...)
		within = within.Or(isIndex(index, i))
	}
	return changed.PoisonIf(within.Not())
}

func isIndex(index *smt.Term, i int) *smt.Term {
	wide := index.ZExt(max(index.Width(), 32))
	return wide.Eq(wide.Int(int64(i)))
}
