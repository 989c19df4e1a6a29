package known

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

func (c Class) negated() Class {
	flipped := c & NaN
	for low, high := NegInf, PosInf; low <= PosInf; low, high = low<<1, high>>1 {
		flipped |= when(c&low != 0, high)
	}
	return flipped
}

func (c Class) abs() Class { return c&^minus | (c & minus).negated() }

// rounded allows for finite numbers that become zero, or too large.
func (c Class) rounded(underflow, overflow bool) Class {
	extra := when(underflow, PosZero) | when(overflow, PosInf)
	return c | when(c&Positive != 0, extra) | when(c&Negative != 0, extra.negated())
}

// ofFloatOp assumes rounding to nearest, and that subnormal numbers are kept.
func ofFloatOp(v *mlir.Value, op opcode.Operation, operands []Class) Class {
	format := mlir.FloatFormat(v.Type())
	if !format.HasInf() || !format.HasNegativeZero() {
		return AnyFloat
	}
	c := ofFloats(v.Op(), op.Code, operands)
	if op.Code == opcode.SIToFP || op.Code == opcode.UIToFP {
		c = c.rounded(false, mlir.BitWidth(mlir.ElemType(v.Op().Operand(0).Type())) > format.MaxExponent())
	}
	c |= when(op.Flags&opcode.NoSignedZeros != 0 && c&Zero != 0, Zero)
	return c &^ when(op.Flags&opcode.NoNaNs != 0, NaN) &^ when(op.Flags&opcode.NoInfs != 0, Inf)
}

func ofFloats(op *mlir.Op, code opcode.Code, operands []Class) Class {
	x := operands[0]
	belowZero := when(x&(NegInf|Negative) != 0, NaN)
	switch code {
	case opcode.Select:
		return operands[1] | operands[2]
	case opcode.FNeg:
		return x.negated()
	case opcode.FAbs:
		return x.abs()
	case opcode.CopySign:
		y := operands[1]
		return when(!y.Always(minus), x.abs()) | when(!y.Always(plus), x.abs().negated())
	case opcode.FPExt, opcode.SIToFP:
		return x
	case opcode.UIToFP:
		return x&PosZero | when(x != PosZero, Positive)
	case opcode.FPTrunc:
		return x.rounded(true, true)
	case opcode.Floor, opcode.Ceil, opcode.FTrunc, opcode.Rint, opcode.NearbyInt, opcode.Round, opcode.RoundEven, opcode.Atan, opcode.Tanh:
		return x.rounded(true, false) | when(x&PosInf != 0, Positive) | when(x&NegInf != 0, Negative)
	case opcode.Sqrt:
		return x&^(NegInf|Negative) | belowZero
	case opcode.Exp, opcode.Exp2, opcode.Exp10, opcode.Cosh:
		return plus | x&NaN
	case opcode.Log, opcode.Log2, opcode.Log10:
		return Negative | PosZero | Positive | x&(NaN|PosInf) | belowZero | when(x&Zero != 0, NegInf)
	case opcode.Sin, opcode.Cos:
		return Finite | when(x&(Inf|NaN) != 0, NaN)
	case opcode.Pow:
		return AnyFloat &^ when(x.Always(plus|NaN), minus)
	case opcode.FAdd:
		return pairs(x, operands[1], sum)
	case opcode.FSub:
		return pairs(x, operands[1].negated(), sum)
	case opcode.FMul:
		return ofProduct(op, operands)
	case opcode.FMA, opcode.FMulAdd:
		// The product need not be rounded, so a sum with it may underflow, or undo its overflow.
		return pairs(ofProduct(op, operands), operands[2], sum).rounded(true, false)
	case opcode.FDiv:
		return pairs(x, operands[1], func(a, b Class) Class { return product(a, reciprocal(b)) })
	case opcode.MinNum, opcode.MaxNum, opcode.Minimum, opcode.Maximum:
		return pairs(x, operands[1], func(a, b Class) Class { return extreme(code, a, b) })
	}
	return AnyFloat
}

func ofProduct(op *mlir.Op, operands []Class) Class {
	square := op.Operand(0) == op.Operand(1)
	return pairs(operands[0], operands[1], func(a, b Class) Class { return when(!square || a == b, product(a, b)) })
}

// The functions that follow take one kind for each operand.

func sum(a, b Class) Class {
	switch both := a | b; {
	case both&NaN != 0, both == Inf:
		return NaN
	case both&Inf != 0:
		return both & Inf
	case both == Zero:
		return PosZero
	case both == Negative|Positive:
		return both | PosZero
	case a == b:
		return a.rounded(false, true)
	default:
		return both &^ Zero
	}
}

func product(a, b Class) Class {
	size := a.abs() | b.abs()
	switch {
	case size&NaN != 0, size == PosZero|PosInf:
		return NaN
	case size == Positive:
		size = plus
	default:
		size &^= Positive
	}
	if a.Always(minus) != b.Always(minus) {
		return size.negated()
	}
	return size
}

func reciprocal(a Class) Class {
	return a&^(Zero|Inf) | when(a == PosZero, PosInf) | when(a == NegZero, NegInf) | when(a == PosInf, PosZero) | when(a == NegInf, NegZero)
}

func extreme(code opcode.Code, a, b Class) Class {
	switch both := a | b; {
	case both&NaN != 0:
		// Even where a quiet NaN is ignored, a signalling one need not be.
		return NaN | when(code == opcode.MinNum || code == opcode.MaxNum, both)
	case both == Zero:
		return Zero
	case code == opcode.MinNum || code == opcode.Minimum:
		return min(a, b)
	}
	return max(a, b)
}
