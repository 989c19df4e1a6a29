// Package tiling changes how an op walks over its operands: in tiles, in another order, padded or packed.
//
// [Tile], [Split] and fusion take each op that is [Tileable], and the other functions each that is [linalg.Structured].
// A function that returns an error has changed nothing.
//
// The elements of a reduction are taken in another order only if its [linalg.Combiner] allows that. Sums and products
// of floats may then round differently. An op whose memrefs may overlap is first put under a [passes.Guard].
package tiling

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Tileable is an op that does a part of its work if it is given the parts of its operands that some range of each loop
// reaches. Each loop must be the whole subscript of some dimension, which gives its size.
//
// A view joins by having the methods, and any other op through [mlir.Implement]. A structured op needs neither.
type Tileable interface {
	linalg.Nest
}

// Whole returns the subscript of a dimension that each step of a [Tileable] op needs all of, and that is never cut.
func Whole() affinemap.Expr { return affinemap.Symbol(0) }

// Positioned is a [Tileable] op whose work depends on where in the loops it is.
type Positioned interface {
	// Shift is called on the copy that works on a tile, with a builder before it and the first step of each loop.
	Shift(b *mlir.Builder, offsets shaped.Indices)
}

// Of returns op as a [Tileable], if it is one.
func Of(op mlir.OpLike) (Tileable, bool) {
	if s, ok := mlir.As[linalg.Structured](op); ok {
		return s, true
	}
	if _, ok := mlir.As[*linalg.SoftmaxOp](op); ok {
		return (*softmax)(op.Op()), true
	}
	return mlir.As[Tileable](op)
}

// softmax has a loop for each dimension but the one that it sums along.
type softmax mlir.Op

func (s *softmax) Op() *mlir.Op { return (*mlir.Op)(s) }

func (*softmax) InitRange() (start, end int) { return 1, 2 }

func (s *softmax) Iterators() []linalg.Iterator { return linalg.Parallel(s.Maps()[0].Dims) }

// Maps gives the summed dimension a loop too, so that loops and dimensions have the same numbers. It has no extent.
func (s *softmax) Maps() []affinemap.Map {
	m := affinemap.Identity(linalg.Rank(s.Op().Operand(0)))
	m.Symbols, m.Results = 1, slices.Clone(m.Results)
	m.Results[(*linalg.SoftmaxOp)(s).Dimension()] = Whole()
	return []affinemap.Map{m, m}
}

// checkCuts reports whether the operands can be sliced along the marked loops.
func checkCuts(op Tileable, cut []bool) error {
	maps := op.Maps()
	for loop := range cut {
		if !cut[loop] {
			continue
		}
		if len(extents(op, loop)) == 0 {
			return fmt.Errorf("loop %d cannot be cut", loop)
		}
		for i, m := range maps {
			for _, e := range m.Results {
				if e.UsesDim(loop) && !isMonotonic(e) {
					return fmt.Errorf("the subscript %s of operand %d does not grow with loop %d", e, i, loop)
				}
			}
		}
	}
	return nil
}

func isMonotonic(e affinemap.Expr) bool {
	return !e.UsesSymbol(0) && linalg.IsMonotonic(affinemap.Map{Results: []affinemap.Expr{e}})
}

// extents returns the dimensions that a loop alone subscripts.
func extents(op Tileable, loop int) (all []linalg.Extent) {
	for i, m := range op.Maps() {
		for dim, e := range m.Results {
			if e.Equal(affinemap.Dim(loop)) {
				all = append(all, linalg.Extent{Operand: i, Dim: dim})
			}
		}
	}
	return all
}

// staticSizes returns the number of steps of each loop, or [mlir.Dynamic]. A loop without an extent has one step.
func staticSizes(op Tileable) []int64 {
	sizes := slices.Repeat([]int64{1}, len(op.Iterators()))
	for loop := range sizes {
		for _, extent := range extents(op, loop) {
			if sizes[loop] = linalg.Shape(op.Op().Operand(extent.Operand))[extent.Dim]; sizes[loop] != mlir.Dynamic {
				break
			}
		}
	}
	return sizes
}

// longLoops returns the loops that may have several steps.
func longLoops(op Tileable) (loops []int) {
	for loop, size := range staticSizes(op) {
		if size != 1 {
			loops = append(loops, loop)
		}
	}
	return loops
}

// ordered returns the loops of several steps whose order may matter to the inits.
func ordered(op Tileable) []int {
	independent := linalg.Independent(op)
	return slices.DeleteFunc(longLoops(op), func(loop int) bool { return independent[loop] })
}

// protect builds the guard under which the steps of op may run in another order.
func protect(r *rewrite.Rewriter, op Tileable) error {
	guard, err := passes.GuardOf(op)
	if err == nil {
		guard.Build(r)
	}
	return err
}

var errOrder = errors.New("that would reorder a reduction that is no plain sum, product, minimum, maximum or bitwise op")

// checkReordering reports whether the elements of op's reductions may come in any order.
func checkReordering(op Tileable) error {
	if s, ok := op.(linalg.Structured); ok {
		if _, ok := linalg.Combiners(s); ok {
			return nil
		}
	}
	return errOrder
}

// completed returns an order of n things that starts as the given one does.
func completed(order []int64, n int) ([]int, error) {
	var all []int
	for _, i := range order {
		if i < 0 || i >= int64(n) || slices.Contains(all, int(i)) {
			return nil, fmt.Errorf("%v is no order of the numbers below %d", order, n)
		}
		all = append(all, int(i))
	}
	return append(all, lists.Others(n, all)...), nil
}

// perLoop returns sizes with an entry for each loop, which is 0 where none is given, and marks the others.
func perLoop(op Tileable, sizes shaped.Indices) (all shaped.Indices, given []bool, err error) {
	n := len(op.Iterators())
	all, given = make(shaped.Indices, n), make([]bool, n)
	for loop, size := range sizes {
		switch size = size.Folded(); {
		case size.Is(0):
		case loop >= n:
			return nil, nil, fmt.Errorf("there are %d sizes for %d loops", len(sizes), n)
		case size.Value == nil && (size.N < 0 || size.N > MaxSize):
			return nil, nil, fmt.Errorf("a size must be from 0 to %d, not %d", int64(MaxSize), size.N)
		default:
			all[loop], given[loop] = size, true
		}
	}
	return all, given, nil
}

// MaxSize is the largest size of a tile.
const MaxSize = 1 << 32
