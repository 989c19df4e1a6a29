package opcode

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// MayBeUndefined reports whether op, which computes code, may have undefined behaviour on the operands
// that it has. Only what divides can: all other operations give poison where they have no value.
func (code Code) MayBeUndefined(op *mlir.Op) bool {
	switch code {
	case UDiv, URem, UCeilDiv:
		return !always(op.Operand(1), isNonZero)
	case SDiv, SRem, SCeilDiv, SFloorDiv:
		// The lowest number divided by -1 overflows, and so does poison, which may be that number.
		overflows := !always(op.Operand(1), isNotMinusOne) && !always(op.Operand(0), isNotLowest)
		return overflows || !always(op.Operand(1), isNonZero)
	case IPow:
		// A negative power of zero divides by zero.
		return !always(op.Operand(1), isNotNegative) && !always(op.Operand(0), isNonZero)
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

// Width returns the number of bits in v, or in each of its elements. That of an index is what the
// data layout round v says, although a constant of that type always holds 64 bits.
func Width(v *mlir.Value) int {
	elem := mlir.ElemType(v.Type())
	if elem != mlir.Index || v.Block() == nil || v.Block().Parent() == nil {
		return mlir.BitWidth(elem)
	}
	layout, _ := mlir.DataLayoutOf(v.Block().Parent()).Of(elem)
	return min(int(layout.Bits), mlir.BitWidth(elem))
}

// speculator lets an op's opcode decide whether it may run where it would not have, whatever its traits say.
type speculator struct{ op *mlir.Op }

func (s speculator) Speculatable() bool {
	if code := Of(s.op).Code; code != "" {
		return !code.MayBeUndefined(s.op)
	}
	return s.op.Has(mlir.Speculatable)
}
