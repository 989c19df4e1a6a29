package llvm

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// lookupGlobal finds a symbol of the module that holds from.
func lookupGlobal(symbols *mlir.Symbols, from *mlir.Op, name string) *mlir.Op {
	for op := from.Parent(); op != nil; op = op.Parent() {
		if op.Has(mlir.HasSymbolTable) && op.Has(mlir.IsolatedFromAbove) {
			return symbols.Table(op).Lookup(name)
		}
		if op.Def() == nil {
			return symbols.Lookup(op, name)
		}
	}
	return nil
}

// isUnregistered reports whether a symbol is defined by an op of which nothing is known, such as one kept as text.
func isUnregistered(symbol *mlir.Op) bool { return symbol != nil && symbol.Def() == nil }

func verifyInModule(op *mlir.Op) error {
	if parent := op.Parent(); parent != nil && (!parent.MightHave(mlir.HasSymbolTable) || !parent.MightHave(mlir.IsolatedFromAbove)) {
		return errors.New("must stand directly in a module")
	}
	return nil
}

// Fold returns the reference to the symbol.
func (op *AddressOfOp) Fold([]mlir.Attribute) mlir.FoldResult { return op.Op().PropAt(0) }

// VerifySymbols checks that the symbol has an address, in the result's address space.
func (op *AddressOfOp) VerifySymbols(symbols *mlir.Symbols) error {
	symbol := lookupGlobal(symbols, op.Op(), op.GlobalName())
	if symbol == nil {
		return fmt.Errorf("refers to %s, which is not defined", op.Op().PropAt(0))
	}
	var space int64
	switch symbol := symbol.View().(type) {
	case *GlobalOp:
		space = symbol.AddrSpace()
	case *AliasOp:
		space = symbol.AddrSpace()
	case *FuncOp, *IFuncOp:
		return nil
	default:
		if symbol.Def() == nil {
			return nil
		}
		return errors.New("must refer to a global, function, alias or ifunc of this dialect")
	}
	if t, ok := op.Res().Type().(*PtrType); ok && t.AddressSpace() != space {
		return fmt.Errorf("has the type %s, but %s is in address space %d", t, op.Op().PropAt(0), space)
	}
	return nil
}

// Fold returns the attribute that stands for the address.
func (op *DSOLocalEquivalentOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return NewDSOLocalEquivalentAttr(op.Op().Context(), op.FunctionName())
}

// VerifySymbols checks that the symbol is a function, or an alias of one, that surely exists.
func (op *DSOLocalEquivalentOp) VerifySymbols(symbols *mlir.Symbols) error {
	symbol := lookupGlobal(symbols, op.Op(), op.FunctionName())
	if alias, ok := mlir.As[*AliasOp](symbol); ok {
		for address := range mlir.All[*AddressOfOp](alias) {
			if mlir.Is[*GlobalOp](lookupGlobal(symbols, address.Op(), address.GlobalName())) {
				return errors.New("must refer to an alias of a function, not of a global")
			}
		}
	} else if !mlir.Is[*FuncOp](symbol) && !isUnregistered(symbol) {
		return errors.New("must refer to an 'llvm.func' or an 'llvm.mlir.alias'")
	}
	if Linkage(mlir.EnumValue(symbol.Prop("linkage"))) == LinkageExternWeak {
		return errors.New("cannot refer to a function with 'extern_weak' linkage")
	}
	return nil
}
