package lowering

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func expandPlace(b mlir.Creator, p affine.Place) memref.Place {
	return memref.Place{Memref: p.Memref, Indices: expandAll(b, p.Indices)}
}

var lowerAccess = rewrite.On("lower-affine-access", func(r *rewrite.Rewriter, op affine.Access) {
	if !defined(r, op.Place().Indices) {
		return
	}
	at := expandPlace(r, op.Place())
	var plain mlir.OpLike
	switch op := op.(type) {
	case *affine.LoadOp:
		plain = memref.Load(r, at.Memref, at.Indices...)
	case *affine.StoreOp:
		plain = memref.Store(r, op.Value(), at.Memref, at.Indices...)
	case *affine.VectorLoadOp:
		plain = vector.Load(r, op.Result().Type(), at.Memref, at.Indices)
	case *affine.VectorStoreOp:
		plain = vector.Store(r, op.Value(), at.Memref, at.Indices)
	case *affine.PrefetchOp:
		plain = memref.Prefetch(r, at.Memref, at.Indices, op.IsWrite(), op.LocalityHint(), op.IsDataCache())
	}
	r.ReplaceWithOp(op, plain)
}).For(affine.LoadDef, affine.StoreDef, affine.VectorLoadDef, affine.VectorStoreDef, affine.PrefetchDef)

// matchRanks declines unless each place has an index for each dimension, which the DMA ops do not verify.
func matchRanks(r *rewrite.Rewriter, places ...affine.Place) bool {
	for _, p := range places {
		if t, ok := p.Memref.Type().(*mlir.MemRefType); !ok || t.Rank() != len(p.Indices.Map.Results) {
			r.Decline("the number of indices is not the rank of " + mlir.Brief(p.Memref.Type()))
			return false
		}
	}
	return true
}

var lowerDMAStart = rewrite.On("lower-affine-dma-start", func(r *rewrite.Rewriter, op *affine.DMAStartOp) {
	if t := op.Transfer(); defined(r, t.From.Indices, t.To.Indices, t.Tag.Indices) && matchRanks(r, t.From, t.To, t.Tag) {
		r.ReplaceWithOp(op, memref.DMAStart(r, memref.Transfer{
			From: expandPlace(r, t.From), To: expandPlace(r, t.To), Tag: expandPlace(r, t.Tag),
			Count: t.Count, Stride: t.Stride, PerStride: t.PerStride,
		}))
	}
})

var lowerDMAWait = rewrite.On("lower-affine-dma-wait", func(r *rewrite.Rewriter, op *affine.DMAWaitOp) {
	if tag := op.TagPlace(); defined(r, tag.Indices) && matchRanks(r, tag) {
		r.ReplaceWithOp(op, memref.DMAWait(r, tag.Memref, expandAll(r, tag.Indices), op.Count()))
	}
})
