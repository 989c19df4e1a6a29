// Package expandmemref rewrites the memref ops that have no lowering to the LLVM dialect as simpler ones that do.
package expandmemref

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin adds the dialects whose ops the passes make, and has lower-to-llvm run the passes.
var Plugin mlir.Plugin = mlir.Plugins{affine.Dialect, scf.Dialect, pass.Prepare(memref.Dialect,
	pass.Preparation{Pass: Realloc, If: is(memref.ReallocDef)}, // It makes a copy, and subviews.
	pass.Preparation{Pass: Copies, If: is(memref.CopyDef), Before: map[*mlir.Dialect]string{scf.Dialect: "it makes loops"}},
	pass.Preparation{Pass: StridedMetadata, Before: map[*mlir.Dialect]string{affine.Dialect: "it computes offsets with affine.apply"}},
)}

func is(def *mlir.OpDef) func(*mlir.Op) bool {
	return func(op *mlir.Op) bool { return op.Def() == def }
}

// StridedMetadata is expand-strided-metadata.
var StridedMetadata = &pass.Pass{
	Name: "expand-strided-metadata",
	Doc:  "turns subviews, and collapsed and expanded shapes, into arithmetic on offsets, sizes and strides.",
	Run:  runStridedMetadata,
}

func runStridedMetadata(r *pass.Run) error {
	known := rewrite.CanonicalPatterns(r.Op.Context().OpInfo(memref.ExtractStridedMetadataDef))
	_, err := r.Rewrite(rewrite.Driver{
		Patterns: slices.AppendSeq([]*rewrite.Pattern{expandView, metadataOfOp, pointerOfView}, known), BottomUp: true,
	})
	return err
}

// emitDeallocs is the option of [Realloc] that frees the old buffer.
var emitDeallocs = pass.Bool("emit-deallocs", true, "free the old buffer")

// Realloc is expand-realloc.
var Realloc = &pass.Pass{
	Name:    "expand-realloc",
	Doc:     "turns memref.realloc into an allocation and a copy, where the buffer has to grow.",
	Options: pass.Options{emitDeallocs},
	Run:     runRealloc,
}

func runRealloc(r *pass.Run) error {
	return r.Convert(convert.Conversion{
		Target:   convert.Target{Illegal: []mlir.Definition{memref.ReallocDef}, Others: convert.Legal},
		Patterns: convert.Plain(ExpandRealloc(emitDeallocs.Get(r))),
	})
}
