package expandmemref

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Copies is expand-strided-copy, which MLIR does not have. What it leaves of ranked memrefs needs only memcpy.
var Copies = pass.Conversion("expand-strided-copy", "turns a memref.copy whose elements have gaps into loops.", convert.Conversion{
	Patterns:  convert.Plain(expandCopy),
	NoFolding: true,
})

var expandCopy = rewrite.On("expand-strided-copy", func(r *rewrite.Rewriter, op *memref.CopyOp) {
	t := typeOf(op.Source())
	if !t.Ranked() || !typeOf(op.Target()).Ranked() || memreftollvm.CopiesBytes(op) {
		return
	}
	zero, one := arith.ConstantIndex(r, 0), arith.ConstantIndex(r, 1)
	sizes := make([]*mlir.Value, t.Rank())
	for i := range sizes {
		sizes[i] = memref.Dim(r, op.Source(), arith.ConstantIndex(r, int64(i)))
	}
	var nest func(b *mlir.Builder, at []*mlir.Value)
	nest = func(b *mlir.Builder, at []*mlir.Value) {
		if len(at) == len(sizes) {
			memref.Store(b, memref.Load(b, op.Source(), at...), op.Target(), at...)
			return
		}
		scf.BuildFor(b, zero, sizes[len(at)], one, nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			nest(b, append(at, i))
			return nil
		})
	}
	nest(r.Builder, nil)
	r.Erase(op)
})
