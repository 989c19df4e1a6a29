// Package constuse puts a constant in the place of a value where a branch has decided it.
package constuse

import (
	"iter"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Replace makes those of ops that use v use a constant instead, which it builds where r stands if there are any.
func Replace(r *rewrite.Rewriter, ops iter.Seq[*mlir.Op], v *mlir.Value, value mlir.Attribute) {
	var constant *mlir.Value
	for op := range ops {
		for i, operand := range op.Operands() {
			if operand != v {
				continue
			}
			if constant == nil {
				constant = arith.Constant(r, value)
			}
			r.SetOperand(op, i, constant)
		}
	}
}
