package arith

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
)

// The patterns end because each shortens a chain of ops, moves an extension or
// negation outward, or makes an op that no pattern turns back.
func attach(registry *mlir.Registry) {
	for _, def := range []*mlir.OpDef{ShLIDef, ShRUIDef, ShRSIDef} {
		mlir.Attach(registry, def, mlir.FoldFunc(foldShift))
	}
	rewrite.DefineCanonical(registry, mergeOffsets, addNegated, subtractFromDifference, mergeFactors)
	rewrite.DefineCanonical(registry, dropCarry, dropHighHalf, signOfProduct)
	rewrite.DefineCanonical(registry, invertComparison, narrowBitwise, narrowEquality, compareConverted, cancelNegations)
	rewrite.DefineCanonical(registry, castPatterns...)
	rewrite.DefineCanonical(registry, selectPatterns...)
}

// addNegated turns x + y * -1 into x - y.
var addNegated = rewrite.On("arith-add-negated", func(r *rewrite.Rewriter, op *AddIOp) {
	if y, factor, ok := operandsOf(op.RHS(), MulIDef); ok && intIs(factor, apint.Int.IsAllOnes) {
		r.Replace(op, SubI(r, op.LHS(), y))
	} else if y, factor, ok := operandsOf(op.LHS(), MulIDef); ok && intIs(factor, apint.Int.IsAllOnes) {
		r.Replace(op, SubI(r, op.RHS(), y))
	}
})

// subtractFromDifference turns (x - y) - x into 0 - y.
var subtractFromDifference = rewrite.On("arith-sub-from-difference", func(r *rewrite.Rewriter, op *SubIOp) {
	if x, y, _ := operandsOf(op.LHS(), SubIDef); x == op.RHS() {
		if zero := constfold.Int(y, 0); zero != nil {
			r.Replace(op, SubI(r, Constant(r, zero), y, OverflowOf(op)&OverflowOf(op.LHS())))
		}
	}
})

var dropCarry = rewrite.On("arith-drop-carry", func(r *rewrite.Rewriter, op *AddUIExtendedOp) {
	if op.Overflow().Unused() {
		r.Replace(op, AddI(r, op.LHS(), op.RHS()), nil)
	}
})

var dropHighHalf = rewrite.On("arith-drop-high-half", func(r *rewrite.Rewriter, op *mlir.Op) {
	if op.Result(1).Unused() {
		r.Replace(op, MulI(r, op.Operand(0), op.Operand(1)), nil)
	}
}).For(MulSIExtendedDef, MulUIExtendedDef)

// signOfProduct knows that the high half of x * 1 repeats the sign of x.
var signOfProduct = rewrite.On("arith-mulsi-extended-one", func(r *rewrite.Rewriter, op *MulSIExtendedOp) {
	x := op.LHS()
	if isOne(op.RHS()) && widthOf(x) > 1 && mlir.ElemType(x.Type()) != mlir.Index {
		r.Replace(op, x, ExtSI(r, x.Type(), CmpI(r, x, ConstantInt(r, x.Type(), 0), IntSLT)))
	}
})

// invertComparison turns !(x < y) into x >= y.
var invertComparison = rewrite.On("arith-invert-cmpi", func(r *rewrite.Rewriter, op *XOrIOp) {
	if test, ok := mlir.As[*CmpIOp](op.LHS()); ok && mlir.ConstantOf(op.RHS()) == mlir.True {
		r.Replace(op, CmpI(r, test.LHS(), test.RHS(), test.Predicate().Inverse()))
	}
})

// narrowOperands returns x and y if op's operands are the same extension of them.
func narrowOperands(op *mlir.Op) (x, y *mlir.Value, ok bool) {
	if x = sourceOf(op.Operand(0), ExtUIDef, ExtSIDef); x != nil {
		y = sourceOf(op.Operand(1), op.Operand(0).Op().Def())
	}
	return x, y, y != nil && x.Type() == y.Type()
}

// narrowBitwise turns ext(x) & ext(y) into ext(x & y).
var narrowBitwise = rewrite.On("arith-narrow-bitwise", func(r *rewrite.Rewriter, op *mlir.Op) {
	if x, y, ok := narrowOperands(op); ok {
		narrow := r.Create(op.Def(), mlir.Parts{Operands: []*mlir.Value{x, y}})
		recast(r, op, op.Operand(0).Op().Def(), narrow.Result(0))
	}
}).For(AndIDef, OrIDef, XOrIDef)

// narrowEquality turns ext(x) == ext(y) into x == y.
var narrowEquality = rewrite.On("arith-narrow-equality", func(r *rewrite.Rewriter, op *CmpIOp) {
	if x, y, ok := narrowOperands(op.Op()); ok && (op.Predicate() == IntEQ || op.Predicate() == IntNE) {
		r.Replace(op, CmpI(r, x, y, op.Predicate()))
	}
})

// cancelNegations turns -x * -y into x * y.
var cancelNegations = rewrite.On("arith-cancel-negations", func(r *rewrite.Rewriter, op *mlir.Op) {
	if x, y := sourceOf(op.Operand(0), NegFDef), sourceOf(op.Operand(1), NegFDef); x != nil && y != nil {
		r.ReplaceWithOp(op, r.Create(op.Def(), mlir.Parts{Operands: []*mlir.Value{x, y}}, FastMathOf(op)))
	}
}).For(MulFDef, DivFDef)
