package arith

import (
	"strconv"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold adds constants, and simplifies x + 0 and (x - y) + y.
func (op *AddIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isZero(consts[1]) {
		return op.LHS()
	}
	if x, y, _ := operandsOf(op.LHS(), SubIDef); y == op.RHS() {
		return x
	}
	if x, y, _ := operandsOf(op.RHS(), SubIDef); y == op.LHS() {
		return x
	}
	return constfold.Binary(op.Result(), consts[0], consts[1], apint.Int.Add)
}

// Fold subtracts constants, and simplifies x - x, x - 0 and (x + y) - y.
func (op *SubIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if op.LHS() == op.RHS() {
		return constfold.Int(op.Result(), 0)
	}
	if isZero(consts[1]) {
		return op.LHS()
	}
	if x := partner(op.LHS(), AddIDef, op.RHS()); x != nil {
		return x
	}
	return constfold.Binary(op.Result(), consts[0], consts[1], apint.Int.Sub)
}

// Fold multiplies constants, and simplifies x * 0 and x * 1.
func (op *MulIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldWithUnits(op, consts, apint.Int.IsOne, apint.Int.IsZero, apint.Int.Mul)
}

// foldWithUnits folds an op that an identity on its right leaves without effect, and
// that an absorbing value there decides.
func foldWithUnits(view mlir.View, consts []mlir.Attribute, identity, absorbing func(apint.Int) bool, f func(x, y apint.Int) apint.Int) mlir.FoldResult {
	op := view.Op()
	switch n, known := mlir.ConstInt(consts[1]); {
	case known && absorbing(n):
		return op.Operand(1)
	case known && identity(n):
		return op.Operand(0)
	}
	return constfold.Binary(op.Result(0), consts[0], consts[1], f)
}

// Fold compares constants, and simplifies equal operands and the ends of the range.
func (op *MaxSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldExtremum(op, consts, apint.Int.IsMinSigned, apint.Int.IsMaxSigned, apint.Int.SMax)
}

// Fold compares constants, and simplifies equal operands and the ends of the range.
func (op *MinSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldExtremum(op, consts, apint.Int.IsMaxSigned, apint.Int.IsMinSigned, apint.Int.SMin)
}

// Fold compares constants, and simplifies equal operands and the ends of the range.
func (op *MaxUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldExtremum(op, consts, apint.Int.IsZero, apint.Int.IsAllOnes, apint.Int.UMax)
}

// Fold compares constants, and simplifies equal operands and the ends of the range.
func (op *MinUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldExtremum(op, consts, apint.Int.IsAllOnes, apint.Int.IsZero, apint.Int.UMin)
}

func foldExtremum(view mlir.View, consts []mlir.Attribute, identity, absorbing func(apint.Int) bool, f func(x, y apint.Int) apint.Int) mlir.FoldResult {
	op := view.Op()
	if op.Operand(0) == op.Operand(1) {
		return op.Operand(0)
	}
	if dependsOnIndexWidth(op, consts) {
		return nil
	}
	return foldWithUnits(view, consts, identity, absorbing, f)
}

// Fold adds constants, and simplifies x + 0.
func (op *AddUIExtendedOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isZero(consts[1]) {
		return both(op.LHS(), constfold.Bool(op.Overflow(), false))
	}
	if dependsOnIndexWidth(op.Op(), consts) {
		return nil
	}
	return both(constfold.Binary(op.Sum(), consts[0], consts[1], apint.Int.Add),
		constfold.Binary(op.Overflow(), consts[0], consts[1], func(x, y apint.Int) apint.Int {
			_, carry := x.UAddOverflow(y)
			return apint.FromBool(carry)
		}))
}

// Fold multiplies constants, and simplifies x * 0.
func (op *MulSIExtendedOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldHalves(op.Low(), consts, apint.Int.SMulHigh)
}

// Fold multiplies constants, and simplifies x * 0 and x * 1.
func (op *MulUIExtendedOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isOne(consts[1]) {
		return both(op.LHS(), constfold.Int(op.High(), 0))
	}
	return foldHalves(op.Low(), consts, apint.Int.UMulHigh)
}

func foldHalves(half *mlir.Value, consts []mlir.Attribute, high func(x, y apint.Int) apint.Int) mlir.FoldResult {
	if isZero(consts[1]) {
		return both(consts[1], consts[1])
	}
	if dependsOnIndexWidth(half.Op(), consts) {
		return nil
	}
	return both(constfold.Binary(half, consts[0], consts[1], apint.Int.Mul), constfold.Binary(half, consts[0], consts[1], high))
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
