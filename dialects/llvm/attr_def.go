package llvm

import "github.com/gomlir/gomlir/mlir"

// The attributes that stand for constants.
var (
	UndefAttrDef  = &mlir.AttrDef{Name: "llvm.undef", Doc: "is the constant that may be any value at each use.", Example: "#llvm.undef"}
	PoisonAttrDef = &mlir.AttrDef{Name: "llvm.poison", Doc: "is the constant that spoils what depends on it.", Example: "#llvm.poison"}
	ZeroAttrDef   = &mlir.AttrDef{Name: "llvm.zero", Doc: "is the constant whose bits are all zero.", Example: "#llvm.zero"}

	DSOLocalEquivalentAttrDef = &mlir.AttrDef{
		Name:    "llvm.dso_local_equivalent",
		Doc:     "is the address of a function, or of a stub for it, within the shared object.",
		Example: "#llvm<dso_local_equivalent @f>",
		Params:  mlir.Props{{Name: "sym", Is: mlir.FlatSymbolRef}},
		Format:  "$sym",
	}
	BlockTagAttrDef = &mlir.AttrDef{
		Name:    "llvm.blocktag",
		Doc:     "identifies a block within its function.",
		Example: "#llvm.blocktag<id = 1>",
		Params:  mlir.Props{{Name: "id", Is: uint32Attr}},
		Format:  "`<` struct(params) `>`",
	}
	BlockAddressAttrDef = &mlir.AttrDef{
		Name:    "llvm.blockaddress",
		Doc:     "is the address of a tagged block.",
		Example: "#llvm.blockaddress<function = @f, tag = <id = 1>>",
		Params:  mlir.Props{{Name: "function", Is: mlir.FlatSymbolRef}, {Name: "tag", Is: BlockTagAttrDef}},
		Format:  "`<` struct(params) `>`",
	}
)

// The attributes that state facts about functions and values.
var (
	MemoryEffectsDef = &mlir.AttrDef{
		Name: "llvm.memory_effects",
		Doc:  "says what a function or call does to each kind of memory.",
		Example: "#llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, " +
			"targetMem0 = none, targetMem1 = none>",
		Params: mlir.Props{
			{Name: "other", Is: ModRefDef}, {Name: "argMem", Is: ModRefDef}, {Name: "inaccessibleMem", Is: ModRefDef},
			{Name: "errnoMem", Is: ModRefDef}, {Name: "targetMem0", Is: ModRefDef}, {Name: "targetMem1", Is: ModRefDef},
		},
		Format: "`<` struct(params) `>`",
	}
	DereferenceableDef = &mlir.AttrDef{
		Name:    "llvm.dereferenceable",
		Doc:     "promises that some bytes can be read through a pointer.",
		Example: "#llvm.dereferenceable<bytes = 8, mayBeNull = true>",
		Params:  mlir.Props{{Name: "bytes", Is: mlir.IntOf(mlir.UI64)}, {Name: "mayBeNull", Is: mlir.Bool, Default: "false"}},
		Format:  "`<` struct(params) `>`",
	}
	ConstantRangeDef = &mlir.AttrDef{
		Name:    "llvm.constant_range",
		Doc:     "is the integers from a lower bound up to but not including an upper one, wrapping around.",
		Example: "#llvm.constant_range<i32, 0, 64>",
		Params:  mlir.Props{{Name: "lower", Is: mlir.AnyIntegerAttr}, {Name: "upper", Is: mlir.AnyIntegerAttr}},
	}
	VScaleRangeDef = &mlir.AttrDef{
		Name:    "llvm.vscale_range",
		Doc:     "bounds the factor by which scalable vectors grow.",
		Example: "#llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>",
		Params:  mlir.Props{{Name: "minRange", Is: mlir.AnyIntegerAttr}, {Name: "maxRange", Is: mlir.AnyIntegerAttr}},
		Format:  "`<` struct(params) `>`",
	}
	VecTypeHintDef = &mlir.AttrDef{
		Name:    "llvm.vec_type_hint",
		Doc:     "is the type that an OpenCL kernel mostly computes with.",
		Example: "#llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>",
		Params:  mlir.Props{{Name: "hint", Is: mlir.AnyTypeAttr}, {Name: "is_signed", Is: mlir.Bool, Default: "false"}},
		Format:  "`<` struct(params) `>`",
	}
	WorkgroupAttributionDef = &mlir.AttrDef{
		Name:    "llvm.mlir.workgroup_attribution",
		Doc:     "marks a kernel's argument as a buffer that a workgroup shares.",
		Example: "#llvm.mlir.workgroup_attribution<512 : i64, f32>",
		Params:  mlir.Props{{Name: "num_elements", Is: mlir.AnyIntegerAttr}, {Name: "element_type", Is: mlir.AnyTypeAttr}},
		Format:  "`<` $num_elements `,` $element_type `>`",
	}
	AddressSpaceDef = &mlir.AttrDef{
		Name:    "llvm.address_space",
		Doc:     "is a numbered address space, as the memory space of another dialect's type.",
		Example: "#llvm.address_space<3>",
		Params:  mlir.Props{{Name: "addressSpace", Is: uint32Attr}},
		Format:  "`<` $addressSpace `>`",
	}
)
