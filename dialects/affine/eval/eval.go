// Package eval gives the affine dialect its semantics for package interp. Parallel loops run in row-major order.
package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: affine.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, pick(slices.Min[[]int64]), affine.ApplyDef, affine.MinDef)
	interp.Define(r, pick(slices.Max[[]int64]), affine.MaxDef)
	interp.Define(r, linearize)
	interp.Define(r, delinearize)
	interp.Define(r, load, affine.LoadDef, affine.VectorLoadDef)
	interp.Define(r, store, affine.StoreDef, affine.VectorStoreDef)
	interp.Define(r, dmaStart)
	interp.Define(r, forLoop)
	interp.Define(r, parallel)
	interp.Define(r, choice)
	interp.Define(r, numeric.Nothing, affine.PrefetchDef, affine.DMAWaitDef, affine.YieldDef)
}

type applying interface {
	mlir.OpLike
	Applied() affine.Applied
}

func pick(choose func([]int64) int64) func(*interp.Compiler, applying) interp.Step {
	return func(c *interp.Compiler, op applying) interp.Step {
		if len(op.Applied().Map.Results) == 0 {
			c.Failf(interp.Undefined, "has a map without results")
		}
		numbers, result, width := results(c, op.Applied()), c.Slot(op.Op().Result(0)), c.Width(mlir.Index)
		if list, ok := sums(c, op.Applied()); ok && len(list) == 1 {
			c.ShortcutSum(op.Op().Result(0), list[0])
		}
		return func(f *interp.Frame) {
			if list, defined := numbers(f); defined {
				f.Set(result, interp.Int(width, choose(list)))
			} else {
				f.Set(result, interp.Poison)
			}
		}
	}
}

func element(c *interp.Compiler, place affine.Place) func(*interp.Frame) interp.Value {
	buffer, indices, elem := c.Slot(place.Memref), decided(c, place.Indices), c.Codec(mlir.ElemType(place.Memref.Type()))
	return func(f *interp.Frame) interp.Value { return f.MemRef(buffer).At(f, elem, indices(f)) }
}

func isElement(op affine.Access, v *mlir.Value) bool {
	return v.Type() == mlir.ElemType(op.Place().Memref.Type())
}

// lanes returns the function that gives the pointer to each lane of a vector, which lies along the innermost dimensions.
func lanes(c *interp.Compiler, place affine.Place, t *mlir.VectorType) func(*interp.Frame) []interp.Value {
	buffer, indices, elem := c.Slot(place.Memref), decided(c, place.Indices), c.Codec(t.Elem())
	outer := len(place.Indices.Map.Results) - t.Rank()
	if outer < 0 || t.Scalable() {
		c.Failf(interp.Unsupported, "has a vector that is scalable, or of a higher rank than its memref")
	}
	return func(f *interp.Frame) []interp.Value {
		pointers, first := f.NewElems(t.Shape()...)[:0], indices(f)
		at := slices.Clone(first)
		for position := range rowmajor.Positions(t.Shape()) {
			for i, offset := range position {
				at[outer+i] = first[outer+i] + offset
			}
			pointers = append(pointers, f.MemRef(buffer).At(f, elem, at))
		}
		return pointers
	}
}

func load(c *interp.Compiler, op affine.Access) interp.Step {
	v := op.Op().Result(0)
	codec, result := c.Codec(mlir.ElemType(op.Place().Memref.Type())), c.Slot(v)
	if isElement(op, v) {
		pointer := element(c, op.Place())
		if indices, ok := sums(c, op.Place().Indices); ok {
			c.ShortcutLoad(v, op.Place().Memref, indices...)
		}
		return func(f *interp.Frame) { f.Set(result, codec.Load(f, pointer(f))) }
	}
	pointers := lanes(c, op.Place(), v.Type().(*mlir.VectorType))
	return func(f *interp.Frame) {
		elems := pointers(f)
		for i, pointer := range elems {
			elems[i] = codec.Load(f, pointer)
		}
		f.Set(result, interp.Aggregate(elems...))
	}
}

func store(c *interp.Compiler, op affine.Access) interp.Step {
	v := op.Op().Operand(0)
	codec, value := c.Codec(mlir.ElemType(op.Place().Memref.Type())), c.Slot(v)
	if isElement(op, v) {
		pointer := element(c, op.Place())
		if indices, ok := sums(c, op.Place().Indices); ok {
			c.ShortcutStore(v, op.Place().Memref, indices...)
		}
		return func(f *interp.Frame) { codec.Store(f, pointer(f), f.Get(value)) }
	}
	pointers := lanes(c, op.Place(), v.Type().(*mlir.VectorType))
	return func(f *interp.Frame) {
		for i, pointer := range pointers(f) {
			codec.Store(f, pointer, f.Get(value).Elem(i))
		}
	}
}

func dmaStart(c *interp.Compiler, op *affine.DMAStartOp) interp.Step {
	t := op.Transfer()
	return evalutil.Transfer(c, element(c, t.To), element(c, t.From), t.From.Memref, t.Count, t.Stride)
}
