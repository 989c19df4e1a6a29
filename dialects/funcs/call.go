package funcs

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// CallFunc builds a call of fn and returns its results.
func CallFunc(b mlir.Creator, fn *FuncOp, args ...*mlir.Value) []*mlir.Value {
	return Call(b, fn.FunctionType().Results(), args, fn.SymName()).Outputs()
}

// CallTarget returns the reference to the callee.
func (op *CallOp) CallTarget() mlir.FoldResult { return op.Op().PropAt(0) }

// CallArgs returns the arguments.
func (op *CallOp) CallArgs() []*mlir.Value { return op.Args() }

// CallTarget returns the value that is called.
func (op *CallIndirectOp) CallTarget() mlir.FoldResult { return op.Callee() }

// CallArgs returns the arguments.
func (op *CallIndirectOp) CallArgs() []*mlir.Value { return op.Args() }

// VerifySymbols checks that the callee is a function of the call's type.
func (op *CallOp) VerifySymbols(symbols *mlir.Symbols) error {
	t, err := functionType(symbols, op.Op(), op.Callee())
	switch {
	case t == nil:
		return err
	case !mlir.HaveTypes(op.Args(), t.Inputs()):
		return fmt.Errorf("passes (%s), but @%s takes (%s)", typeList(op.Args()), op.Callee(), mlir.TypeList(t.Inputs()))
	case !mlir.HaveTypes(op.Outputs(), t.Results()):
		return fmt.Errorf("expects (%s), but @%s returns (%s)", typeList(op.Outputs()), op.Callee(), mlir.TypeList(t.Results()))
	}
	return nil
}

// VerifySymbols checks that the constant names a function of its type.
func (op *ConstantOp) VerifySymbols(symbols *mlir.Symbols) error {
	t, err := functionType(symbols, op.Op(), op.Value())
	if t != nil && t != op.F().Type() {
		return fmt.Errorf("has the type %s, but @%s has the type %s", op.F().Type(), op.Value(), t)
	}
	return err
}

// functionType returns neither a type nor an error for an unregistered op, which may be a function.
func functionType(symbols *mlir.Symbols, user *mlir.Op, name string) (*mlir.FunctionType, error) {
	target := symbols.Lookup(user, name)
	if fn, ok := mlir.As[*FuncOp](target); ok {
		return fn.FunctionType(), nil
	}
	switch {
	case target == nil:
		return nil, fmt.Errorf("refers to @%s, which is not defined", name)
	case target.Def() != nil:
		return nil, user.Errorf("refers to @%s, which is not a func.func", name).Notef(target.Loc(), "it is defined here")
	}
	return nil, nil
}

var callDirectly = rewrite.On("func-call-directly", func(r *rewrite.Rewriter, op *CallIndirectOp) {
	if callee, ok := mlir.ConstantOf(op.Callee()).(*mlir.SymbolRefAttr); ok && len(callee.Path()) == 1 {
		r.ReplaceWithOp(op, Call(r, mlir.TypesOf(op.Outputs()), op.Args(), callee.Root()))
	}
})
