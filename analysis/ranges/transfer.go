package ranges

import (
	"math"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
)

// Transfer returns the fact about the result of an operation, which has the given width, from those about its operands.
// An extension may also keep or cut its operand, as [opcode.Declared] has it.
func Transfer(o opcode.Operation, width int, operands ...Fact) Fact {
	r, known := rules()[o.Code]
	result := Any(width)
	if !known || !result.tracked() || len(operands) != len(r.operands) {
		return result
	}
	var x [3]Fact
	for i, kind := range []byte(r.operands) {
		x[i] = operands[i]
		switch {
		case kind == '=' && x[i].width != x[0].width, (kind == 'r' || kind == 'c') && x[i].Width() != width:
			return result
		case kind != 'c' && x[i].empty:
			return Empty(width)
		case kind != 'i' && !x[i].tracked():
			return result
		}
	}
	return r.apply(site{o.Flags, o.Predicate, width}, x[0], x[1], x[2])
}

// A site is what a result depends on beside the operands.
type site struct {
	flags     opcode.Flags
	predicate opcode.Predicate
	width     int
}

func (s site) has(flag opcode.Flags) bool { return s.flags&flag != 0 }

type rule struct {
	// operands has a letter for each: r has the width of the result, = that of the first operand, and a any width.
	// An i is not looked at. A c is like an r, but is one of several choices, and so the result is not poison whenever it is.
	operands string
	apply    func(s site, x, y, z Fact) Fact
}

func unary(f func(s site, x Fact) Fact) rule {
	return rule{"r", func(s site, x, _, _ Fact) Fact { return f(s, x) }}
}

func binary(f func(s site, x, y Fact) Fact) rule {
	return rule{"rr", func(s site, x, y, _ Fact) Fact { return f(s, x, y) }}
}

var rules = sync.OnceValue(func() map[opcode.Code]rule {
	either := func(_ site, x, y, _ Fact) Fact { return x.Join(y) }
	same := func(_ site, x, _, _ Fact) Fact { return x }
	return map[opcode.Code]rule{
		opcode.Add: binary(add), opcode.Sub: binary(sub), opcode.Mul: binary(mul), opcode.IPow: binary(power), opcode.Abs: unary(abs),

		opcode.SAddSat: saturating(signedSum), opcode.SSubSat: saturating(signedDifference),
		opcode.UAddSat: saturating(unsignedSum), opcode.USubSat: saturating(unsignedDifference),

		opcode.UDiv: unsignedDivision(down), opcode.UCeilDiv: unsignedDivision(up),
		opcode.SDiv: signedDivision(towardZero), opcode.SCeilDiv: signedDivision(up), opcode.SFloorDiv: signedDivision(down),
		opcode.URem: binary(unsignedRemainder), opcode.SRem: binary(signedRemainder), opcode.SRemWrap: binary(signedRemainder),

		opcode.And: binary(and), opcode.Or: binary(or), opcode.Xor: binary(xor),
		opcode.Shl: shift(shiftLeft), opcode.LShr: shift(shiftRight), opcode.AShr: shift(shiftRightSigned),
		opcode.FShl: funnel(true), opcode.FShr: funnel(false),
		opcode.CtPop: unary(onesCount), opcode.Ctlz: unary(leadingZeros), opcode.Cttz: unary(trailingZeros),
		opcode.BitReverse: unary(reverseBits), opcode.BSwap: unary(reverseBytes),

		opcode.SMin: extreme(opcode.Less), opcode.UMin: extreme(opcode.Less | opcode.Unsigned),
		opcode.SMax: extreme(opcode.Greater), opcode.UMax: extreme(opcode.Greater | opcode.Unsigned),
		opcode.ICmp: {"a=", compare}, opcode.Select: {"acc", choose},

		opcode.Trunc: {"a", zeroExtend}, opcode.ZExt: {"a", zeroExtend}, opcode.SExt: {"a", signExtend}, opcode.Bitcast: {"r", same},
		opcode.ExtractLane: {"ri", same}, opcode.InsertLane: {"cci", either}, opcode.Shuffle: {"cc", either},
	}
})

const outcomes = opcode.Less | opcode.Equal | opcode.Greater

// Where returns the numbers of f for which a comparison with some number of other, which has the same width, is true.
func (f Fact) Where(p opcode.Predicate, other Fact) Fact {
	switch {
	case other.empty:
		return Empty(f.Width())
	case !f.tracked() || f.empty:
		return f
	case p&outcomes == opcode.Less|opcode.Greater:
		// Inequality is the same in both orders, and each may move other bounds.
		return f.where(p&^opcode.Unsigned, other).where(p|opcode.Unsigned, other)
	}
	return f.where(p, other)
}

func (f Fact) where(p opcode.Predicate, other Fact) Fact {
	result, unsigned := Empty(f.Width()), p&opcode.Unsigned != 0
	if p&opcode.Equal != 0 {
		result = f.Meet(other)
	}
	switch {
	case p&opcode.Less == 0:
	case unsigned && other.unsigned.hi > 0:
		result = result.Join(f.withinUnsigned(0, other.unsigned.hi-1))
	case !unsigned && other.signed.hi > math.MinInt64:
		result = result.Join(f.withinSigned(math.MinInt64, other.signed.hi-1))
	}
	switch {
	case p&opcode.Greater == 0:
	case unsigned && other.unsigned.lo < math.MaxUint64:
		result = result.Join(f.withinUnsigned(other.unsigned.lo+1, math.MaxUint64))
	case !unsigned && other.signed.lo < math.MaxInt64:
		result = result.Join(f.withinSigned(other.signed.lo+1, math.MaxInt64))
	}
	return result
}

func compare(s site, x, y, _ Fact) Fact {
	result := Any(s.width)
	switch {
	case x.Where(s.predicate, y).empty:
		return result.only(0)
	case x.Where(s.predicate^outcomes, y).empty:
		return result.only(1)
	}
	return result
}

// extreme is the rule for the operation that gives the operand that beats the other.
func extreme(beats opcode.Predicate) rule {
	return binary(func(_ site, x, y Fact) Fact { return x.Where(beats|opcode.Equal, y).Join(y.Where(beats, x)) })
}

func choose(_ site, condition, x, y Fact) Fact {
	switch {
	case !condition.isConstant():
		return x.Join(y)
	case condition.ones == 0:
		return y
	}
	return x
}

func zeroExtend(s site, x, _, _ Fact) Fact {
	if s.has(opcode.NonNegative) && s.width > x.Width() {
		x = x.natural()
	}
	fits := Any(s.width)
	if s.has(opcode.NoSignedWrap) {
		x = x.withinSigned(fits.signed.lo, fits.signed.hi)
	}
	if s.has(opcode.NoUnsignedWrap) {
		x = x.withinUnsigned(0, fits.unsigned.hi)
	}
	return x.natural().resized(s.width, 0).Join(x.negative().resized(s.width, 0))
}

func signExtend(s site, x, _, _ Fact) Fact {
	return x.natural().resized(s.width, 0).Join(x.negative().resized(s.width, ^x.mask()))
}

// resized takes numbers of one sign to another width. Fill has the bits that are set above the old width.
func (f Fact) resized(width int, fill uint64) Fact {
	if f.empty {
		return Empty(width)
	}
	r := Any(width)
	lo, hi := (f.unsigned.lo|fill)&r.mask(), (f.unsigned.hi|fill)&r.mask()
	if f.unsigned.hi-f.unsigned.lo <= r.mask() {
		if lo <= hi {
			r.unsigned = span[uint64]{lo, hi}
		}
		if r.extend(lo) <= r.extend(hi) {
			r.signed = span[int64]{r.extend(lo), r.extend(hi)}
		}
	}
	return r.withBits(f.zeros|^f.mask()&^fill, f.ones|fill)
}
