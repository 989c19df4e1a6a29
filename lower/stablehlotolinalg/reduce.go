package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// promoted returns some operands with the element types of the results, in which a region combines them.
func (l *lowering) promoted(operands, results []*mlir.Value) []val {
	list := l.operands(operands)
	for i, x := range list {
		list[i] = x.converted(shaped.ElemOf(results[i]))
	}
	return list
}

// combine runs a region on the results so far and the next elements of the inputs.
func (l *lowering) combine(n *nest, inputs []access, inits []val, at []subscript, shape []int64, region *mlir.Region) []val {
	sofar := lists.Map(inits, func(init val) access { return access{l.fill(shape, init), at} })
	return l.run(n, inputs, sofar, func(x []val) []val { return l.inline(region, slices.Concat(x[len(inputs):], x[:len(inputs)])...) })
}

func reduce(l *lowering, op *stablehlo.ReduceOp) []val {
	inputs, inits := l.promoted(op.Inputs(), op.Outputs()), l.promoted(op.InitValues(), op.Outputs())
	var n nest
	at := n.loops(inputs[0].shape())
	kept := lists.Pick(at, lists.Others(len(at), op.Dimensions()))
	return l.combine(&n, accesses(inputs, at), inits, kept, shaped.ShapeOf(op.Outputs()[0]), op.Body())
}

// slide adds the loops within a window, and returns their counters and the subscripts of its elements.
func (n *nest) slide(positions []subscript, windows []stablehlo.Window) (offsets, elements []subscript) {
	for dim, w := range windows {
		offsets = append(offsets, n.loopIfNeeded(w.Size))
		elements = append(elements, scaled(positions[dim], w.Stride).Add(scaled(offsets[dim], w.Dilation)))
	}
	return offsets, elements
}

func reduceWindow(l *lowering, op *stablehlo.ReduceWindowOp) []val {
	inputs, inits := l.promoted(op.Inputs(), op.Outputs()), l.promoted(op.InitValues(), op.Outputs())
	for i, x := range inputs {
		inputs[i] = x.padded(op.Windows(), inits[i])
	}
	var n nest
	shape := shaped.ShapeOf(op.Outputs()[0])
	at := n.loops(shape)
	_, elements := n.slide(at, op.Windows())
	return l.combine(&n, accesses(inputs, elements), inits, at, shape, op.Body())
}

// selectAndScatter first numbers the chosen element of each window, or gives -1 if that has only padding. It then scatters
// into a tensor that has the padding too.
func selectAndScatter(l *lowering, op *stablehlo.SelectAndScatterOp) val {
	x, elem, windows := l.operand(op.Operand()), shaped.ElemOf(op.Result()), op.Windows()
	source, init := l.operand(op.Source()).converted(elem), l.operand(op.InitValue()).converted(elem)
	if rowmajor.Count(source.shape()) == 0 {
		return l.fill(x.shape(), init)
	}
	var n nest
	at := n.loops(source.shape())
	offsets, elements := n.slide(at, windows)
	number := func() val {
		sum := l.index(0)
		for dim, w := range windows {
			if w.Size > 1 {
				sum = sum.mul(l.index(w.Size)).add(l.counter(offsets[dim]))
			}
		}
		return sum
	}
	padded := x.padded(windows, x.constant(0))
	sofar := []val{l.fill(source.shape(), l.index(-1)), l.zeros(source.shape(), x.elem)}
	chosen := l.run(&n, []access{{padded, elements}}, accesses(sofar, at), func(v []val) []val {
		next, chosen, best := v[0], v[1], v[2]
		takes := chosen.less(l.index(0)).or(l.inline(op.Select(), best, next)[0].not())
		for dim, w := range windows {
			if w.Low > 0 || w.High > 0 {
				place := l.counter(at[dim]).mul(l.index(w.Stride)).add(l.counter(offsets[dim])).sub(l.index(w.Low))
				takes = takes.and(place.below(x.shape()[dim]))
			}
		}
		return []val{takes.choose(number(), chosen), takes.choose(next, best)}
	})[0]
	result := l.run(&n, accesses([]val{chosen, source}, at), []access{{l.fill(padded.shape(), init), elements}}, func(v []val) []val {
		return v[0].equal(number()).branch(func() []val { return l.inline(op.Scatter(), v[2], v[1]) }, func() []val { return v[2:] })
	})[0]
	for dim := range windows {
		windows[dim].Low, windows[dim].High = -windows[dim].Low, -windows[dim].High
	}
	return result.padded(windows, init)
}

// sumAllBut adds up all dimensions of x but one, and leaves them the size 1.
func (x val) sumAllBut(dim int64) val {
	var n nest
	at, shape := n.loops(x.shape()), slices.Repeat([]int64{1}, len(x.shape()))
	shape[dim] = x.shape()[dim]
	zeros := access{x.l.zeros(shape[dim:dim+1], x.elem), at[dim : dim+1]}
	return x.l.run(&n, []access{{x, at}}, []access{zeros}, func(x []val) []val { return []val{x[1].add(x[0])} })[0].reshape(shape...)
}
