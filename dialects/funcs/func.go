package funcs

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Define builds a public function of one block. Body fills the block and returns the values to return,
// whose types are the function's result types.
func Define(b *mlir.Builder, name string, args []mlir.Type, body func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value) *FuncOp {
	fn := Func(b, name, b.Context().FunctionType(args, nil))
	inside := b.At(mlir.AtEnd(b.AddBlock(fn.Body(), args...)))
	results := body(inside, fn.Body().Args())
	Return(inside, results)
	fn.SetSignature(args, mlir.TypesOf(results))
	return fn
}

// Declare builds the private declaration of a function that is defined elsewhere.
func Declare(b mlir.Creator, name string, args, results []mlir.Type) *FuncOp {
	fn := Func(b, name, b.Context().FunctionType(args, results))
	mlir.SetVisibility(fn, mlir.Private)
	return fn
}

// Signature returns the types of the arguments and results.
func (op *FuncOp) Signature() (args, results []mlir.Type) {
	t := op.FunctionType()
	return t.Inputs(), t.Results()
}

// SetSignature changes the function's type, but not its body.
func (op *FuncOp) SetSignature(args, results []mlir.Type) {
	op.SetFunctionType(op.Op().Context().FunctionType(args, results))
}

// IsDeclaration reports whether the function has no body.
func (op *FuncOp) IsDeclaration() bool { return op.Body().Empty() }

// Verify checks the values against the function's result types.
func (op *ReturnOp) Verify() error {
	fn, ok := mlir.As[*FuncOp](op.Op().Parent())
	if !ok {
		return nil
	}
	if want := fn.FunctionType().Results(); !mlir.HaveTypes(op.Values(), want) {
		return fmt.Errorf("returns (%s), but @%s returns (%s)", typeList(op.Values()), fn.SymName(), mlir.TypeList(want))
	}
	return nil
}

func typeList(values []*mlir.Value) string { return mlir.TypeList(mlir.TypesOf(values)) }
