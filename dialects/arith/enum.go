package arith

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Holds reports whether x and y compare as p says.
func (p IntPredicate) Holds(x, y apint.Int) bool {
	order := x.SCmp(y)
	if p >= IntULT {
		order = x.UCmp(y)
	}
	switch p {
	case IntEQ:
		return order == 0
	case IntNE:
		return order != 0
	case IntSLT, IntULT:
		return order < 0
	case IntSLE, IntULE:
		return order <= 0
	case IntSGT, IntUGT:
		return order > 0
	}
	return order >= 0
}

// Inverse returns the predicate that holds where p does not.
func (p IntPredicate) Inverse() IntPredicate {
	return [...]IntPredicate{IntNE, IntEQ, IntSGE, IntSGT, IntSLE, IntSLT, IntUGE, IntUGT, IntULE, IntULT}[p]
}

// Swapped returns the predicate that holds for y and x where p holds for x and y.
func (p IntPredicate) Swapped() IntPredicate {
	return [...]IntPredicate{IntEQ, IntNE, IntSGT, IntSGE, IntSLT, IntSLE, IntUGT, IntUGE, IntULT, IntULE}[p]
}

// Holds reports whether x and y compare as p says.
func (p FloatPredicate) Holds(x, y apfloat.Float) bool { return p.accepts(x.Compare(y)) }

func (p FloatPredicate) accepts(order apfloat.Ordering) bool {
	if order == apfloat.Unordered {
		return p >= FloatUEQ
	}
	switch p {
	case FloatOEQ, FloatUEQ:
		return order == apfloat.Equal
	case FloatONE, FloatUNE:
		return order != apfloat.Equal
	case FloatOGT, FloatUGT:
		return order == apfloat.Greater
	case FloatOGE, FloatUGE:
		return order != apfloat.Less
	case FloatOLT, FloatULT:
		return order == apfloat.Less
	case FloatOLE, FloatULE:
		return order != apfloat.Greater
	}
	return p == FloatORD || p == FloatTrue
}

// Mode returns r as package apfloat names it.
func (r Rounding) Mode() apfloat.RoundingMode {
	return [...]apfloat.RoundingMode{apfloat.NearestEven, apfloat.TowardNegative, apfloat.TowardPositive, apfloat.TowardZero, apfloat.NearestAway}[r]
}

// FastMathOf returns the flags in the property [FastMathProp] of an op of any dialect,
// or none if it has no such property.
func FastMathOf(op mlir.OpLike) FastMath {
	return FastMath(mlir.EnumValue(op.Op().Prop(FastMathProp.Name)))
}

// OverflowOf returns the overflow flags of an arith op, or none if it can have none.
func OverflowOf(op mlir.OpLike) Overflow {
	return Overflow(mlir.EnumValue(op.Op().Prop(overflowProp.Name)))
}
