package opcode

import "github.com/gomlir/gomlir/mlir"

// TwoWay is attached to the definition of a branch to say that it goes to its first successor if its first
// operand is true, and otherwise to its second. It serves a branch that is no [mlir.BranchFolder].
type TwoWay struct{}

// Successor returns the position of the successor that a branch takes when its operands have the given
// constant values, or -1 if they do not decide it.
func Successor(branch *mlir.Op, consts []mlir.Attribute) int {
	if folder, ok := mlir.As[mlir.BranchFolder](branch); ok {
		return folder.SuccessorFor(consts)
	}
	if _, ok := mlir.Attached[TwoWay](branch.Info()); ok {
		if condition, known := mlir.ConstInt(consts[0]); known {
			return 1 - int(condition.Uint64())
		}
	}
	return -1
}
