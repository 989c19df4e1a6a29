package mlir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Builtin is the dialect that every context has.
var Builtin = &Dialect{
	Name: "builtin",
	Doc:  "holds the module, and the cast that stands for an unfinished conversion.",
	Defs: &Definitions{Ops: []OpEntry{
		{Def: ModuleDef, View: func(op *Op) View { return (*ModuleOp)(op) }},
		{Def: UnrealizedCastDef, View: func(op *Op) View { return (*UnrealizedCastOp)(op) }},
	}},
}

// ModuleDef defines [ModuleOp].
var ModuleDef = &OpDef{
	Name:           "builtin.module",
	Doc:            "is a top-level container with a symbol table.",
	Example:        "builtin.module @library attributes {demo.version = 2 : i32} {\n}",
	Props:          Props{{Name: SymbolNameProp, Is: SymbolName, Optional: true}, {Name: SymbolVisibilityProp, Is: String, Optional: true}},
	Regions:        Regions{{Name: "body", Blocks: OneBlock}},
	Traits:         Traits{IsolatedFromAbove, HasSymbolTable, OptionalSymbol, NoTerminator, NoRegionArgs, GraphRegions, AffineScope},
	Format:         "($sym_name^)? attr-dict-with-keyword $body",
	DefaultDialect: "builtin",
}

// ModuleOp is a top-level container with a symbol table.
//
//	module @library { ... }
type ModuleOp Op

// NewModule builds an empty module.
func NewModule(b Creator, options ...Option) *ModuleOp {
	op := b.Create(ModuleDef, Parts{}, options...)
	op.Region(0).Append(b.Context().NewBlock())
	return (*ModuleOp)(op)
}

// Op returns the op that this is a view of.
func (op *ModuleOp) Op() *Op { return (*Op)(op) }

// Def returns [ModuleDef].
func (*ModuleOp) Def() *OpDef { return ModuleDef }

// Body returns the block that holds the module's ops.
func (op *ModuleOp) Body() *Block { return op.Op().Region(0).Entry() }

// Verify checks that the module's attributes belong to dialects, and that at most
// one is a data layout.
func (op *ModuleOp) Verify() error {
	layouts := 0
	for _, e := range op.attrs.Entries() {
		if !strings.Contains(e.Name, ".") {
			return fmt.Errorf("attribute '%s' needs a dialect's prefix, as in 'dialect.%[1]s'", e.Name)
		}
		if _, ok := AttrAs[LayoutSpec](e.Value); ok {
			layouts++
		}
	}
	if layouts > 1 {
		return errors.New("has more than one data layout")
	}
	return nil
}

// UnrealizedCastDef defines [UnrealizedCastOp].
var UnrealizedCastDef = &OpDef{
	Name:     "builtin.unrealized_conversion_cast",
	Doc:      "stands for a conversion between types that a later step must remove.",
	Example:  "%r = builtin.unrealized_conversion_cast %a : i64 to index",
	Operands: Fields{{Name: "inputs", Variadic: true}},
	Results:  Fields{{Name: "outputs", Variadic: true}},
	Traits:   Traits{Pure},
	Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
}

// UnrealizedCastOp stands for a conversion between types that a later step must remove.
//
//	%r = builtin.unrealized_conversion_cast %a : i64 to index
type UnrealizedCastOp Op

// UnrealizedCast builds an [UnrealizedCastOp].
func UnrealizedCast(b Creator, outputs []Type, inputs ...*Value) *UnrealizedCastOp {
	return (*UnrealizedCastOp)(b.Create(UnrealizedCastDef, Parts{Operands: inputs, Results: outputs}))
}

// Op returns the op that this is a view of.
func (op *UnrealizedCastOp) Op() *Op { return (*Op)(op) }

// Def returns [UnrealizedCastDef].
func (*UnrealizedCastOp) Def() *OpDef { return UnrealizedCastDef }

// Inputs returns the values that are converted.
func (op *UnrealizedCastOp) Inputs() []*Value { return op.Op().Operands() }

// Outputs returns the converted values.
func (op *UnrealizedCastOp) Outputs() []*Value { return op.Op().Results() }

// Verify checks that the cast has a result.
func (op *UnrealizedCastOp) Verify() error {
	if len(op.Op().results()) == 0 {
		return errors.New("needs at least one result")
	}
	return nil
}

// Fold removes a cast that changes no type, or that undoes another.
func (op *UnrealizedCastOp) Fold([]Attribute) FoldResult {
	types := TypesOf(op.Op().results())
	source := op.Op().operands()
	if inner, ok := As[*UnrealizedCastOp](First(source)); ok && !HaveTypes(source, types) && slices.Equal(inner.Op().results(), source) {
		source = inner.Op().operands()
	}
	if !HaveTypes(source, types) {
		return nil
	}
	if len(source) == 1 {
		return source[0]
	}
	results := make(FoldResults, len(source))
	for i, v := range source {
		results[i] = v
	}
	return results
}
