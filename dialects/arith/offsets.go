package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

// An offset is an addition or subtraction with a constant, read as ±x ± constant.
type offset struct {
	x                   *mlir.Value
	constant            apint.Int
	negated, subtracted bool // the signs of x and of the constant
}

func offsetOf(op *mlir.Op) (offset, bool) {
	if op == nil || op.Def() != AddIDef && op.Def() != SubIDef {
		return offset{}, false
	}
	subtracts := op.Def() == SubIDef
	if n, ok := scalarInt(op.Operand(1)); ok {
		return offset{x: op.Operand(0), constant: n, subtracted: subtracts}, true
	}
	n, ok := scalarInt(op.Operand(0))
	return offset{x: op.Operand(1), constant: n, negated: true}, ok && subtracts
}

// mergeOffsets turns (x + 1) + 2 into x + 3, and likewise with subtractions.
var mergeOffsets = rewrite.On("arith-merge-offsets", func(r *rewrite.Rewriter, op *mlir.Op) {
	outer, ok := offsetOf(op)
	if !ok {
		return
	}
	inner, ok := offsetOf(outer.x.Op())
	if !ok || inner.x == outer.x {
		return
	}
	innerSubtracted := inner.subtracted != outer.negated
	flags := OverflowOf(op) & OverflowOf(outer.x)
	// merged builds the sum of the two constants with these signs, and drops the flags that it breaks.
	merged := func(subtractInner, subtractOuter bool) *mlir.Value {
		sum := func(m, n apint.Int) apint.Int { return negatedIf(subtractInner, m).Add(negatedIf(subtractOuter, n)) }
		flags = stillHolding(flags, inner.x, inner.constant, outer.constant, sum)
		return Constant(r, r.Context().WideIntAttr(inner.x.Type(), sum(inner.constant, outer.constant)))
	}
	switch {
	case outer.negated != inner.negated:
		constant := merged(innerSubtracted, outer.subtracted)
		r.Replace(op, SubI(r, constant, inner.x, flags))
	case outer.subtracted && inner.subtracted:
		constant := merged(false, false)
		r.Replace(op, SubI(r, inner.x, constant, flags))
	case outer.subtracted:
		r.Replace(op, AddI(r, inner.x, merged(false, true))) // MLIR keeps no flags here.
	default:
		constant := merged(innerSubtracted, false)
		r.Replace(op, AddI(r, inner.x, constant, flags))
	}
}).For(AddIDef, SubIDef)

func negatedIf(negate bool, n apint.Int) apint.Int {
	if negate {
		return n.Neg()
	}
	return n
}

// mergeFactors turns (x * 2) * 3 into x * 6.
var mergeFactors = rewrite.On("arith-merge-factors", func(r *rewrite.Rewriter, op *MulIOp) {
	x, factor, _ := operandsOf(op.LHS(), MulIDef)
	m, innerKnown := scalarInt(factor)
	n, outerKnown := scalarInt(op.RHS())
	if !innerKnown || !outerKnown || x == op.LHS() {
		return
	}
	// If the factors' product wraps as an unsigned number, then nuw held only for an x of zero, and still does.
	flags := OverflowOf(op) & OverflowOf(op.LHS())
	flags = flags&NUW | stillHolding(flags&NSW, x, m, n, apint.Int.Mul)
	r.Replace(op, MulI(r, x, Constant(r, r.Context().WideIntAttr(x.Type(), m.Mul(n))), flags))
})

// stillHolding returns those flags of two ops on x that hold for one op with their constants merged. A flag says
// that the result is what it would be with unbounded integers, which stays so if the merged constant is too.
func stillHolding(flags Overflow, x *mlir.Value, m, n apint.Int, merge func(m, n apint.Int) apint.Int) Overflow {
	if flags == 0 {
		return 0
	}
	width := opcode.Width(x)
	wide := 2*width + 2
	m, n = m.Trunc(width), n.Trunc(width)
	if merge(m.SExt(wide), n.SExt(wide)).SignedBitLen() > width {
		flags &^= NSW
	}
	if merge(m.ZExt(wide), n.ZExt(wide)).BitLen() > width {
		flags &^= NUW
	}
	return flags
}
