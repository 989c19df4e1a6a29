package opcode

import "github.com/gomlir/gomlir/mlir"

// simpler writes an operation in terms of simpler ones, or returns nil. The order of the steps is that of MLIR's arith-expand.
func simpler(o Operation, operands []*Term) *Term {
	if len(operands) != 2 {
		return nil
	}
	x, y := operands[0], operands[1]
	switch o.Code {
	case UCeilDiv:
		zero := x.Int(0)
		isZero, one := x.Compare(Equal, zero), x.Int(1)
		return isZero.Select(zero, x.Apply(Sub, one).Apply(UDiv, y).Apply(Add, one))
	case SCeilDiv:
		zero, one := x.Int(0), x.Int(1)
		quotient, inexact := truncatedQuotient(x, y)
		roundedDown := inexact.Apply(And, x.Compare(Less, zero).Compare(Equal, y.Compare(Less, zero)))
		return roundedDown.Select(quotient.Apply(Add, one), quotient)
	case SFloorDiv:
		quotient, inexact := truncatedQuotient(x, y)
		zero := x.Int(0)
		roundedUp := inexact.Apply(And, x.Compare(Less, zero).Compare(Less|Greater, y.Compare(Less, zero)))
		return roundedUp.Select(quotient.Apply(Add, x.Int(-1)), quotient)
	case SMax:
		return x.Compare(Greater, y).Select(x, y)
	case UMax:
		return x.Compare(Unsigned|Greater, y).Select(x, y)
	case SMin:
		return x.Compare(Less, y).Select(x, y)
	case UMin:
		return x.Compare(Unsigned|Less, y).Select(x, y)
	case MaxNum:
		return numberBefore(x, Greater, y)
	case MinNum:
		return numberBefore(x, Less, y)
	case Maximum:
		return nanBefore(x, Greater, y, And, o.Flags)
	case Minimum:
		return nanBefore(x, Less, y, Or, o.Flags)
	}
	return nil
}

func truncatedQuotient(x, y *Term) (quotient, inexact *Term) {
	quotient = x.Apply(SDiv, y)
	return quotient, x.Compare(Less|Greater, quotient.Apply(Mul, y))
}

// numberBefore chooses the better of two floats, or the one that is not NaN.
func numberBefore(x *Term, better Predicate, y *Term) *Term {
	best := x.Compare(Unordered|better, y).Select(x, y)
	return x.Compare(Unordered, x).Select(y, best)
}

// nanBefore chooses the better of two floats, or one that is NaN.
func nanBefore(x *Term, better Predicate, y *Term, ofEquals Code, flags Flags) *Term {
	best := x.Compare(Unordered|better, y).Select(x, y)
	if mlir.FloatFormat(x.Type).HasNegativeZero() && flags&NoSignedZeros == 0 {
		// The two zeros are equal, and only their sign bits say which is the greater.
		bits := x.formula.ctx.IntType(mlir.BitWidth(x.Type))
		both := x.Convert(Bitcast, bits).Apply(ofEquals, y.Convert(Bitcast, bits)).Convert(Bitcast, x.Type)
		best = x.Compare(Equal, y).Select(both, best)
	}
	return y.Compare(Unordered, y).Select(y, best)
}
