package eval

import (
	"iter"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A product runs a nest whose body adds the product of two floats to a third, without interpreting that body. It gives
// the same bits. It reports false, and has changed nothing, if the nest needs the general way.
type product func(f *interp.Frame, walks []walk, sizes []int64) bool

// productOf returns nil for any other body.
func productOf(c *interp.Compiler, op linalg.Structured) product {
	operands := op.Op().Operands()
	noProps := func(string) mlir.Attribute { return nil }
	if len(op.Inputs()) != 2 || c.Machine().Probe != nil || !linalg.BodyIsThatOf(op, op.Op().Context().OpInfo(linalg.ContractDef), noProps) {
		return nil
	}
	elem := linalg.ElemType(operands[0])
	if slices.ContainsFunc(operands, func(v *mlir.Value) bool { return linalg.ElemType(v) != elem }) {
		return nil
	}
	switch elem {
	case mlir.F32:
		return floats[float32]{interp.Value.Float32, interp.Float32}.run
	case mlir.F64:
		return floats[float64]{interp.Value.Float64, interp.Float64}.run
	}
	return nil
}

type floats[F float32 | float64] struct {
	unbox func(interp.Value) F
	box   func(F) interp.Value
}

// A panel holds the elements that a walk reaches, each at its place less the walk's start.
type panel[F float32 | float64] struct {
	elems []F
	steps []int64
}

func (k floats[F]) run(f *interp.Frame, walks []walk, sizes []int64) bool {
	output := &walks[2]
	var panels [3]panel[F]
	for i := range walks {
		overlaps := i < 2 && output.codec != nil && walks[i].whole.Allocation() == output.whole.Allocation()
		panels[i] = panel[F]{k.unpack(f, &walks[i], sizes), walks[i].steps}
		if overlaps || panels[i].elems == nil {
			return false
		}
	}
	multiplyAdd(f, panels, sizes)
	// Which NaN comes out depends on the order of operands, which Go may change.
	if slices.ContainsFunc(panels[2].elems, func(x F) bool { return math.IsNaN(float64(x)) }) {
		return false
	}
	for at := range output.places(sizes) {
		output.store(f, at, k.box(panels[2].elems[at-output.start]))
	}
	return true
}

// places yields each place that a straight walk reaches.
func (w *walk) places(sizes []int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for point := range rowmajor.Positions(w.moving(sizes)) {
			if !yield(w.placeAt(nil, point)) {
				return
			}
		}
	}
}

// moving returns the sizes, with 1 for each loop that stays at one place.
func (w *walk) moving(sizes []int64) []int64 {
	sizes = slices.Clone(sizes)
	for loop, step := range w.steps {
		if step == 0 {
			sizes[loop] = 1
		}
	}
	return sizes
}

// maxSparseness is the most room that a panel takes for each element that is used.
const maxSparseness = 16

// unpack returns nil if an element is poison, or if the walk is not one that goes forward in short steps.
func (k floats[F]) unpack(f *interp.Frame, w *walk, sizes []int64) []F {
	if !w.straight || slices.ContainsFunc(w.steps, func(step int64) bool { return step < 0 }) {
		return nil
	}
	span := int64(1)
	for loop, step := range w.steps {
		span += step * (sizes[loop] - 1)
	}
	if span <= 0 || span > f.Machine().Limits.Memory || span/maxSparseness > f.Product(w.moving(sizes)...) {
		return nil
	}
	elems := make([]F, span)
	for at := range w.places(sizes) {
		f.Spend(1)
		v := w.load(f, at)
		if v.IsPoison() {
			return nil
		}
		elems[at-w.start] = k.unbox(v)
	}
	return elems
}

// innermost picks the longest loop that may go innermost without changing the order of any sum. That is the last one, or
// one whose step in the output is 1 while all other steps there are multiples of its length.
func innermost(steps, sizes []int64) int {
	last := len(sizes) - 1
	for loop, step := range steps {
		others := slices.Delete(slices.Clone(steps), loop, loop+1)
		collides := slices.ContainsFunc(others, func(other int64) bool { return other%sizes[loop] != 0 })
		if step == 1 && !collides && 2*sizes[loop] >= min(sizes[last], 16) {
			return loop
		}
	}
	return last
}

func multiplyAdd[F float32 | float64](f *interp.Frame, panels [3]panel[F], sizes []int64) {
	x, y, sums := panels[0].elems, panels[1].elems, panels[2].elems
	if len(sizes) == 0 {
		sums[0] += rounded(x[0], y[0])
		return
	}
	inner := innermost(panels[2].steps, sizes)
	n, outer := sizes[inner], slices.Clone(sizes)
	outer[inner] = 1
	dx, dy, dsum := panels[0].steps[inner], panels[1].steps[inner], panels[2].steps[inner]
	for point := range rowmajor.Positions(outer) {
		f.Spend(n)
		var i, j, k int64
		for loop, counter := range point {
			i, j, k = i+counter*panels[0].steps[loop], j+counter*panels[1].steps[loop], k+counter*panels[2].steps[loop]
		}
		for range n {
			sums[k] += rounded(x[i], y[j])
			i, j, k = i+dx, j+dy, k+dsum
		}
	}
}

func rounded[F float32 | float64](x, y F) F {
	return F(x * y) //nolint:unconvert // It keeps Go from fusing the product with a sum.
}
