package memref

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Verify checks the initial value against the type.
func (op *GlobalOp) Verify() error {
	switch value := op.InitialValue().(type) {
	case nil, *mlir.UnitAttr, *mlir.OpaqueAttr:
		return nil
	case mlir.ElementsAttr:
		got, want := value.Type().(mlir.ShapedType), op.Type().(mlir.ShapedType)
		if got.Elem() != want.Elem() || !slices.Equal(got.Shape(), want.Shape()) {
			return fmt.Errorf("cannot fill %s with elements of type %s", mlir.Brief(want), mlir.Brief(got))
		}
		return nil
	default:
		return fmt.Errorf("needs elements or a unit attribute as its initial value, not %s", mlir.Brief(value))
	}
}

// VerifySymbols checks that the global exists and has the result's type.
func (op *GetGlobalOp) VerifySymbols(symbols *mlir.Symbols) error {
	found := symbols.Lookup(op, op.Name())
	if found != nil && found.Def() == nil {
		return nil
	}
	global, ok := mlir.As[*GlobalOp](found)
	if !ok {
		return fmt.Errorf("refers to %s, which is no memref.global", op.Op().Prop("name"))
	}
	if got := op.Result().Type(); got != global.Type() {
		return fmt.Errorf("must give %s, the type of %s, not %s", mlir.Brief(global.Type()), op.Op().Prop("name"), mlir.Brief(got))
	}
	return nil
}
