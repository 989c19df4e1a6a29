// Package memref is the dialect of references to arrays in memory: it allocates them, reads and writes their
// elements, and makes views of their parts.
//
// Builders infer a view's type from its source, and take sizes, offsets and strides as [shaped.Indices].
package memref

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the memref dialect.
var Dialect = &mlir.Dialect{
	Name:        "memref",
	Doc:         "allocates, reads, writes and takes views of arrays in memory.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect, ub.Dialect},
	Materialize: arith.Materialize,
	Attach:      attach,
}

var reshapes = shapeop.Reshapes{Collapse: CollapseShapeDef, Expand: ExpandShapeDef, Cast: CastDef}

func attach(r *mlir.Registry) {
	attachSyntax(r)
	for _, def := range []*mlir.OpDef{DeallocDef, LoadDef, PrefetchDef, DMAStartDef, DMAWaitDef} {
		mlir.Attach[mlir.FoldFunc](r, def, func(op *mlir.Op, _ []mlir.Attribute) mlir.FoldResult { return shapeop.SkipMemRefCasts(op, nil) })
	}
	rewrite.DefineCanonical(r, reshapes.Patterns("memref")...)
	rewrite.DefineCanonical(r,
		staticAlloc, deadAlloc, inlineScope, hoistFromScope, needlessCopy, dimOfReshape, knownMetadata,
		staticSubView, subViewOfCast, wholeSubView, reassembled, staticReinterpret,
		collapseOfCast, expandOfCast, staticView, viewOfCast,
	)
}
