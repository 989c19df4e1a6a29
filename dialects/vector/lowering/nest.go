package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A nest is the loops of a reduction. One of them runs along the lanes of rows, and the others are written out.
type nest struct {
	b mlir.Creator
	// loops has a dimension for each loop.
	loops *mlir.VectorType
	// kept has the loop of each dimension of the result.
	kept  []int64
	lanes int64
	// unrolled has the other loops, with the reduced ones first. That keeps the order in which each element gets its terms.
	unrolled []int64
}

// newNest puts the last reduced loop in the lanes if across is set or no loop is kept, and otherwise the last kept one.
func newNest(r *rewrite.Rewriter, loops *mlir.VectorType, kept []int64, across bool) (*nest, bool) {
	reduced := lists.Others(loops.Rank(), kept)
	n := &nest{b: r, loops: loops, kept: kept}
	if len(kept) == 0 || across && len(reduced) > 0 {
		n.lanes = reduced[len(reduced)-1]
	} else {
		n.lanes = kept[len(kept)-1]
	}
	n.unrolled = n.outer(slices.Concat(reduced, kept))
	if rows := vector.Along(r.Context(), loops, n.unrolled); rows.Scalable() || rows.NumElements() > maxUnrolled {
		r.Decline("it has too many rows to write out, or a scalable number of them")
		return nil, false
	}
	return n, true
}

// outer returns the loops without that of the lanes.
func (n *nest) outer(loops []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(loops), func(loop int64) bool { return loop == n.lanes })
}

// points yields the value of each loop, for all values of some. The others are 0.
func (n *nest) points(loops []int64) func(yield func([]int64) bool) {
	return func(yield func([]int64) bool) {
		point := make([]int64, n.loops.Rank())
		for position := range rowmajor.Positions(lists.Pick(n.loops.Shape(), loops)) {
			for i, loop := range loops {
				point[loop] = position[i]
			}
			if !yield(point) {
				return
			}
		}
	}
}

// number counts a point among those of some loops.
func (n *nest) number(point, loops []int64) int64 {
	return rowmajor.Offset(lists.Pick(point, loops), lists.Pick(n.loops.Shape(), loops))
}

// A rows builds the lanes of an operand at a point of the loops.
type rows func(point []int64) *mlir.Value

// rowsOf takes the loop of each dimension of v. Each row is built once.
func (n *nest) rowsOf(v *mlir.Value, loops []int64) rows {
	outer, built := n.outer(loops), map[int64]*mlir.Value{}
	if dim := slices.Index(loops, n.lanes); dim >= 0 {
		v = vector.Transposed(n.b, v, append(slices.Delete(lists.Iota(len(loops)), dim, dim+1), int64(dim)))
	}
	ctx := n.b.Context()
	row := ctx.WithElem(vector.Along(ctx, n.loops, []int64{n.lanes}), mlir.ElemType(v.Type()))
	return func(point []int64) *mlir.Value {
		key := n.number(point, outer)
		if built[key] == nil {
			built[key] = extractAt(n.b, v, lists.Pick(point, outer))
			if shaped.VectorOf(built[key]) == nil {
				built[key] = vector.Broadcast(n.b, row, built[key])
			}
		}
		return built[key]
	}
}

// A term is what a reduction takes in at each point: the row of one operand, or the product of two.
type term struct {
	factors []rows
	// fused lets a product be added without being rounded first.
	fused bool
}

func (t term) at(b mlir.Creator, point []int64) *mlir.Value {
	row := t.factors[0](point)
	if len(t.factors) > 1 {
		return vector.KindMul.Combine(b, row, t.factors[1](point))
	}
	return row
}

// accumulate builds acc combined with the terms that the mask, which may be nil, enables.
func (n *nest) accumulate(kind vector.Kind, acc, mask *mlir.Value, t term) *mlir.Value {
	enabled := func([]int64) *mlir.Value { return nil }
	if mask != nil {
		enabled = n.rowsOf(mask, lists.Iota(n.loops.Rank()))
	}
	outer, parts := n.outer(n.kept), map[int64]*mlir.Value{}
	for point := range n.points(n.unrolled) {
		key := n.number(point, outer)
		if parts[key] == nil {
			parts[key] = extractAt(n.b, acc, lists.Pick(point, outer))
		}
		parts[key] = n.step(kind, parts[key], enabled(point), t, point)
	}
	for point := range n.points(outer) {
		acc = insertAt(n.b, parts[n.number(point, outer)], acc, lists.Pick(point, outer))
	}
	return acc
}

// step builds a row or an element of the accumulator, combined with the term at a point.
func (n *nest) step(kind vector.Kind, acc, mask *mlir.Value, t term, point []int64) *mlir.Value {
	if shaped.VectorOf(acc) == nil {
		return vector.Reduction(n.b, neutralized(n.b, kind, t.at(n.b, point), mask, acc), acc, kind)
	}
	var next *mlir.Value
	if t.fused && kind == vector.KindAdd && arith.FloatLike.Accepts(acc.Type()) {
		next = vector.FMA(n.b, t.factors[0](point), t.factors[1](point), acc)
	} else {
		next = kind.Combine(n.b, acc, t.at(n.b, point))
	}
	if mask != nil {
		return arith.Select(n.b, mask, next, acc)
	}
	return next
}

// neutralized builds v with lanes that do not change a reduction from acc, where the mask disables them. The mask may be nil.
func neutralized(b mlir.Creator, kind vector.Kind, v, mask, acc *mlir.Value) *mlir.Value {
	if mask == nil {
		return v
	}
	// A minimum or maximum may take its accumulator twice. That holds for any width of an index, and for floats without infinities.
	neutral := acc
	if acc == nil || kind == vector.KindAdd || kind == vector.KindMul || kind == vector.KindXOr {
		layout, _ := mlir.DataLayoutOf(v.Block().Parent()).Of(mlir.Index)
		neutral = arith.Constant(b, kind.Neutral(b.Context(), shaped.VectorOf(v).Elem(), int(layout.Bits)))
	}
	return arith.Select(b, mask, v, vector.Broadcast(b, v.Type(), neutral))
}
