package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Remainder is [Direct] for a signed remainder. That of the most negative number by -1 is zero, whereas LLVM's is undefined.
func Remainder(def *mlir.OpDef) *convert.Pattern {
	return tollvm.Elementwise(def, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
		if mlir.ElemType(t) == mlir.I1 { // Its only divisor is -1.
			return llvm.ConstantInt(r, t, 0)
		}
		divisor := x[1]
		if mayBeMinusOne(divisor, t) && mayBeMinusOne(op.Operand(1), t) {
			isMinusOne := llvm.ICmp(r, divisor, llvm.ConstantInt(r, t, -1), llvm.IntEQ)
			divisor = llvm.Select(r, isMinusOne, llvm.ConstantInt(r, t, 1), divisor)
		}
		return Create(r, op, llvm.SRemDef, t, x[0], divisor)
	})
}

// mayBeMinusOne reports false for a constant that is not -1 once it has the type t.
func mayBeMinusOne(v *mlir.Value, t mlir.Type) bool {
	value := mlir.ConstantOf(v)
	if dense, ok := value.(*mlir.DenseAttr); ok && dense.IsSplat() {
		value = dense.At(v.Context(), 0)
	}
	n, ok := value.(*mlir.IntegerAttr)
	return !ok || n.Value().SExt(mlir.BitWidth(mlir.ElemType(t))).IsAllOnes()
}

// The divisions that LLVM lacks become other arith ops, which are then converted in turn.

func hasConstants(v *mlir.Value) bool {
	shaped, ok := v.Type().(mlir.ShapedType)
	return !ok || shaped.Static()
}

var expandCeilDivU = rewrite.On("arith-expand-ceildivui", func(r *rewrite.Rewriter, op *arith.CeilDivUIOp) {
	if x, y := op.LHS(), op.RHS(); hasConstants(x) {
		zero := arith.ConstantInt(r, x.Type(), 0)
		isZero := arith.CmpI(r, x, zero, arith.IntEQ)
		one := arith.ConstantInt(r, x.Type(), 1)
		r.Replace(op, arith.Select(r, isZero, zero, arith.AddI(r, arith.DivUI(r, arith.SubI(r, x, one), y), one)))
	}
})

var expandCeilDivS = rewrite.On("arith-expand-ceildivsi", func(r *rewrite.Rewriter, op *arith.CeilDivSIOp) {
	if x, y := op.LHS(), op.RHS(); hasConstants(x) {
		zero, one := arith.ConstantInt(r, x.Type(), 0), arith.ConstantInt(r, x.Type(), 1)
		quotient, inexact := truncatedQuotient(r, x, y)
		roundedDown := arith.AndI(r, inexact, compareSigns(r, x, y, zero, arith.IntEQ))
		r.Replace(op, arith.Select(r, roundedDown, arith.AddI(r, quotient, one), quotient))
	}
})

var expandFloorDivS = rewrite.On("arith-expand-floordivsi", func(r *rewrite.Rewriter, op *arith.FloorDivSIOp) {
	if x, y := op.LHS(), op.RHS(); hasConstants(x) {
		quotient, inexact := truncatedQuotient(r, x, y)
		roundedUp := arith.AndI(r, inexact, compareSigns(r, x, y, arith.ConstantInt(r, x.Type(), 0), arith.IntNE))
		r.Replace(op, arith.Select(r, roundedUp, arith.AddI(r, quotient, arith.ConstantInt(r, x.Type(), -1)), quotient))
	}
})

func truncatedQuotient(b mlir.Creator, x, y *mlir.Value) (quotient, inexact *mlir.Value) {
	quotient = arith.DivSI(b, x, y)
	return quotient, arith.CmpI(b, x, arith.MulI(b, quotient, y), arith.IntNE)
}

func compareSigns(b mlir.Creator, x, y, zero *mlir.Value, predicate arith.IntPredicate) *mlir.Value {
	return arith.CmpI(b, arith.CmpI(b, x, zero, arith.IntSLT), arith.CmpI(b, y, zero, arith.IntSLT), predicate)
}
