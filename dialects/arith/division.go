package arith

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold divides constants, and simplifies x / 1, and (x * y) / y if the product cannot wrap.
func (op *DivUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := otherFactor(op.LHS(), op.RHS(), NUW); x != nil {
		return x
	}
	return foldQuotient(op.Op(), consts, nonZero, apint.Int.UDiv)
}

// Fold divides constants, and simplifies x / 1, and (x * y) / y if the product cannot wrap.
func (op *DivSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := otherFactor(op.LHS(), op.RHS(), NSW); x != nil {
		return x
	}
	return foldQuotient(op.Op(), consts, quotientFits, apint.Int.SDiv)
}

// Fold divides constants, and simplifies x / 1.
func (op *CeilDivUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldQuotient(op.Op(), consts, nonZero, apint.Int.UCeilDiv)
}

// Fold divides constants, and simplifies x / 1. As in MLIR, the most negative value does not fold.
func (op *CeilDivSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	negatable := func(x, y apint.Int) bool { return !y.IsZero() && !x.IsMinSigned() && (x.IsZero() || !y.IsMinSigned()) }
	return foldQuotient(op.Op(), consts, negatable, apint.Int.SCeilDiv)
}

// Fold divides constants, and simplifies x / 1.
func (op *FloorDivSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldQuotient(op.Op(), consts, quotientFits, apint.Int.SFloorDiv)
}

// Fold divides constants, and simplifies x % 1.
func (op *RemUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldRemainder(op.Op(), consts, apint.Int.URem)
}

// Fold divides constants, and simplifies x % 1.
func (op *RemSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldRemainder(op.Op(), consts, apint.Int.SRem)
}

func otherFactor(product, factor *mlir.Value, noWrap Overflow) *mlir.Value {
	if x := partner(product, MulIDef, factor); x != nil && OverflowOf(product).Has(noWrap) {
		return x
	}
	return nil
}

func nonZero(_, y apint.Int) bool { return !y.IsZero() }

func quotientFits(x, y apint.Int) bool { return !y.IsZero() && (!x.IsMinSigned() || !y.IsAllOnes()) }

func foldQuotient(op *mlir.Op, consts []mlir.Attribute, defined func(x, y apint.Int) bool, divide func(x, y apint.Int) apint.Int) mlir.FoldResult {
	if isOne(consts[1]) {
		return op.Operand(0)
	}
	if dependsOnIndexWidth(op, consts) {
		return nil
	}
	return constfold.TryBinary(op.Result(0), consts[0], consts[1], constfold.Where(defined, divide))
}

func foldRemainder(op *mlir.Op, consts []mlir.Attribute, remainder func(x, y apint.Int) apint.Int) mlir.FoldResult {
	if isOne(consts[1]) {
		return constfold.Int(op.Result(0), 0)
	}
	if dependsOnIndexWidth(op, consts) {
		return nil
	}
	return constfold.TryBinary(op.Result(0), consts[0], consts[1], constfold.Where(nonZero, remainder))
}
