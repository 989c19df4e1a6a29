package mlir

import (
	"errors"
	"fmt"
	"iter"
)

// Traits about symbols.
var (
	// Symbol has a name in [SymbolNameProp], by which others refer to it.
	Symbol Trait = &flagTrait{"Symbol", symbolFlag, verifySymbol}
	// OptionalSymbol is a symbol if it has a name.
	OptionalSymbol Trait = &flagTrait{"OptionalSymbol", optionalSymbolFlag, verifySymbol}
	// FunctionLike has the properties and the region that [FunctionDef] gives, and so is a [Function].
	FunctionLike Trait = &flagTrait{"FunctionLike", functionFlag, nil}
	// HasSymbolTable has one region of one block, whose symbols have unique names.
	HasSymbolTable Trait = &flagTrait{"HasSymbolTable", symbolTableFlag, verifyTableShape}
)

// A Declaration is a symbol that may only declare something defined elsewhere,
// in which case it must not be public.
type Declaration interface {
	IsDeclaration() bool
}

// Visibility says from where a symbol may be used.
type Visibility string

// The visibilities.
const (
	Public  Visibility = "public"  // from anywhere, even outside the IR at hand
	Nested  Visibility = "nested"  // from the IR at hand
	Private Visibility = "private" // from its own symbol table
)

// SymbolNameOf returns the name that op has as a symbol, if any.
func SymbolNameOf(op OpLike) (string, bool) {
	name, ok := op.Op().Attr(SymbolNameProp).(*StringAttr)
	if !ok {
		return "", false
	}
	return name.text, true
}

// IsSymbol reports whether op is a registered symbol that has a name.
func IsSymbol(op *Op) bool {
	return op.is(symbolFlag) || op.is(optionalSymbolFlag) && op.Attr(SymbolNameProp) != nil
}

// VisibilityOf returns a symbol's visibility.
func VisibilityOf(op OpLike) Visibility {
	if v, ok := op.Op().Attr(SymbolVisibilityProp).(*StringAttr); ok {
		return Visibility(v.text)
	}
	return Public
}

// SetVisibility sets a symbol's visibility.
func SetVisibility(op OpLike, v Visibility) {
	var value Attribute
	if v != Public {
		value = op.Op().Context().StringAttr(string(v))
	}
	op.Op().SetAttr(SymbolVisibilityProp, value)
}

func verifySymbol(op *Op) error {
	if !IsSymbol(op) {
		return nil
	}
	if _, ok := SymbolNameOf(op); !ok {
		return errors.New("needs a string named " + SymbolNameProp)
	}
	visibility := VisibilityOf(op)
	if given := op.Attr(SymbolVisibilityProp); given != nil &&
		(!is[*StringAttr](given) || visibility != Public && visibility != Nested && visibility != Private) {
		return fmt.Errorf("visibility must be public, nested or private, not %s", Brief(given))
	}
	if d, ok := As[Declaration](op); ok && d.IsDeclaration() && visibility == Public {
		return errors.New("only declares its symbol, so it cannot be public")
	}
	if len(op.results()) > 0 {
		return errors.New("is a symbol, so it cannot have results")
	}
	if parent := op.Parent(); parent != nil && !parent.MightHave(HasSymbolTable) {
		return fmt.Errorf("is a symbol, but '%s' around it has no symbol table", parent.Name())
	}
	return nil
}

func verifyTableShape(op *Op) error {
	if len(op.Regions()) != 1 || !op.Region(0).HasOneBlock() {
		return errors.New("has a symbol table, so it needs one region of one block")
	}
	return nil
}

// SymbolRefs yields each symbol reference in op's own properties and attributes.
func SymbolRefs(op *Op) iter.Seq[*SymbolRefAttr] {
	return func(yield func(*SymbolRefAttr) bool) {
		for _, a := range op.props() {
			if !refsIn(a, yield) {
				return
			}
		}
		for _, e := range op.attrs.Entries() {
			if !refsIn(e.Value, yield) {
				return
			}
		}
	}
}

func refsIn(a Attribute, yield func(*SymbolRefAttr) bool) bool {
	if a == nil || !a.head().refers {
		return true
	}
	for inner := range WalkAttr(a) {
		if ref, ok := inner.(*SymbolRefAttr); ok && !yield(ref) {
			return false
		}
	}
	return true
}

// inScope yields the ops nested in table whose references are looked up in it:
// all but those inside nested symbol tables.
func inScope(table *Op) iter.Seq[*Op] {
	var visit func(*Op, func(*Op) bool) bool
	visit = func(op *Op, yield func(*Op) bool) bool {
		return yield(op) && (op.control == nil || op.erased || op.is(symbolTableFlag) || op.eachChild(yield, visit))
	}
	return func(yield func(*Op) bool) {
		if table.control != nil {
			table.eachChild(yield, visit)
		}
	}
}
