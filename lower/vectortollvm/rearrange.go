package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func shapePatterns() []*convert.Pattern {
	return []*convert.Pattern{
		on(lowerBroadcast, shortRows),
		rearranging[*vector.ShapeCastOp](), rearranging[*vector.TransposeOp](), rearranging[*vector.ShuffleOp](),
		rearranging[*vector.ExtractStridedSliceOp](), rearranging[*vector.InsertStridedSliceOp](),
		rearranging[*vector.InterleaveOp](), rearranging[*vector.DeinterleaveOp](),
	}
}

func rearranging[T vector.Rearrangement]() *convert.Pattern {
	return on(lowerRearrangement[T], tollvm.CanScalarize)
}

func lowerRearrangement[T vector.Rearrangement](r *convert.Rewriter, op, in T) {
	sources := lists.Map(in.Op().Operands(), newSource)
	var results []*mlir.Value
	for _, result := range op.Op().Results() {
		results = append(results, rearrange(r, op, sources, result))
	}
	r.Replace(op, results...)
}

func lowerBroadcast(r *convert.Rewriter, op, in *vector.BroadcastOp) {
	t := resultType(r, op)
	if !mlir.AnyVector.Accepts(op.Source().Type()) {
		row := splat(r, rowType(t), in.Source())
		r.Replace(op, tollvm.BuildRows(r, t, func([]int64) *mlir.Value { return row }))
	} else if tollvm.CanScalarize(r, op) {
		lowerRearrangement(r, op, in)
	}
}

// A source is a converted vector whose rows are each taken out once, when they are needed.
type source struct {
	value  *mlir.Value
	arrays []int64
	width  int64
	rows   map[int64]*mlir.Value
}

func newSource(converted *mlir.Value) *source {
	arrays, _ := tollvm.RowsOf(converted.Type())
	return &source{converted, arrays, rowType(converted.Type()).NumElements(), map[int64]*mlir.Value{}}
}

// rowOf builds the row that holds an element, counted in row-major order.
func (s *source) rowOf(b mlir.Creator, element int64) *mlir.Value {
	n := element / s.width
	if s.rows[n] == nil {
		s.rows[n] = tollvm.RowAt(b, s.value, rowmajor.Position(n, s.arrays))
	}
	return s.rows[n]
}

func (s *source) element(b mlir.Creator, n int64) *mlir.Value {
	return llvm.ExtractElement(b, s.rowOf(b, n), lane(b, n%s.width))
}

// A pick is an element of a source, counted in row-major order. The zero pick is poison.
type pick struct {
	from    *source
	element int64
}

// rearrange builds the converted value of a result of a rearrangement of vectors.
func rearrange(r *convert.Rewriter, op vector.Rearrangement, sources []*source, result *mlir.Value) *mlir.Value {
	origins := op.Origins(result.Index())
	picks := make([]pick, len(origins))
	for i, origin := range origins {
		if origin.Operand != vector.PoisonIndex {
			picks[i] = pick{sources[origin.Operand], origin.Element}
		}
	}
	return assemble(r, r.Type(result.Type()), picks)
}

// assemble builds a vector of the converted type t from a pick for each of its elements.
func assemble(b mlir.Creator, t mlir.Type, picks []pick) *mlir.Value {
	row := rowType(t)
	return tollvm.BuildRows(b, t, func([]int64) *mlir.Value {
		lanes := picks[:row.NumElements()]
		picks = picks[len(lanes):]
		if shuffled := shuffle(b, row, lanes); shuffled != nil {
			return shuffled
		}
		built := llvm.Poison(b, row)
		for i, p := range lanes {
			if p.from != nil {
				built = llvm.InsertElement(b, built, p.from.element(b, p.element), lane(b, int64(i)))
			}
		}
		return built
	})
}

// shuffle builds a row if its lanes come from at most two rows of one type, and otherwise returns nil.
func shuffle(b mlir.Creator, t *mlir.VectorType, lanes []pick) *mlir.Value {
	var rows []*mlir.Value
	mask, inOrder := make([]int64, len(lanes)), true
	for i, p := range lanes {
		mask[i] = vector.PoisonIndex
		if p.from == nil {
			continue
		}
		row := p.from.rowOf(b, p.element)
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
		if len(rows) > 2 || row.Type() != rows[0].Type() {
			return nil
		}
		mask[i] = int64(slices.Index(rows, row))*p.from.width + p.element%p.from.width
		inOrder = inOrder && mask[i] == int64(i)
	}
	switch {
	case len(rows) == 0:
		return nil
	case inOrder && rows[0].Type() == t:
		return rows[0]
	}
	return llvm.ShuffleVector(b, rows[0], rows[len(rows)-1], mask...)
}
