package expandmemref

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// ExpandRealloc returns the pattern of [Realloc]. Without free, it leaves the old buffer to its owner.
func ExpandRealloc(free bool) *rewrite.Pattern {
	return rewrite.On("expand-realloc", func(r *rewrite.Rewriter, op *memref.ReallocOp) {
		old, t := op.Source(), shaped.MemRefOf(op.Result())
		oldSize, size := shaped.Consts(shaped.MemRefOf(old).Shape()...), shaped.Join(t.Shape(), mlir.Maybe(op.Size()))
		if !shaped.MemRefOf(old).Static() {
			oldSize = shaped.Values(memref.Dim(r, old, arith.ConstantIndex(r, 0)))
		}
		moves := arith.CmpI(r, arith.IndexValue(r, oldSize[0]), arith.IndexValue(r, size[0]), arith.IntULT)
		kept, source := oldSize, old
		if alignment, _ := op.Alignment(); alignment > 1 {
			// A buffer that is large enough must still move if it is not aligned.
			lowBits := arith.AndI(r, memref.ExtractAlignedPointerAsIndex(r, old), arith.ConstantIndex(r, alignment-1))
			moves = arith.OrI(r, moves, arith.CmpI(r, lowBits, arith.ConstantIndex(r, 0), arith.IntNE))
			kept = shaped.Values(arith.MinUI(r, arith.IndexValue(r, oldSize[0]), arith.IndexValue(r, size[0])))
			source = memref.SubView(r, old, shaped.Box(nil, kept))
		}
		r.ReplaceWithOp(op, scf.BuildIf(r.Builder, moves, func(b *mlir.Builder) []*mlir.Value {
			fresh := memref.Alloc(b, t, size.Values()...)
			fresh.Op().SetProp("alignment", op.Op().Prop("alignment"))
			memref.Copy(b, source, memref.SubView(b, fresh, shaped.Box(nil, kept)))
			if free {
				memref.Dealloc(b, old)
			}
			return []*mlir.Value{fresh}
		}, func(b *mlir.Builder) []*mlir.Value {
			return []*mlir.Value{memref.ReinterpretCast(b, t, old, shaped.Index{}, size, shaped.Consts(1))}
		}))
	})
}
