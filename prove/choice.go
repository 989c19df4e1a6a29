package prove

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A choice is a variable whose value the code may pick. For each choice of the new function, the old one needs one that matches.
type choice struct {
	v *smt.Term
	// about is the term that it is a choice for, if any. It serves to pair choices of the two functions.
	about *smt.Term
	// isNaN says that it only picks the bits of a NaN.
	isNaN bool
	use   use
}

// A use says why an undef became one value.
type use uint8

const (
	kept use = iota
	// Where undef is undefined behaviour, one choice is trusted, and another is checked to give the same.
	trusted
	checked
)

// Choose returns a term that may have any value, but the same one at each use. About may be nil. Otherwise the
// search for a proof starts from the guess that both functions choose alike for the same term.
func (e *Encoder) Choose(sort smt.Sort, about *smt.Term) *smt.Term {
	// What depends on an undef is chosen again with it.
	return e.addChoice(choice{about: about}, sort, about != nil && about.Marked())
}

func (e *Encoder) addChoice(c choice, sort smt.Sort, atEachUse bool) *smt.Term {
	if atEachUse {
		c.v = e.terms.MarkedVar(sort, "undef")
	} else {
		c.v = e.terms.Var(sort, "a choice")
	}
	e.choiceAt[c.v], e.choices = len(e.choices), append(e.choices, c)
	return c.v
}

func (e *Encoder) chooses(v *smt.Term) bool {
	_, ok := e.choiceAt[v]
	return ok
}

// undef is a choice that is made again at each use. Its mark tells which terms must be copied for that.
func (e *Encoder) undef(sort smt.Sort) *smt.Term { return e.addChoice(choice{}, sort, true) }

// anyBlock leaves out private blocks, which code outside cannot see. A pointer that may be any is undefined to use.
var anyBlock = smt.Sort{Width: blockBits - 1}

// Undef returns the value of a type that may be another at each use.
func (e *Encoder) Undef(t mlir.Type) Value {
	return e.Zero(t).Map(func(l Lane) Lane {
		l.Bits = e.undef(l.Bits.Sort())
		if l.Block != nil {
			l.Block = e.undef(anyBlock).ZExt(blockBits)
		}
		return l
	})
}

func (v Value) hasUndef() bool {
	return slices.ContainsFunc(v, func(l Lane) bool { return l.Bits.Marked() || l.Poison.Marked() || l.Block != nil && l.Block.Marked() })
}

// anew returns v with each undef chosen again.
func (e *Encoder) anew(v Value) Value { return e.replaceUndef(v, kept, true) }

func (e *Encoder) replaceUndef(v Value, why use, atEachUse bool) Value {
	if !v.hasUndef() {
		return v
	}
	done := map[*smt.Term]*smt.Term{}
	var replace func(t *smt.Term) *smt.Term
	replace = func(t *smt.Term) *smt.Term {
		switch {
		case !t.Marked():
			return t
		case done[t] != nil:
		case why == trusted && e.setOf[t] != nil:
			// Any member will do, as all must agree. With this one, both functions get the same addresses and conditions.
			done[t] = e.setOf[t]
		case t.Op() == smt.Var:
			c := e.choices[e.choiceAt[t]]
			c.use = why
			if c.about != nil {
				c.about = replace(c.about)
			}
			done[t] = e.addChoice(c, t.Sort(), atEachUse)
			if set := e.setOf[t]; set != nil {
				e.setOf[done[t]] = set
			}
		default:
			done[t] = t.Map(replace)
		}
		return done[t]
	}
	return v.mapTerms(replace)
}

func (e *Encoder) fixUndef(v Value, why use) Value { return e.replaceUndef(v, why, false) }

// Freeze returns v with any one value in place of poison and undef.
func (e *Encoder) Freeze(v Value) Value {
	return e.fixUndef(v, kept).Map(func(l Lane) Lane {
		if l.Poison.IsFalse() {
			return l
		}
		frozen := Plain(l.Poison.Ite(e.Choose(l.Bits.Sort(), l.Bits), l.Bits))
		if l.Block != nil {
			frozen.Block = l.Poison.Ite(e.Choose(anyBlock, l.Bits).ZExt(blockBits), l.Block)
		}
		return frozen
	})
}

// Settle returns v without poison and undef, which are undefined behaviour.
func (e *Encoder) Settle(v Value) Value {
	settled, spoilt := e.Inspect(v)
	e.UndefinedIf(spoilt)
	return settled
}

// Inspect says when v has poison or undef, and returns a value without them that is v otherwise.
func (e *Encoder) Inspect(v Value) (settled Value, spoilt *smt.Term) {
	first, second := e.fixUndef(v, trusted), e.fixUndef(v, checked)
	settled, spoilt = make(Value, len(v)), e.terms.Bool(false)
	for i, l := range first {
		spoilt = spoilt.Or(l.Poison).Or(second[i].Poison).Or(l.Bits.Ne(second[i].Bits))
		if l.Bits != second[i].Bits {
			e.inspected = append(e.inspected, l.Bits, second[i].Bits)
		}
		if l.Block != nil {
			spoilt = spoilt.Or(sameBlock(l.Block, second[i].Block).Not())
		}
		settled[i] = Lane{Bits: l.Bits, Poison: e.terms.Bool(false), Block: l.Block}
	}
	return settled, spoilt
}
