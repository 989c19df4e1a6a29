package amdgpu

import (
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

func indexed(name, indices string, effects mlir.EffectKind) mlir.Fields {
	return mlir.Fields{{Name: name, Is: mlir.AnyRankedMemRef, Effects: effects}, {Name: indices, Is: mlir.Index, Variadic: true}}
}

// The ops that move data into and out of shared memory, the LDS, for a wavefront.
var (
	GatherToLDSDef = &mlir.OpDef{
		Name:     "amdgpu.gather_to_lds",
		Doc:      "copies a value for each lane, from an address of the lane's own, to consecutive places in shared memory.",
		Example:  "amdgpu.gather_to_lds %global[%i], %shared[%j] : vector<2xf16>, memref<256xf16>, memref<128xf16, 3>",
		Operands: append(indexed("src", "srcIndices", mlir.Reads), indexed("dst", "dstIndices", mlir.Writes)...),
		Props:    mlir.Props{{Name: "transferType", Is: mlir.AnyTypeAttr}},
		Format:   "$src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` attr-dict `:` $transferType `,` type($src) `,` type($dst)",
	}
	TransposeLoadDef = &mlir.OpDef{
		Name:     "amdgpu.transpose_load",
		Doc:      "loads a tile from shared memory across the wavefront, and gives each lane part of a column.",
		Example:  "%column = amdgpu.transpose_load %shared[%i, %j] : memref<32x16xf16, 3> -> vector<4xf16>",
		Operands: indexed("src", "srcIndices", mlir.Reads),
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyVector}},
		Format:   "$src `[` $srcIndices `]` attr-dict `:` type($src) `->` type($result)",
	}
)

const (
	exampleSizes = "globalSize [%rows, 64] globalStride [64, 1] sharedSize [8, 64]"

	descriptorFormat = " `globalSize` custom<DynamicIndexList>($global_dynamic_sizes, $global_static_sizes)" +
		" `globalStride` custom<DynamicIndexList>($global_dynamic_strides, $global_static_strides)" +
		" `sharedSize` custom<DynamicIndexList>($shared_dynamic_sizes, $shared_static_sizes)" +
		" (`padShared` `(` $pad_amount^ `every` $pad_interval `)`)?" +
		" (`workgroupMask` $workgroup_mask^ (`earlyTimeout` $early_timeout^)?)?" +
		" (`atomicBarrier` `(` $atomic_barrier_address^ `[` $atomic_barrier_indices `]` `:` type($atomic_barrier_address) `)`)?" +
		" (`iterate` $global_increment^ `,` $lds_increment `,` $iteration_count)?" +
		" attr-dict `:` qualified(type($base))"
)

var (
	workgroupMask = mlir.Implied(rowOf(mlir.I1, 16), func(ctx *mlir.Context) mlir.Type { return ctx.VectorType([]int64{16}, mlir.I1) })

	descriptorOperands = mlir.Fields{
		{Name: "global_dynamic_sizes", Is: mlir.Index, Variadic: true},
		{Name: "global_dynamic_strides", Is: mlir.Index, Variadic: true},
		{Name: "shared_dynamic_sizes", Is: mlir.Index, Variadic: true},
		{Name: "workgroup_mask", Is: workgroupMask, Optional: true},
		{Name: "early_timeout", Is: mlir.I1, Optional: true},
		{Name: "pad_amount", Is: mlir.I32, Optional: true},
		{Name: "pad_interval", Is: mlir.I32, Optional: true},
		{Name: "atomic_barrier_address", Is: mlir.AnyRankedMemRef, Optional: true},
		{Name: "atomic_barrier_indices", Is: mlir.Index, Variadic: true},
		{Name: "global_increment", Is: mlir.Index, Optional: true},
		{Name: "lds_increment", Is: mlir.I32, Optional: true},
		{Name: "iteration_count", Is: mlir.Index, Optional: true},
	}
	descriptorProps = mlir.Props{
		{Name: "global_static_sizes", Is: mlir.I64Array}, {Name: "global_static_strides", Is: mlir.I64Array}, {
			Name: "shared_static_sizes", Is: mlir.I64Array,
		},
	}
	descriptorResult = mlir.Fields{{Name: "desc", Is: TDMDescriptorDef}}
)

// The ops for the tensor data mover of gfx1250, which copies tiles between global and shared memory.
var (
	MakeDMABaseDef       = dmaBase("make_dma_base", "pairs the addresses that a transfer starts at.", TDMBaseDef)
	MakeGatherDMABaseDef = dmaBase("make_gather_dma_base", "pairs the addresses that a transfer of picked rows starts at.", TDMGatherBaseDef)
	MakeDMADescriptorDef = &mlir.OpDef{
		Name: "amdgpu.make_dma_descriptor",
		Doc: "describes the transfer of a tile of a tensor of up to five dimensions. It may also pad the tile, " +
			"send it to other workgroups, signal a barrier when done, and repeat.",
		Example:  "%d = amdgpu.make_dma_descriptor %base " + exampleSizes + " : " + TDMBaseDef.Example + " -> !amdgpu.tdm_descriptor",
		Operands: append(mlir.Fields{{Name: "base", Is: TDMBaseDef}}, descriptorOperands...),
		Results:  descriptorResult,
		Props:    descriptorProps,
		Traits:   pure,
		Format:   "$base" + descriptorFormat + " `->` type(results)",
	}
	MakeGatherDMADescriptorDef = &mlir.OpDef{
		Name: "amdgpu.make_gather_dma_descriptor",
		Doc:  "describes the transfer of the rows of a matrix that some indices pick.",
		Example: "%d = amdgpu.make_gather_dma_descriptor %base[%picked] " + exampleSizes + " : " + TDMGatherBaseDef.Example +
			", vector<8xi16> -> !amdgpu.tdm_descriptor",
		Operands: append(mlir.Fields{
			{Name: "base", Is: TDMGatherBaseDef}, {
				Name: "indices", Is: mlir.AnyOf(vectorOf(mlir.I32, lists.Iota(9)[1:]...), vectorOf(mlir.I16, lists.Iota(17)[1:]...)),
			},
		}, descriptorOperands...),
		Results: descriptorResult,
		Props:   descriptorProps,
		Traits:  pure,
		Format:  "$base `[` $indices `]`" + descriptorFormat + " `,` type($indices) `->` type(results)",
	}
	TensorLoadToLDSDef    = tensorTransfer("tensor_load_to_lds", "starts a transfer from global to shared memory.")
	TensorStoreFromLDSDef = tensorTransfer("tensor_store_from_lds", "starts a transfer from shared to global memory.")
)

func dmaBase(name, doc string, result *mlir.TypeDef) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "amdgpu." + name,
		Doc:      doc,
		Example:  "%base = amdgpu." + name + " %global[%i], %shared[%j] : memref<4096xf32>, memref<512xf32, 3> -> " + result.Example,
		Operands: append(indexed("global", "global_indices", 0), indexed("lds", "lds_indices", 0)...),
		Results:  mlir.Fields{{Name: "base", Is: result}},
		Traits:   pure,
		Format:   "$global `[` $global_indices `]` `,` $lds `[` $lds_indices `]` attr-dict `:` type($global) `,` type($lds) `->` type(results)",
	}
}

func tensorTransfer(name, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "amdgpu." + name,
		Doc:      doc,
		Example:  "amdgpu." + name + " %d : !amdgpu.tdm_descriptor",
		Operands: descriptorResult,
		Traits:   mlir.Traits{mlir.Effect{Kind: mlir.Reads | mlir.Writes}},
		Format:   "$desc attr-dict `:` qualified(type($desc))",
	}
}
