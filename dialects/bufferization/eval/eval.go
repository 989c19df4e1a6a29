// Package eval gives the bufferization dialect its semantics for package interp.
//
// Passing between a tensor and a memref copies the elements. The buffer of a tensor is never freed, and is no leak.
package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: bufferization.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, allocTensor)
	interp.Define(r, numeric.Nothing, bufferization.DeallocTensorDef)
	interp.Define(r, materialize)
	interp.Define(r, toTensor)
	interp.Define(r, toBuffer)
	interp.Define(r, clone)
	interp.Define(r, dealloc)
}

func elemOf(c *interp.Compiler, v *mlir.Value) *interp.Codec { return c.Codec(mlir.ElemType(v.Type())) }

func allocTensor(c *interp.Compiler, op *bufferization.AllocTensorOp) interp.Step {
	result := c.Slot(op.Result())
	if op.Copy() != nil {
		source := c.Slot(op.Copy())
		return func(f *interp.Frame) { f.Set(result, f.Get(source)) }
	}
	sizes := evalutil.Sizes(c, op.Result().Type(), op.DynamicSizes())
	return func(f *interp.Frame) {
		shape := sizes(f)
		elems := f.NewElems(shape...)
		for i := range elems {
			elems[i] = interp.Poison
		}
		f.Set(result, interp.Tensor(shape, elems))
	}
}

func materialize(c *interp.Compiler, op *bufferization.MaterializeInDestinationOp) interp.Step {
	source, dest, results, elem := c.Slot(op.Source()), c.Slot(op.Dest()), c.Slots(op.Op().Results()), elemOf(c, op.Source())
	from, to := evalutil.Shape(c, op.Source()), evalutil.Shape(c, op.Dest())
	return func(f *interp.Frame) {
		switch {
		case !slices.Equal(from(f), to(f)):
			f.Failf(interp.Undefined, "puts the sizes %v into %v", from(f), to(f))
		case len(results) > 0:
			f.Set(results[0], f.Get(source))
		default:
			f.MemRef(dest).Store(f, elem, f.Get(source))
		}
	}
}

func toTensor(c *interp.Compiler, op *bufferization.ToTensorOp) interp.Step {
	buffer, result, elem := c.Slot(op.Buffer()), c.Slot(op.Result()), elemOf(c, op.Buffer())
	return func(f *interp.Frame) {
		m := f.MemRef(buffer)
		f.Set(result, interp.Tensor(m.Sizes, m.Load(f, elem)))
	}
}

func toBuffer(c *interp.Compiler, op *bufferization.ToBufferOp) interp.Step {
	source, result, elem, shape := c.Slot(op.Tensor()), c.Slot(op.Buffer()), elemOf(c, op.Buffer()), evalutil.Shape(c, op.Tensor())
	t := op.Buffer().Type().(*mlir.MemRefType)
	return func(f *interp.Frame) {
		evalutil.CheckShape(f, t, shape(f))
		m := f.NewMemRef(t, shape(f), interp.Static, 0)
		m.Store(f, elem, f.Get(source))
		f.Set(result, interp.Box(m))
	}
}

func clone(c *interp.Compiler, op *bufferization.CloneOp) interp.Step {
	input, result, elem, t := c.Slot(op.Input()), c.Slot(op.Output()), elemOf(c, op.Input()), op.Output().Type().(*mlir.MemRefType)
	return func(f *interp.Frame) {
		old := f.MemRef(input)
		evalutil.CheckShape(f, t, old.Sizes)
		m := f.NewMemRef(t, old.Sizes, interp.Heap, 0)
		m.Store(f, elem, interp.Aggregate(old.Load(f, elem)...))
		f.Set(result, interp.Box(m))
	}
}

func dealloc(c *interp.Compiler, op *bufferization.DeallocOp) interp.Step {
	memrefs, conditions := c.Slots(op.Memrefs()), c.Slots(op.Conditions())
	retained, results := c.Slots(op.Retained()), c.Slots(op.UpdatedConditions())
	return func(f *interp.Frame) {
		var owned []*interp.Allocation
		for i, slot := range memrefs {
			if f.Decide(conditions[i]).Bits() == 0 {
				continue
			}
			if a := f.MemRef(slot).Base.Allocation(); a != nil && !slices.Contains(owned, a) {
				owned = append(owned, a)
			}
		}
		spared := make([]*interp.Allocation, len(retained))
		for i, slot := range retained {
			spared[i] = f.MemRef(slot).Base.Allocation()
			f.Set(results[i], interp.Bool(slices.Contains(owned, spared[i])))
		}
		for _, a := range owned {
			if !slices.Contains(spared, a) {
				f.Free(a.Pointer())
			}
		}
	}
}
