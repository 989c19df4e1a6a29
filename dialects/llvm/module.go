package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// The attributes that a module may have.
const (
	DataLayoutAttrName         = "llvm.data_layout"
	TargetTripleAttrName       = "llvm.target_triple"
	TargetAttrName             = "llvm.target"
	ModuleAsmAttrName          = "llvm.module_asm"
	IdentAttrName              = "llvm.ident"
	CommandLineAttrName        = "llvm.commandline"
	DependentLibrariesAttrName = "llvm.dependent_libraries"
)

func verifyOpAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	if attr.Name != DataLayoutAttrName {
		return nil
	}
	text, ok := attr.Value.(*mlir.StringAttr)
	if !ok {
		return fmt.Errorf("needs a string as '%s'", attr.Name)
	}
	_, err := ParseDataLayout(op.Context(), text.Text())
	return err
}

// VerifyRegions checks that the region holds only selectors.
func (op *ComdatOp) VerifyRegions() error {
	for nested := range op.Op().Region(0).Ops() {
		if !mlir.Is[*ComdatSelectorOp](nested) {
			return nested.Errorf("cannot stand in 'llvm.comdat', which holds only selectors")
		}
	}
	return nil
}

func verifyComdat(symbols *mlir.Symbols, op *mlir.Op, comdat *mlir.SymbolRefAttr) error {
	if comdat == nil || isUnregistered(symbols.Lookup(op, comdat.Root())) {
		return nil
	}
	if !mlir.Is[*ComdatSelectorOp](symbols.Resolve(op, comdat)) {
		return fmt.Errorf("has the comdat %s, which is not an 'llvm.comdat_selector'", comdat)
	}
	return nil
}

// Verify checks that the op stands in a module.
func (op *LinkerOptionsOp) Verify() error { return verifyInModule(op.Op()) }

// Verify checks that the op stands in a module.
func (op *ModuleFlagsOp) Verify() error { return verifyInModule(op.Op()) }

// Verify checks that each function has a priority and data.
func (op *GlobalCtorsOp) Verify() error {
	return verifyStructors(op.Ctors(), op.Priorities(), op.Data())
}

// Verify checks that each function has a priority and data.
func (op *GlobalDtorsOp) Verify() error {
	return verifyStructors(op.Dtors(), op.Priorities(), op.Data())
}

// VerifySymbols checks that the functions are defined.
func (op *GlobalCtorsOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyDefined(symbols, op.Op(), op.Ctors())
}

// VerifySymbols checks that the functions are defined.
func (op *GlobalDtorsOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyDefined(symbols, op.Op(), op.Dtors())
}

func verifyStructors(functions, priorities, data *mlir.ArrayAttr) error {
	if functions.Len() != priorities.Len() || functions.Len() != data.Len() {
		return fmt.Errorf("has %d functions, %d priorities and %d data, but needs as many of each", functions.Len(), priorities.Len(), data.Len())
	}
	for _, datum := range data.Elems() {
		if !is[*ZeroAttr](datum) && !mlir.FlatSymbolRef.AcceptsAttr(datum) {
			return fmt.Errorf("needs a symbol or #llvm.zero as data, not %s", mlir.Brief(datum))
		}
	}
	return nil
}

func verifyDefined(symbols *mlir.Symbols, op *mlir.Op, functions *mlir.ArrayAttr) error {
	for _, name := range functions.Elems() {
		symbol := symbols.Lookup(op, mlir.StringValue(name))
		if fn, ok := mlir.As[*FuncOp](symbol); !isUnregistered(symbol) && (!ok || fn.Body().Empty()) {
			return fmt.Errorf("lists %s, which is not an 'llvm.func' with a body", name)
		}
	}
	return nil
}
