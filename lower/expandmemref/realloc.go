package expandmemref

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func expandRealloc(free bool) *rewrite.Pattern {
	return rewrite.On("expand-realloc", func(r *rewrite.Rewriter, op *memref.ReallocOp) {
		old, t := op.Source(), typeOf(op.Result())
		oldSize, size := shaped.Consts(typeOf(old).Shape()...), shaped.Join(t.Shape(), mlir.Maybe(op.Size()))
		if !typeOf(old).Static() {
			oldSize = shaped.Values(memref.Dim(r, old, arith.ConstantIndex(r, 0)))
		}
		grows := arith.CmpI(r, value(r, oldSize[0]), value(r, size[0]), arith.IntULT)
		r.ReplaceWithOp(op, scf.BuildIf(r.Builder, grows, func(b *mlir.Builder) []*mlir.Value {
			fresh := memref.Alloc(b, t, size.Values()...)
			fresh.Op().SetProp("alignment", op.Op().Prop("alignment"))
			memref.Copy(b, old, memref.SubView(b, fresh, shaped.Slice{Offsets: shaped.Consts(0), Sizes: oldSize, Strides: shaped.Consts(1)}))
			if free {
				memref.Dealloc(b, old)
			}
			return []*mlir.Value{fresh}
		}, func(b *mlir.Builder) []*mlir.Value {
			return []*mlir.Value{memref.ReinterpretCast(b, t, old, shaped.Index{}, size, shaped.Consts(1))}
		}))
	})
}
