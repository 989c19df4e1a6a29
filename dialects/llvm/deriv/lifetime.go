package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func (*target) Lifetime(op *mlir.Op) (fresh *mlir.Value, marks bool) {
	if op.Def() == llvm.LifetimeStartDef {
		return op.Operand(0), true
	}
	return nil, op.Def() == llvm.StackSaveDef || op.Def() == llvm.StackRestoreDef
}

// dropLifetimes erases the starts of lifetimes, which would let the compiler discard what the reverse sweep reads.
func dropLifetimes(fn *mlir.Op) {
	for _, op := range slices.Collect(mlir.All[*llvm.LifetimeStartOp](fn)) {
		op.Op().Erase()
	}
}
