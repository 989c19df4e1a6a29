package arith

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold adds constants, and simplifies x + 0 and (x - y) + y.
func (op *AddIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if folded := opcode.Fold(op.Op(), consts); folded != nil {
		return folded
	}
	if x, y, _ := operandsOf(op.LHS(), SubIDef); y == op.RHS() {
		return x
	}
	if x, y, _ := operandsOf(op.RHS(), SubIDef); y == op.LHS() {
		return x
	}
	return nil
}

// Fold subtracts constants, and simplifies x - x, x - 0 and (x + y) - y.
func (op *SubIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if folded := opcode.Fold(op.Op(), consts); folded != nil {
		return folded
	}
	return partner(op.LHS(), AddIDef, op.RHS())
}

// Fold divides constants, and simplifies x / 1, and (x * y) / y if the product cannot wrap.
func (op *DivUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldQuotient(op.Op(), consts, NUW)
}

// Fold divides constants, and simplifies x / 1, and (x * y) / y if the product cannot wrap.
func (op *DivSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldQuotient(op.Op(), consts, NSW)
}

func foldQuotient(op *mlir.Op, consts []mlir.Attribute, noWrap Overflow) mlir.FoldResult {
	if x := partner(op.Operand(0), MulIDef, op.Operand(1)); x != nil && OverflowOf(op.Operand(0)).Has(noWrap) {
		return x
	}
	return opcode.Fold(op, consts)
}

// Fold divides constants, and simplifies x / 1. As in MLIR, the most negative value does not fold.
func (op *CeilDivSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	negatable := func(x, y apint.Int) (apint.Int, bool) { return x, !x.IsMinSigned() && (x.IsZero() || !y.IsMinSigned()) }
	if !isOne(consts[1]) && constfold.TryBinary(op.Result(), consts[0], consts[1], negatable) == nil {
		return nil
	}
	return opcode.Fold(op.Op(), consts)
}

// foldShift does not pass poison on, as MLIR does not.
func foldShift(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	if !isZero(consts[1]) && slices.ContainsFunc(consts, constfold.IsPoison) {
		return nil
	}
	return opcode.Fold(op, consts)
}

// Fold combines constants, and simplifies x & 0, x & -1, x & ^x and x & (x & y).
func (op *AndIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	switch x, y, folded := op.LHS(), op.RHS(), opcode.Fold(op.Op(), consts); {
	case folded != nil:
		return folded
	case complemented(y) == x || complemented(x) == y:
		return constfold.Int(op.Result(), 0)
	case partner(x, AndIDef, y) != nil:
		return x
	case partner(y, AndIDef, x) != nil:
		return y
	}
	return nil
}

// Fold combines constants, and simplifies x | 0, x | -1 and x | ^x.
func (op *OrIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	switch x, y := op.LHS(), op.RHS(); {
	case intIs(consts[1], apint.Int.IsAllOnes):
		return consts[1]
	case complemented(y) == x:
		return y.Op().Operand(1)
	case complemented(x) == y:
		return x.Op().Operand(1)
	}
	return opcode.Fold(op.Op(), consts)
}

// Fold combines constants, and simplifies x ^ 0, x ^ x and (x ^ y) ^ y.
func (op *XOrIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if folded := opcode.Fold(op.Op(), consts); folded != nil {
		return folded
	}
	return cmp.Or(partner(op.LHS(), XOrIDef, op.RHS()), partner(op.RHS(), XOrIDef, op.LHS()))
}

// Fold adds constants, and simplifies x + 0.
func (op *AddUIExtendedOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isZero(consts[1]) {
		return both(op.LHS(), constfold.Bool(op.Overflow(), false))
	}
	return opcode.Fold(op.Op(), consts)
}

// Fold multiplies constants, and simplifies x * 0.
func (op *MulSIExtendedOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldHalves(op.Op(), consts)
}

// Fold multiplies constants, and simplifies x * 0 and x * 1.
func (op *MulUIExtendedOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isOne(consts[1]) {
		return both(op.LHS(), constfold.Int(op.High(), 0))
	}
	return foldHalves(op.Op(), consts)
}

func foldHalves(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	if isZero(consts[1]) {
		return both(consts[1], consts[1])
	}
	return opcode.Fold(op, consts)
}

func both(first, second mlir.FoldResult) mlir.FoldResult {
	if first == nil || second == nil {
		return nil
	}
	return mlir.FoldResults{first, second}
}

// ResultName names a multiple of the vector scale, as in %c4_vscale.
func (op *MulIOp) ResultName(int) string {
	for i, v := range op.Op().Operands() {
		if scale := v.Op(); scale != nil && scale.Name() == "vector.vscale" {
			if n, ok := scalarInt(op.Op().Operand(1 - i)); ok {
				return "c" + strconv.FormatInt(n.Int64(), 10) + "_vscale"
			}
		}
	}
	return ""
}
