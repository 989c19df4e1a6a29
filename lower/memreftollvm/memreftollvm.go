// Package memreftollvm lowers the memref dialect to the LLVM dialect, with MLIR's descriptors.
//
// Subviews, collapsed and expanded shapes and reallocations must be expanded first: see package expandmemref.
// A copy between memrefs that are not both contiguous calls memrefCopy, from MLIR's runtime library.
package memreftollvm

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func patterns(h heap) []*convert.Pattern {
	return []*convert.Pattern{
		on(h.lowerAlloc), on(h.lowerDealloc), on(lowerAlloca), on(lowerAllocaScope), on(lowerGlobal), on(lowerGetGlobal),
		on(lowerLoad), on(lowerStore), on(lowerPrefetch), on(lowerAtomicRMW), on(lowerGenericAtomicRMW), on(lowerCopy),
		on(lowerAssumeAlignment), on(lowerDistinctObjects), on(lowerDim), on(lowerRank), on(lowerAlignedPointer), on(lowerMetadata),
		on(lowerCast), on(lowerMemorySpaceCast), on(lowerReinterpretCast), on(lowerReshape), on(lowerTranspose), on(lowerView),
	}
}

// Plugin gives convert-to-llvm the patterns for memref.
var Plugin = tollvm.ExtendLocally(memref.Dialect, func() []*convert.Pattern { return patterns(heap{}) })

// The options of [Pass].
var (
	alignedAlloc     = pass.Bool("use-aligned-alloc", false, "call aligned_alloc in place of malloc")
	genericFunctions = pass.Bool("use-generic-functions", false, "call _mlir_memref_to_llvm_alloc and its like in place of the C library")
)

// Pass is finalize-memref-to-llvm.
var Pass = &pass.Pass{
	Name:    "finalize-memref-to-llvm",
	Doc:     "converts memref ops to the LLVM dialect, once expand-strided-metadata has simplified them.",
	Options: pass.Options{tollvm.IndexWidth, alignedAlloc, genericFunctions},
	Run:     runPass,
}

func runPass(r *pass.Run) error {
	types := tollvm.NewTypes(r.Op)
	types.IndexWidth = cmp.Or(tollvm.IndexWidth.Get(r), types.IndexWidth)
	return types.Run(r, patterns(heap{aligned: alignedAlloc.Get(r), generic: genericFunctions.Get(r)})...)
}

// A lowering is a rewriter with the converter of its types.
type lowering struct {
	*convert.Rewriter
	types *tollvm.Types
}

// on returns a pattern that is tried once the types of the op's results are known to convert.
func on[T mlir.View](lower func(l lowering, op, in T)) *convert.Pattern {
	var view T
	return convert.On("memref-"+view.Def().Name[len("memref."):]+"-to-llvm", func(r *convert.Rewriter, op, in T) {
		if _, ok := r.Convert(mlir.TypesOf(op.Op().Results())...); ok {
			lower(lowering{r, tollvm.TypesOf(r)}, op, in)
		}
	})
}

func (l lowering) index(n int64) *mlir.Value { return l.types.ConstantIndex(l, n) }

// elem returns what the elements of a memref become.
func (l lowering) elem(memref *mlir.Value) mlir.Type {
	return l.types.Stored(shaped.MemRefOf(memref).Elem())
}

// sizeOf builds the number of bytes in count values of type t. The count is a number or a value.
func (l lowering) sizeOf(t mlir.Type, count llvm.GEPArg) *mlir.Value {
	return llvm.PtrToInt(l, l.types.Index(), llvm.GEP(l, t, llvm.Zero(l, llvm.Ptr(l.Context())), count))
}

// spill builds a copy of v on the stack. One is the constant 1.
func (l lowering) spill(v, one *mlir.Value) *mlir.Value {
	slot := llvm.Alloca(l, v.Type(), one)
	llvm.Store(l, v, slot)
	return slot
}

// inSpace returns a pointer as one of type t.
func (l lowering) inSpace(t mlir.Type, pointer *mlir.Value) *mlir.Value {
	if pointer.Type() == t {
		return pointer
	}
	return llvm.AddrSpaceCast(l, t, pointer)
}
