package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var (
	symbolNameProp = mlir.Prop{Name: mlir.SymbolNameProp, Is: mlir.SymbolName}
	comdatProp     = mlir.Prop{Name: "comdat", Is: mlir.SymbolRef, Optional: true}
	sectionProp    = mlir.Prop{Name: "section", Is: mlir.String, Optional: true}
	unnamedProp    = mlir.Prop{Name: "unnamed_addr", Is: UnnamedAddrDef, Optional: true}
	threadProp     = mlir.Prop{Name: "thread_local_", Is: mlir.Unit}

	addressSpace = mlir.IntWhere(mlir.Int32, "an i32 that is not negative", func(n int64) bool { return n >= 0 })

	// linkProps are the properties of everything that the linker sees.
	linkProps = mlir.Props{
		symbolNameProp, {Name: "linkage", Is: LinkageDef}, {Name: "dso_local", Is: mlir.Unit},
		{Name: "visibility_", Is: VisibilityDef, MakeDefault: zeroEnum},
	}
)

// zeroEnum is the default of the enums whose case 0 has no keyword.
func zeroEnum(ctx *mlir.Context) mlir.Attribute { return ctx.IntAttr(mlir.I64, 0) }

// The symbols other than functions.
var (
	GlobalDef = &mlir.OpDef{
		Name: "llvm.mlir.global",
		Doc: "is a global variable. Its first value is an attribute or is computed by a region; " +
			"with neither, it is defined elsewhere.",
		Example: "llvm.mlir.global internal constant @limit(64 : i32) {addr_space = 0 : i32} : i32",
		Props: slices.Concat(linkProps, mlir.Props{
			{Name: "global_type", Is: mlir.AnyTypeAttr}, {Name: "value", Optional: true},
			{Name: "addr_space", Is: addressSpace, Default: "0"},
			alignmentProp, unnamedProp, sectionProp, comdatProp, threadProp,
			{Name: "dbg_exprs", Is: mlir.ArrayOf(DIGlobalVariableExpressionDef), Optional: true},
			{Name: "target_specific_attrs", Is: mlir.AnyArrayAttr, Optional: true},
		}, unitProps("constant", "externally_initialized")),
		Regions: mlir.Regions{{Name: "initializer"}},
		Traits:  mlir.Traits{mlir.Symbol, mlir.IsolatedFromAbove, mlir.ImplicitTerminator{Def: ReturnDef}},
	}
	AliasDef = &mlir.OpDef{
		Name:    "llvm.mlir.alias",
		Doc:     "is another name for the address that its region computes.",
		Example: "llvm.mlir.alias external @count : i32 {\n  %p = llvm.mlir.addressof @counter : !llvm.ptr\n  llvm.return %p : !llvm.ptr\n}",
		Props:   slices.Concat(linkProps, mlir.Props{{Name: "alias_type", Is: mlir.AnyTypeAttr}, unnamedProp, threadProp}),
		Regions: mlir.Regions{{Name: "initializer", Blocks: mlir.OneBlock}},
		Traits:  mlir.Traits{mlir.Symbol, mlir.IsolatedFromAbove, mlir.ImplicitTerminator{Def: ReturnDef}},
	}
	IFuncDef = &mlir.OpDef{
		Name:    "llvm.mlir.ifunc",
		Doc:     "is a function whose address a resolver chooses when the program is loaded.",
		Example: "llvm.mlir.ifunc external @best : !llvm.func<f32 (f32)>, !llvm.ptr @resolve",
		Props: slices.Concat(linkProps, mlir.Props{
			{Name: "i_func_type", Is: mlir.AnyTypeAttr}, {Name: "resolver", Is: mlir.FlatSymbolRef}, {Name: "resolver_type", Is: mlir.AnyTypeAttr},
			{Name: "address_space", Is: addressSpace, Default: "0"},
			{Name: "unnamed_addr", Is: UnnamedAddrDef, MakeDefault: zeroEnum},
		}),
		Traits: mlir.Traits{mlir.Symbol, mlir.IsolatedFromAbove},
	}
)
