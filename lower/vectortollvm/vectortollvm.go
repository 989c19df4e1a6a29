// Package vectortollvm lowers the vector dialect to the LLVM dialect, in which a vector of
// rank 2 or more is nested arrays of its rows.
//
// It leaves accesses to tensors, and the rearrangements of scalable vectors. A vector is printed by
// way of loops: see [ToSCF].
package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin gives convert-to-llvm the patterns for vector, and adds the dialects whose ops [ToSCF] makes.
var Plugin mlir.Plugin = mlir.Plugins{
	lowering.Plugin, tollvm.ExtendLocally(vector.Dialect, patterns), preparePrints,
}

// Pass is convert-vector-to-llvm.
var Pass = tollvm.NewPass("convert-vector-to-llvm",
	"converts the lanes, shuffles, memory accesses and reductions of vectors to the LLVM dialect.", patterns)

// Some of the patterns make arith ops.
func patterns() []*convert.Pattern {
	return slices.Concat(lanePatterns(), shapePatterns(), memoryPatterns(), reducePatterns(), maskPatterns(), printPatterns())
}

// on returns the pattern for ops of type T that have only convertible types, pass the checks, and are not masked.
func on[T mlir.View](lower func(r *convert.Rewriter, op, in T), checks ...tollvm.Check) *convert.Pattern {
	var none T
	checks = append(checks, tollvm.CanUnroll)
	return convert.On(tollvm.PatternName(none.Def()), func(r *convert.Rewriter, op, in T) {
		if mlir.Is[*vector.MaskOp](op.Op().Parent()) {
			r.Decline("it stands in a vector.mask")
		} else if _, ok := r.Convert(mlir.TypesOf(op.Op().Results())...); ok &&
			!slices.ContainsFunc(checks, func(passes tollvm.Check) bool { return !passes(r, op) }) {
			lower(r, op, in)
		}
	})
}

// rankOne declines ops with a vector of a higher rank.
func rankOne(r *convert.Rewriter, op mlir.OpLike) bool {
	return !tollvm.DeclinesVector(r, op, "a vector has more than one dimension", func(t *mlir.VectorType) bool { return t.Rank() > 1 })
}

func resultType(r *convert.Rewriter, op mlir.OpLike) mlir.Type {
	return r.Type(op.Op().Result(0).Type())
}

func rowType(t mlir.Type) *mlir.VectorType {
	_, row := tollvm.RowsOf(t)
	return row.(*mlir.VectorType)
}

func lane(b mlir.Creator, i int64) *mlir.Value { return llvm.ConstantInt(b, mlir.I64, i) }

// splat builds a row with x in every lane.
func splat(b mlir.Creator, row *mlir.VectorType, x *mlir.Value) *mlir.Value {
	poison := llvm.Poison(b, row)
	first := llvm.InsertElement(b, poison, x, llvm.ConstantInt(b, mlir.I32, 0))
	if row.NumElements() == 1 && !row.Scalable() {
		return first
	}
	return llvm.ShuffleVector(b, first, poison, make([]int64, row.NumElements())...)
}

// shortRows declines rows whose shuffle masks would be too long to write out.
func shortRows(r *convert.Rewriter, op mlir.OpLike) bool {
	return !tollvm.DeclinesVector(r, op, "a vector has too many lanes", func(t *mlir.VectorType) bool {
		return t.Rank() > 0 && t.Shape()[t.Rank()-1] > tollvm.MaxUnrolled
	})
}
