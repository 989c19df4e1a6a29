package eval

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// positions yields the place in a shape of each element of a slice, in row-major order.
func positions(f *interp.Frame, shape []int64, s evalutil.Slice) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		i, outer := 0, make([]int64, len(shape))
		for at := range rowmajor.Positions(s.Sizes) {
			for dim, index := range at {
				outer[dim] = s.Offsets[dim] + index*s.Strides[dim]
			}
			if !yield(i, evalutil.Position(f, shape, outer)) {
				return
			}
			i++
		}
	}
}

func boxAt(offsets, sizes []int64) evalutil.Slice {
	return evalutil.Slice{Offsets: offsets, Sizes: sizes, Strides: slices.Repeat([]int64{1}, len(sizes))}
}

func extractSlice(c *interp.Compiler, op *tensor.ExtractSliceOp) interp.Step {
	source, slice := operandOf(c, op.Source()), evalutil.SliceOf(c, op.Slice())
	dropped, _ := shaped.Dropped(op.StaticSizes(), op.Result().Type().(mlir.ShapedType).Shape())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		shape := source.shape(f)
		s := slice(f, shape)
		elems := f.NewElems(s.Sizes...)
		for i, from := range positions(f, shape, s) {
			elems[i] = source.elem(f, from)
		}
		return interp.Tensor(shaped.Kept(s.Sizes, dropped), elems)
	})
}

type insertion interface {
	mlir.OpLike
	Source() *mlir.Value
	Dest() *mlir.Value
	Slice() shaped.Slice
}

// insertSlice puts its outcome in the result, or for a parallel insertion back in the shared tensor.
func insertSlice(c *interp.Compiler, op insertion) interp.Step {
	source, dest, slice := operandOf(c, op.Source()), operandOf(c, op.Dest()), evalutil.SliceOf(c, op.Slice())
	result := c.Slot(cmp.Or(mlir.First(op.Op().Results()), op.Dest()))
	return func(f *interp.Frame) {
		shape, elems := dest.shape(f), dest.elems(f)
		s := slice(f, shape)
		evalutil.CheckSameCount(f, source.shape(f), s.Sizes)
		for i, to := range positions(f, shape, s) {
			elems[to] = source.elem(f, i)
		}
		f.Set(result, interp.Tensor(shape, elems))
	}
}

func pad(c *interp.Compiler, op *tensor.PadOp) interp.Step {
	source, body := operandOf(c, op.Source()), bodyOf(c, op.Body())
	before, after := evalutil.Indices(c, op.Before()), evalutil.Indices(c, op.After())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		old, low, shape := source.shape(f), before(f), after(f)
		for i := range shape {
			shape[i] += low[i] + old[i]
		}
		evalutil.CheckShape(f, op.Result().Type().(mlir.ShapedType), shape)
		inner := make([]int64, len(shape))
		return tabulate(f, shape, func(at []int64) interp.Value {
			for i, index := range at {
				if inner[i] = index - low[i]; uint64(inner[i]) >= uint64(old[i]) {
					return body(f, at)
				}
			}
			return source.elem(f, evalutil.Position(f, old, inner))
		})
	})
}

func concat(c *interp.Compiler, op *tensor.ConcatOp) interp.Step {
	inputs, dim := make([]operand, len(op.Inputs())), int(op.Dim())
	for i, v := range op.Inputs() {
		inputs[i] = operandOf(c, v)
	}
	return gives(c, op, func(f *interp.Frame) interp.Value {
		shape := slices.Clone(inputs[0].shape(f))
		shape[dim] = mlir.Dynamic
		total := int64(0)
		for _, input := range inputs {
			if !evalutil.Fits(shape, input.shape(f)) {
				f.Failf(interp.Undefined, "joins tensors of the sizes %v and %v", inputs[0].shape(f), input.shape(f))
			}
			total += input.shape(f)[dim]
		}
		shape[dim] = total
		evalutil.CheckShape(f, op.Result().Type().(mlir.ShapedType), shape)
		elems, offsets := f.NewElems(shape...), make([]int64, len(shape))
		for _, input := range inputs {
			for i, to := range positions(f, shape, boxAt(offsets, input.shape(f))) {
				elems[to] = input.elem(f, i)
			}
			offsets[dim] += input.shape(f)[dim]
		}
		return interp.Tensor(shape, elems)
	})
}

// picked returns the places in a shape of the elements that each row of coordinates along some dimensions picks.
func picked(f *interp.Frame, shape, dims, coordinates []int64) (places []int, sizes []int64) {
	offsets, sizes := make([]int64, len(shape)), slices.Clone(shape)
	for _, dim := range dims {
		sizes[dim] = 1
	}
	f.NewElems(append([]int64{int64(len(coordinates) / len(dims))}, sizes...)...)
	for row := range slices.Chunk(coordinates, len(dims)) {
		for i, dim := range dims {
			offsets[dim] = row[i]
		}
		for _, place := range positions(f, shape, boxAt(offsets, sizes)) {
			places = append(places, place)
		}
	}
	return places, sizes
}

func gather(c *interp.Compiler, op *tensor.GatherOp) interp.Step {
	source, indices, coordinates := operandOf(c, op.Source()), operandOf(c, op.Indices()), numbers(c, op.Indices())
	dims, rank := op.GatherDims(), op.Result().Type().(mlir.ShapedType).Rank()
	return gives(c, op, func(f *interp.Frame) interp.Value {
		places, sizes := picked(f, source.shape(f), dims, coordinates(f))
		rows := indices.shape(f)
		if rows = rows[:len(rows)-1]; len(rows)+len(sizes) > rank {
			for _, dim := range slices.Backward(dims) {
				sizes = slices.Delete(sizes, int(dim), int(dim)+1)
			}
		}
		elems := f.NewElems(int64(len(places)))
		for i, from := range places {
			elems[i] = source.elem(f, from)
		}
		return interp.Tensor(slices.Concat(rows, sizes), elems)
	})
}

func scatter(c *interp.Compiler, op *tensor.ScatterOp) interp.Step {
	source, dest, coordinates := operandOf(c, op.Source()), operandOf(c, op.Dest()), numbers(c, op.Indices())
	return gives(c, op, func(f *interp.Frame) interp.Value {
		shape, elems := dest.shape(f), dest.elems(f)
		places, _ := picked(f, shape, op.ScatterDims(), coordinates(f))
		evalutil.CheckSameCount(f, source.shape(f), []int64{int64(len(places))})
		for i, to := range places {
			elems[to] = source.elem(f, i)
		}
		return interp.Tensor(shape, elems)
	})
}
