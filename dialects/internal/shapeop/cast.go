package shapeop

import "github.com/gomlir/gomlir/mlir"

// SkipMemRefCasts folds op by giving it the ranked source of each memref.cast among its operands. The
// value that op stores, if any, must keep its type.
func SkipMemRefCasts(op *mlir.Op, stored *mlir.Value) (result mlir.FoldResult) {
	for i, v := range op.Operands() {
		if cast := v.Op(); cast != nil && cast != op && v != stored && cast.Name() == "memref.cast" && TypeOf(cast.Operand(0)).Ranked() {
			op.SetOperand(i, cast.Operand(0))
			result = mlir.InPlace
		}
	}
	return result
}
