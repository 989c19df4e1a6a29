package prove

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/prove/smt"
)

type integerRow func(s *site, x, y *smt.Term) *smt.Term

const (
	signed   = true
	unsigned = false
)

// integerRows states each operation on integers again, apart from package opcode's evaluator.
var integerRows = map[opcode.Code]integerRow{
	opcode.Add: wrapping(opcode.Add, (*smt.Term).Add), opcode.Sub: wrapping(opcode.Sub, (*smt.Term).Sub),
	opcode.Mul: wrapping(opcode.Mul, (*smt.Term).Mul),

	opcode.SDiv: quotient(signed, 0), opcode.UDiv: quotient(unsigned, 0),
	opcode.SCeilDiv: quotient(signed, 1), opcode.UCeilDiv: quotient(unsigned, 1), opcode.SFloorDiv: quotient(signed, -1),
	opcode.SRem: remainder(signed, true), opcode.URem: remainder(unsigned, false), opcode.SRemWrap: remainder(signed, false),

	opcode.Shl: shiftLeft, opcode.LShr: shiftRight(unsigned), opcode.AShr: shiftRight(signed),
	opcode.FShl: funnel(true), opcode.FShr: funnel(false),

	opcode.And: total((*smt.Term).And), opcode.Or: or, opcode.Xor: total((*smt.Term).Xor),
	opcode.SMin: lesser(signed), opcode.UMin: lesser(unsigned), opcode.SMax: greater(signed), opcode.UMax: greater(unsigned),

	opcode.SAddSat: saturating(opcode.Add, (*smt.Term).Add), opcode.SSubSat: saturating(opcode.Sub, (*smt.Term).Sub),
	opcode.UAddSat: total(func(x, y *smt.Term) *smt.Term { return Overflows(opcode.Add, x, y, unsigned).Ite(x.Int(-1), x.Add(y)) }),
	opcode.USubSat: total(func(x, y *smt.Term) *smt.Term { return x.Less(y, unsigned).Ite(x.Int(0), x.Sub(y)) }),

	opcode.Abs: abs, opcode.CtPop: countOnes, opcode.Ctlz: countZeros(true), opcode.Cttz: countZeros(false),
	opcode.BitReverse: reverse(1), opcode.BSwap: reverse(8), opcode.IPow: power,

	opcode.ICmp:  func(s *site, x, y *smt.Term) *smt.Term { return compare(s.Predicate, x, y).AsBit() },
	opcode.Trunc: zeroExtend, opcode.ZExt: zeroExtend,
	opcode.SExt: func(s *site, x, _ *smt.Term) *smt.Term { return x.SExt(s.width) },
}

func total(f func(x, y *smt.Term) *smt.Term) integerRow {
	return func(_ *site, x, y *smt.Term) *smt.Term { return f(x, y) }
}

func lowest(x *smt.Term) *smt.Term  { return x.Builder().Const(apint.MinSigned(x.Width())) }
func highest(x *smt.Term) *smt.Term { return x.Builder().Const(apint.MaxSigned(x.Width())) }

// Overflows says whether the exact result of an [opcode.Add], [opcode.Sub] or [opcode.Mul] does not fit.
func Overflows(code opcode.Code, x, y *smt.Term, signed bool) *smt.Term {
	switch {
	case code == opcode.Mul:
		return productOverflows(x, y, signed)
	case code == opcode.Add && signed:
		return x.IsNegative().Eq(y.IsNegative()).And(x.Add(y).IsNegative().Ne(x.IsNegative()))
	case code == opcode.Add:
		return x.Add(y).Less(x, unsigned)
	case signed:
		return x.IsNegative().Ne(y.IsNegative()).And(x.Sub(y).IsNegative().Ne(x.IsNegative()))
	}
	return x.Less(y, unsigned)
}

func productOverflows(x, y *smt.Term, signed bool) *smt.Term {
	if _, ok := x.Value(); ok {
		x, y = y, x
	}
	// Bounds are far easier for a solver than a product of twice the width.
	switch n, ok := y.Value(); {
	case !ok:
		product := x.Resize(2*x.Width(), signed).Mul(y.Resize(2*x.Width(), signed))
		return product.Ne(product.ZExt(x.Width()).Resize(product.Width(), signed))
	case n.IsZero():
		return x.Builder().Bool(false)
	case !signed:
		return x.Int(-1).Div(y, signed).Less(x, signed)
	case n.IsAllOnes():
		return x.Eq(lowest(x))
	case n.IsNegative():
		return x.Less(highest(x).Div(y, signed), signed).Or(lowest(x).Div(y, signed).Less(x, signed))
	}
	return x.Less(lowest(x).Div(y, signed), signed).Or(highest(x).Div(y, signed).Less(x, signed))
}

func wrapping(code opcode.Code, f func(x, y *smt.Term) *smt.Term) integerRow {
	return func(s *site, x, y *smt.Term) *smt.Term {
		s.promises(opcode.NoSignedWrap, func() *smt.Term { return Overflows(code, x, y, signed).Not() })
		s.promises(opcode.NoUnsignedWrap, func() *smt.Term { return Overflows(code, x, y, unsigned).Not() })
		return f(x, y)
	}
}

func saturating(code opcode.Code, f func(x, y *smt.Term) *smt.Term) integerRow {
	return func(_ *site, x, y *smt.Term) *smt.Term {
		return Overflows(code, x, y, signed).Ite(x.IsNegative().Ite(lowest(x), highest(x)), f(x, y))
	}
}

// divides notes when a division is undefined. Poison may be any number, so it may be the one that makes it so.
func (s *site) divides(mayOverflow bool) {
	x, y := s.operands[0], s.operands[1]
	s.UndefinedIf(y.Poison.Or(y.Bits.IsZero()))
	if mayOverflow {
		s.UndefinedIf(y.Bits.Eq(y.Bits.Int(-1)).And(x.Poison.Or(x.Bits.Eq(lowest(x.Bits)))))
	}
}

// quotient rounds up if the direction is 1, down if it is -1, and otherwise toward zero.
func quotient(signed bool, direction int64) integerRow {
	return func(s *site, x, y *smt.Term) *smt.Term {
		s.divides(signed)
		q, exact := x.Div(y, signed), x.Rem(y, signed).IsZero()
		s.promises(opcode.Exact, func() *smt.Term { return exact })
		isNegative := s.terms.Bool(signed).And(x.IsNegative().Ne(y.IsNegative()))
		return exact.Or(isNegative.Ne(s.terms.Bool(direction < 0))).Ite(q, q.Add(q.Int(direction)))
	}
}

func remainder(signed, mayOverflow bool) integerRow {
	return func(s *site, x, y *smt.Term) *smt.Term {
		s.divides(mayOverflow)
		return x.Rem(y, signed)
	}
}

func (s *site) shifts(amount *smt.Term) {
	s.poisonIf(amount.Int(int64(s.width-1)).Less(amount, unsigned))
}

func shiftLeft(s *site, x, n *smt.Term) *smt.Term {
	s.shifts(n)
	result := x.Shl(n)
	s.promises(opcode.NoSignedWrap, func() *smt.Term { return result.Shr(n, signed).Eq(x) })
	s.promises(opcode.NoUnsignedWrap, func() *smt.Term { return result.Shr(n, unsigned).Eq(x) })
	return result
}

func shiftRight(signed bool) integerRow {
	return func(s *site, x, n *smt.Term) *smt.Term {
		s.shifts(n)
		result := x.Shr(n, signed)
		s.promises(opcode.Exact, func() *smt.Term { return result.Shl(n).Eq(x) })
		return result
	}
}

func funnel(left bool) integerRow {
	return func(s *site, high, low *smt.Term) *smt.Term {
		width := high.Int(int64(s.width))
		n := s.x[2].Rem(width, unsigned)
		if left {
			return high.Shl(n).Or(low.Shr(width.Sub(n), unsigned))
		}
		return high.Shl(width.Sub(n)).Or(low.Shr(n, unsigned))
	}
}

func or(s *site, x, y *smt.Term) *smt.Term {
	s.promises(opcode.Disjoint, func() *smt.Term { return x.And(y).IsZero() })
	return x.Or(y)
}

func lesser(signed bool) integerRow {
	return total(func(x, y *smt.Term) *smt.Term { return x.Less(y, signed).Ite(x, y) })
}

func greater(signed bool) integerRow {
	return total(func(x, y *smt.Term) *smt.Term { return x.Less(y, signed).Ite(y, x) })
}

func abs(s *site, x, _ *smt.Term) *smt.Term {
	s.promises(opcode.NoEdgeCase, func() *smt.Term { return x.Ne(lowest(x)) })
	return x.IsNegative().Ite(x.Int(0).Sub(x), x)
}

func countOnes(s *site, x, _ *smt.Term) *smt.Term { return ones(x).ZExt(s.width) }

// ones adds up the halves, in no more bits than the sum needs.
func ones(x *smt.Term) *smt.Term {
	if x.Width() == 1 {
		return x
	}
	half, width := x.Width()/2, bits.Len(uint(x.Width()))
	return ones(x.Extract(0, half)).ZExt(width).Add(ones(x.Extract(half, x.Width()-half)).ZExt(width))
}

func countZeros(leading bool) integerRow {
	return func(s *site, x, _ *smt.Term) *smt.Term {
		s.promises(opcode.NoEdgeCase, func() *smt.Term { return x.IsZero().Not() })
		count := s.terms.Int(bits.Len(uint(s.width)), int64(s.width))
		for n := s.width - 1; n >= 0; n-- {
			position := n
			if leading {
				position = s.width - 1 - n
			}
			count = x.Bit(position).Ite(count.Int(int64(n)), count)
		}
		return count.ZExt(s.width)
	}
}

// reverse turns round the order of groups of bits.
func reverse(group int) integerRow {
	return func(s *site, x, _ *smt.Term) *smt.Term {
		if s.width%group != 0 {
			s.Failf("works on an integer that is not whole bytes")
		}
		result := x.Extract(0, group)
		for at := group; at < s.width; at += group {
			result = result.Concat(x.Extract(at, group))
		}
		return result
	}
}

func power(s *site, base, exponent *smt.Term) *smt.Term {
	result := base.Int(1)
	for i := s.width - 1; i >= 0; i-- {
		result = result.Mul(result)
		result = exponent.Bit(i).Ite(result.Mul(base), result)
	}
	s.poisonIf(exponent.IsNegative().And(base.IsZero()))
	isUnit := base.Eq(base.Int(1)).Or(base.Eq(base.Int(-1)))
	return exponent.IsNegative().And(isUnit.Not()).Ite(base.Int(0), result)
}

func compare(p opcode.Predicate, x, y *smt.Term) *smt.Term {
	signed := p&opcode.Unsigned == 0
	switch p & (opcode.Less | opcode.Equal | opcode.Greater) {
	case opcode.Equal:
		return x.Eq(y)
	case opcode.Less | opcode.Greater:
		return x.Ne(y)
	case opcode.Less:
		return x.Less(y, signed)
	case opcode.Greater:
		return y.Less(x, signed)
	case opcode.Less | opcode.Equal:
		return x.AtMost(y, signed)
	case opcode.Greater | opcode.Equal:
		return y.AtMost(x, signed)
	}
	return x.Builder().Bool(p&opcode.Equal != 0)
}

func zeroExtend(s *site, x, _ *smt.Term) *smt.Term {
	result := x.ZExt(s.width)
	s.promises(opcode.NonNegative, func() *smt.Term { return x.IsNegative().Not() })
	s.promises(opcode.NoSignedWrap, func() *smt.Term { return result.SExt(x.Width()).Eq(x) })
	s.promises(opcode.NoUnsignedWrap, func() *smt.Term { return result.ZExt(x.Width()).Eq(x) })
	return result
}
