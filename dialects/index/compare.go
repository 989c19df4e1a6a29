package index

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Fold compares constants, equal operands, and a constant with the maximum or minimum
// of anything and another.
func (op *CmpOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if y, known := mlir.ConstInt(consts[1]); known {
		long, longOK := op.decide(y)
		short, shortOK := op.decide(y.Trunc(narrow))
		if longOK && shortOK && long == short {
			return mlir.BoolAttr(long)
		}
		if folded := fold(op.Op(), consts); folded != nil {
			return folded
		}
	}
	if op.LHS() == op.RHS() {
		return mlir.BoolAttr(opcode.Of(op).Predicate&opcode.Equal != 0)
	}
	return nil
}

// decide compares y with every value that the left operand may have at the width of y.
func (op *CmpOp) decide(y apint.Int) (holds, ok bool) {
	low, high, ok := bounds(op.LHS(), y.Width())
	if !ok {
		return false, false
	}
	p := op.Pred()
	if p == EQ || p == NE {
		// A range may wrap in one reading, so measure from its start.
		inside := y.Sub(low).UCmp(high.Sub(low)) <= 0
		return inside == (p == EQ), !inside || low == high
	}
	if p >= ULT && low.UCmp(high) > 0 {
		low, high = apint.New(y.Width(), 0), apint.MaxUnsigned(y.Width())
	} else if p < ULT && low.SCmp(high) > 0 {
		low, high = apint.MinSigned(y.Width()), apint.MaxSigned(y.Width())
	}
	test := opcode.Of(op).Predicate
	return test.Holds(low, y), test.Holds(low, y) == test.Holds(high, y)
}

// bounds returns the range of the maximum or minimum of anything and a constant.
func bounds(v *mlir.Value, width int) (low, high apint.Int, ok bool) {
	op := v.Op()
	if op == nil || len(op.Operands()) != 2 {
		return low, high, false
	}
	n, ok := mlir.ConstInt(op.Operand(1))
	switch n = n.Trunc(width); op.Def() {
	case MinSDef:
		return apint.MinSigned(width), n, ok
	case MinUDef:
		return apint.New(width, 0), n, ok
	case MaxSDef:
		return n, apint.MaxSigned(width), ok
	case MaxUDef:
		return n, apint.MaxUnsigned(width), ok
	}
	return low, high, false
}
