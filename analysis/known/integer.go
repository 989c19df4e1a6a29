package known

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

const natural = PosZero | Positive

func ofIntegerOp(v *mlir.Value, op opcode.Operation, operands []Class) Class {
	x := operands[0]
	switch op.Code {
	case opcode.Select:
		return operands[1] | operands[2]
	case opcode.SExt, opcode.ZExt:
		// A cast from or to an index may keep the width, or cut.
		switch growth := opcode.Width(v) - opcode.Width(v.Op().Operand(0)); {
		case growth < 0:
			return AnyInteger
		case growth == 0 || op.Code == opcode.SExt:
			return x
		}
		return x&PosZero | when(x != PosZero, Positive)
	case opcode.Abs:
		// The lowest number is its own absolute value.
		return x | when(x&Negative != 0, Positive)
	case opcode.CtPop, opcode.Ctlz, opcode.Cttz:
		return natural | when(mlir.BitWidth(mlir.ElemType(v.Type())) <= 2, Negative)
	case opcode.ICmp, opcode.FCmp:
		return Negative | PosZero
	case opcode.FPToSI:
		return PosZero | when(x&Negative != 0, Negative) | when(x&Positive != 0, Positive)
	case opcode.LShr:
		if n, ok := mlir.ConstInt(v.Op().Operand(1)); ok && !n.IsZero() {
			return natural
		}
	}
	if len(operands) != 2 || ofType(v.Op().Operand(0)) != AnyInteger {
		return AnyFloat
	}
	return pairs(x, operands[1], func(a, b Class) Class { return ofIntegers(op, a, b) })
}

func opposite(sign Class) Class {
	return sign&PosZero | when(sign == Negative, Positive) | when(sign == Positive, Negative)
}

// ofIntegers takes one sign for each operand.
func ofIntegers(op opcode.Operation, a, b Class) Class {
	exact, product := op.Flags&opcode.NoSignedWrap != 0, when(a == b, Positive)|when(a != b, Negative)
	switch code := op.Code; {
	case code == opcode.SMin:
		return min(a, b)
	case code == opcode.SMax:
		return max(a, b)
	case code == opcode.UMin:
		return when(a == Negative || b == Negative, max(a, b)) | when(a != Negative && b != Negative, min(a, b))
	case code == opcode.UMax, code == opcode.Or:
		return when(a == Negative || b == Negative, Negative) | when(a != Negative && b != Negative, max(a, b))
	case b == PosZero && (code == opcode.Add || code == opcode.Sub || code == opcode.Xor || code == opcode.Shl):
		return a
	case a == PosZero && (code == opcode.Add || code == opcode.Xor):
		return b
	case (a == PosZero || b == PosZero) && (code == opcode.Mul || code == opcode.And):
		return PosZero
	case code == opcode.Add && exact && a == b, code == opcode.Shl && exact:
		return a
	case code == opcode.Sub && exact && a != b:
		return opposite(b)
	case code == opcode.Mul && exact:
		return product
	case code == opcode.And:
		return when(a == Negative && b == Negative, Negative) | when(a != Negative || b != Negative, natural)
	case code == opcode.Xor:
		return when(a == b, natural) | when(a != b, Negative)
	case code == opcode.AShr:
		return a | when(a == Positive, PosZero)
	case code == opcode.SDiv:
		return PosZero | when(a != PosZero, product)
	case code == opcode.SRem, code == opcode.SRemWrap:
		return PosZero | a
	case a != Negative && (code == opcode.LShr || code == opcode.UDiv || code == opcode.URem), code == opcode.URem && b != Negative:
		return PosZero | when(a != PosZero, Positive)
	}
	return AnyInteger
}
