package llvm

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Define gives the function an entry block with its arguments, and returns a builder at the end of that.
func (op *FuncOp) Define(b *mlir.Builder) *mlir.Builder {
	return b.At(mlir.AtEnd(b.AddBlock(op.Body(), op.FunctionType().Inputs()...)))
}

// Args returns the arguments of the entry block.
func (op *FuncOp) Args() []*mlir.Value { return op.Body().Args() }

// Signature returns the types of the fixed arguments, and of the result unless it is void.
func (op *FuncOp) Signature() (args, results []mlir.Type) {
	return op.FunctionType().Inputs(), op.FunctionType().Results()
}

// SetSignature changes the function's type, but not its body. Several results become a struct.
func (op *FuncOp) SetSignature(args, results []mlir.Type) {
	ctx := op.Op().Context()
	var result mlir.Type
	if len(results) == 1 {
		result = results[0]
	} else if len(results) > 1 {
		result = NewStructType(ctx, results...)
	}
	op.SetFunctionType(NewFuncType(ctx, result, args, op.FunctionType().Variadic()))
}

// Subprogram returns the debug info that is fused into the function's location, or nil.
func (op *FuncOp) Subprogram() *DISubprogramAttr {
	loc, _ := op.Op().Loc().Find(func(l mlir.Location) bool { return is[*DISubprogramAttr](l.Metadata()) })
	return mlir.Cast[*DISubprogramAttr](loc.Metadata())
}

// Verify checks the linkage and the hints about inlining.
func (op *FuncOp) Verify() error {
	switch linkage := op.Linkage(); {
	case linkage == LinkageCommon:
		return errors.New("cannot have 'common' linkage")
	case op.Body().Empty() && linkage != LinkageExternal && linkage != LinkageExternWeak:
		return errors.New("has no body, and so needs 'external' or 'extern_weak' linkage")
	case op.Body().Empty():
	case op.NoInline() && op.AlwaysInline():
		return errors.New("cannot be both no_inline and always_inline")
	case op.OptimizeNone() && !op.NoInline():
		return errors.New("must be no_inline to be optimize_none")
	}
	return nil
}

// VerifyRegions checks the arguments' types, that all exceptions have one type, and that block tags are unique.
func (op *FuncOp) VerifyRegions() error {
	for i, arg := range op.Args() {
		if !IsCompatible(arg.Type()) {
			return fmt.Errorf("has argument %d of type %s, which LLVM lacks", i, mlir.Brief(arg.Type()))
		}
	}
	var exception mlir.Type
	var tags []*BlockTagOp
	for nested := range op.Body().Walk() {
		var t mlir.Type
		switch nested.Def() {
		case LandingpadDef:
			t = nested.Result(0).Type()
		case ResumeDef:
			t = nested.Operand(0).Type()
		case BlockTagDef:
			tags = append(tags, (*BlockTagOp)(nested))
			continue
		default:
			continue
		}
		if exception = cmp.Or(exception, t); t != exception {
			return nested.Errorf("has an exception of type %s, but those before it in the function have %s", mlir.Brief(t), mlir.Brief(exception))
		}
	}
	return verifyUniqueTags(tags)
}

// VerifySymbols checks the comdat.
func (op *FuncOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyComdat(symbols, op.Op(), op.Comdat())
}
