package tiling

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Options says how to tile an op.
type Options struct {
	// Sizes has the steps of each loop that go into a tile. A loop without a size, or with 0, stays whole.
	// A value must be defined before the op, and counts as 1 if it is less.
	Sizes shaped.Indices
	// Threads makes Sizes the most tiles that each loop is cut into.
	Threads bool
	// Order lists loops, outermost first. Those that it leaves out follow.
	Order []int64
	// Parallel asks for one scf.forall in place of an scf.for for each loop.
	Parallel bool
	// Mapping, if set, is that of the scf.forall.
	Mapping *mlir.ArrayAttr
}

// Tiled is what tiling an op gives.
type Tiled struct {
	// Op does the work of one tile.
	Op *mlir.Op
	// Loops are around it, outermost first.
	Loops []*mlir.Op
	// Once says that each element of an init is in exactly one tile.
	Once bool
}

// Tile replaces op with loops over tiles. If no loop has a size, it leaves op as it is.
func Tile(r *rewrite.Rewriter, op Tileable, options Options) (Tiled, error) {
	g, err := newGrid(op, options)
	if err != nil {
		return Tiled{}, err
	}
	if len(g.loops) == 0 {
		return Tiled{Op: op.Op()}, nil
	}
	if err := g.makeSafe(r); err != nil {
		return Tiled{}, err
	}
	tiled := Tiled{Once: g.visitsOnce()}
	r.StandAt(op)
	g.measure(r)
	work := func(b *mlir.Builder, x *box, _ shaped.Indices, tensors []*mlir.Value) (updates []update) {
		tiled.Op, updates = x.build(r, b, tensors)
		return updates
	}
	tiled.Loops = g.build(r.Builder, tensorInits(op), work)
	r.ReplaceWithOp(op, tiled.Loops[0])
	return tiled, nil
}

// A grid is the tiles of an op.
type grid struct {
	Options
	op Tileable
	// loops are those that are cut, in their order.
	loops []int
	// ends and steps are the size of each loop and of its tiles, once they are measured.
	ends, steps shaped.Indices
}

func newGrid(op Tileable, options Options) (*grid, error) {
	sizes, cut, err := perLoop(op, options.Sizes)
	if err != nil {
		return nil, err
	}
	order, err := completed(options.Order, len(cut))
	if err != nil {
		return nil, err
	}
	g := &grid{Options: options, op: op, loops: slices.DeleteFunc(order, func(loop int) bool { return !cut[loop] })}
	g.Sizes = sizes
	if n := len(g.Mapping.Elems()); n > 0 && n != len(g.loops) {
		return nil, fmt.Errorf("the mapping has %d entries for %d loops", n, len(g.loops))
	}
	return g, checkCuts(op, cut)
}

// checkOrder reports whether the reductions allow the tiles to run in the grid's order.
func (g *grid) checkOrder() error {
	reductions := ordered(g.op)
	if i := slices.IndexFunc(g.loops, func(loop int) bool { return slices.Contains(reductions, loop) }); g.Parallel && i >= 0 {
		return fmt.Errorf("the steps of loop %d write to the same elements, so they cannot run in parallel", g.loops[i])
	}
	if !g.keepsOrderOf(reductions) {
		return checkReordering(g.op)
	}
	return nil
}

// keepsOrderOf reports whether the tiles cut the first of some loops, in order, and all but the last of those into single steps.
func (g *grid) keepsOrderOf(loops []int) bool {
	sizes := staticSizes(g.op)
	cut := slices.DeleteFunc(slices.Clone(g.loops), func(loop int) bool {
		return !slices.Contains(loops, loop) || !g.Threads && sizes[loop] != mlir.Dynamic && g.Sizes[loop].Static() >= sizes[loop]
	})
	for i, loop := range cut {
		if loop != loops[i] || i < len(cut)-1 && (g.Threads || !g.Sizes[loop].Is(1)) {
			return false
		}
	}
	return true
}

// makeSafe builds the op's guard, or says why the tiles cannot run in the grid's order. Tiles that keep the order of all steps
// need no guard, but get it if there is one, so that later changes do not build one in each tile.
func (g *grid) makeSafe(r *rewrite.Rewriter) error {
	if err := g.checkOrder(); err != nil {
		return err
	}
	guard, err := passes.GuardOf(g.op)
	if err == nil {
		guard.Build(r)
	} else if g.Parallel || !g.keepsOrderOf(longLoops(g.op)) {
		return err
	}
	return nil
}

func (g *grid) visitsOnce() bool {
	independent := linalg.Independent(g.op)
	start, end := g.op.InitRange()
	for _, loop := range g.loops {
		for _, m := range g.op.Maps()[start:end] {
			if !independent[loop] || len(subscriptsWith(m, loop)) != 1 {
				return false
			}
		}
	}
	return true
}

func (g *grid) measure(b mlir.Creator) {
	g.ends, g.steps = make(shaped.Indices, len(g.Sizes)), make(shaped.Indices, len(g.Sizes))
	for _, loop := range g.loops {
		g.ends[loop], g.steps[loop] = loopSize(b, g.op, loop), greatest(b, g.Sizes[loop], number(1))
		if g.Threads {
			g.steps[loop] = greatest(b, ceilDiv(b, g.ends[loop], g.steps[loop]), number(1))
		}
	}
}

// count builds the number of tiles along a loop.
func (g *grid) count(b mlir.Creator, loop int) shaped.Index {
	return ceilDiv(b, g.ends[loop], g.steps[loop])
}

// boxAt builds the tile with the given offsets in the grid's loops.
func (g *grid) boxAt(b mlir.Creator, offsets shaped.Indices) *box {
	x := wholeBox(g.op)
	for i, loop := range g.loops {
		end, size := g.ends[loop], g.steps[loop]
		isStatic := end.Value == nil && size.Value == nil && end.N > 0
		switch {
		case isStatic && end.N <= size.N:
			size = end
		case !size.Is(1) && (!isStatic || end.N%size.N != 0) || end.Is(0):
			size = least(b, size, end, offsets[i])
		}
		x.narrow(loop, offsets[i], size)
	}
	return x
}

// A tileFunc builds the work on a tile. It gets the counters of the loops around it, and the tensors that those carry.
type tileFunc func(b *mlir.Builder, x *box, counters shaped.Indices, tensors []*mlir.Value) []update

// build makes the loops, and returns them.
func (g *grid) build(b *mlir.Builder, inits []*mlir.Value, work tileFunc) (loops []*mlir.Op) {
	if g.Parallel {
		return []*mlir.Op{g.buildParallel(b, inits, work)}
	}
	var lower, upper, steps []*mlir.Value
	zero := arith.IndexValue(b, number(0))
	for _, loop := range g.loops {
		lower, upper = append(lower, zero), append(upper, arith.IndexValue(b, g.ends[loop]))
		steps = append(steps, arith.IndexValue(b, g.steps[loop]))
	}
	scf.BuildNest(b, lower, upper, steps, inits, func(b *mlir.Builder, counters, tensors []*mlir.Value) []*mlir.Value {
		for _, counter := range counters {
			loops = append(loops, counter.Block().Parent())
		}
		offsets := shaped.Values(counters...)
		return apply(b, work(b, g.boxAt(b, offsets), offsets, tensors), tensors)
	})
	return loops
}

func (g *grid) buildParallel(b *mlir.Builder, inits []*mlir.Value, work tileFunc) *mlir.Op {
	var lower, upper, steps []mlir.FoldResult
	bound := func(i shaped.Index) mlir.FoldResult { return shapeop.FoldResult(b.Context(), i) }
	for _, loop := range g.loops {
		lower, upper, steps = append(lower, bound(number(0))), append(upper, bound(g.count(b, loop))), append(steps, bound(number(1)))
	}
	return scf.BuildForall(b, lower, upper, steps, inits, func(b, end *mlir.Builder, counters, shared []*mlir.Value) {
		offsets := make(shaped.Indices, len(counters))
		for i, loop := range g.loops {
			offsets[i] = affine.Product(b, shaped.Index{Value: counters[i]}, g.steps[loop])
		}
		for i, u := range work(b, g.boxAt(b, offsets), shaped.Values(counters...), shared) {
			if u.slice == nil {
				u.slice = new(shaped.Box(nil, sizesOf(b, shared[i])))
			}
			tensor.ParallelInsertSlice(end, u.value, shared[i], *u.slice)
		}
	}, mlir.With("mapping", mlir.OrNil(g.Mapping))).Op()
}

// Split replaces op with one for the first steps of a loop and one for the rest. If one of them is known to have
// no steps, then it is nil and the other is op.
func Split(r *rewrite.Rewriter, op Tileable, loop int, steps shaped.Index) (first, rest *mlir.Op, err error) {
	if loop < 0 || loop >= len(op.Iterators()) {
		return nil, nil, fmt.Errorf("there is no loop %d", loop)
	}
	if steps = steps.Folded(); steps.Is(0) {
		return nil, op.Op(), nil
	}
	g, err := newGrid(op, Options{Sizes: append(make(shaped.Indices, loop), steps)})
	if err != nil {
		return nil, nil, err
	}
	if n := staticSizes(op)[loop]; n != mlir.Dynamic && steps.Static() >= n {
		return op.Op(), nil, nil
	}
	if err := g.makeSafe(r); err != nil {
		return nil, nil, err
	}
	r.StandAt(op)
	end := loopSize(r, op, loop)
	at := least(r, greatest(r, steps, number(0)), end, number(0))
	tensors := tensorInits(op)
	part := func(offset, size shaped.Index) *mlir.Op {
		x := wholeBox(op)
		x.narrow(loop, offset, size)
		x.mayBeEmpty = size.Value != nil
		tile, updates := x.build(r, r.Builder, tensors)
		tensors = apply(r, updates, tensors)
		return tile
	}
	first, rest = part(number(0), at), part(at, minus(r, end, at))
	r.Replace(op, tensors...)
	return first, rest, nil
}
