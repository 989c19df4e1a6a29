package chipset

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// A Feature is something that only some chips have. Features combine with |.
// A later chip may lack what an earlier one has, so ask [Version.Has] and compare no versions.
type Feature uint64

// The features.
const (
	// Memory.
	FlatPointers          Feature = 1 << iota // pointers that reach global, shared and private memory alike
	UnsignedSharedOffsets                     // an offset is added to a shared address only if that is not negative
	DynamicStack                              // allocations on the stack whose size is not constant
	GlobalStack                               // private memory can be reached as global memory
	RawBuffers                                // the resources that the amdgpu dialect's buffer ops make
	BufferCheckModes                          // a resource says how its bounds are checked
	WideBuffers                               // a resource has a size of 45 bits, and no format
	CacheSwizzle                              // a resource may have a stride by which it is spread over the cache
	bufferAddF32
	BufferAddF64
	bufferAddF16
	bufferAddBF16
	bufferMaxF32
	bufferMaxF64
	LoadToShared
	WideLoadToShared // of 12 or 16 bytes
	prefetch
	AsyncTransfers // and the tensor data mover
	SharedTransposeRead
	globalTransposeLoad
	narrowTransposeLoad // of 4 and 6 bits, and from shared memory

	// Lanes.
	lanePermute // ds_bpermute, and DPP within rows
	waveDPP     // DPP across rows
	rowShareDPP
	rowXorDPP
	rowPermute // permlanex16
	swap16
	swap32
	wave64OnRequest // wavefronts have 32 lanes, unless a function asks for 64
	wave32Only

	// Barriers and counters.
	BackOffBarrier // a barrier need not wait for memory
	SplitBarrier
	barrierWakeup
	clusters
	LongLoadCounter   // of 6 bits
	LongSharedCounter // of 6 bits
	StoreCounter      // stores do not count as loads
	ReorderedCounters // s_waitcnt has its fields in the order of gfx11
	SeparateWaits     // each counter has its own instruction
	combinedWait      // s_waitcnt
	exportWait        // s_wait_expcnt

	// Arithmetic.
	Halves // instructions on f16, and bf16 that LLVM rounds to the nearest
	MedianF16
	ApproximateBF16
	tanh
	FNUZFloats
	OCPFloats
	ScaledPairs  // conversions of 1, 2 or 32 small floats with a scale
	ScaledBlocks // the same of 8 or 16

	// Products of matrices.
	MFMA
	earlyMFMA // the products of bf16 and i8 that gfx942 dropped
	doubleMFMA
	MFMANegation
	reducedMFMA
	byteMFMA     // the sparse products, and the longer ones of 8 bits
	LongMFMA     // those of gfx950
	RepeatedWMMA // both halves of a wavefront hold the same factors
	SpreadWMMA   // each lane holds its own part of the factors
	LongWMMA     // those of gfx1250
)

// What each generation has in common.
const (
	gfx6 = UnsignedSharedOffsets | bufferMaxF32 | bufferMaxF64 | combinedWait
	gfx7 = FlatPointers | bufferMaxF32 | bufferMaxF64 | combinedWait
	gfx8 = FlatPointers | DynamicStack | lanePermute | waveDPP | Halves | combinedWait
	gfx9 = gfx8 | RawBuffers | LoadToShared | LongLoadCounter | MedianF16

	cdna  = gfx9 | MFMA | bufferAddF32 | bufferAddF16
	cdna2 = cdna | doubleMFMA | rowShareDPP | BufferAddF64 | bufferMaxF64 | BackOffBarrier
	cdna3 = cdna2 | byteMFMA | MFMANegation | CacheSwizzle

	rdna = FlatPointers | DynamicStack | RawBuffers | bufferMaxF32 | lanePermute | rowShareDPP | rowXorDPP | rowPermute | BackOffBarrier |
		LongLoadCounter | LongSharedCounter | StoreCounter | Halves | MedianF16
	gfx10 = rdna | wave64OnRequest | BufferCheckModes | combinedWait | bufferMaxF64 | LoadToShared
	gfx11 = rdna | wave64OnRequest | BufferCheckModes | combinedWait | bufferAddF32 | ReorderedCounters | RepeatedWMMA
	gfx12 = rdna | bufferAddF32 | bufferAddF16 | bufferAddBF16 | globalTransposeLoad | SplitBarrier | SeparateWaits | OCPFloats
)

// A family is some chips that no lowering tells apart.
type family struct {
	names    string
	features Feature
	// shared and stack are the bytes that a workgroup and a work-item can have.
	shared, stack int64
}

const kib = 1024

// families has every chip that LLVM 22 compiles for.
var families = []family{
	{"gfx600 gfx601 gfx602", gfx6, 32 * kib, 128*kib - 16},
	{"gfx700 gfx701 gfx702 gfx703 gfx704 gfx705", gfx7, 64 * kib, 128*kib - 16},
	{"gfx801 gfx802 gfx803 gfx805 gfx810", gfx8, 64 * kib, 128*kib - 16},
	{"gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c", gfx9, 64 * kib, 128*kib - 16},
	{"gfx908", cdna | earlyMFMA, 64 * kib, 128*kib - 16},
	{"gfx90a", cdna2 | earlyMFMA, 64 * kib, 128*kib - 16},
	{"gfx942", cdna3 | reducedMFMA | FNUZFloats, 64 * kib, 128*kib - 16},
	{
		"gfx950", cdna3 | LongMFMA | OCPFloats | ScaledPairs | bufferAddBF16 | WideLoadToShared | SharedTransposeRead | swap16 | swap32,
		160 * kib, 128*kib - 16,
	},
	{"gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036", gfx10, 64 * kib, 256*kib - 32},
	{"gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153", gfx11, 64 * kib, 256*kib - 8},
	{"gfx1200 gfx1201", gfx12 | wave64OnRequest | BufferCheckModes | exportWait | SpreadWMMA, 64 * kib, 2048*kib - 8},
	{
		"gfx1250 gfx1251", gfx12 | wave32Only | WideBuffers | BufferAddF64 | bufferMaxF64 | prefetch | AsyncTransfers |
			narrowTransposeLoad | swap16 | GlobalStack | barrierWakeup | clusters | ApproximateBF16 | tanh | ScaledBlocks | LongWMMA,
		320 * kib, 2048*kib - 8,
	},
}

// unspecified is what a pass assumes if it is given no chipset.
var unspecified = family{features: gfx8}

var familyOf = sync.OnceValue(func() map[Version]family {
	table := map[Version]family{{}: unspecified}
	for _, f := range families {
		for name := range strings.FieldsSeq(f.names) {
			v, _ := Parse(name)
			table[v] = f
		}
	}
	return table
})

// All returns the chips that LLVM 22 compiles for, by ascending version.
func All() []Version { return slices.SortedFunc(maps.Keys(familyOf()), Version.Compare)[1:] }

// Known reports whether v is one of [All]. The zero Version, the default of [Option], is not, and has the features of gfx8.
func (v Version) Known() bool { return familyOf()[v].names != "" }

// Features returns all that v has.
func (v Version) Features() Feature { return familyOf()[v].features }

// Has reports whether v has any of the features.
func (v Version) Has(features Feature) bool { return v.Features()&features != 0 }

// LanesAt returns the size of a wavefront in the function around op, whose target_features may ask for 64.
func (v Version) LanesAt(op mlir.OpLike) int64 {
	if fn, ok := mlir.Enclosing[mlir.Function](op); ok && v.Has(wave64OnRequest) {
		for _, features := range []mlir.Attribute{fn.Op().Prop("target_features"), fn.Op().Attr("target_features")} {
			if features != nil && strings.Contains(features.String(), `"+wavefrontsize64"`) {
				return 64
			}
		}
	}
	if v.Has(wave64OnRequest | wave32Only) {
		return 32
	}
	return 64
}

// SharedBytes returns how much shared memory a workgroup can have, or 0 if v is not known.
func (v Version) SharedBytes() int64 { return familyOf()[v].shared }

// StackBytes returns how much private memory a work-item can have, or 0 if v is not known.
func (v Version) StackBytes() int64 { return familyOf()[v].stack }

// Require returns nil if v has any of the features, or if they are 0. Otherwise the error says that
// v lacks what they are needed for, and which chips have it if those are few.
func (v Version) Require(features Feature, what string) error {
	if features == 0 || v.Has(features) {
		return nil
	}
	var others []string
	for _, f := range families {
		names := strings.Fields(f.names)
		if f.features&features != 0 {
			others = append(others, strings.Join(slices.Compact([]string{names[0], names[len(names)-1]}), " to "))
		}
	}
	if len(others) > 4 {
		return fmt.Errorf("%s has no %s", v, what)
	}
	return fmt.Errorf("%s has no %s, unlike %s", v, what, strings.Join(others, ", "))
}
