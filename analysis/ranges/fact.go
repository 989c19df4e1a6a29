package ranges

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/gomlir/gomlir/mlir/apint"
)

// maxWidth is the width of the widest integers of which anything is known.
const maxWidth = 64

// A Fact is a set of integers of one width: those that have some known bits and lie within a signed and an unsigned range.
// Facts can be compared with ==. The zero Fact is that of what is no integer.
type Fact struct {
	zeros, ones uint64
	unsigned    span[uint64]
	signed      span[int64]
	width       int32
	empty       bool
}

type integer interface{ int64 | uint64 }

// A span includes both of its ends.
type span[T integer] struct{ lo, hi T }

func (s span[T]) join(t span[T]) span[T] { return span[T]{min(s.lo, t.lo), max(s.hi, t.hi)} }
func (s span[T]) meet(t span[T]) span[T] { return span[T]{max(s.lo, t.lo), min(s.hi, t.hi)} }

// Any returns the fact that holds of all integers of a width.
func Any(width int) Fact {
	f := Fact{width: int32(width)}
	if f.tracked() {
		f.unsigned.hi, f.signed = f.mask(), span[int64]{f.extend(f.signBit()), int64(f.signBit() - 1)}
	}
	return f
}

// Empty returns the fact without numbers, which holds of a value that is always poison or never computed.
func Empty(width int) Fact { return Fact{width: int32(width), empty: true} }

// Exactly returns the fact whose one number is n.
func Exactly(n apint.Int) Fact { return Any(n.Width()).only(n.Uint64()) }

// Signed returns the integers of a width that are at least lo and at most hi when read as signed.
func Signed(width int, lo, hi int64) Fact { return Any(width).withinSigned(lo, hi) }

// unsignedRange returns the integers of a width that are at least lo and at most hi when read as unsigned.
func unsignedRange(width int, lo, hi uint64) Fact { return Any(width).withinUnsigned(lo, hi) }

// withBits returns the integers of a width in which the bits of zeros are clear and those of ones are set.
func withBits(width int, zeros, ones uint64) Fact { return Any(width).withBits(zeros, ones) }

// Width returns the number of bits in the integers.
func (f Fact) Width() int { return int(f.width) }

// IsEmpty reports whether f has no numbers. All else that may be asked of its numbers is then true.
func (f Fact) IsEmpty() bool { return f.empty }

// Constant returns the number in f, if there is just one.
func (f Fact) Constant() (apint.Int, bool) {
	if !f.isConstant() {
		return apint.Int{}, false
	}
	return f.number(f.ones), true
}

// KnownBits returns the bits that are clear in all numbers of f, and those that are set in all.
func (f Fact) KnownBits() (zeros, ones apint.Int) {
	if f.empty {
		return apint.MaxUnsigned(f.Width()), apint.MaxUnsigned(f.Width())
	}
	return f.number(f.zeros), f.number(f.ones)
}

// SignedRange returns the least and the greatest number, read as signed. For an empty fact they are the wrong way round.
func (f Fact) SignedRange() (lo, hi apint.Int) {
	switch {
	case f.empty:
		return apint.MaxSigned(f.Width()), apint.MinSigned(f.Width())
	case !f.tracked():
		return apint.MinSigned(f.Width()), apint.MaxSigned(f.Width())
	}
	return apint.New(f.Width(), f.signed.lo), apint.New(f.Width(), f.signed.hi)
}

// UnsignedRange is like [Fact.SignedRange] for numbers that are read as unsigned.
func (f Fact) UnsignedRange() (lo, hi apint.Int) {
	switch {
	case f.empty:
		return apint.MaxUnsigned(f.Width()), f.number(0)
	case !f.tracked():
		return f.number(0), apint.MaxUnsigned(f.Width())
	}
	return f.number(f.unsigned.lo), f.number(f.unsigned.hi)
}

// NonNegative reports whether the sign bit is clear in all numbers of f.
func (f Fact) NonNegative() bool { return f.empty || f.tracked() && f.signed.lo >= 0 }

// Contains reports whether n is among the numbers of f.
func (f Fact) Contains(n apint.Int) bool {
	return n.Width() == f.Width() && !f.empty && (!f.tracked() || f.has(n.Uint64()))
}

// Join returns a fact that holds where f or g does. They must have the same width, as for [Fact.Meet].
func (f Fact) Join(g Fact) Fact {
	switch {
	case f.empty:
		return g
	case g.empty:
		return f
	}
	return Fact{f.zeros & g.zeros, f.ones & g.ones, f.unsigned.join(g.unsigned), f.signed.join(g.signed), f.width, false}
}

// Meet returns the fact that holds where both f and g do.
func (f Fact) Meet(g Fact) Fact {
	return Fact{f.zeros | g.zeros, f.ones | g.ones, f.unsigned.meet(g.unsigned), f.signed.meet(g.signed), f.width, f.empty || g.empty}.tight()
}

// Widen is like [Fact.Join], but gives up each bound of f that next passes, and each bit from the lowest that differs.
// A fact that is widened again and again soon stops changing.
func (f Fact) Widen(next Fact) Fact {
	joined := f.Join(next)
	if f.empty || joined == f {
		return joined
	}
	all := Any(f.Width())
	if lost := (f.zeros ^ joined.zeros) | (f.ones ^ joined.ones); lost != 0 {
		kept := lowBits(bits.TrailingZeros64(lost))
		joined.zeros, joined.ones = joined.zeros&kept, joined.ones&kept
	}
	joined.unsigned, joined.signed = widen(f.unsigned, joined.unsigned, all.unsigned), widen(f.signed, joined.signed, all.signed)
	return joined.tight()
}

func widen[T integer](old, grown, all span[T]) span[T] {
	if grown.lo < old.lo {
		grown.lo = all.lo
	}
	if grown.hi > old.hi {
		grown.hi = all.hi
	}
	return grown
}

// String gives the signed range, and then the unsigned range and the bits if they tell more, as in "[0, 12] bits 0000??00".
func (f Fact) String() string {
	switch {
	case f.empty:
		return "empty"
	case f == Any(f.Width()):
		return "any"
	case f.isConstant():
		return fmt.Sprint(f.signed.lo)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "[%d, %d]", f.signed.lo, f.signed.hi)
	told := Signed(f.Width(), f.signed.lo, f.signed.hi)
	if told.unsigned != f.unsigned {
		fmt.Fprintf(&text, " unsigned [%d, %d]", f.unsigned.lo, f.unsigned.hi)
	}
	if told.withinUnsigned(f.unsigned.lo, f.unsigned.hi) != f {
		text.WriteString(" bits ")
		for i := f.width - 1; i >= 0; i-- {
			text.WriteByte("?01"[f.zeros>>i&1+f.ones>>i&1*2])
		}
	}
	return text.String()
}

func lowBits(n int) uint64 { return 1<<n - 1 }

func (f Fact) tracked() bool             { return 0 < f.width && f.width <= maxWidth }
func (f Fact) mask() uint64              { return lowBits(f.Width()) }
func (f Fact) signBit() uint64           { return 1 << (f.width - 1) }
func (f Fact) extend(n uint64) int64     { return int64(n) << (64 - f.width) >> (64 - f.width) }
func (f Fact) number(n uint64) apint.Int { return apint.NewUnsigned(f.Width(), n) }
func (f Fact) isConstant() bool          { return f.tracked() && !f.empty && f.unsigned.lo == f.unsigned.hi }

func (f Fact) has(n uint64) bool {
	s := f.extend(n)
	return n&f.zeros == 0 && ^n&f.ones == 0 && f.unsigned.lo <= n && n <= f.unsigned.hi && f.signed.lo <= s && s <= f.signed.hi
}

// only returns the constant of the width of f that has the low bits of n.
func (f Fact) only(n uint64) Fact {
	if !f.tracked() {
		return f
	}
	n &= f.mask()
	return Fact{^n & f.mask(), n, span[uint64]{n, n}, span[int64]{f.extend(n), f.extend(n)}, f.width, false}
}

func (f Fact) withinSigned(lo, hi int64) Fact {
	f.signed = f.signed.meet(span[int64]{lo, hi})
	return f.tight()
}

func (f Fact) withinUnsigned(lo, hi uint64) Fact {
	f.unsigned = f.unsigned.meet(span[uint64]{lo, hi})
	return f.tight()
}

func (f Fact) withBits(zeros, ones uint64) Fact {
	f.zeros, f.ones = (f.zeros|zeros)&f.mask(), (f.ones|ones)&f.mask()
	return f.tight()
}

// tight lets the bits and the two ranges sharpen each other.
func (f Fact) tight() Fact {
	if !f.tracked() {
		return Fact{width: f.width, empty: f.empty}
	}
	return f.natural().Join(f.negative())
}

// natural and negative return the numbers of f that have one sign. Among those, signed and unsigned order are the same.
func (f Fact) natural() Fact {
	if f.signed.hi < 0 {
		return Empty(f.Width())
	}
	return f.run(uint64(max(f.signed.lo, 0)), uint64(f.signed.hi))
}

func (f Fact) negative() Fact {
	if f.signed.lo >= 0 || f.signed.lo > f.signed.hi {
		return Empty(f.Width())
	}
	return f.run(uint64(f.signed.lo)&f.mask(), uint64(min(f.signed.hi, -1))&f.mask())
}

// run returns the numbers of f from lo to hi, which have the same sign.
func (f Fact) run(lo, hi uint64) Fact {
	mask := f.mask()
	lo, hasLeast := leastFrom(max(lo, f.unsigned.lo), f.zeros, f.ones, mask)
	flipped, hasGreatest := leastFrom(^min(hi, f.unsigned.hi)&mask, f.ones, f.zeros, mask)
	hi = ^flipped & mask
	if f.empty || f.zeros&f.ones != 0 || !hasLeast || !hasGreatest || lo > hi {
		return Empty(f.Width())
	}
	shared := mask &^ lowBits(bits.Len64(lo^hi))
	return Fact{f.zeros | shared&^lo, f.ones | shared&lo, span[uint64]{lo, hi}, span[int64]{f.extend(lo), f.extend(hi)}, f.width, false}
}

// leastFrom returns the least number from n on that has the known bits.
func leastFrom(n, zeros, ones, mask uint64) (uint64, bool) {
	wrong := n&zeros | ^n&ones
	if wrong == 0 {
		return n, true
	}
	// A clear bit must be set, no lower than the highest wrong one. All below it can then be as small as it may.
	settable := mask &^ n &^ zeros &^ lowBits(bits.Len64(wrong)-1)
	bit := settable & -settable
	return n&^(bit-1) | bit | ones&(bit-1), settable != 0
}
