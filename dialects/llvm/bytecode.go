package llvm

import (
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/mlir"
)

// attachBytecode matches what MLIR stores in ways that do not follow from the definitions.
func attachBytecode(r *mlir.Registry) {
	mlir.Attach(r, r.Dialect(), bytecode.Encodings{
		{Def: DIBasicTypeDef, Code: 0},
		{Def: DICompileUnitDef, Code: 1, Omit: 1},
		{Def: DICompositeTypeDef, Code: 2},
		{Def: DIDerivedTypeDef, Code: 3},
		{Def: DIExpressionElemDef, Code: 4},
		{Def: DIExpressionDef, Code: 5},
		{Def: DIFileDef, Code: 6},
		{Def: DIGlobalVariableDef, Code: 7},
		{Def: DIGlobalVariableExpressionDef, Code: 8},
		{Def: DIImportedEntityDef, Code: 9},
		{Def: DILabelDef, Code: 10},
		{Def: DILexicalBlockDef, Code: 11},
		{Def: DILexicalBlockFileDef, Code: 12},
		{Def: DILocalVariableDef, Code: 13},
		{Def: DINamespaceDef, Code: 14},
		{Def: DISubprogramDef, Code: 15},
		{Def: DISubrangeDef, Code: 16},
		{Def: DISubroutineTypeDef, Code: 17},
		{Def: LoopAnnotationDef, Code: 18},
	})
	for _, def := range []*mlir.OpDef{AddDef, SubDef, MulDef, ShlDef, TruncDef} {
		mlir.Attach(r, def, bytecode.NativeProps{Names: []string{overflowProp.Name}, Promises: true})
	}
	mlir.Attach(r, GEPDef, bytecode.NativeProps{Names: []string{"noWrapFlags"}, Promises: true})
}
