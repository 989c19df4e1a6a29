package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A TransposeStrategy says which ops a vector.transpose becomes.
type TransposeStrategy uint8

const (
	// ByElements moves whole rows where it can, and otherwise single elements.
	ByElements TransposeStrategy = iota
	// ByShuffle makes one shuffle of all the elements.
	ByShuffle
	// ByInterleaving interleaves pairs of rows, once for each factor of 2 in their number. It needs a matrix with a power of two
	// of rows, and is otherwise [ByShuffle].
	ByInterleaving
)

// Transpose returns the patterns that lower vector.transpose of a fixed size.
func Transpose(strategy TransposeStrategy) []*rewrite.Pattern {
	return []*rewrite.Pattern{rewrite.On("vector-lower-transpose", strategy.lower)}
}

func (s TransposeStrategy) lower(r *rewrite.Rewriter, op *vector.TransposeOp) {
	t, order := shaped.VectorOf(op.Vector()), op.Permutation()
	moved := slices.DeleteFunc(slices.Clone(order), func(dim int64) bool { return t.Shape()[dim] == 1 })
	switch {
	case !canUnroll(r, op):
	case slices.IsSorted(moved):
		r.Replace(op, reshaped(r, op.Vector(), shaped.VectorOf(op.Result()).Shape()...))
	case s == ByElements || order[t.Rank()-1] == int64(t.Rank()-1):
		r.Replace(op, rowByRow(r, op))
	case s == ByInterleaving && len(moved) == 2 && t.Shape()[moved[1]]&(t.Shape()[moved[1]]-1) == 0:
		matrix := reshaped(r, op.Vector(), t.Shape()[moved[1]], t.Shape()[moved[0]])
		r.Replace(op, reshaped(r, interleaved(r, matrix), shaped.VectorOf(op.Result()).Shape()...))
	default:
		flat := reshaped(r, op.Vector(), t.NumElements())
		var mask []int64
		for _, origin := range op.Origins(0) {
			mask = append(mask, origin.Element)
		}
		r.Replace(op, reshaped(r, vector.Shuffle(r, flat, flat, mask), shaped.VectorOf(op.Result()).Shape()...))
	}
}

// interleaved builds a matrix of the same shape that has the elements column by column.
// Each round interleaves the first half of the elements with the second.
func interleaved(b mlir.Creator, matrix *mlir.Value) *mlir.Value {
	t := shaped.VectorOf(matrix)
	height, width := t.Shape()[0], t.Shape()[1]
	var zip []int64
	for lane := range width {
		zip = append(zip, lane, width+lane)
	}
	var current []*mlir.Value
	for i := range height {
		current = append(current, vector.Extract(b, matrix, nil, []int64{i}))
	}
	for done := int64(1); done < height; done *= 2 {
		var next []*mlir.Value
		for i, upper := range current[:height/2] {
			lower := current[int(height/2)+i]
			next = append(next, vector.Shuffle(b, upper, lower, zip[:width]), vector.Shuffle(b, upper, lower, zip[width:]))
		}
		current = next
	}
	return fromRows(b, t, func(position []int64) *mlir.Value { return current[position[0]] })
}

// Broadcast returns the patterns that leave vector.broadcast only to a single row.
func Broadcast() []*rewrite.Pattern {
	return []*rewrite.Pattern{rewrite.On("vector-lower-broadcast", lowerToRows).For(vector.BroadcastDef)}
}

// ShapeCast returns the patterns that leave vector.shape_cast only of a single row.
func ShapeCast() []*rewrite.Pattern {
	return []*rewrite.Pattern{rewrite.On("vector-lower-shape-cast", lowerToRows).For(vector.ShapeCastDef)}
}

func lowerToRows(r *rewrite.Rewriter, op vector.Rearrangement) {
	if (hasRows(op.Op().Operand(0)) || hasRows(op.Op().Result(0))) && canUnroll(r, op) {
		r.Replace(op, rowByRow(r, op))
	}
}

// hasRows reports whether v is a vector of several rows.
func hasRows(v *mlir.Value) bool {
	return shaped.VectorOf(v) != nil && shaped.VectorOf(v).NumElements() > widthOf(v)
}

// widthOf returns the length of a row of v, which may be a scalar.
func widthOf(v *mlir.Value) int64 {
	if t := shaped.VectorOf(v); t != nil && t.Rank() > 0 {
		return t.Shape()[t.Rank()-1]
	}
	return 1
}

func canUnroll(r *rewrite.Rewriter, op mlir.OpLike) bool {
	if t := shaped.VectorOf(op.Op().Result(0)); t.Scalable() || t.NumElements() > maxUnrolled {
		r.Decline("its vector is scalable, or has too many elements to write out")
		return false
	}
	return true
}

func reshaped(b mlir.Creator, v *mlir.Value, shape ...int64) *mlir.Value {
	if slices.Equal(shape, shaped.VectorOf(v).Shape()) {
		return v
	}
	return vector.ShapeCast(b, b.Context().VectorType(shape, shaped.VectorOf(v).Elem()), v)
}

// fromRows builds a vector of rank 1 or more from its rows.
func fromRows(b mlir.Creator, t *mlir.VectorType, row rows) *mlir.Value {
	if t.Rank() == 1 {
		return row(nil)
	}
	whole := ub.Poison(b, t)
	for position := range rowmajor.Positions(t.Shape()[:t.Rank()-1]) {
		whole = vector.Insert(b, row(position), whole, nil, position)
	}
	return whole
}

// rowByRow builds the result of a rearrangement of one operand, from runs of the elements in its rows.
func rowByRow(b mlir.Creator, op vector.Rearrangement) *mlir.Value {
	source, result, origins := op.Op().Operand(0), op.Op().Result(0), op.Origins(0)
	width := widthOf(result)
	row := b.Context().VectorType([]int64{width}, shaped.ElemOf(result))
	c := rowCutter{b: b, source: source, row: row, rows: map[int64]*mlir.Value{}}
	return fromRows(b, shaped.VectorOf(result), func([]int64) *mlir.Value {
		lanes := origins[:width]
		origins = origins[width:]
		return c.build(lanes)
	})
}

// A rowCutter builds rows from those of a source.
type rowCutter struct {
	b      mlir.Creator
	source *mlir.Value
	row    *mlir.VectorType
	rows   map[int64]*mlir.Value
}

// run builds n elements of the source that lie in one row. One is a scalar.
func (c rowCutter) run(first, n int64) *mlir.Value {
	t, width := shaped.VectorOf(c.source), widthOf(c.source)
	if t == nil || t.Rank() == 0 {
		return extractAt(c.b, c.source, nil)
	}
	if c.rows[first/width] == nil {
		c.rows[first/width] = extractAt(c.b, c.source, rowmajor.Position(first/width, t.Shape()[:t.Rank()-1]))
	}
	switch row := c.rows[first/width]; n {
	case 1:
		return vector.Extract(c.b, row, nil, []int64{first % width})
	case width:
		return row
	default:
		return vector.SliceOf(c.b, row, []int64{first % width}, []int64{n})
	}
}

func (c rowCutter) build(lanes []vector.Origin) *mlir.Value {
	if !slices.ContainsFunc(lanes, func(o vector.Origin) bool { return o != lanes[0] }) {
		return vector.Broadcast(c.b, c.row, c.run(lanes[0].Element, 1))
	}
	var row *mlir.Value
	for start, n := 0, 0; start < len(lanes); start += n {
		first := lanes[start].Element
		n = 1
		for start+n < len(lanes) && lanes[start+n].Element == first+int64(n) && (first+int64(n))%widthOf(c.source) != 0 {
			n++
		}
		part := c.run(first, int64(n))
		if n == len(lanes) {
			return part
		}
		if row == nil {
			row = ub.Poison(c.b, c.row)
		}
		if n == 1 {
			row = vector.Insert(c.b, part, row, nil, []int64{int64(start)})
		} else {
			row = vector.WithSlice(c.b, row, part, []int64{int64(start)})
		}
	}
	return row
}
