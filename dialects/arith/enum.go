package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Inverse returns the predicate that holds where p does not.
func (p IntPredicate) Inverse() IntPredicate {
	return [...]IntPredicate{IntNE, IntEQ, IntSGE, IntSGT, IntSLE, IntSLT, IntUGE, IntUGT, IntULE, IntULT}[p]
}

// swapped returns the predicate that holds for y and x where p holds for x and y.
func (p IntPredicate) swapped() IntPredicate {
	return [...]IntPredicate{IntEQ, IntNE, IntSGT, IntSGE, IntSLT, IntSLE, IntUGT, IntUGE, IntULT, IntULE}[p]
}

// Code returns the operation by which k combines two values, or "" for [RMWAssign].
func (k RMWKind) Code() opcode.Code {
	return [...]opcode.Code{
		RMWAddI: opcode.Add, RMWMulI: opcode.Mul, RMWAndI: opcode.And, RMWOrI: opcode.Or, RMWXOrI: opcode.Xor,
		RMWMaxS: opcode.SMax, RMWMaxU: opcode.UMax, RMWMinS: opcode.SMin, RMWMinU: opcode.UMin,
		RMWAddF: opcode.FAdd, RMWMulF: opcode.FMul,
		RMWMaximumF: opcode.Maximum, RMWMaxNumF: opcode.MaxNum, RMWMinimumF: opcode.Minimum, RMWMinNumF: opcode.MinNum,
	}[k]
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

// Start returns the float from which a reduction of this kind starts. As in MLIR, a sum starts from +0.
func (k RMWKind) Start(f *apfloat.Format) apfloat.Float {
	if k == RMWAddF {
		return apfloat.FromFloat64(f, 0)
	}
	return k.Code().FloatIdentity(f)
}
