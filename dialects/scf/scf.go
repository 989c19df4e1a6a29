// Package scf is the dialect of structured control flow: loops and choices whose bodies are regions.
//
// [BuildFor], [BuildIf], [BuildWhile], [BuildParallel] and [BuildForall] take a Go function for each body.
// The builders named after the ops leave the regions empty, for a pattern to move blocks into.
package scf

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/regionbranch"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the scf dialect.
var Dialect = &mlir.Dialect{
	Name:     "scf",
	Doc:      "has loops and choices whose bodies are regions.",
	Defs:     definitions,
	Requires: []*mlir.Dialect{arith.Dialect, cf.Dialect, tensor.Dialect},
	Attach: func(r *mlir.Registry) {
		asm.DefineDirective(r, "Cases", asm.Directive{Parse: parseCases, Print: printCases})
		// Each pattern removes an op with regions, a dimension, a result or a use of a value that is known.
		rewrite.DefineCanonical(r, executeOneBlock, executeInCFG, switchConstant, forTrivial, forKnownSizes,
			ifCombine, ifCombineNested, ifPropagate, ifToSelect, ifEmptyElse, ifConstant, ifYieldKnown,
			whileConditionTrue, whileRepeatedCompare, whileAlignArgs, whileMoveIfDown,
			parallelTrivialDims, parallelMergeNested,
			forallDim, forallKnownSizes, forallStaticBounds, forallUnusedOutputs, forallTrivialDims, forallConstantCounter)
		rewrite.DefineCanonical(r, regionbranch.Patterns(ExecuteRegionDef, IndexSwitchDef, ForDef, IfDef, WhileDef)...)
	},
}

// leaving is the edge that hands all of a terminator's operands to the results of op.
func leaving(op, terminator *mlir.Op) mlir.RegionEdge {
	return mlir.RegionEdge{End: len(terminator.Operands()), Inputs: op.Results()}
}

// inlineAndReplace moves a block of op before it, and replaces op with what the block yields.
func inlineAndReplace(r *rewrite.Rewriter, op mlir.OpLike, b *mlir.Block, args ...*mlir.Value) {
	yield := b.Last()
	r.InlineBlock(b, mlir.Before(op), args...)
	r.Replace(op, yield.Operands()...)
	r.Erase(yield)
}

// yielded returns the operands of the op that ends a region of one block, or nil for an empty region.
func yielded(region *mlir.Region) []*mlir.Value {
	if region.Empty() {
		return nil
	}
	return region.Entry().Last().Operands()
}

// setYielded replaces the scf.yield that ends a region of one block.
func setYielded(r *rewrite.Rewriter, region *mlir.Region, values []*mlir.Value) {
	old := region.Entry().Last()
	Yield(r.At(mlir.Before(old)), values, old.Loc())
	r.Erase(old)
}

// doesNothing reports whether a region is empty or holds only a terminator.
func doesNothing(region *mlir.Region) bool {
	return region.Empty() || region.Entry().First() == region.Entry().Last()
}

func typeList(values []*mlir.Value) string { return mlir.TypeList(mlir.TypesOf(values)) }

func indexTypes(n int) []mlir.Type { return slices.Repeat([]mlir.Type{mlir.Index}, n) }
