package llvm

import "github.com/gomlir/gomlir/mlir"

// The enums of debug info.
var (
	DIEmissionKindDef = &mlir.EnumDef{
		Doc:   "says how much debug info a compile unit yields.",
		Cases: mlir.Numbered("None", "Full", "LineTablesOnly", "DebugDirectivesOnly"),
	}
	DINameTableKindDef = &mlir.EnumDef{
		Doc:   "says which index of names a compile unit gets.",
		Cases: mlir.Numbered("Default", "GNU", "None", "Apple"),
	}
	DIFlagsDef = &mlir.EnumDef{
		Doc:   "qualifies a type or variable in debug info.",
		Flags: true,
		Cases: mlir.EnumCases{
			{Name: "Zero"},
			{Name: "Bit0", Value: 1, ReadOnly: true},
			{Name: "Bit1", Value: 2, ReadOnly: true},
			{Name: "Private", Value: 1},
			{Name: "Protected", Value: 2},
			{Name: "Public", Value: 3},
			{Name: "FwdDecl", Value: 1 << 2},
			{Name: "AppleBlock", Value: 1 << 3},
			{Name: "ReservedBit4", Value: 1 << 4},
			{Name: "Virtual", Value: 1 << 5},
			{Name: "Artificial", Value: 1 << 6},
			{Name: "Explicit", Value: 1 << 7},
			{Name: "Prototyped", Value: 1 << 8},
			{Name: "ObjcClassComplete", Value: 1 << 9},
			{Name: "ObjectPointer", Value: 1 << 10},
			{Name: "Vector", Value: 1 << 11},
			{Name: "StaticMember", Value: 1 << 12},
			{Name: "LValueReference", Value: 1 << 13},
			{Name: "RValueReference", Value: 1 << 14},
			{Name: "ExportSymbols", Value: 1 << 15},
			{Name: "SingleInheritance", Value: 1 << 16},
			{Name: "MultipleInheritance", Value: 2 << 16},
			{Name: "VirtualInheritance", Value: 3 << 16},
			{Name: "IntroducedVirtual", Value: 1 << 18},
			{Name: "BitField", Value: 1 << 19},
			{Name: "NoReturn", Value: 1 << 20},
			{Name: "TypePassByValue", Value: 1 << 22},
			{Name: "TypePassByReference", Value: 1 << 23},
			{Name: "EnumClass", Value: 1 << 24},
			{Name: "Thunk", Value: 1 << 25},
			{Name: "NonTrivial", Value: 1 << 26},
			{Name: "BigEndian", Value: 1 << 27},
			{Name: "LittleEndian", Value: 1 << 28},
			{Name: "AllCallsDescribed", Value: 1 << 29},
		},
	}
	DISubprogramFlagsDef = &mlir.EnumDef{
		Doc:   "qualifies a function in debug info.",
		Flags: true,
		Cases: append(mlir.Bits("Zero", "Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized", "Pure",
			"Elemental", "Recursive", "MainSubprogram", "Deleted"), mlir.EnumCase{Name: "ObjCDirect", Value: 1 << 11}),
	}
)

const (
	diTypeNames     = " di_derived_type di_composite_type di_basic_type di_subroutine_type di_null_type di_string_type"
	diVariableNames = " di_local_variable di_global_variable"
	diScopeNames    = " di_subprogram di_lexical_block di_file di_compile_unit di_lexical_block_file di_namespace di_module di_common_block"

	exampleFile  = `#llvm.di_file<"a.c" in "/src">`
	exampleType  = `#llvm.di_basic_type<name = "int">`
	exampleLocal = `#llvm.di_local_variable<scope = #llvm.di_subprogram<name = "f">, name = "x">`
)

// Constraints that accept a class of debug-info attributes.
var (
	AnyDIType     = attrsNamed("a debug-info type", diTypeNames)
	AnyDIVariable = attrsNamed("a debug-info variable", diVariableNames)
	AnyDIScope    = attrsNamed("a debug-info scope", diScopeNames+" di_composite_type di_derived_type")
	// AnyDILocalScope accepts the scopes that code can be in.
	AnyDILocalScope = attrsNamed("a subprogram or lexical block", "di_subprogram di_lexical_block di_lexical_block_file")
	AnyDINode       = attrsNamed("a debug-info node", diTypeNames+diVariableNames+diScopeNames+
		" di_subrange di_generic_subrange di_label di_imported_entity di_annotation")
)

// Parameters that many debug-info attributes have.
var (
	diName  = mayHave("name", mlir.String)
	diFile  = mayHave("file", DIFileDef)
	diLine  = zeroIfAbsent("line", uint32Attr)
	diScope = mayHave("scope", AnyDIScope)
	diTag   = mlir.Prop{Name: "tag", Is: DwarfTagDef, Default: "DW_TAG_null"}
	diFlags = mlir.Prop{Name: "flags", Is: DIFlagsDef, Default: "Zero"}
	diSize  = zeroIfAbsent("sizeInBits", uint64Attr)
	diAlign = zeroIfAbsent("alignInBits", uint32Attr)

	diEncoding = mlir.Prop{Name: "encoding", Is: DwarfEncodingDef, Default: "DW_ATE_none"}
	// An attribute cannot contain itself. So one that is recursive has a recId, and
	// inside it a copy with the same recId and isRecSelf stands for the whole.
	diRecID   = mayHave("recId", distinctID)
	diRecSelf = falseIfAbsent("isRecSelf")
)

func diNodes(name string) mlir.Prop { return mayHave(name, mlir.ListOf(AnyDINode)) }

// The scopes of debug info.
var (
	DIFileDef = &mlir.AttrDef{
		Name:    "llvm.di_file",
		Doc:     "is a source file.",
		Example: exampleFile,
		Params:  mlir.Props{needs("name", mlir.String), needs("directory", mlir.String)},
		Format:  "`<` $name `in` $directory `>`",
		Alias:   "di_file",
	}
	DICompileUnitDef = sharedRecord("di_compile_unit", "is what one run of a compiler translated.",
		`id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = <"a.c" in "/src">, isOptimized = false, emissionKind = Full`,
		needs("id", distinctID), needs("sourceLanguage", DwarfLangDef), needs("file", DIFileDef),
		mayHave("producer", mlir.String), needs("isOptimized", mlir.Bool), needs("emissionKind", DIEmissionKindDef),
		mlir.Prop{Name: "nameTableKind", Is: DINameTableKindDef, Default: "Default"},
		mayHave("splitDebugFilename", mlir.String))
	DISubprogramDef = sharedRecord("di_subprogram",
		"is a source function. A definition has an id. Within one that has a recId, a subprogram with that recId and isRecSelf stands for it.",
		`id = distinct[0]<>, name = "f", line = 3, subprogramFlags = "Definition|Optimized"`,
		diRecID, diRecSelf, mayHave("id", distinctID), mayHave("compileUnit", DICompileUnitDef), diScope, diName,
		mayHave("linkageName", mlir.String), diFile, diLine, zeroIfAbsent("scopeLine", uint32Attr),
		mlir.Prop{Name: "subprogramFlags", Is: DISubprogramFlagsDef, Default: "Zero"},
		mayHave("type", DISubroutineTypeDef), diNodes("retainedNodes"), diNodes("annotations"))
	DILexicalBlockDef = sharedRecord("di_lexical_block", "is a block of statements.",
		"scope = "+exampleFile+", line = 4, column = 2",
		needs("scope", AnyDIScope), diFile, diLine, zeroIfAbsent("column", uint32Attr))
	DILexicalBlockFileDef = sharedRecord("di_lexical_block_file", "is a part of a scope that has a file or discriminator of its own.",
		"scope = "+exampleFile+", discriminator = 2",
		needs("scope", AnyDIScope), diFile, needs("discriminator", uint32Attr))
	DINamespaceDef = sharedRecord("di_namespace", "is a namespace.", `name = "std", exportSymbols = false`,
		diName, diScope, needs("exportSymbols", mlir.Bool))
	DIModuleDef = sharedRecord("di_module", "is a module of the source language.", `name = "m", isDecl = true`,
		diFile, diScope, diName, mayHave("configMacros", mlir.String), mayHave("includePath", mlir.String),
		mayHave("apinotes", mlir.String), diLine, falseIfAbsent("isDecl"))
	DICommonBlockDef = sharedRecord("di_common_block", "is a common block of Fortran.", "scope = "+exampleFile+`, name = "c"`,
		needs("scope", AnyDIScope), mayHave("decl", DIGlobalVariableDef), needs("name", mlir.String), diFile, diLine)
)

// The types of debug info.
var (
	DINullTypeDef = &mlir.AttrDef{
		Name:    "llvm.di_null_type",
		Doc:     "is a void result or the variadic tail of a subroutine type.",
		Example: "#llvm.di_null_type",
		Alias:   "di_null_type",
	}
	DIBasicTypeDef = sharedRecord("di_basic_type", "is a scalar type.",
		`tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed`,
		diTag, needs("name", mlir.String), diSize, diEncoding)
	DIDerivedTypeDef = sharedRecord("di_derived_type", "is a pointer, qualifier, typedef or member, made from one other type.",
		"tag = DW_TAG_pointer_type, baseType = "+exampleType+", sizeInBits = 64",
		diTag, diName, mayHave("baseType", AnyDIType), diSize, diAlign, zeroIfAbsent("offsetInBits", uint64Attr),
		mayHave("dwarfAddressSpace", uint32Attr), mayHave("extraData", AnyDINode))
	DICompositeTypeDef = sharedRecord("di_composite_type",
		"is a struct, union, array or enum. Within one that has a recId, a type with that recId and isRecSelf stands for it.",
		"tag = DW_TAG_array_type, baseType = "+exampleType+", elements = #llvm.di_subrange<count = 4 : i64>",
		diRecID, diRecSelf, diTag, diName, diFile, diLine, diScope, mayHave("baseType", AnyDIType), diFlags, diSize,
		zeroIfAbsent("alignInBits", uint64Attr), mayHave("dataLocation", DIExpressionDef), mayHave("rank", DIExpressionDef),
		mayHave("allocated", DIExpressionDef), mayHave("associated", DIExpressionDef), diNodes("elements"))
	DISubroutineTypeDef = sharedRecord("di_subroutine_type", "is the type of a function: its result, then its parameters.",
		"types = #llvm.di_null_type, "+exampleType,
		mlir.Prop{Name: "callingConvention", Is: DwarfCCDef, Default: "DW_CC_none"}, mayHave("types", mlir.ListOf(AnyDIType)))
	DIStringTypeDef = sharedRecord("di_string_type", "is a character type of Fortran.",
		`tag = DW_TAG_string_type, name = "character(8)", sizeInBits = 64`,
		diTag, needs("name", mlir.String), diSize, diAlign, mayHave("stringLength", AnyDIVariable),
		mayHave("stringLengthExp", DIExpressionDef), mayHave("stringLocationExp", DIExpressionDef), diEncoding)
	DISubrangeDef = record("di_subrange", "is one dimension of an array. Each bound is an integer, a variable or an expression.",
		"count = 4 : i64",
		mayHave("count", nil), mayHave("lowerBound", nil), mayHave("upperBound", nil), mayHave("stride", nil))
	DIGenericSubrangeDef = record("di_generic_subrange", "is every dimension of an array whose rank is known only at run time.",
		"lowerBound = #llvm.di_expression<>, stride = #llvm.di_expression<>",
		mayHave("count", nil), needs("lowerBound", nil), mayHave("upperBound", nil), needs("stride", nil))
)

// The variables and other entities of debug info.
var (
	DILocalVariableDef = sharedRecord("di_local_variable", "is a local variable, or with arg a parameter, counted from 1.",
		"scope = "+exampleFile+`, name = "x", arg = 1, flags = Artificial`,
		needs("scope", AnyDIScope), diName, diFile, diLine, zeroIfAbsent("arg", uint32Attr), diAlign, mayHave("type", AnyDIType), diFlags)
	DIGlobalVariableDef = sharedRecord("di_global_variable", "is a variable with static storage.",
		`name = "g", file = <"a.c" in "/src">, line = 1, type = `+exampleType+", isDefined = true",
		diScope, diName, mayHave("linkageName", mlir.String), needs("file", DIFileDef), needs("line", uint32Attr),
		needs("type", AnyDIType), falseIfAbsent("isLocalToUnit"), falseIfAbsent("isDefined"), diAlign)
	DIGlobalVariableExpressionDef = sharedRecord("di_global_variable_expression", "says where in a global a source variable is.",
		`var = <file = <"a.c" in "/src">, line = 1, type = `+exampleType+">, expr = <>",
		needs("var", DIGlobalVariableDef), mayHave("expr", DIExpressionDef))
	DILabelDef = sharedRecord("di_label", "is a source label.", "scope = "+exampleFile+`, name = "done"`,
		needs("scope", AnyDIScope), diName, diFile, diLine)
	DIImportedEntityDef = sharedRecord("di_imported_entity", "makes an entity visible in a scope, as a using declaration does.",
		"tag = DW_TAG_imported_module, scope = "+exampleFile+`, entity = #llvm.di_module<name = "m">`,
		diTag, needs("scope", AnyDIScope), needs("entity", AnyDINode), diFile, diLine, diName, diNodes("elements"))
	DIAnnotationDef = record("di_annotation", "is a named string on a subprogram.", `name = "tag", value = "hot"`,
		needs("name", mlir.String), needs("value", mlir.String))

	DIExpressionDef = &mlir.AttrDef{
		Name:    "llvm.di_expression",
		Doc:     "computes a variable's place or value from what the program holds.",
		Example: "#llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(16, DW_ATE_signed)]>",
		Params:  mlir.Props{mayHave("operations", mlir.ListOf(DIExpressionElemDef))},
	}
	DIExpressionElemDef = &mlir.AttrDef{
		Name:   "llvm.di_expression_elem",
		Doc:    "is one step of a [DIExpressionAttr], such as DW_OP_plus_uconst(8).",
		Params: mlir.Props{needs("opcode", DwarfOpDef), mayHave("arguments", mlir.I64Array)},
	}
)
