// Package passes has the passes that change the form of linalg ops, or turn them into loops.
//
// They are written for [linalg.Structured], so those that take named ops take the ops of other dialects too.
package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin adds the dialects that the passes build ops of, and has lower-to-llvm turn structured ops into loops.
var Plugin mlir.Plugin = mlir.Plugins{
	linalg.Dialect, scf.Dialect,
	pass.Prepare(linalg.Dialect, pass.Preparation{
		Pass: ToLoops,
		Before: map[*mlir.Dialect]string{
			affine.Dialect: "it computes subscripts by maps", scf.Dialect: "it makes loops", memref.Dialect: "it makes loads and stores",
		},
	}),
}

// All lists the passes.
var All = pass.Set{Generalize, Specialize, FromElementwise, Fuse, FoldUnitDims, ToLoops, ToAffineLoops, ToParallelLoops}

// tidy returns the patterns with those that clean up after them.
func tidy(ctx *mlir.Context, patterns ...*rewrite.Pattern) []*rewrite.Pattern {
	for _, def := range []*mlir.OpDef{tensor.DimDef, tensor.EmptyDef, tensor.CastDef, tensor.ExpandShapeDef, tensor.CollapseShapeDef} {
		patterns = slices.AppendSeq(patterns, rewrite.CanonicalPatterns(ctx.OpInfo(def)))
	}
	return append(patterns, linalg.Patterns()...)
}

// apply runs patterns on each function in parallel.
func apply(r *pass.Run, patterns ...*rewrite.Pattern) error {
	return drive(r, rewrite.Driver{Patterns: patterns})
}

func drive(r *pass.Run, driver rewrite.Driver) error {
	driver.Parallel = true
	changed, err := r.Rewrite(driver)
	if !changed {
		r.Unchanged()
	}
	return err
}

// passOf returns the pass of a pattern that puts one op in the place of another, so that a second round would find nothing.
func passOf(name, doc string, pattern *rewrite.Pattern) *pass.Pass {
	return &pass.Pass{Name: name, Doc: doc, Run: func(r *pass.Run) error {
		return drive(r, rewrite.Driver{Patterns: []*rewrite.Pattern{pattern}, Once: true, Regions: rewrite.NoSimplification})
	}}
}
