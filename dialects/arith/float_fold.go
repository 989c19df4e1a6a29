package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Fold negates a constant, and simplifies -(-x).
func (op *NegFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := sourceOf(op.Operand(), NegFDef); x != nil {
		return x
	}
	return opcode.Fold(op.Op(), consts)
}

// Fold multiplies constants, and simplifies x * 1, and x * 0 if the flags allow.
func (op *MulFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if floatIs(consts[1], apfloat.Float.IsZero) && op.Fastmath().Has(FastMathNoNaNs|FastMathNoSignedZeros) {
		return op.RHS()
	}
	return opcode.Fold(op.Op(), consts)
}
