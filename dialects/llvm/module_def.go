package llvm

import "github.com/gomlir/gomlir/mlir"

// The ops that say something of the whole module.
var (
	ComdatDef = &mlir.OpDef{
		Name:    "llvm.comdat",
		Doc:     "holds the selectors that functions and globals name as their comdat.",
		Example: "llvm.comdat @comdats {\n  llvm.comdat_selector @once any\n}",
		Props:   mlir.Props{symbolNameProp},
		Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:  mlir.Traits{mlir.Symbol, mlir.HasSymbolTable, mlir.NoTerminator, mlir.NoRegionArgs},
		Format:  "$sym_name $body attr-dict",
	}
	ComdatSelectorDef = &mlir.OpDef{
		Name:    "llvm.comdat_selector",
		Doc:     "names a group of sections of which the linker keeps one copy.",
		Example: "llvm.comdat_selector @once any",
		Props:   mlir.Props{symbolNameProp, {Name: "comdat", Is: ComdatKindDef.Bare()}},
		Traits:  mlir.Traits{mlir.Symbol},
		Format:  "$sym_name $comdat attr-dict",
	}
	GlobalCtorsDef = structors("ctors", "lists the functions that run before main, those of low priority first.")
	GlobalDtorsDef = structors("dtors", "lists the functions that run at exit, those of high priority first.")

	LinkerOptionsDef = &mlir.OpDef{
		Name:    "llvm.linker_options",
		Doc:     "holds arguments for the linker.",
		Example: `llvm.linker_options ["-l", "m"]`,
		Props:   mlir.Props{{Name: "options", Is: mlir.ArrayOf(mlir.String)}},
		Format:  "$options attr-dict",
	}
	ModuleFlagsDef = &mlir.OpDef{
		Name:    "llvm.module_flags",
		Doc:     "holds facts about the module, each with a rule for merging it with another module's.",
		Example: `llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]`,
		Props:   mlir.Props{{Name: "flags", Is: mlir.ArrayOf(ModuleFlagDef)}},
		Format:  "$flags attr-dict",
	}
)

func structors(list, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:    "llvm.mlir.global_" + list,
		Doc:     doc,
		Example: "llvm.mlir.global_" + list + " " + list + " = [@dispatch], priorities = [0 : i32], data = [#llvm.zero]",
		Props: mlir.Props{
			{Name: list, Is: mlir.ArrayOf(mlir.FlatSymbolRef)}, {Name: "priorities", Is: mlir.ArrayOf(mlir.Int32)}, {
				Name: "data", Is: mlir.AnyArrayAttr,
			},
		},
		Format: "`" + list + "` `=` $" + list + " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
	}
}
