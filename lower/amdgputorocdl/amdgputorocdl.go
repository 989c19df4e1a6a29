// Package amdgputorocdl lowers the amdgpu dialect to the rocdl and llvm dialects, for one chip.
package amdgputorocdl

import (
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Pass is convert-amdgpu-to-rocdl.
var Pass = &pass.Pass{
	Name:    "convert-amdgpu-to-rocdl",
	Doc:     "converts the amdgpu dialect to the intrinsics of one chip.",
	Options: pass.Options{chipset.Option},
	Run:     run,
}

func run(r *pass.Run) error {
	chip, err := chipset.KnownOf(r)
	if err != nil {
		return err
	}
	types := tollvm.NewTypes(r.Op)
	types.AddressSpace = AddressSpace
	return r.Convert(convert.Conversion{
		Types:      types,
		Patterns:   Patterns(chip),
		ShareCasts: true,
		Target: convert.Target{
			Legal:   []mlir.Definition{llvm.Dialect, rocdl.Dialect, mlir.UnrealizedCastDef},
			Illegal: []mlir.Definition{amdgpu.Dialect},
		},
	})
}

// Plugin says what the dialect's types become. [Pass] and [Patterns] need it in the context.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: amdgpu.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	tollvm.DefineType(r, amdgpu.TDMBaseDef, func(_ *tollvm.Types, t *amdgpu.TDMBaseType) mlir.Type { return wordsType(t.Context(), 4) })
	tollvm.DefineType(r, amdgpu.TDMGatherBaseDef, func(_ *tollvm.Types, t *amdgpu.TDMGatherBaseType) mlir.Type {
		return wordsType(t.Context(), 4)
	})
	tollvm.DefineType(r, amdgpu.TDMDescriptorDef, func(_ *tollvm.Types, t *amdgpu.TDMDescriptorType) mlir.Type {
		four := wordsType(t.Context(), 4)
		return llvm.NewStructType(t.Context(), four, wordsType(t.Context(), 8), four, four)
	})
}

// AddressSpace gives the number of a memory space of the gpu or the amdgpu dialect. It suits [tollvm.Types].
func AddressSpace(space mlir.Attribute) (int64, bool) {
	switch {
	case mlir.IsOpaque(space):
	case amdgpu.AddressSpaceDef.AcceptsAttr(space):
		return rocdl.FatRawSpace + int64(mlir.EnumValue(space)), true
	case gpu.AddressSpaceDef.AcceptsAttr(space):
		number, ok := gpuSpaces[gpu.AddressSpace(mlir.EnumValue(space))]
		return number, ok
	}
	return 0, false
}

var gpuSpaces = map[gpu.AddressSpace]int64{
	gpu.AddressSpaceGlobal: rocdl.GlobalSpace, gpu.AddressSpaceWorkgroup: rocdl.SharedSpace, gpu.AddressSpacePrivate: rocdl.PrivateSpace,
}

// Patterns returns a pattern for each op of the dialect. One that the chip lacks is
// declined with the reason. The conversion's types must be [tollvm.Types] that have [AddressSpace].
func Patterns(chip chipset.Version) []*convert.Pattern {
	return []*convert.Pattern{
		on(chip, amdgpu.FatRawBufferCastDef, lowering.fatBufferCast),
		on(chip, amdgpu.RawBufferLoadDef, bufferAccess(rocdl.RawPtrBufferLoadDef)),
		on(chip, amdgpu.RawBufferStoreDef, bufferAccess(rocdl.RawPtrBufferStoreDef)),
		on(chip, amdgpu.RawBufferAtomicCmpSwapDef, bufferAccess(rocdl.RawPtrBufferAtomicCmpSwapDef)),
		on(chip, amdgpu.RawBufferAtomicFAddDef, bufferAccess(rocdl.RawPtrBufferAtomicFAddDef)),
		on(chip, amdgpu.RawBufferAtomicFMaxDef, bufferAccess(rocdl.RawPtrBufferAtomicFMaxDef)),
		on(chip, amdgpu.RawBufferAtomicSMaxDef, bufferAccess(rocdl.RawPtrBufferAtomicSMaxDef)),
		on(chip, amdgpu.RawBufferAtomicUMinDef, bufferAccess(rocdl.RawPtrBufferAtomicUMinDef)),

		on(chip, amdgpu.ExtPackedFP8Def, lowering.extendFP8),
		on(chip, amdgpu.ScaledExtPackedDef, lowering.extendScaled),
		on(chip, amdgpu.ScaledExtPackedMatrixDef, lowering.extendMatrix),
		on(chip, amdgpu.PackedTrunc2xFP8Def, lowering.truncateFP8),
		on(chip, amdgpu.PackedStochRoundFP8Def, lowering.roundFP8),
		on(chip, amdgpu.PackedScaledTruncDef, lowering.truncateScaled),

		on(chip, amdgpu.DPPDef, lowering.dpp),
		on(chip, amdgpu.SwizzleBitModeDef, lowering.swizzle),
		on(chip, amdgpu.PermlaneSwapDef, lowering.permlaneSwap),

		on(chip, amdgpu.LDSBarrierDef, lowering.ldsBarrier),
		on(chip, amdgpu.SchedBarrierDef, lowering.schedBarrier),
		on(chip, amdgpu.MemoryCounterWaitDef, lowering.counterWait),

		on(chip, amdgpu.MFMADef, lowering.mfma),
		on(chip, amdgpu.ScaledMFMADef, lowering.scaledMFMA),
		on(chip, amdgpu.SparseMFMADef, lowering.sparseMFMA),
		on(chip, amdgpu.WMMADef, lowering.wmma),
		on(chip, amdgpu.ScaledWMMADef, lowering.scaledWMMA),

		on(chip, amdgpu.GatherToLDSDef, lowering.gatherToLDS),
		on(chip, amdgpu.TransposeLoadDef, lowering.transposeLoad),
		on(chip, amdgpu.MakeDMABaseDef, lowering.dmaBase),
		on(chip, amdgpu.MakeGatherDMABaseDef, lowering.dmaBase),
		on(chip, amdgpu.MakeDMADescriptorDef, lowering.dmaDescriptor),
		on(chip, amdgpu.MakeGatherDMADescriptorDef, lowering.dmaDescriptor),
		on(chip, amdgpu.TensorLoadToLDSDef, tensorTransfer("tensor.load.to.lds")),
		on(chip, amdgpu.TensorStoreFromLDSDef, tensorTransfer("tensor.store.from.lds")),
	}
}
