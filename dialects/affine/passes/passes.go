// Package passes holds the passes that transform affine loops. Each leaves alone what it cannot show to be safe.
//
// They see subscripts and bounds through the plugin of package affine/facts, and do little without it.
package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// All lists the passes.
var All = []*pass.Pass{Fuse, Hoist, Normalize, Parallelize, ReplaceScalars, Tile, Unroll}

// loopsIn returns the loops in an op, each before those in it.
func loopsIn(op mlir.OpLike) []*affine.ForOp {
	return slices.DeleteFunc(slices.Collect(mlir.All[*affine.ForOp](op)), func(loop *affine.ForOp) bool { return loop.Op() == op.Op() })
}

func bodyOf(loop *affine.ForOp) *mlir.Block { return loop.Body().Entry() }

// bandOf returns the loop and those that are perfectly nested in it, as far as they have no results
// and their bounds use none of their counters.
func bandOf(loop *affine.ForOp) (band []*affine.ForOp) {
	for len(loop.Results()) == 0 && len(band) < mostBand {
		if slices.ContainsFunc(loop.Op().Operands(), func(v *mlir.Value) bool { return slices.Contains(countersOf(band), v) }) {
			break
		}
		band = append(band, loop)
		inner, ok := mlir.As[*affine.ForOp](bodyOf(loop).First())
		if !ok || inner.Op().Next() != bodyOf(loop).Last() {
			break
		}
		loop = inner
	}
	return band
}

// mostBand bounds the loops of a band, each pair of which may be compared.
const mostBand = 16

func countersOf(band []*affine.ForOp) []*mlir.Value {
	return lists.Map(band, (*affine.ForOp).Counter)
}

// usesAny reports whether test holds for an operand of op or of an op in it.
func usesAny(op *mlir.Op, test func(*mlir.Value) bool) bool {
	for inner := range op.Walk() {
		if slices.ContainsFunc(inner.Operands(), test) {
			return true
		}
	}
	return false
}
