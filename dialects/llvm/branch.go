package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Br builds the op llvm.br. See [BrOp].
func Br(b mlir.Creator, dest *mlir.Block, args ...*mlir.Value) *BrOp {
	return (*BrOp)(b.Create(BrDef, mlir.Parts{Operands: args, Successors: []*mlir.Block{dest}}))
}

// A Target is a block to go to, with the values for its arguments.
type Target struct {
	Block *mlir.Block
	Args  []*mlir.Value
}

// To returns the target that passes args to block.
func To(block *mlir.Block, args ...*mlir.Value) Target { return Target{block, args} }

// CondBr builds the op llvm.cond_br. See [CondBrOp].
func CondBr(b mlir.Creator, condition *mlir.Value, ifTrue, ifFalse Target, options ...mlir.Option) *CondBrOp {
	return (*CondBrOp)(b.Create(CondBrDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{{condition}, ifTrue.Args, ifFalse.Args},
		Successors:    []*mlir.Block{ifTrue.Block, ifFalse.Block},
	}, options...))
}

// Verify checks the weights.
func (op *CondBrOp) Verify() error { return verifyWeights(op.Op(), op.BranchWeights()) }

func verifyWeights(op *mlir.Op, weights []int64) error {
	if n := len(op.Successors()); len(weights) > 0 && len(weights) != n {
		return fmt.Errorf("has %d branch weights for %d successors", len(weights), n)
	}
	return nil
}

// Return builds the op llvm.return, with a result or with none. See [ReturnOp].
func Return(b mlir.Creator, result ...*mlir.Value) *ReturnOp {
	return (*ReturnOp)(b.Create(ReturnDef, mlir.Parts{Operands: result}))
}

// Verify checks the operand against the result type of the function.
func (op *ReturnOp) Verify() error {
	fn, ok := mlir.Enclosing[*FuncOp](op)
	if !ok || fn.FunctionType() == nil {
		return nil
	}
	if want := fn.FunctionType().Results(); !mlir.HaveTypes(op.Op().Operands(), want) {
		got := mlir.TypesOf(op.Op().Operands())
		return op.Op().Errorf("returns (%s), but the function returns (%s)", mlir.TypeList(got), mlir.TypeList(want)).
			Notef(fn.Op().Loc(), "the function is here")
	}
	return nil
}
