package arith

import (
	"cmp"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
)

// Fold compares constants and equal operands, drops a test that repeats an i1, and
// moves a constant to the right.
func (op *CmpIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x, y, predicate := op.LHS(), op.RHS(), op.Predicate()
	if x == y {
		return constfold.Bool(op.Result(), opcode.Of(op).Predicate&opcode.Equal != 0)
	}
	if predicate == IntNE && isZero(consts[1]) {
		if bit := cmp.Or(sourceOf(x, ExtSIDef, ExtUIDef), x); bit.Type() == op.Result().Type() {
			return bit
		}
	}
	if predicate == IntEQ && isOne(consts[1]) && x.Type() == op.Result().Type() {
		return x
	}
	if consts[0] != nil && consts[1] == nil {
		op.SetPredicate(predicate.swapped())
		op.Op().SetOperands(y, x)
		return mlir.InPlace
	}
	if mlir.TypeOfAttr(consts[0]) == nil {
		return nil
	}
	return opcode.Fold(op.Op(), consts)
}

// Fold compares scalar constants, and anything with NaN.
func (op *CmpFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x, xKnown := consts[0].(*mlir.FloatAttr)
	y, yKnown := consts[1].(*mlir.FloatAttr)
	switch {
	case xKnown && yKnown:
		return opcode.Fold(op.Op(), consts)
	case xKnown && x.Value().IsNaN() || yKnown && y.Value().IsNaN():
		return mlir.BoolAttr(opcode.Of(op).Predicate&opcode.Unordered != 0)
	}
	return nil
}

// compareConverted compares an integer itself, in place of the float that it was converted to.
var compareConverted = rewrite.On("arith-cmpf-of-int", func(r *rewrite.Rewriter, op *CmpFOp) {
	n := sourceOf(op.LHS(), SIToFPDef, UIToFPDef)
	constant, known := mlir.ConstantOf(op.RHS()).(*mlir.FloatAttr)
	if n == nil || !known || constant.Value().IsNaN() {
		return
	}
	limit, signed := constant.Value(), mlir.Is[*SIToFPOp](op.LHS())
	if !orderSurvives(widthOf(n), signed, limit) || op.Predicate() == FloatFalse || op.Predicate() == FloatTrue {
		return
	}
	accepted := opcode.Of(op).Predicate
	less, equal, greater := accepted&opcode.Less != 0, accepted&opcode.Equal != 0, accepted&opcode.Greater != 0
	decide := func(holds bool) { r.Replace(op, Constant(r, mlir.BoolAttr(holds))) }

	bound, status := limit.ToInt(widthOf(n), signed, apfloat.TowardZero)
	whole := limit.IsInteger()
	lowest, highest := rangeAsFloats(widthOf(n), signed, limit.Format())
	switch {
	case highest.Compare(limit) == apfloat.Less:
		decide(less)
	case lowest.Compare(limit) == apfloat.Greater:
		decide(greater)
	case less == greater && (less == equal || !whole):
		decide(less)
	case status&apfloat.Invalid == 0:
		if !whole && limit.IsNegative() { // The bound was rounded, and lies on one side of the limit.
			equal = greater
		} else if !whole {
			equal = less
		}
		r.Replace(op, CmpI(r, n, Constant(r, r.Context().WideIntAttr(n.Type(), bound)), intPredicateFor(less, equal, greater, signed)))
	}
})

// orderSurvives reports whether rounding an integer to the format of limit never changes how the two compare.
func orderSurvives(width int, signed bool, limit apfloat.Float) bool {
	format := limit.Format()
	if !format.HasSign() || !format.HasInf() && width > format.MaxExponent() {
		return false
	}
	if width <= format.Precision() {
		return true
	}
	if signed {
		width--
	}
	if limit.IsInf() {
		return format.MaxExponent() >= width
	}
	magnitude, status := limit.Abs().ToInt(width+1, false, apfloat.TowardZero)
	return status&apfloat.Invalid != 0 || magnitude.BitLen() <= format.Precision()
}

func rangeAsFloats(width int, signed bool, format *apfloat.Format) (lowest, highest apfloat.Float) {
	low, high := apint.New(width, 0), apint.MaxUnsigned(width)
	if signed {
		low, high = apint.MinSigned(width), apint.MaxSigned(width)
	}
	lowest, _ = apfloat.FromInt(format, low, signed, apfloat.NearestEven)
	highest, _ = apfloat.FromInt(format, high, signed, apfloat.NearestEven)
	return lowest, highest
}

// intPredicateFor returns the predicate that accepts the given orders, which are neither all nor none.
func intPredicateFor(less, equal, greater, signed bool) IntPredicate {
	var p IntPredicate
	switch {
	case less && greater:
		return IntNE
	case less && equal:
		p = IntSLE
	case less:
		p = IntSLT
	case greater && equal:
		p = IntSGE
	case greater:
		p = IntSGT
	default:
		return IntEQ
	}
	if !signed {
		p += IntULT - IntSLT
	}
	return p
}
