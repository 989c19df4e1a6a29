package eval

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// tiles yields the place of each element of a packed array, with its place in the unpacked one or -1 in the padding.
type tiles func(f *interp.Frame, unpacked, packed *array) iter.Seq2[int64, int64]

func tilesOf(c *interp.Compiler, p linalg.Packing) tiles {
	sizesOf := evalutil.Indices(c, p.Tiles)
	return func(f *interp.Frame, unpacked, packed *array) iter.Seq2[int64, int64] {
		sizes, rank := sizesOf(f), len(unpacked.shape)
		known := linalg.Packing{Dims: p.Dims, Tiles: shaped.Consts(sizes...), Order: p.Order}
		if slices.ContainsFunc(sizes, func(n int64) bool { return n <= 0 }) || !slices.Equal(known.Shape(unpacked.shape), packed.shape) {
			f.Failf(interp.Undefined, "cannot lay out the sizes %v as %v in tiles of %v", unpacked.shape, packed.shape, sizes)
		}
		order, at := p.Outer(rank), make([]int64, rank)
		return func(yield func(int64, int64) bool) {
			for point := range rowmajor.Positions(packed.shape) {
				for i, dim := range order {
					at[dim] = point[i]
				}
				inside := true
				for i, dim := range p.Dims {
					at[dim] = at[dim]*sizes[i] + point[rank+i]
					inside = inside && at[dim] < unpacked.shape[dim]
				}
				place := int64(-1)
				if inside {
					place = unpacked.place(at)
				}
				if !yield(packed.place(point), place) {
					return
				}
			}
		}
	}
}

func pack(c *interp.Compiler, op *linalg.PackOp) interp.Step {
	places, padded := tilesOf(c, op.Packing()), op.PaddingValue() != nil
	return destinationPassing(c, op, func(f *interp.Frame, arrays []array) {
		source, dest := &arrays[0], &arrays[1]
		for to, from := range places(f, source, dest) {
			switch {
			case from >= 0:
				dest.store(f, to, source.load(f, from))
			case padded:
				dest.store(f, to, arrays[2].whole)
			default:
				f.Failf(interp.Undefined, "needs a padding_value, since whole tiles do not make up the sizes %v", source.shape)
			}
		}
	})
}

func unpack(c *interp.Compiler, op *linalg.UnpackOp) interp.Step {
	places := tilesOf(c, op.Packing())
	return destinationPassing(c, op, func(f *interp.Frame, arrays []array) {
		source, dest := &arrays[0], &arrays[1]
		for from, to := range places(f, dest, source) {
			if to >= 0 {
				dest.store(f, to, source.load(f, from))
			}
		}
	})
}

func softmax(c *interp.Compiler, op *linalg.SoftmaxOp) interp.Step {
	t, dim := linalg.ElemType(op.Input()), op.Dimension()
	if !mlir.AnyFloat.Accepts(t) {
		c.Failf(interp.Unsupported, "works on floats only")
	}
	greater, subtract, exp := c.Combine(opcode.MaxNum, t), c.Combine(opcode.FSub, t), c.Transform(opcode.Exp, t)
	add, divide := c.Combine(opcode.FAdd, t), c.Combine(opcode.FDiv, t)
	return destinationPassing(c, op, func(f *interp.Frame, arrays []array) {
		input, output := &arrays[0], &arrays[1]
		if !slices.Equal(input.shape, output.shape) {
			f.Failf(interp.Undefined, "is given the sizes %v and %v", input.shape, output.shape)
		}
		row, starts := f.NewElems(input.shape[dim]), slices.Clone(input.shape)
		starts[dim] = min(starts[dim], 1)
		for start := range rowmajor.Positions(starts) {
			f.Spend(int64(len(row)))
			from, to := input.place(start), output.place(start)
			most, sum := input.load(f, from), interp.Value{}
			for i := range row {
				row[i] = input.load(f, from+int64(i)*input.strides[dim])
				most = greater(most, row[i])
			}
			for i, x := range row {
				row[i] = exp(subtract(x, most))
				sum = add(sum, row[i])
			}
			for i, x := range row {
				output.store(f, to+int64(i)*output.strides[dim], divide(x, sum))
			}
		}
	})
}
