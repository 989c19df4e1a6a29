// Package lowering has sets of patterns that rewrite the larger ops of the vector dialect as smaller ones: rows of rank 1,
// arithmetic, loads and stores. A schedule picks among them, and lower-to-llvm uses those that it needs.
//
// All but [ByOuterProducts] keep each bit of a result.
package lowering

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin adds the dialects whose ops the patterns make.
var Plugin mlir.Plugin = mlir.Plugins{vector.Dialect, ub.Dialect, affine.Dialect, memref.Dialect, scf.Dialect}

// maxUnrolled is the most rows or elements that one op is written out as.
const maxUnrolled = 1 << 16

// onMaskable returns the pattern for ops of type T, with or without a vector.mask around them.
// The function build gives the result, or nil to decline.
func onMaskable[T mlir.View](name string, build func(r *rewrite.Rewriter, op T, mask *mlir.Value) *mlir.Value) *rewrite.Pattern {
	var none T
	return rewrite.On(name, func(r *rewrite.Rewriter, root *mlir.Op) {
		inner := root
		if around, ok := mlir.As[*vector.MaskOp](root); ok {
			inner = around.Masked()
		}
		if op, ok := mlir.As[T](inner); ok && vector.MaskOf(root) == nil {
			if result := build(r, op, vector.MaskOf(op)); result != nil {
				r.Replace(root, result)
			}
		}
	}).For(none.Def(), vector.MaskDef)
}

// extractAt builds the part of v at a position, which may be all of it.
func extractAt(b mlir.Creator, v *mlir.Value, position []int64) *mlir.Value {
	if t := shaped.VectorOf(v); t == nil || t.Rank() > 0 && len(position) == 0 {
		return v
	}
	return vector.Extract(b, v, nil, position)
}

// insertAt builds whole with a part at a position, which may be all of it.
func insertAt(b mlir.Creator, part, whole *mlir.Value, position []int64) *mlir.Value {
	if part.Type() == whole.Type() {
		return part
	}
	return vector.Insert(b, part, whole, nil, position)
}
