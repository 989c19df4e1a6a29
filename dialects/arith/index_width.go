package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// dependsOnIndexWidth reports whether folding op at the 64 bits of its constants could give another
// result than computing it with the narrower index of its module. Numbers of less than half
// that width divide, shift, compare and multiply alike at both.
func dependsOnIndexWidth(op *mlir.Op, consts []mlir.Attribute) bool {
	operand := op.Operand(0)
	if consts[0] == nil && consts[len(consts)-1] == nil || mlir.ElemType(operand.Type()) != mlir.Index {
		return false
	}
	width := opcode.Width(operand)
	if width == widthOf(operand) {
		return false
	}
	for _, constant := range consts {
		if n, ok := mlir.ConstInt(constant); constant != nil && (!ok || n.BitLen() >= width/2) {
			return true
		}
	}
	return false
}
