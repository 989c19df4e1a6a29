package tiling

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// A Partial is a reduction in two stages: the first gives several partial results for each element, and the second combines them.
type Partial struct {
	// Fills give the partial results their first values, and Merges combine them. There is one of each for each init.
	Fills, Merges []*mlir.Op
	// Op does the work of the first stage, in Loops if there are any.
	Op    *mlir.Op
	Loops []*mlir.Op
}

// combinersOf returns the combiners of an op whose reduction can be made in stages.
func combinersOf(op linalg.Structured) ([]linalg.Combiner, error) {
	combiners, ok := linalg.Combiners(op)
	switch {
	case !linalg.OnTensors(op):
		return nil, errors.New("the op is not on tensors")
	case !ok:
		return nil, errOrder
	case slices.ContainsFunc(op.Maps()[len(op.Inputs()):], func(m affinemap.Map) bool { return !m.IsProjectedPermutation() }):
		return nil, errors.New("each subscript of an init must be a loop of its own")
	}
	if _, err := passes.GuardOf(op); err != nil {
		return nil, err
	}
	for _, c := range combiners {
		if !c.HasIdentity() {
			return nil, fmt.Errorf("'%s' has no element of type %s that changes nothing", c.Op.Name(), c.Element.Type())
		}
	}
	return combiners, nil
}

// reduces reports whether no init has a dimension for a loop.
func reduces(op linalg.Structured, loop int) bool {
	return !slices.ContainsFunc(op.Maps()[len(op.Inputs()):], func(m affinemap.Map) bool { return m.UsesDim(loop) })
}

// fill builds the partial results for each init, which have further dimensions at a position, or at the end if it is negative.
func (p *Partial) fill(b *mlir.Builder, op linalg.Structured, combiners []linalg.Combiner, at int, more shaped.Indices) []*mlir.Value {
	var all []*mlir.Value
	for i, init := range op.Inits() {
		sizes := slices.Insert(sizesOf(b, init), positionIn(init, at), more...)
		all = append(all, linalg.Fill(b, arith.Constant(b, combiners[i].Identity()), linalg.Empty(b, sizes, linalg.ElemType(init))))
		p.Fills = append(p.Fills, all[i].Op())
	}
	return all
}

func positionIn(init *mlir.Value, at int) int {
	if at < 0 {
		return linalg.Rank(init)
	}
	return at
}

// merge replaces op with the second stage.
func (p *Partial) merge(r *rewrite.Rewriter, op linalg.Structured, combiners []linalg.Combiner, at int, partials []*mlir.Value) {
	var results []*mlir.Value
	for i, init := range op.Inits() {
		var dims []int64
		for dim := range linalg.Rank(partials[i]) - linalg.Rank(init) {
			dims = append(dims, int64(positionIn(init, at)+dim))
		}
		combine := func(b *mlir.Builder, elements []*mlir.Value) []*mlir.Value {
			return []*mlir.Value{b.Build(combiners[i].Op.Info(), &mlir.Parts{Operands: elements}, opcode.Flags(0)).Result(0)}
		}
		results = append(results, linalg.Reduce(r.Builder, partials[i:i+1], mlir.Maybe(init), dims, combine)...)
		p.Merges = append(p.Merges, results[i].Op())
	}
	r.Replace(op, results...)
}

// TileReduction is [Tile] with a partial result for each step of a tile's reduction loops, which makes those parallel.
// With [Options.Parallel] there is one for each tile instead.
func TileReduction(r *rewrite.Rewriter, op linalg.Structured, options Options) (p Partial, err error) {
	combiners, err := combinersOf(op)
	if err != nil {
		return p, err
	}
	g, err := newGrid(op, options)
	if err != nil {
		return p, err
	}
	independent := linalg.Independent(op)
	reductions := slices.DeleteFunc(slices.Clone(g.loops), func(loop int) bool { return independent[loop] })
	if len(reductions) == 0 || slices.ContainsFunc(reductions, func(loop int) bool { return !reduces(op, loop) }) {
		return p, errors.New("some loop must be cut that no init has a dimension for, and none that only some have")
	}
	r.StandAt(op)
	g.measure(r)
	var more shaped.Indices
	for _, loop := range reductions {
		if g.Parallel {
			more = append(more, g.count(r, loop))
		} else {
			more = append(more, g.steps[loop])
		}
	}
	partials := p.fill(r.Builder, op, combiners, -1, more)
	p.Loops = g.build(r.Builder, partials, func(b *mlir.Builder, x *box, counters shaped.Indices, tensors []*mlir.Value) (updates []update) {
		p.Op, updates = g.partialTile(b, x, reductions, counters, tensors)
		return updates
	})
	p.merge(r, op, combiners, -1, p.Loops[0].Results())
	return p, nil
}

// partialTile builds the work of a tile on partial results, whose last dimensions are for the given loops.
func (g *grid) partialTile(b *mlir.Builder, x *box, reductions []int, counters shaped.Indices,
	partials []*mlir.Value,
) (*mlir.Op, []update) {
	op := g.op.(linalg.Structured)
	v, updates := variantOf(op), make([]update, len(partials))
	v.counter = x.counter
	for i, operand := range v.operands {
		s, isCut := x.slice(b, i)
		init := i - len(op.Inputs())
		if init < 0 {
			if isCut {
				v.operands[i] = partOf(b, operand, s)
			}
			continue
		}
		if !isCut {
			s = shaped.Box(nil, sizesOf(b, operand))
		}
		var dropped []int
		for _, loop := range reductions {
			offset, size := number(0), x.sizes[loop]
			if g.Parallel {
				offset, size, dropped = counters[slices.Index(g.loops, loop)], number(1), append(dropped, len(s.Sizes))
			} else {
				v.iterators[loop] = linalg.IteratorParallel
				v.maps[i].Results = append(slices.Clip(v.maps[i].Results), affinemap.Dim(loop))
			}
			s.Offsets, s.Sizes, s.Strides = append(s.Offsets, offset), append(s.Sizes, size), append(s.Strides, number(1))
		}
		v.operands[i], updates[init].slice = tensor.ExtractSlice(b, partials[init], s, dropped...), &s
	}
	tile := v.build(b)
	for i := range updates {
		updates[i].value = tile.Result(i)
	}
	return tile, updates
}

// SplitReduction makes the first reduction loop of op two, one of them parallel with factor steps, which must divide it.
// That one is the inner if inner is set. The partial results have their further dimension at a position.
func SplitReduction(r *rewrite.Rewriter, op linalg.Structured, factor int64, at int, inner bool) (p Partial, err error) {
	combiners, err := combinersOf(op)
	if err != nil {
		return p, err
	}
	loop := slices.Index(op.Iterators(), linalg.IteratorReduction)
	if loop < 0 || !reduces(op, loop) {
		return p, errors.New("the op has no reduction loop")
	}
	size := staticSizes(op)[loop]
	if factor <= 0 || size <= 0 || size%factor != 0 {
		return p, fmt.Errorf("the size of loop %d must be static, and a multiple of %d", loop, factor)
	}
	if at < 0 || slices.ContainsFunc(op.Inits(), func(init *mlir.Value) bool { return at > linalg.Rank(init) }) {
		return p, fmt.Errorf("an init has no room for a dimension at %d", at)
	}
	if err := checkBare(op, loop); err != nil {
		return p, err
	}
	v := variantOf(op)
	parallel := len(v.iterators)
	pair, sizes := []affinemap.Expr{affinemap.Dim(parallel), affinemap.Dim(loop)}, shaped.Consts(factor, size/factor)
	if inner {
		slices.Reverse(pair)
		slices.Reverse(sizes)
	}
	loops := affinemap.Map{Dims: parallel + 1, Results: slices.Clone(affinemap.Identity(parallel).Results)}
	loops.Results[loop] = pair[0].Mul(affinemap.Const(sizes[1].N)).Add(pair[1])
	v.renumber(loops)
	v.iterators = append(v.iterators, linalg.IteratorParallel)
	r.StandAt(op)
	for i, m := range op.Maps() {
		subscripts := slices.Clone(m.Results)
		if i >= len(op.Inputs()) {
			subscripts = slices.Insert(subscripts, at, affinemap.Dim(parallel))
		} else if dims := subscriptsWith(m, loop); len(dims) > 0 {
			subscripts = slices.Replace(subscripts, dims[0], dims[0]+1, pair...)
			v.operands[i] = expand(r, v.operands[i], map[int]shaped.Indices{dims[0]: sizes})
		}
		v.maps[i].Results = subscripts
	}
	copy(v.operands[len(op.Inputs()):], p.fill(r.Builder, op, combiners, at, shaped.Consts(factor)))
	p.Op = v.build(r.Builder)
	p.merge(r, op, combiners, at, p.Op.Results())
	return p, nil
}

// checkBare reports whether a loop is, in each operand that uses it, the whole of one subscript.
func checkBare(op Tileable, loop int) error {
	for i, m := range op.Maps() {
		if dims := subscriptsWith(m, loop); len(dims) > 1 || len(dims) == 1 && m.Results[dims[0]].Kind() != affinemap.KindDim {
			return fmt.Errorf("loop %d is not just one subscript of operand %d", loop, i)
		}
	}
	return nil
}

// expand builds v with some of its dimensions replaced by several of the given sizes.
func expand(b mlir.Creator, v *mlir.Value, parts map[int]shaped.Indices) *mlir.Value {
	var groups shaped.Groups
	var sizes shaped.Indices
	for dim := range linalg.Rank(v) {
		part, ok := parts[dim]
		if !ok {
			part = shaped.Indices{sizeOf(b, v, dim)}
		}
		var group []int
		for _, size := range part {
			group, sizes = append(group, len(sizes)), append(sizes, size)
		}
		groups = append(groups, group)
	}
	return tensor.ExpandShape(b, withShape(b, v, groups.Collapse(sizes.Static())), groups, sizes)
}

func withShape(b mlir.Creator, v *mlir.Value, shape []int64) *mlir.Value {
	return tensor.CastTo(b, b.Context().TensorType(shape, linalg.ElemType(v), nil), v)
}
