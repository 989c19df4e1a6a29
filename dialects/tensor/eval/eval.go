// Package eval gives the tensor dialect its semantics for package interp.
//
// The elements of tensor.empty are poison, and each change of a tensor copies it.
package eval

import (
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
	interp.Define(r, func(c *interp.Compiler, op *tensor.DimOp) interp.Step { return evalutil.Dim(c, op.Op(), shapeOf) })
	interp.Define(r, func(c *interp.Compiler, op *tensor.RankOp) interp.Step {
		source := c.Slot(op.Tensor())
		return gives(c, op, func(f *interp.Frame) interp.Value { return interp.Bits(uint64(len(shapeOf(f, source)))) })
	})
}

func gives(c *interp.Compiler, op mlir.OpLike, compute func(*interp.Frame) interp.Value) interp.Step {
	result := c.Slot(op.Op().Result(0))
	return func(f *interp.Frame) { f.Set(result, compute(f)) }
}

func shapeOf(f *interp.Frame, s interp.Slot) []int64 {
	shape, ok := f.Get(s).Shape()
	if !ok {
		f.Failf(interp.Undefined, "depends on the sizes of a tensor that is poison")
	}
	return shape
}

func elemsOf(f *interp.Frame, s interp.Slot) []interp.Value {
	elems := f.NewElems(shapeOf(f, s)...)
	for i := range elems {
		elems[i] = f.Get(s).Elem(i)
	}
	return elems
}

// position returns the place of an element in row-major order.
func position(f *interp.Frame, shape, indices []int64) int {
	at := int64(0)
	for i, index := range indices {
		if uint64(index) >= uint64(shape[i]) {
			f.Failf(interp.Undefined, "is out of bounds: index %d in dimension %d of size %d", index, i, shape[i])
		}
		at = at*shape[i] + index
	}
	return int(at)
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
	source, indices := c.Slot(op.Tensor()), evalutil.Indices(c, shaped.Values(op.Indices()...))
	return gives(c, op, func(f *interp.Frame) interp.Value {
		if f.Get(source).IsPoison() {
			return interp.Poison
		}
		return f.Get(source).Elem(position(f, shapeOf(f, source), indices(f)))
	})
}

func insert(c *interp.Compiler, op *tensor.InsertOp) interp.Step {
	scalar, dest, indices := c.Slot(op.Scalar()), c.Slot(op.Dest()), evalutil.Indices(c, shaped.Values(op.Indices()...))
	return gives(c, op, func(f *interp.Frame) interp.Value {
		shape, elems := shapeOf(f, dest), elemsOf(f, dest)
		elems[position(f, shape, indices(f))] = f.Get(scalar)
		return interp.Tensor(shape, elems)
	})
}
