// Package cf is the dialect of unstructured control flow: branches between the blocks of a region.
package cf

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the cf dialect.
var Dialect = &mlir.Dialect{
	Name:     "cf",
	Doc:      "has branches between blocks, and assertions.",
	Defs:     definitions,
	Requires: []*mlir.Dialect{arith.Dialect},
	Attach: func(r *mlir.Registry) {
		// Each pattern removes an op, an edge or a use of a condition, or moves an edge forward on a path without cycles.
		rewrite.DefineCanonical(r, assertTrue, mergeBlocks, brPassThrough,
			condConstant, condPassThrough, condSameDest, condRepeated, condPropagate, condUnreachable,
			switchOnlyDefault, switchDropDefaults, switchConstant, switchPassThrough, switchRepeated)
	},
}

var assertTrue = rewrite.On("cf-assert-true", func(r *rewrite.Rewriter, op *AssertOp) {
	if mlir.IsInt(op.Condition(), 1) {
		r.Erase(op)
	}
})
