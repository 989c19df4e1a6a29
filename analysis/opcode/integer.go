package opcode

import "github.com/gomlir/gomlir/mlir/apint"

func integerRows() map[Code]*row {
	return map[Code]*row{
		Add: wrapping(apint.Int.Add, apint.Int.SAddOverflow, apint.Int.UAddOverflow),
		Sub: wrapping(apint.Int.Sub, apint.Int.SSubOverflow, apint.Int.USubOverflow),
		Mul: wrapping(apint.Int.Mul, apint.Int.SMulOverflow, apint.Int.UMulOverflow),

		SDiv: division(apint.Int.SDiv, Overflows), UDiv: division(apint.Int.UDiv, Defined),
		SRem: division(apint.Int.SRem, Overflows), URem: division(apint.Int.URem, Defined),
		SCeilDiv: division(apint.Int.SCeilDiv, Overflows), UCeilDiv: division(apint.Int.UCeilDiv, Defined),
		SFloorDiv: division(apint.Int.SFloorDiv, Overflows), SRemWrap: division(apint.Int.SRem, Defined),

		Shl: shift(apint.Int.Shl), LShr: shift(apint.Int.LShr), AShr: shift(apint.Int.AShr),
		FShl: funnel(apint.Int.FunnelShl), FShr: funnel(apint.Int.FunnelShr),

		And: total(apint.Int.And), Or: {"iii", or}, Xor: total(apint.Int.Xor),
		SMin: total(apint.Int.SMin), SMax: total(apint.Int.SMax), UMin: total(apint.Int.UMin), UMax: total(apint.Int.UMax),
		SAddSat: total(apint.Int.SAddSat), UAddSat: total(apint.Int.UAddSat),
		SSubSat: total(apint.Int.SSubSat), USubSat: total(apint.Int.USubSat),

		Abs:  unary(apint.Int.Abs, apint.Int.IsMinSigned),
		Ctlz: unary(count(apint.Int.LeadingZeros), apint.Int.IsZero), Cttz: unary(count(apint.Int.TrailingZeros), apint.Int.IsZero),
		CtPop: unary(count(apint.Int.OnesCount), nil), BitReverse: unary(apint.Int.Reverse, nil),

		BSwap: {"ii", swapBytes},
		IPow:  {"iii", power},
		ICmp:  {"iib", compareInts},
		Trunc: {"ij", zeroExtend}, ZExt: {"ij", zeroExtend}, SExt: {"ij", signExtend},
	}
}

func total(f func(x, y apint.Int) apint.Int) *row {
	return &row{"iii", func(_ site, x, y, _ apint.Int) (apint.Int, Outcome) { return f(x, y), Defined }}
}

func unary(f func(apint.Int) apint.Int, isEdgeCase func(apint.Int) bool) *row {
	return &row{"ii", func(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
		return poisonIf(s.flags&NoEdgeCase != 0 && isEdgeCase != nil && isEdgeCase(x), f(x))
	}}
}

func count(f func(apint.Int) int) func(apint.Int) apint.Int {
	return func(x apint.Int) apint.Int { return apint.New(x.Width(), int64(f(x))) }
}

type checked func(x, y apint.Int) (result apint.Int, overflows bool)

func (f checked) overflows(x, y apint.Int) bool {
	_, overflows := f(x, y)
	return overflows
}

func wrapping(f func(x, y apint.Int) apint.Int, signed, unsigned checked) *row {
	return &row{"iii", func(s site, x, y, _ apint.Int) (apint.Int, Outcome) {
		return poisonIf(s.flags&NoSignedWrap != 0 && signed.overflows(x, y) || s.flags&NoUnsignedWrap != 0 && unsigned.overflows(x, y), f(x, y))
	}}
}

// division takes the outcome of dividing the lowest signed number by -1.
func division(divide func(x, y apint.Int) apint.Int, lowestByMinusOne Outcome) *row {
	return &row{"iii", func(s site, x, y, _ apint.Int) (apint.Int, Outcome) {
		if y.IsZero() {
			return x, DividesByZero
		}
		result := divide(x, y)
		if lowestByMinusOne != Defined && y.IsAllOnes() && x.IsMinSigned() {
			return result, lowestByMinusOne
		}
		return poisonIf(s.flags&Exact != 0 && result.Mul(y) != x, result)
	}}
}

// shift gives poison if an amount is too large, or if shifting back as a flag says does not restore the operand.
func shift(f func(x apint.Int, n uint) apint.Int) *row {
	return &row{"iii", func(s site, x, amount, _ apint.Int) (apint.Int, Outcome) {
		if !amount.IsUint64() || amount.Uint64() >= uint64(x.Width()) {
			return x, Poison
		}
		n := uint(amount.Uint64())
		result := f(x, n)
		return poisonIf(s.flags&NoSignedWrap != 0 && result.AShr(n) != x || s.flags&NoUnsignedWrap != 0 && result.LShr(n) != x ||
			s.flags&Exact != 0 && result.Shl(n) != x, result)
	}}
}

func funnel(f func(high, low apint.Int, n uint) apint.Int) *row {
	return &row{"iiii", func(_ site, high, low, amount apint.Int) (apint.Int, Outcome) {
		if high.Width() == 0 {
			return high, Defined
		}
		return f(high, low, uint(amount.URem(apint.New(high.Width(), int64(high.Width()))).Uint64())), Defined
	}}
}

func or(s site, x, y, _ apint.Int) (apint.Int, Outcome) {
	return poisonIf(s.flags&Disjoint != 0 && !x.And(y).IsZero(), x.Or(y))
}

func swapBytes(_ site, x, _, _ apint.Int) (apint.Int, Outcome) {
	if x.Width()%8 != 0 {
		return x, Poison
	}
	return x.ReverseBytes(), Defined
}

// power rounds a fraction toward zero.
func power(_ site, base, exponent, _ apint.Int) (apint.Int, Outcome) {
	if exponent.IsNegative() && !base.Abs().IsOne() {
		return poisonIf(base.IsZero(), apint.New(base.Width(), 0))
	}
	result := apint.New(base.Width(), 1)
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		result = result.Mul(result)
		if exponent.Bit(i) {
			result = result.Mul(base)
		}
	}
	return result, Defined
}

func compareInts(s site, x, y, _ apint.Int) (apint.Int, Outcome) {
	return apint.FromBool(s.predicate.Holds(x, y)), Defined
}

func zeroExtend(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
	width := int(s.width)
	return poisonIf(s.flags&NonNegative != 0 && x.IsNegative() || s.flags&NoSignedWrap != 0 && x.SignedBitLen() > width ||
		s.flags&NoUnsignedWrap != 0 && x.BitLen() > width, x.ZExt(width))
}

func signExtend(s site, x, _, _ apint.Int) (apint.Int, Outcome) { return x.SExt(int(s.width)), Defined }
