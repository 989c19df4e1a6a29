package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A nest is a structured op that is ready to run.
type nest struct {
	maps    []affinemap.Map
	extents []linalg.Extent
	inputs  int
	body    *interp.Region
	// indices has the slots that get the counter of each loop.
	indices [][]interp.Slot
	width   int
}

func structured(c *interp.Compiler, op linalg.Structured) interp.Step {
	n := &nest{
		maps: op.Maps(), extents: linalg.Extents(op), inputs: len(op.Inputs()),
		body: c.Region(op.Body().Region()), width: c.Width(mlir.Index),
	}
	for _, index := range linalg.Indices(op) {
		if n.indices == nil {
			n.indices = make([][]interp.Slot, len(n.extents))
		}
		n.indices[index.Dim()] = append(n.indices[index.Dim()], c.Slot(index.Result()))
	}
	product := productOf(c, op)
	return destinationPassing(c, op, func(f *interp.Frame, arrays []array) {
		sizes := n.sizes(f, arrays)
		if slices.Contains(sizes, 0) {
			return
		}
		walks := make([]walk, len(arrays))
		for i := range arrays {
			walks[i] = walkOf(f, &arrays[i], n.maps[i], sizes)
		}
		if product == nil || !product(f, walks, sizes) {
			n.run(f, walks, sizes)
		}
	})
}

// sizes returns the number of steps of each loop, and fails unless the operands agree on it.
func (n *nest) sizes(f *interp.Frame, arrays []array) []int64 {
	sizes := make([]int64, len(n.extents))
	for loop, extent := range n.extents {
		sizes[loop] = arrays[extent.Operand].shape[extent.Dim]
	}
	for i, m := range n.maps {
		if err := linalg.CheckSubscripts(m, sizes, arrays[i].shape); err != nil {
			f.Failf(interp.Undefined, "operand #%d %v", i, err)
		}
	}
	return sizes
}

func (n *nest) run(f *interp.Frame, walks []walk, sizes []int64) {
	places := make([]int64, len(walks))
	for point := range rowmajor.Positions(sizes) {
		for loop, slots := range n.indices {
			for _, slot := range slots {
				f.Set(slot, interp.Int(n.width, point[loop]))
			}
		}
		for i := range walks {
			places[i] = walks[i].placeAt(f, point)
			f.Set(n.body.Args[i], walks[i].load(f, places[i]))
		}
		for i, yielded := range n.body.Run(f) {
			walks[n.inputs+i].store(f, places[n.inputs+i], f.Get(yielded))
		}
	}
}

// A walk is the way that a nest of loops takes through an array.
type walk struct {
	*array
	subscripts affinemap.Map
	// If the way is straight, the first point is at start, and each loop moves on by its step. It then stays within the array.
	straight bool
	start    int64
	steps    []int64
}

func walkOf(f *interp.Frame, a *array, m affinemap.Map, sizes []int64) walk {
	w := walk{array: a, subscripts: m}
	if !linalg.IsMonotonic(m) {
		return w
	}
	point := make([]int64, len(sizes))
	w.start, w.steps = w.placeAt(f, point), make([]int64, len(sizes))
	for loop, size := range sizes {
		if size > 1 {
			point[loop] = 1
			w.steps[loop] = w.placeAt(f, point) - w.start
			point[loop] = 0
		}
	}
	w.straight = true
	return w
}

func (w *walk) placeAt(f *interp.Frame, point []int64) int64 {
	if w.straight {
		at := w.start
		for loop, step := range w.steps {
			at += step * point[loop]
		}
		return at
	}
	at := w.offset
	for dim, e := range w.subscripts.Results {
		subscript, ok := e.Eval(point, nil)
		if !ok || subscript < 0 || subscript >= w.shape[dim] {
			f.Failf(interp.Undefined, "is out of bounds: the subscript %s leaves a dimension of size %d at the point %v", e, w.shape[dim], point)
		}
		at += subscript * w.strides[dim]
	}
	return at
}
