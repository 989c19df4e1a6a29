package llvm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// Global builds the op llvm.mlir.global. See [GlobalOp], [Initial] and [Immutable].
func Global(b mlir.Creator, name string, t mlir.Type, linkage Linkage, options ...mlir.Option) *GlobalOp {
	return (*GlobalOp)(b.Create(GlobalDef, symbolParts(b.Context(), name, t, linkage), options...))
}

// Alias builds the op llvm.mlir.alias, whose region still needs its block. See [AliasOp].
func Alias(b mlir.Creator, name string, t mlir.Type, linkage Linkage, options ...mlir.Option) *AliasOp {
	return (*AliasOp)(b.Create(AliasDef, symbolParts(b.Context(), name, t, linkage), options...))
}

// symbolParts fills in linkProps and the type that follows them.
func symbolParts(ctx *mlir.Context, name string, t mlir.Type, linkage Linkage) mlir.Parts {
	return mlir.Parts{Props: []mlir.Attribute{ctx.StringAttr(name), linkage.Attr(ctx), nil, nil, t}}
}

// Verify checks the global's type against its value and linkage, and its alignment.
func (op *GlobalOp) Verify() error {
	t, value := op.GlobalType(), op.Value()
	if err := cmp.Or(verifyGlobalType(t), verifyInModule(op.Op())); err != nil {
		return err
	}
	if target, ok := t.(*TargetType); ok && (!target.canBeGlobal() || value != nil) {
		return fmt.Errorf("can have the target type %s only if that allows it, and only with a region for its value", mlir.Brief(t))
	}
	if alignment, ok := op.Alignment(); ok && !isPowerOfTwo(alignment) {
		return fmt.Errorf("has the alignment %d, which is not a power of two", alignment)
	}
	switch linkage := op.Linkage(); {
	case linkage == LinkageCommon && value != nil && !isZero(value):
		return errors.New("must be zero to have 'common' linkage")
	case linkage == LinkageAppending && !is[*ArrayType](t):
		return errors.New("must be an array to have 'appending' linkage")
	}
	if text, ok := value.(*mlir.StringAttr); ok {
		return verifyString(text, t)
	}
	return nil
}

func verifyGlobalType(t mlir.Type) error {
	switch t.(type) {
	case *VoidType, *TokenType, *MetadataType, *LabelType:
	default:
		if isOuterCompatible(t) {
			return nil
		}
	}
	return fmt.Errorf("cannot have the type %s", mlir.Brief(t))
}

func isZero(a mlir.Attribute) bool {
	switch a := a.(type) {
	case *mlir.IntegerAttr:
		return a.Value().IsZero()
	case *mlir.FloatAttr:
		return a.Value().IsZero()
	case *mlir.DenseAttr:
		return strings.Trim(a.Bytes(), "\x00") == ""
	case *mlir.SparseAttr:
		return isZero(a.Values())
	case *mlir.ArrayAttr:
		return !slices.ContainsFunc(a.Elems(), func(elem mlir.Attribute) bool { return !isZero(elem) })
	}
	return false
}

// VerifyRegions checks that an initializer only computes a value of the global's type.
func (op *GlobalOp) VerifyRegions() error {
	if op.Initializer().Empty() {
		return nil
	}
	if op.Value() != nil {
		return errors.New("cannot have both a value and an initializer region")
	}
	if value := initialValue(op.Initializer()); value == nil || value.Type() != op.GlobalType() {
		return fmt.Errorf("needs an initializer that returns %s", mlir.Brief(op.GlobalType()))
	}
	return verifyEffectFree(op.Initializer())
}

// VerifySymbols checks the comdat.
func (op *GlobalOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyComdat(symbols, op.Op(), op.Comdat())
}

// initialValue returns what an initializer returns, or nil.
func initialValue(initializer *mlir.Region) *mlir.Value {
	if initializer.Empty() || initializer.Entry().Empty() {
		return nil
	}
	return mlir.First(initializer.Entry().Last().Operands())
}

func verifyEffectFree(initializer *mlir.Region) error {
	for op := range initializer.Ops() {
		if !mlir.IsEffectFree(op) && op.Def() != nil {
			return op.Errorf("may have effects, which an initializer must not")
		}
	}
	return nil
}

// AddrSpace returns the address space of the pointer that the alias stands for.
func (op *AliasOp) AddrSpace() int64 {
	if value := initialValue(op.Initializer()); value != nil {
		if t, ok := value.Type().(*PtrType); ok {
			return t.AddressSpace()
		}
	}
	return 0
}

// Verify checks the type and the linkage.
func (op *AliasOp) Verify() error {
	if linkage := op.Linkage(); !linkage.defines() && linkage != LinkageAvailableExternally {
		return fmt.Errorf("cannot have '%s' linkage", linkage)
	}
	return verifyGlobalType(op.AliasType())
}

// defines reports whether the linkage is one of an ordinary definition.
func (e Linkage) defines() bool {
	return e != LinkageAvailableExternally && e != LinkageAppending && e != LinkageExternWeak && e != LinkageCommon
}

// VerifyRegions checks that the initializer only computes a pointer.
func (op *AliasOp) VerifyRegions() error {
	if value := initialValue(op.Initializer()); value == nil || !is[*PtrType](value.Type()) {
		return errors.New("needs an initializer that returns a pointer")
	}
	return verifyEffectFree(op.Initializer())
}

// Verify checks the linkage.
func (op *IFuncOp) Verify() error {
	if !op.Linkage().defines() {
		return fmt.Errorf("cannot have '%s' linkage", op.Linkage())
	}
	return nil
}

// VerifySymbols checks that the resolver, through any aliases, is a definition that returns a pointer.
func (op *IFuncOp) VerifySymbols(symbols *mlir.Symbols) error {
	symbol := lookupGlobal(symbols, op.Op(), op.Resolver())
	for seen := map[*mlir.Op]bool{}; mlir.Is[*AliasOp](symbol) && !seen[symbol]; {
		seen[symbol] = true
		address, ok := mlir.As[*AddressOfOp](initialValue(symbol.Region(0)))
		if !ok {
			return nil
		}
		symbol = lookupGlobal(symbols, op.Op(), address.GlobalName())
	}
	resolver, ok := mlir.As[*FuncOp](symbol)
	switch {
	case isUnregistered(symbol):
	case !ok:
		return errors.New("needs a function as its resolver")
	case resolver.Body().Empty() || resolver.Linkage() == LinkageAvailableExternally:
		return errors.New("needs a resolver that is defined here")
	case !is[*PtrType](resolver.FunctionType().Result()):
		return errors.New("needs a resolver that returns a pointer")
	case op.ResolverType() != NewPtrType(op.Op().Context(), op.AddressSpace()):
		return fmt.Errorf("needs a pointer in address space %d as its resolver type", op.AddressSpace())
	}
	return nil
}
