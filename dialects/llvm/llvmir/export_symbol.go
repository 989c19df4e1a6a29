package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An externalList holds the functions that are called without being in the module.
type externalList struct {
	names      textList
	signatures []externalSignature
}

type externalSignature struct {
	result, params string
	// several says that calls disagree, as those of an intrinsic named without its overloads may.
	// It then stays undeclared, and LLVM declares each overload itself.
	several bool
}

func (x *Exporter) external(name, result, params string) string {
	if x.symbols.Lookup(name) == nil {
		list, signature := &x.externals, externalSignature{result: result, params: params}
		if i := list.names.add(name); i == len(list.signatures) {
			list.signatures = append(list.signatures, signature)
		} else if list.signatures[i] != signature && strings.HasPrefix(name, "llvm.") {
			list.signatures[i].several = true
		}
	}
	return "@" + identifierText(name)
}

func (x *Exporter) putExternals() {
	for i, name := range x.externals.names.texts {
		s := x.externals.signatures[i]
		x.putIf(!s.several, "\ndeclare ", s.result, " @", identifierText(name), s.params, "\n")
	}
}

// symbol returns the text of a name that the module must define.
func (x *Exporter) symbol(name string) string {
	if name == "" || strings.Contains(name, "\x00") {
		x.failf("needs the symbol %q, whose name LLVM IR does not allow", name)
	}
	if x.symbols.Lookup(name) == nil {
		x.failf("refers to %s, which is not defined", x.ctx.SymbolRefAttr(name))
	}
	return "@" + identifierText(name)
}

// spaceOf returns the address space of a symbol.
func (x *Exporter) spaceOf(symbol *mlir.Op) int64 {
	switch view := symbol.View().(type) {
	case *llvm.GlobalOp:
		return view.AddrSpace()
	case *llvm.AliasOp:
		return view.AddrSpace()
	case *llvm.IFuncOp:
		return view.AddressSpace()
	case *llvm.ComdatOp:
		x.failf("refers to a table of comdats, which has no address")
	}
	if space := symbol.Attrs().Get(addrSpaceAttr); space != nil {
		return mlir.IntValue(space)
	}
	return x.programSpace
}

// address returns the text of a symbol with its type.
func (x *Exporter) address(name string) string {
	text := x.symbol(name)
	return x.Type(llvm.NewPtrType(x.ctx, x.spaceOf(x.symbols.Lookup(name)))) + " " + text
}

// addressIn is address where LLVM IR needs a pointer in some address space.
func (x *Exporter) addressIn(space int64, name string) string {
	x.symbolIn(space, name)
	return x.address(name)
}

// symbolIn is symbol for one that is used as a pointer in some address space.
func (x *Exporter) symbolIn(space int64, name string) string {
	text := x.symbol(name)
	if own := x.spaceOf(x.symbols.Lookup(name)); own != space {
		x.failf("takes %s to be in address space %d, but it is in %d", x.ctx.SymbolRefAttr(name), space, own)
	}
	return text
}
