// Package vectorize turns a structured op into ops on vectors that have a dimension for each of its loops.
package vectorize

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// maxLanes is the size of the largest vector that [Op] makes.
const maxLanes = 1 << 16

// Op replaces op with ops on vectors of the given shape, or if that is empty of the sizes of its loops. It masks a loop
// that may be shorter, and first tiles one that may be longer. Reductions take their elements in any order, as in package
// tiling. If it returns an error, it has changed nothing.
func Op(r *rewrite.Rewriter, op linalg.Structured, shape []int64) error {
	sizes := linalg.StaticLoopSizes(op)
	if len(shape) == 0 {
		shape = sizes
	}
	if err := checkShape(shape, sizes); err != nil {
		return err
	}
	if err := CheckBody(op); err != nil {
		return err
	}
	v := &vectorizer{op: op, shape: shape, sizes: sizes}
	if err := v.plan(); err != nil {
		return err
	}
	guard, err := passes.GuardOf(op)
	if err != nil {
		return err
	}
	tiles := make(shaped.Indices, len(shape))
	for loop, lanes := range shape {
		if bound, ok := tiling.Bound(op, loop); !ok || bound > lanes {
			tiles[loop].N = lanes
		}
	}
	tiled, err := tiling.Tile(r, op, tiling.Options{Sizes: tiles})
	if err != nil {
		return err
	}
	if len(tiled.Loops) == 0 { // Otherwise tiling has built it.
		guard.Build(r)
	}
	v.op, _ = mlir.As[linalg.Structured](tiled.Op)
	v.sizes = linalg.StaticLoopSizes(v.op)
	r.StandAt(v.op)
	r.Replace(v.op, v.build(r.Builder)...)
	return nil
}

func checkShape(shape, sizes []int64) error {
	if len(shape) != len(sizes) {
		return fmt.Errorf("there are %d vector sizes for %d loops", len(shape), len(sizes))
	}
	lanes := int64(1)
	for loop, n := range shape {
		switch {
		case n == mlir.Dynamic:
			return fmt.Errorf("loop %d has no static size, so it needs a vector size", loop)
		case n <= 0:
			return fmt.Errorf("a vector cannot have the size %d", n)
		case n < sizes[loop]:
			return fmt.Errorf("loop %d has %d steps, which is more than its vector size: tile it first", loop, sizes[loop])
		case n > maxLanes/lanes:
			return fmt.Errorf("the vectors would have more than %d lanes: tile the op first", maxLanes)
		}
		lanes *= n
	}
	return nil
}

type vectorizer struct {
	op           linalg.Structured
	shape, sizes []int64
	places       []place
	lanes        Lanes
	mask         *mlir.Value
}

func (v *vectorizer) plan() error {
	for i, m := range v.op.Maps() {
		p, ok := placeOf(m, v.shape)
		init := i - len(v.op.Inputs())
		if !ok || init >= 0 && !m.IsProjectedPermutation() {
			return fmt.Errorf("the elements of operand %d that a vector holds are no block: tile its windows by 1", i)
		}
		v.places = append(v.places, p)
		if init < 0 || !v.reduces(p) {
			continue
		}
		if c, ok := linalg.CombinerOf(v.op, init); !ok || !c.HasIdentity() {
			return errors.New("the reduction is no plain sum, product, minimum, maximum or bitwise op")
		}
	}
	return nil
}

// missing returns the loops that a place has no dimension for.
func (v *vectorizer) missing(p place) (loops []int64) {
	for loop := range v.shape {
		if !slices.Contains(p.loops, loop) {
			loops = append(loops, int64(loop))
		}
	}
	return loops
}

// reduces reports whether an element of an init is updated any other number of times than once.
func (v *vectorizer) reduces(p place) bool {
	return slices.ContainsFunc(v.missing(p), func(loop int64) bool { return v.shape[loop] != 1 || v.sizes[loop] != 1 })
}

func (v *vectorizer) build(b *mlir.Builder) (results []*mlir.Value) {
	v.lanes = Lanes{Builder: b, Shape: v.shape, Counter: v.counter}
	if !slices.Equal(v.shape, v.sizes) {
		v.lanes.mask = v.buildMask
	}
	inputs, operands := len(v.op.Inputs()), v.op.Op().Operands()
	elements := make([]*mlir.Value, len(operands))
	combiners := make([]linalg.Combiner, len(operands))
	var combining []*mlir.Op
	for i, operand := range operands {
		switch p := v.places[i]; {
		case v.op.Body().Arg(i).Unused():
		case i >= inputs && v.reduces(p):
			combiners[i], _ = linalg.CombinerOf(v.op, i-inputs)
			elements[i], combining = p.read(b, operand, v.shape), append(combining, combiners[i].Op)
		default:
			elements[i] = v.broadcast(p.read(b, operand, v.shape), p.sorted())
		}
	}
	v.lanes.Run(v.op, elements, combining...)
	for i := inputs; i < len(operands); i++ {
		var next *mlir.Value
		if p := v.places[i]; combiners[i].Op != nil {
			next = v.reduce(combiners[i], elements[i], v.missing(p))
		} else {
			next = reshape(b, v.lanes.Vector(v.op.Body().Last().Operand(i-inputs)), lists.Pick(v.shape, p.sorted()))
		}
		results = append(results, mlir.Maybe(v.places[i].write(b, next, operands[i], v.shape))...)
	}
	return results
}

func (v *vectorizer) reduce(c linalg.Combiner, start *mlir.Value, dims []int64) *mlir.Value {
	b, elements := v.lanes.Builder, v.lanes.Vector(c.Element)
	if slices.ContainsFunc(dims, func(loop int64) bool { return v.shape[loop] != v.sizes[loop] }) {
		elements = arith.Select(b, v.buildMask(), elements, v.lanes.spread(arith.Constant(b, c.Identity())))
	}
	return vector.MultiReduction(b, elements, start, c.Kind, dims)
}

func (v *vectorizer) buildMask() *mlir.Value {
	if b := v.lanes.Builder; v.mask == nil {
		var ends []*mlir.Value
		for _, size := range linalg.LoopSizes(b, v.op) {
			ends = append(ends, arith.IndexValue(b, size))
		}
		v.mask = vector.CreateMask(b, b.Context().VectorType(v.shape, mlir.I1), ends)
	}
	return v.mask
}

func (v *vectorizer) counter(loop int) *mlir.Value {
	b := v.lanes.Builder
	return v.broadcast(vector.Step(b, b.Context().VectorType(v.shape[loop:loop+1], mlir.Index)), []int{loop})
}

// broadcast builds the vector for all loops from one that has a dimension for each of some, in their order.
func (v *vectorizer) broadcast(x *mlir.Value, loops []int) *mlir.Value {
	if !isVector(x) || len(loops) == len(v.shape) {
		return x
	}
	b, order := v.lanes.Builder, append(lists.Others(len(v.shape), loops), loops...)
	wide := vector.Broadcast(b, b.Context().VectorType(lists.Pick(v.shape, order), mlir.ElemType(x.Type())), x)
	return transpose(b, wide, order, slices.Sorted(slices.Values(order)))
}
