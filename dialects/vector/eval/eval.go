// Package eval gives the vector dialect its semantics for package interp. It has none for scalable vectors.
package eval

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: vector.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, rearrange, vector.BroadcastDef, vector.ShapeCastDef, vector.FromElementsDef, vector.TransposeDef, vector.ShuffleDef,
		vector.ExtractStridedSliceDef, vector.InsertStridedSliceDef, vector.InterleaveDef, vector.DeinterleaveDef)
	interp.Define(r, extract)
	interp.Define(r, insert)
	interp.Define(r, toElements)
	interp.Define(r, step)
	interp.Define(r, numeric.Reinterpret, vector.BitcastDef)
	interp.Define(r, mask, vector.CreateMaskDef, vector.ConstantMaskDef)
	interp.Define(r, numeric.As(opcode.FMA), vector.FMADef)
	interp.Define(r, printValue)
	interp.Define(r, maskedRegion)
	attachReductions(r)
	attachMemory(r)
}

// maxElements keeps the tables that a step is prepared with small.
const maxElements = 1 << 20

// shapeOf returns the shape of a vector, and nil for a scalar.
func shapeOf(c *interp.Compiler, v *mlir.Value) []int64 {
	t, ok := v.Type().(*mlir.VectorType)
	if !ok {
		return nil
	}
	if t.Scalable() || t.NumElements() > maxElements {
		c.Failf(interp.Unsupported, "has a vector that is scalable, or has over %d elements", maxElements)
	}
	return t.Shape()
}

func product(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		n *= size
	}
	return n
}

// define returns the step that sets a result to the elements that fill gives it.
func define(c *interp.Compiler, result *mlir.Value, fill func(f *interp.Frame, elems []interp.Value)) interp.Step {
	slot, n, isVector := c.Slot(result), product(shapeOf(c, result)), mlir.AnyVector.Accepts(result.Type())
	return func(f *interp.Frame) {
		elems := f.NewElems(n)
		fill(f, elems)
		if isVector {
			f.Set(slot, interp.Aggregate(elems...))
		} else {
			f.Set(slot, elems[0])
		}
	}
}

func rearrange(c *interp.Compiler, op vector.Rearrangement) interp.Step {
	for _, v := range slices.Concat(op.Op().Operands(), op.Op().Results()) {
		shapeOf(c, v)
	}
	operands := c.Slots(op.Op().Operands())
	var steps []interp.Step
	for i, result := range op.Op().Results() {
		origins := op.Origins(i)
		steps = append(steps, define(c, result, func(f *interp.Frame, elems []interp.Value) {
			for i, origin := range origins {
				elems[i] = interp.Poison
				if origin.Operand != vector.PoisonIndex {
					elems[i] = f.Get(operands[origin.Operand]).Elem(int(origin.Element))
				}
			}
		}))
	}
	return func(f *interp.Frame) {
		for _, step := range steps {
			step(f)
		}
	}
}

// locate returns the function that finds the first element at a position. That is -1 outside the vector.
func locate(c *interp.Compiler, whole *mlir.Value, static []int64, dynamic []*mlir.Value) func(*interp.Frame) int {
	shape, slots, width := shapeOf(c, whole), c.Slots(dynamic), c.Width(mlir.Index)
	strides := rowmajor.Strides(shape)
	return func(f *interp.Frame) (first int) {
		rest := slots
		for i, index := range static {
			if index == mlir.Dynamic {
				v := f.Get(rest[0])
				index, rest = v.Int(width), rest[1:]
				if v.IsPoison() {
					return -1
				}
			}
			if index < 0 || index >= shape[i] {
				return -1
			}
			first += int(index * strides[i])
		}
		return first
	}
}

func extract(c *interp.Compiler, op *vector.ExtractOp) interp.Step {
	source, find := c.Slot(op.Source()), locate(c, op.Source(), op.StaticPosition(), op.DynamicPosition())
	return define(c, op.Result(), func(f *interp.Frame, elems []interp.Value) {
		first := find(f)
		for i := range elems {
			elems[i] = interp.Poison
			if first >= 0 {
				elems[i] = f.Get(source).Elem(first + i)
			}
		}
	})
}

func insert(c *interp.Compiler, op *vector.InsertOp) interp.Step {
	part, whole, find := c.Slot(op.ValueToStore()), c.Slot(op.Dest()), locate(c, op.Dest(), op.StaticPosition(), op.DynamicPosition())
	shape := shapeOf(c, op.ValueToStore())
	if !slices.Equal(shape, shapeOf(c, op.Dest())[len(op.StaticPosition()):]) {
		c.Failf(interp.Undefined, "inserts a vector of the wrong shape")
	}
	return define(c, op.Result(), func(f *interp.Frame, elems []interp.Value) {
		first, n := find(f), int(product(shape))
		for i := range elems {
			switch {
			case first < 0:
				elems[i] = interp.Poison
			case first <= i && i < first+n:
				elems[i] = f.Get(part).Elem(i - first)
			default:
				elems[i] = f.Get(whole).Elem(i)
			}
		}
	})
}

func toElements(c *interp.Compiler, op *vector.ToElementsOp) interp.Step {
	shapeOf(c, op.Source())
	source, results := c.Slot(op.Source()), c.Slots(op.Elements())
	return func(f *interp.Frame) { f.Scatter(results, f.Get(source).Elems(len(results))) }
}

func step(c *interp.Compiler, op *vector.StepOp) interp.Step {
	return define(c, op.Result(), func(_ *interp.Frame, elems []interp.Value) {
		for i := range elems {
			elems[i] = interp.Bits(uint64(i))
		}
	})
}

func mask(c *interp.Compiler, op *mlir.Op) interp.Step {
	fixed, slots, width := mlir.IntsValue(op.Prop("mask_dim_sizes")), c.Slots(op.Operands()), c.Width(mlir.Index)
	shape := shapeOf(c, op.Result(0))
	if len(shape) == 0 {
		shape = []int64{1}
	}
	return define(c, op.Result(0), func(f *interp.Frame, elems []interp.Value) {
		sizes := f.Ints(slices.Clip(fixed), slots, width)
		for position := range rowmajor.Positions(shape) {
			elems[0], elems = interp.Bool(within(position, sizes)), elems[1:]
		}
	})
}

func within(position, sizes []int64) bool {
	for i, index := range position {
		if index >= sizes[i] {
			return false
		}
	}
	return true
}
