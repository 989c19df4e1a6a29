package llvm

import "github.com/gomlir/gomlir/mlir"

var typeList = mlir.ListOf(mlir.AnyTypeAttr)

// The types. Inside one of them, another is written without "!llvm.".
var (
	PtrDef = &mlir.TypeDef{
		Name:    "llvm.ptr",
		Doc:     "is an address in a numbered address space. It says nothing of what it points to.",
		Example: "!llvm.ptr<3>",
		Params:  mlir.Props{{Name: "addressSpace", Is: uint32Attr, Default: "0"}},
		Format:  "(`<` $addressSpace^ `>`)?",
		Scalar:  true,
	}
	ArrayDef = &mlir.TypeDef{
		Name:    "llvm.array",
		Doc:     "is a fixed number of elements that lie next to each other.",
		Example: "!llvm.array<4 x ptr>",
		Params:  mlir.Props{{Name: "len", Is: mlir.IntOf(mlir.UI64)}, {Name: "elem", Is: mlir.AnyTypeAttr}},
	}
	StructDef = &mlir.TypeDef{
		Name: "llvm.struct",
		Doc: "is a sequence of fields. A literal struct is identified by its fields. A named one is " +
			"identified by its name alone and gets its fields later, so that they may refer to it.",
		Example: `!llvm.struct<"node", (i32, ptr)>`,
		Params: mlir.Props{
			{Name: "name", Is: mlir.String, Optional: true},
			{Name: "elems", Is: typeList, Optional: true},
			{Name: "packed", Is: mlir.Unit},
		},
	}
	FuncTypeDef = &mlir.TypeDef{
		Name:    "llvm.func",
		Doc:     "is the signature of a function, which has one result or void and may be variadic.",
		Example: "!llvm.func<i32 (ptr, ...)>",
		Params:  mlir.Props{{Name: "result", Is: mlir.AnyTypeAttr}, {Name: "inputs", Is: typeList}, {Name: "variadic", Is: mlir.Unit}},
	}
	TargetTypeDef = &mlir.TypeDef{
		Name:    "llvm.target",
		Doc:     "is a type that only its target understands.",
		Example: `!llvm.target<"spirv.Image", f32, 1, 0>`,
		Params: mlir.Props{
			{Name: "name", Is: mlir.String},
			{Name: "types", Is: typeList, Optional: true},
			{Name: "ints", Is: mlir.I64Array, Optional: true},
		},
	}
	VoidDef         = &mlir.TypeDef{Name: "llvm.void", Doc: "is the result of a function that returns nothing.", Example: "!llvm.void"}
	TokenDef        = &mlir.TypeDef{Name: "llvm.token", Doc: "is a value whose origin must stay visible.", Example: "!llvm.token"}
	LabelDef        = &mlir.TypeDef{Name: "llvm.label", Doc: "is the type of a block.", Example: "!llvm.label"}
	MetadataTypeDef = &mlir.TypeDef{Name: "llvm.metadata", Doc: "is the type of metadata passed to an intrinsic.", Example: "!llvm.metadata"}
	X86AMXDef       = &mlir.TypeDef{Name: "llvm.x86_amx", Doc: "is a tile register of x86.", Example: "!llvm.x86_amx"}
	PPCFP128Def     = &mlir.TypeDef{Name: "llvm.ppc_fp128", Doc: "is PowerPC's pair of doubles.", Example: "!llvm.ppc_fp128", Scalar: true}
)
