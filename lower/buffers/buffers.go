// Package buffers frees the memrefs of a program, and chooses where they are allocated.
//
// A function borrows its arguments, and its caller owns its results. A buffer that the program itself frees on each path,
// or stores in memory, is left to it.
package buffers

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/pass/cse"
)

// Passes lists all the passes of the package.
var Passes = []*pass.Pass{
	Pipeline, ownershipPass, simplifyPass, lowerDeallocsPass, toMemRefPass,
	Hoist, HoistFromLoops, ToStack, FreeEarly, ToOutParams, DropEquivalentResults,
}

// Plugin adds the dialects whose ops the passes make, and has lower-to-llvm run toMemRefPass.
var Plugin mlir.Plugin = mlir.Plugins{
	arith.Dialect, cf.Dialect, funcs.Dialect, memref.Dialect, scf.Dialect,
	pass.Prepare(bufferization.Dialect, pass.Preparation{
		Pass: toMemRefPass,
		If: func(op *mlir.Op) bool {
			return op.Def() == bufferization.CloneDef || op.Def() == bufferization.DeallocDef
		},
		Before: map[*mlir.Dialect]string{scf.Dialect: "it makes choices", memref.Dialect: "it makes copies"},
	}),
}

// Pipeline is buffer-deallocation-pipeline.
var Pipeline = &pass.Pass{
	Name:    "buffer-deallocation-pipeline",
	Doc:     "adds a memref.dealloc for each buffer that nothing frees.",
	Options: pass.Options{privateOwnership},
	Run: func(r *pass.Run) error {
		return r.Apply(ownershipPass, canonicalize.Pass, simplifyPass, lowerDeallocsPass, cse.Pass, canonicalize.Pass)
	},
}

var privateOwnership = pass.Bool("private-function-dynamic-ownership", false,
	"ignored, as a private function that may return a buffer of its caller's always says whether it does")

func isBuffer(v *mlir.Value) bool { return mlir.AnyMemRef.Accepts(v.Type()) }

// isAllocation reports whether v is a new buffer on the heap.
func isAllocation(v *mlir.Value) bool {
	return mlir.Is[*memref.AllocOp](v) || mlir.Is[*memref.ReallocOp](v) || mlir.Is[*bufferization.CloneOp](v)
}

// viewed returns the buffer that v is a view of, or nil.
func viewed(v *mlir.Value) *mlir.Value {
	if parts, ok := mlir.As[*memref.ExtractStridedMetadataOp](v); ok {
		return parts.Source()
	}
	if view, ok := mlir.As[mlir.ViewLike](v); ok && v.Index() == 0 && isBuffer(view.ViewSource()) {
		return view.ViewSource()
	}
	return nil
}

// rootOf returns the buffer that v is, or is a view of.
func rootOf(v *mlir.Value) *mlir.Value {
	for source := viewed(v); source != nil; source = viewed(v) {
		v = source
	}
	return v
}

// baseOf builds what memref.dealloc takes to free the allocation that v lies in.
func baseOf(b mlir.Creator, v *mlir.Value) *mlir.Value {
	if _, _, strided := v.Type().(*mlir.MemRefType).Strides(); isAllocation(v) || !strided || !v.Type().(*mlir.MemRefType).Ranked() {
		return v
	}
	return memref.ExtractStridedMetadata(b, v).BaseBuffer()
}

func truth(b mlir.Creator, holds bool) *mlir.Value { return arith.Constant(b, mlir.BoolAttr(holds)) }
