// Package eval gives the tensor dialect its semantics for package interp.
//
// The elements of tensor.empty are poison, and each change of a tensor copies it, but for tensor.insert in a loop that carries it.
package eval

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: tensor.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, empty)
	interp.Define(r, splat)
	interp.Define(r, fromElements)
	interp.Define(r, generate)
	interp.Define(r, extract)
	interp.Define(r, insert)
	interp.Define(r, cast, tensor.CastDef, tensor.BitcastDef)
	interp.Define(r, reshape)
	interp.Define(r, collapseShape)
	interp.Define(r, expandShape)
	interp.Define(r, extractSlice)
	interp.Define(r, insertSlice, tensor.InsertSliceDef, tensor.ParallelInsertSliceDef)
	interp.Define(r, pad)
	interp.Define(r, concat)
	interp.Define(r, gather)
	interp.Define(r, scatter)
	interp.Define(r, numeric.Nothing, tensor.YieldDef)
	interp.Define(r, evalutil.Dim, tensor.DimDef)
	interp.Define(r, evalutil.Rank, tensor.RankDef)
}

func gives(c *interp.Compiler, op mlir.OpLike, compute func(*interp.Frame) interp.Value) interp.Step {
	result := c.Slot(op.Op().Result(0))
	return func(f *interp.Frame) { f.Set(result, compute(f)) }
}

// An operand is a tensor that an op reads.
type operand struct {
	slot  interp.Slot
	shape func(*interp.Frame) []int64
}

func operandOf(c *interp.Compiler, v *mlir.Value) operand {
	return operand{c.Slot(v), evalutil.Shape(c, v)}
}

func (o operand) elem(f *interp.Frame, i int) interp.Value { return f.Get(o.slot).Elem(i) }

// elems returns a copy of the elements.
func (o operand) elems(f *interp.Frame) []interp.Value {
	elems := f.NewElems(o.shape(f)...)
	for i := range elems {
		elems[i] = o.elem(f, i)
	}
	return elems
}

// tabulate returns the tensor whose elements a function gives.
func tabulate(f *interp.Frame, shape []int64, element func(at []int64) interp.Value) interp.Value {
	elems := f.NewElems(shape...)[:0]
	for at := range rowmajor.Positions(shape) {
		elems = append(elems, element(at))
	}
	return interp.Tensor(shape, elems)
}

func empty(c *interp.Compiler, op *tensor.EmptyOp) interp.Step {
	sizes := evalutil.Indices(c, op.Sizes())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		return tabulate(f, sizes(f), func([]int64) interp.Value { return interp.Poison })
	})
}

func splat(c *interp.Compiler, op *tensor.SplatOp) interp.Step {
	input, sizes := c.Slot(op.Input()), evalutil.Sizes(c, op.Op().Result(0).Type(), op.DynamicSizes())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		return tabulate(f, sizes(f), func([]int64) interp.Value { return f.Get(input) })
	})
}

func fromElements(c *interp.Compiler, op *tensor.FromElementsOp) interp.Step {
	elems, shape := c.Slots(op.Elements()), op.Op().Result(0).Type().(mlir.ShapedType).Shape()
	return gives(c, op, func(f *interp.Frame) interp.Value { return interp.Tensor(shape, slices.Clone(f.Gather(elems))) })
}

// bodyOf returns the function that runs a region for the indices of an element.
func bodyOf(c *interp.Compiler, region *mlir.Region) func(f *interp.Frame, at []int64) interp.Value {
	body, width := c.Region(region), c.Width(mlir.Index)
	return func(f *interp.Frame, at []int64) interp.Value {
		for i, index := range at {
			f.Set(body.Args[i], interp.Int(width, index))
		}
		return f.Get(body.Run(f)[0])
	}
}

func generate(c *interp.Compiler, op *tensor.GenerateOp) interp.Step {
	sizes, body := evalutil.Indices(c, op.Sizes()), bodyOf(c, op.Body())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		return tabulate(f, sizes(f), func(at []int64) interp.Value { return body(f, at) })
	})
}

func extract(c *interp.Compiler, op *tensor.ExtractOp) interp.Step {
	source, indices := operandOf(c, op.Tensor()), evalutil.Indices(c, shaped.Values(op.Indices()...))
	return gives(c, op, func(f *interp.Frame) interp.Value {
		return source.elem(f, evalutil.Position(f, source.shape(f), indices(f)))
	})
}

func insert(c *interp.Compiler, op *tensor.InsertOp) interp.Step {
	scalar, dest, indices := c.Slot(op.Scalar()), operandOf(c, op.Dest()), evalutil.Indices(c, shaped.Values(op.Indices()...))
	shared := c.Slot(cmp.Or(loopStart(op.Dest()), op.Dest()))
	return gives(c, op, func(f *interp.Frame) interp.Value {
		shape, whole := dest.shape(f), f.Get(dest.slot)
		at := evalutil.Position(f, shape, indices(f))
		if whole != f.Get(shared) {
			return whole.WithElem(f, 0, at, f.Get(scalar), true)
		}
		elems := dest.elems(f)
		elems[at] = f.Get(scalar)
		return interp.Tensor(shape, elems)
	})
}
