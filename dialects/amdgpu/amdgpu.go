// Package amdgpu is the dialect of what only AMD GPUs can do: access buffers with
// bounds checks, move values between lanes, convert small floats, multiply matrices
// across a wavefront, and transfer data into shared memory.
//
// Its ops take memrefs and vectors, and hide the differences between chips. Package
// amdgputorocdl lowers them, for one chip, to the intrinsics of the rocdl dialect.
package amdgpu

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen .

// Dialect is the amdgpu dialect.
var Dialect = &mlir.Dialect{
	Name:     "amdgpu",
	Doc:      "wraps the instructions of AMD GPUs in ops on memrefs and vectors.",
	Defs:     definitions,
	Requires: []*mlir.Dialect{arith.Dialect, gpu.Dialect, rocdl.Dialect, vector.Dialect},
	Attach: func(r *mlir.Registry) {
		asm.DefineDirective(r, "MNK", asm.Directive{Parse: parseMNK, Print: printMNK})
		for _, def := range bufferDefs {
			mlir.Attach(r, def, mlir.VerifyFunc(verifyBufferAccess))
		}
		mlir.Attach(r, r.Dialect(), rewrite.Unmergeable(nil))
		rewrite.DefineCanonical(r, dropOutOfBounds, mergeBarriers, mergeWaits, gatherThroughCasts, packScales)
	},
}

// inSpace reports whether a memref's memory space is one of the numbers or the given attribute's value.
func inSpace(v *mlir.Value, enum *mlir.EnumDef, value uint64, numbers ...int64) bool {
	space := shaped.MemRefOf(v).Space()
	if number, ok := space.(*mlir.IntegerAttr); ok || space == nil {
		return slices.Contains(numbers, mlir.IntValue(mlir.OrNil(number)))
	}
	return enum.AcceptsAttr(space) && mlir.EnumValue(space) == value
}

func isGlobal(v *mlir.Value) bool {
	return inSpace(v, gpu.AddressSpaceDef, uint64(gpu.AddressSpaceGlobal), rocdl.FlatSpace, rocdl.GlobalSpace)
}

func isShared(v *mlir.Value) bool {
	return inSpace(v, gpu.AddressSpaceDef, uint64(gpu.AddressSpaceWorkgroup), rocdl.SharedSpace)
}

func isFatBuffer(v *mlir.Value) bool {
	return inSpace(v, AddressSpaceDef, uint64(AddressSpaceFatRawBuffer), rocdl.FatRawSpace)
}

func elemBits(t mlir.Type) int64 { return int64(mlir.BitWidth(mlir.ElemType(t))) }
