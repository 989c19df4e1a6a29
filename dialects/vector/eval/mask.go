package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// masks are those that an op obeys.
type masks []interp.Slot

// masksOf returns an op's own mask, which may be nil, and that of the vector.mask around it.
func masksOf(c *interp.Compiler, op mlir.OpLike, own *mlir.Value) masks {
	return c.Slots(slices.Concat(mlir.Maybe(own), mlir.Maybe(vector.MaskOf(op))))
}

func (m masks) enable(f *interp.Frame, lane int) bool {
	for _, slot := range m {
		if decide(f, slot, lane).Bits() == 0 {
			return false
		}
	}
	return true
}

// maskedRegion leaves the mask to the op in the region, and then fills the disabled lanes.
func maskedRegion(c *interp.Compiler, op *vector.MaskOp) interp.Step {
	body, results := c.Region(op.MaskRegion()), c.Slots(op.Results())
	if op.Passthru() == nil {
		return func(f *interp.Frame) { f.Move(results, body.Run(f)) }
	}
	shape, mask, others := shapeOf(c, op.Passthru()), masks{c.Slot(op.Mask())}, c.Slot(op.Passthru())
	order := projection(rowmajor.Strides(shape))
	if read, ok := mlir.As[*vector.TransferReadOp](op.Masked()); ok {
		order = access{indices: read.Indices(), order: read.PermutationMap()}.maskOrder(shape, vector.TransferDims(read))
	} else if len(results) != 1 || !slices.Equal(shape, shapeOf(c, op.Mask())) {
		c.Failf(interp.Unsupported, "has a mask of another shape than its result")
	}
	return define(c, op.Results()[0], func(f *interp.Frame, elems []interp.Value) {
		enabled, lane := f.Get(body.Run(f)[0]), 0
		for position := range rowmajor.Positions(shape) {
			elems[lane] = f.Get(others).Elem(lane)
			if mask.enable(f, order.at(position)) {
				elems[lane] = enabled.Elem(lane)
			}
			lane++
		}
	})
}
