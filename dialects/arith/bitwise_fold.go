package arith

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold combines constants, and simplifies x & 0, x & -1, x & ^x and x & (x & y).
func (op *AndIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x, y := op.LHS(), op.RHS()
	switch {
	case isZero(consts[1]):
		return y
	case intIs(consts[1], apint.Int.IsAllOnes):
		return x
	case complemented(y) == x || complemented(x) == y:
		return constfold.Int(op.Result(), 0)
	case partner(x, AndIDef, y) != nil:
		return x
	case partner(y, AndIDef, x) != nil:
		return y
	}
	return constfold.Binary(op.Result(), consts[0], consts[1], apint.Int.And)
}

// Fold combines constants, and simplifies x | 0, x | -1 and x | ^x.
func (op *OrIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	switch x, y := op.LHS(), op.RHS(); {
	case isZero(consts[1]):
		return x
	case intIs(consts[1], apint.Int.IsAllOnes):
		return consts[1]
	case complemented(y) == x:
		return y.Op().Operand(1)
	case complemented(x) == y:
		return x.Op().Operand(1)
	}
	return constfold.Binary(op.Result(), consts[0], consts[1], apint.Int.Or)
}

// Fold combines constants, and simplifies x ^ 0, x ^ x and (x ^ y) ^ y.
func (op *XOrIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if isZero(consts[1]) {
		return op.LHS()
	}
	if op.LHS() == op.RHS() {
		return constfold.Int(op.Result(), 0)
	}
	if x := cmp.Or(partner(op.LHS(), XOrIDef, op.RHS()), partner(op.RHS(), XOrIDef, op.LHS())); x != nil {
		return x
	}
	return constfold.Binary(op.Result(), consts[0], consts[1], apint.Int.Xor)
}

// Fold shifts constants, and drops a shift by zero.
func (op *ShLIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldShift(op.Op(), consts, apint.Int.Shl)
}

// Fold shifts constants, and drops a shift by zero.
func (op *ShRUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldShift(op.Op(), consts, apint.Int.LShr)
}

// Fold shifts constants, and drops a shift by zero.
func (op *ShRSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldShift(op.Op(), consts, apint.Int.AShr)
}

func foldShift(op *mlir.Op, consts []mlir.Attribute, shift func(apint.Int, uint) apint.Int) mlir.FoldResult {
	if isZero(consts[1]) {
		return op.Operand(0)
	}
	if slices.ContainsFunc(consts, constfold.IsPoison) || dependsOnIndexWidth(op, consts) {
		return nil
	}
	return constfold.TryBinary(op.Result(0), consts[0], consts[1], func(x, n apint.Int) (apint.Int, bool) {
		if !n.IsUint64() || n.Uint64() >= uint64(x.Width()) {
			return x, false
		}
		return shift(x, uint(n.Uint64())), true
	})
}
