package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func attachHost(r *mlir.Registry) {
	interp.Define(r, func(c *interp.Compiler, op *gpu.AllocOp) interp.Step {
		t, result := typeOf(op.Memref()), c.Slot(op.Memref())
		sizes := evalutil.Sizes(c, t, op.DynamicSizes())
		return func(f *interp.Frame) { f.Set(result, interp.Box(f.NewMemRef(t, sizes(f), interp.Heap, 0))) }
	})
	interp.Define(r, func(c *interp.Compiler, op *gpu.DeallocOp) interp.Step {
		slot := c.Slot(op.Memref())
		return func(f *interp.Frame) { f.Free(f.MemRef(slot).Base) }
	})
	interp.Define(r, func(c *interp.Compiler, op *gpu.MemcpyOp) interp.Step {
		target, source, elem := c.Slot(op.Dst()), c.Slot(op.Src()), c.Codec(typeOf(op.Src()).Elem())
		return func(f *interp.Frame) {
			to, from := f.MemRef(target), f.MemRef(source)
			if !slices.Equal(from.Sizes, to.Sizes) {
				f.Failf(interp.Undefined, "copies from the sizes %v to the sizes %v", from.Sizes, to.Sizes)
			}
			to.Store(f, elem, interp.Aggregate(from.Load(f, elem)...))
		}
	})
	interp.Define(r, func(c *interp.Compiler, op *gpu.MemsetOp) interp.Step {
		target, value, elem := c.Slot(op.Dst()), c.Slot(op.Value()), c.Codec(typeOf(op.Dst()).Elem())
		if op.Value().Type() != typeOf(op.Dst()).Elem() {
			c.Failf(interp.Unsupported, "fills a memref with something other than its element")
		}
		return func(f *interp.Frame) { f.MemRef(target).Store(f, elem, f.Get(value)) }
	})
}
