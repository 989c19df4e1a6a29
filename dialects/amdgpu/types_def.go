package amdgpu

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// AddressSpaceDef defines [AddressSpace].
var AddressSpaceDef = &mlir.EnumDef{
	Doc:   "is a memory space whose pointers hold a buffer's resource.",
	Attr:  "amdgpu.address_space",
	Type:  mlir.I32,
	Cases: mlir.Numbered("fat_raw_buffer", "buffer_rsrc", "fat_structured_buffer"),
}

// The types for transfers of tensors.
var (
	TDMBaseDef = &mlir.TypeDef{
		Name:    "amdgpu.tdm_base",
		Doc:     "is the two addresses, in global and in shared memory, that a transfer starts at.",
		Example: "!amdgpu.tdm_base<f32>",
		Params:  mlir.Props{{Name: "elementType", Is: mlir.AnyTypeAttr}},
		Format:  "`<` $elementType `>`",
	}
	TDMGatherBaseDef = &mlir.TypeDef{
		Name:    "amdgpu.tdm_gather_base",
		Doc:     "is the two addresses of a transfer whose rows are picked by indices.",
		Example: "!amdgpu.tdm_gather_base<f32, i16>",
		Params: mlir.Props{
			{Name: "elementType", Is: mlir.TypeAttrOf(transferable)}, {Name: "indexType", Is: mlir.TypeAttrOf(mlir.AnyOf(mlir.I16, mlir.I32))},
		},
		Format: "`<` $elementType `,` $indexType `>`",
	}
	TDMDescriptorDef = &mlir.TypeDef{Name: "amdgpu.tdm_descriptor", Doc: "describes a whole transfer.", Example: "!amdgpu.tdm_descriptor"}
)

var transferable = mlir.TypeWhere("an integer or float of 8, 16, 32 or 64 bits", func(t mlir.Type) bool {
	return t != mlir.Index && slices.Contains([]int{8, 16, 32, 64}, mlir.BitWidth(t))
})
