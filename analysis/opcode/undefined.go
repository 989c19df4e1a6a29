package opcode

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Speculatable lets an op's meaning decide whether it may run where it would not have, whatever its other traits say.
func (s *semantics) Speculatable(op *mlir.Op) bool {
	if s.expansion != nil {
		formula, err := Expand(op, mlir.Index)
		return err == nil && formula.isTotal(op)
	}
	code := s.code
	if s.describe != nil {
		code = s.describe(op).Code
	}
	if code == "" {
		return op.Has(mlir.Speculatable)
	}
	return len(op.Operands()) != 2 || !code.mayBeUndefined(func(i int, test func(apint.Int) bool) bool { return always(op.Operand(i), test) })
}

// isTotal reports whether no step is undefined on the operands that op has.
func (f *Formula) isTotal(op *mlir.Op) bool {
	return !slices.ContainsFunc(f.Steps, func(t *Term) bool {
		return t.Operation.Code.mayBeUndefined(func(i int, test func(apint.Int) bool) bool {
			arg := t.Args[i]
			if arg.position < f.operands {
				return always(op.Operand(arg.position), test)
			}
			n, ok := mlir.ConstInt(arg.Constant)
			if ok && arg.Type == mlir.Index {
				n = n.Trunc(indexWidthAt(op))
			}
			return ok && test(n)
		})
	})
}

// Divides reports whether code is a division or remainder of integers, which is undefined for some operands.
func (code Code) Divides() bool {
	return slices.Contains([]Code{SDiv, UDiv, SRem, URem, SRemWrap, SCeilDiv, UCeilDiv, SFloorDiv}, code)
}

// mayBeUndefined is given what tells whether all elements of an operand are known to pass a test.
// Only what divides can be undefined: all other operations give poison where they have no value.
func (code Code) mayBeUndefined(always func(operand int, test func(apint.Int) bool) bool) bool {
	switch code {
	case UDiv, URem, UCeilDiv:
		return !always(1, isNonZero)
	case SDiv, SRem, SRemWrap, SCeilDiv, SFloorDiv:
		// The lowest number divided by -1 overflows, and so does poison, which may be that number.
		overflows := !always(1, isNotMinusOne) && !always(0, isNotLowest)
		return overflows || !always(1, isNonZero)
	case IPow:
		// A negative power of zero divides by zero.
		return !always(1, isNotNegative) && !always(0, isNonZero)
	}
	return false
}

func isNonZero(n apint.Int) bool     { return !n.IsZero() }
func isNotMinusOne(n apint.Int) bool { return !n.IsAllOnes() }
func isNotLowest(n apint.Int) bool   { return !n.IsMinSigned() }
func isNotNegative(n apint.Int) bool { return !n.IsNegative() }

// always reports whether v is a constant whose elements are integers that all pass test.
func always(v *mlir.Value, test func(apint.Int) bool) bool {
	if n, ok := mlir.ConstInt(v); ok {
		return test(n.Trunc(Width(v)))
	}
	elems, ok := mlir.ConstantOf(v).(*mlir.DenseAttr)
	if !ok || elems.Type() != v.Type() {
		return false
	}
	width := Width(v)
	for i := range elems.Len() {
		if !test(elems.Int(i).Trunc(width)) {
			return false
		}
	}
	return true
}
