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
}

// Choose returns a term that may have any value, but the same one at each use. About may be nil. Otherwise the
// search for a proof starts from the guess that both functions choose alike for the same term.
func (e *Encoder) Choose(sort smt.Sort, about *smt.Term) *smt.Term {
	v := e.terms.Var(sort, "a choice")
	e.choices = append(e.choices, choice{v: v, about: about})
	return v
}

// undef is a choice that is made again at each use. Its mark tells which terms must be copied for that.
func (e *Encoder) undef(sort smt.Sort) *smt.Term {
	v := e.terms.MarkedVar(sort, "undef")
	e.choices = append(e.choices, choice{v: v})
	return v
}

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
func (e *Encoder) anew(v Value) Value { return replaceUndef(v, e.undef) }

func replaceUndef(v Value, fresh func(smt.Sort) *smt.Term) Value {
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
		case t.Op() == smt.Var:
			done[t] = fresh(t.Sort())
		default:
			done[t] = t.Map(replace)
		}
		return done[t]
	}
	return v.mapTerms(replace)
}

func (e *Encoder) fixUndef(v Value) Value {
	return replaceUndef(v, func(sort smt.Sort) *smt.Term { return e.Choose(sort, nil) })
}

// Freeze returns v with any one value in place of poison and undef.
func (e *Encoder) Freeze(v Value) Value {
	return e.fixUndef(v).Map(func(l Lane) Lane {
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
	first, second := e.fixUndef(v), e.fixUndef(v)
	settled, spoilt = make(Value, len(v)), e.terms.Bool(false)
	for i, l := range first {
		spoilt = spoilt.Or(l.Poison).Or(l.Bits.Ne(second[i].Bits))
		if l.Block != nil {
			spoilt = spoilt.Or(sameBlock(l.Block, second[i].Block).Not())
		}
		settled[i] = Lane{Bits: l.Bits, Poison: e.terms.Bool(false), Block: l.Block}
	}
	return settled, spoilt
}
