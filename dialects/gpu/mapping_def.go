package gpu

import "github.com/gomlir/gomlir/mlir"

// MappingDef defines the IDs that a loop can be mapped to.
var MappingDef = &mlir.EnumDef{
	Doc: "is an axis of the grid, or a digit of the position along all of them together.",
	Cases: mlir.Numbered("x", "y", "z", "linear_dim_0", "linear_dim_1", "linear_dim_2", "linear_dim_3", "linear_dim_4",
		"linear_dim_5", "linear_dim_6", "linear_dim_7", "linear_dim_8", "linear_dim_9"),
}

// The attributes that map a dimension of scf.forall to the hardware.
var (
	BlockMappingDef     = mapping("block", "blocks")
	WarpgroupMappingDef = mapping("warpgroup", "groups of subgroups")
	WarpMappingDef      = mapping("warp", "subgroups")
	ThreadMappingDef    = mapping("thread", "work-items")
	LaneMappingDef      = mapping("lane", "the lanes of a subgroup")
)

// MappingMaskDef defines #gpu.mask.
var MappingMaskDef = &mlir.AttrDef{
	Name:    "gpu.mask",
	Doc:     "has a bit set for each processor that a mapped loop may use.",
	Example: "#gpu.mask<5>",
	Params:  mlir.Props{{Name: "mask", Is: mlir.IntOf(mlir.UI64)}},
	Format:  "`<` $mask `>`",
}

// MemorySpaceMappingDef defines #gpu.memory_space.
var MemorySpaceMappingDef = &mlir.AttrDef{
	Name:    "gpu.memory_space",
	Doc:     "maps a buffer to an address space.",
	Example: "#gpu.memory_space<workgroup>",
	Params:  mlir.Props{{Name: "address_space", Is: AddressSpaceDef.Bare()}},
	Format:  "`<` $address_space `>`",
}

// ProcessorDef defines what a loop of scf.parallel can be mapped to.
var ProcessorDef = &mlir.EnumDef{
	Doc:   "is the ID that takes the place of a loop, if any does.",
	Cases: mlir.Numbered("block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential"),
}

// LoopDimMapDef defines #gpu.loop_dim_map.
var LoopDimMapDef = &mlir.AttrDef{
	Name:    "gpu.loop_dim_map",
	Doc:     "maps a loop of scf.parallel to the hardware.",
	Example: "#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>",
	Params: mlir.Props{
		{Name: "processor", Is: ProcessorDef}, {Name: "map", Is: mlir.AnyAffineMapAttr}, {Name: "bound", Is: mlir.AnyAffineMapAttr},
	},
}

func mapping(name, processors string) *mlir.AttrDef {
	return &mlir.AttrDef{
		Name:    "gpu." + name,
		Doc:     "maps a loop to " + processors + ".",
		Example: "#gpu." + name + "<x>",
		Params:  mlir.Props{{Name: "id", Is: MappingDef}},
		Format:  "`<` $id `>`",
	}
}
