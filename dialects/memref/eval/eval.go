// Package eval gives the memref dialect its semantics for package interp.
package eval

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: memref.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, allocate(interp.Heap), memref.AllocDef)
	interp.Define(r, allocate(interp.Stack), memref.AllocaDef)
	interp.Define(r, realloc)
	interp.Define(r, dealloc)
	interp.DefineGlobal(r, global)
	interp.Define(r, getGlobal)
	interp.Define(r, numeric.Inline, memref.AllocaScopeDef)

	interp.Define(r, load)
	interp.Define(r, store)
	interp.Define(r, copyElements)
	interp.Define(r, atomicRMW)
	interp.Define(r, genericAtomicRMW)
	interp.Define(r, dmaStart)
	interp.Define(r, numeric.Nothing, memref.PrefetchDef, memref.DMAWaitDef, memref.AtomicYieldDef)

	attachViews(r)
}

func typeOf(v *mlir.Value) *mlir.MemRefType { return v.Type().(*mlir.MemRefType) }

func elemOf(c *interp.Compiler, v *mlir.Value) *interp.Codec { return c.Codec(typeOf(v).Elem()) }

func allocate(storage interp.Storage) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		t, align, result := typeOf(op.Result(0)), mlir.IntValue(op.Prop("alignment")), c.Slot(op.Result(0))
		sizes := evalutil.Sizes(c, t, op.OperandGroup(0))
		return func(f *interp.Frame) { f.Set(result, interp.Box(f.NewMemRef(t, sizes(f), storage, align))) }
	}
}

func realloc(c *interp.Compiler, op *memref.ReallocOp) interp.Step {
	t, source, result := typeOf(op.Op().Result(0)), c.Slot(op.Source()), c.Slot(op.Op().Result(0))
	sizes, elem := evalutil.Sizes(c, t, mlir.Maybe(op.Size())), elemOf(c, op.Source())
	align, _ := op.Alignment()
	return func(f *interp.Frame) {
		old, m := f.MemRef(source), f.NewMemRef(t, sizes(f), interp.Heap, align)
		f.Copy(m.Base, old.Base, min(old.Sizes[0], m.Sizes[0])*elem.Stride)
		f.Free(old.Base)
		f.Set(result, interp.Box(m))
	}
}

func dealloc(c *interp.Compiler, op *memref.DeallocOp) interp.Step {
	slot, isBase := c.Slot(op.Memref()), mlir.Is[*memref.ExtractStridedMetadataOp](op.Memref())
	return func(f *interp.Frame) {
		start := f.MemRef(slot).Base
		// A base buffer stands for its allocation, also that of a memref.view, which starts further on.
		if whole := start.Allocation(); isBase && whole != nil {
			start = whole.Pointer()
		}
		f.Free(start)
	}
}

func global(c *interp.Compiler, op *memref.GlobalOp) interp.Global {
	t := op.Type().(*mlir.MemRefType)
	if op.InitialValue() == nil || !t.IdentityLayout() {
		c.Failf(interp.Unsupported, "is defined elsewhere or has a layout, so the interpreter cannot use it")
	}
	elem := c.Codec(t.Elem())
	align, _ := op.Alignment()
	size := min(t.NumElements(), math.MaxInt64/max(elem.Stride, 1)) * elem.Stride
	return interp.Global{Size: size, Align: max(align, elem.Align), ReadOnly: op.Constant(),
		Init: func(f *interp.Frame, address interp.Value) {
			if value, ok := op.InitialValue().(mlir.ElementsAttr); ok {
				plain(address, t.Shape()).Store(f, elem, f.Constant(value, value.Type()))
			}
		}}
}

func plain(base interp.Value, sizes []int64) *interp.MemRef {
	return &interp.MemRef{Base: base, Sizes: sizes, Strides: rowmajor.Strides(sizes)}
}

func getGlobal(c *interp.Compiler, op *memref.GetGlobalOp) interp.Step {
	result := op.Op().Result(0)
	return c.Fix(result, interp.Box(plain(c.Address(c.Symbol(op.Name())), typeOf(result).Shape())))
}

// element returns the function that gives the pointer to an element.
func element(c *interp.Compiler, buffer *mlir.Value, indices []*mlir.Value) func(*interp.Frame) interp.Value {
	slot, elem, slots, width := c.Slot(buffer), elemOf(c, buffer), c.Slots(indices), c.Width(mlir.Index)
	at := make([]int64, 0, len(slots))
	return func(f *interp.Frame) interp.Value { return f.MemRef(slot).At(f, elem, f.Ints(at, slots, width)) }
}

func load(c *interp.Compiler, op *memref.LoadOp) interp.Step {
	if mlir.Is[*vector.TypeCastOp](op.Memref()) {
		return loadThroughCast(c, op)
	}
	pointer, elem, result := element(c, op.Memref(), op.Indices()), elemOf(c, op.Memref()), c.Slot(op.Op().Result(0))
	c.ShortcutLoad(op.Op().Result(0), op.Memref(), interp.Sums(op.Indices())...)
	return func(f *interp.Frame) { f.Set(result, elem.Load(f, pointer(f))) }
}

func store(c *interp.Compiler, op *memref.StoreOp) interp.Step {
	if mlir.Is[*vector.TypeCastOp](op.Memref()) {
		return storeThroughCast(c, op)
	}
	pointer, elem, value := element(c, op.Memref(), op.Indices()), elemOf(c, op.Memref()), c.Slot(op.Value())
	c.ShortcutStore(op.Value(), op.Memref(), interp.Sums(op.Indices())...)
	return func(f *interp.Frame) { elem.Store(f, pointer(f), f.Get(value)) }
}

func copyElements(c *interp.Compiler, op *memref.CopyOp) interp.Step {
	source, target, elem := c.Slot(op.Source()), c.Slot(op.Target()), elemOf(c, op.Source())
	return func(f *interp.Frame) {
		from, to := f.MemRef(source), f.MemRef(target)
		if !slices.Equal(from.Sizes, to.Sizes) {
			f.Failf(interp.Undefined, "copies from the sizes %v to the sizes %v", from.Sizes, to.Sizes)
		}
		to.Store(f, elem, interp.Aggregate(from.Load(f, elem)...))
	}
}

func atomicRMW(c *interp.Compiler, op *memref.AtomicRMWOp) interp.Step {
	pointer, elem := element(c, op.Memref(), op.Indices()), elemOf(c, op.Memref())
	value, result, combine := c.Slot(op.Value()), c.Slot(op.Op().Result(0)), numeric.Combiner(c, op.Kind(), op.Value())
	return func(f *interp.Frame) {
		at := pointer(f)
		f.Set(result, elem.Load(f, at))
		elem.Store(f, at, combine(f.Get(result), f.Get(value)))
	}
}

func genericAtomicRMW(c *interp.Compiler, op *memref.GenericAtomicRMWOp) interp.Step {
	pointer, elem := element(c, op.Memref(), op.Indices()), elemOf(c, op.Memref())
	body, result := c.Region(op.Body()), c.Slot(op.Op().Result(0))
	return func(f *interp.Frame) {
		at := pointer(f)
		f.Set(body.Args[0], elem.Load(f, at))
		elem.Store(f, at, f.Get(body.Run(f)[0]))
		f.Set(result, f.Get(body.Args[0]))
	}
}

func dmaStart(c *interp.Compiler, op *memref.DMAStartOp) interp.Step {
	t := op.Transfer()
	return evalutil.Transfer(c, element(c, t.To.Memref, t.To.Indices), element(c, t.From.Memref, t.From.Indices),
		t.From.Memref, t.Count, t.Stride)
}
