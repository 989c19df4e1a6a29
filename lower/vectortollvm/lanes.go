package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func lanePatterns() []*convert.Pattern {
	return []*convert.Pattern{
		on(lowerExtract), on(lowerInsert), on(lowerBitcast), on(lowerStep, shortRows),
		on(lowerFromElements, tollvm.CanScalarize), on(lowerToElements, tollvm.CanScalarize),
		on(func(r *convert.Rewriter, op, _ *vector.VScaleOp) { r.Replace(op, llvm.VScale(r, resultType(r, op))) }),
		on(func(r *convert.Rewriter, op, in *vector.ScalableExtractOp) {
			r.Replace(op, llvm.VectorExtract(r, resultType(r, op), in.Source(), op.Pos()))
		}),
		on(func(r *convert.Rewriter, op, in *vector.ScalableInsertOp) {
			r.Replace(op, llvm.VectorInsert(r, in.Dest(), in.ValueToStore(), op.Pos()))
		}),
		tollvm.Elementwise(vector.FMADef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
			if mlir.ElemType(t) == mlir.BF16 {
				return tollvm.HalfFMA(r, x[0], x[1], x[2])
			}
			return llvm.FMA(r, x[0], x[1], x[2])
		}),
	}
}

// A place is a position in a converted vector: in its arrays, and then perhaps in a row.
type place struct {
	// arrays has mlir.Dynamic for each of the indices.
	arrays  []int64
	indices []*mlir.Value
	shape   []int64
	lane    func() *mlir.Value
}

func placeOf(b mlir.Creator, whole *mlir.Value, static []int64, dynamic []*mlir.Value) place {
	p := place{arrays: static, indices: dynamic, shape: shaped.ShapeOf(whole)}
	if rank := len(p.shape); rank == 0 {
		p.lane = func() *mlir.Value { return lane(b, 0) }
	} else if len(static) == rank {
		p.arrays, p.lane = static[:rank-1], func() *mlir.Value {
			if static[rank-1] == mlir.Dynamic {
				return dynamic[len(dynamic)-1]
			}
			return lane(b, static[rank-1])
		}
	}
	return p
}

// candidates calls visit with each position in the arrays that the place may be, and the condition under which it is.
// That is nil if no index is dynamic. LLVM itself takes only constant positions in an array.
func (p place) candidates(b mlir.Creator, visit func(position []int64, is *mlir.Value)) {
	var dims []int
	var sizes []int64
	for dim, index := range p.arrays {
		if index == mlir.Dynamic {
			dims, sizes = append(dims, dim), append(sizes, p.shape[dim])
		}
	}
	for choice := range rowmajor.Positions(sizes) {
		var is *mlir.Value
		position := slices.Clone(p.arrays)
		for i, index := range choice {
			position[dims[i]] = index
			same := llvm.ICmp(b, p.indices[i], llvm.ConstantInt(b, p.indices[i].Type(), index), llvm.IntEQ)
			if is != nil {
				same = llvm.And(b, is, same)
			}
			is = same
		}
		visit(position, is)
	}
}

func (p place) part(b mlir.Creator, whole *mlir.Value) (part *mlir.Value) {
	p.candidates(b, func(position []int64, is *mlir.Value) {
		found := tollvm.RowAt(b, whole, position)
		if part == nil {
			part = found
		} else {
			part = llvm.Select(b, is, found, part)
		}
	})
	return part
}

func lowerExtract(r *convert.Rewriter, op, in *vector.ExtractOp) {
	t := resultType(r, op)
	if slices.Contains(op.StaticPosition(), vector.PoisonIndex) {
		r.Replace(op, llvm.Poison(r, t))
		return
	}
	p := placeOf(r, op.Source(), op.StaticPosition(), in.DynamicPosition())
	part := p.part(r, in.Source())
	if p.lane != nil {
		part = llvm.ExtractElement(r, part, p.lane())
	}
	if part.Type() != t { // A vector of one element may stand for that element, or the reverse.
		if mlir.AnyVector.Accepts(op.Result().Type()) && p.lane != nil {
			part = fromElements(r, t, []*mlir.Value{part})
		} else {
			part = newSource(part).element(r, 0)
		}
	}
	r.Replace(op, part)
}

func lowerInsert(r *convert.Rewriter, op, in *vector.InsertOp) {
	if slices.Contains(op.StaticPosition(), vector.PoisonIndex) {
		r.Replace(op, llvm.Poison(r, resultType(r, op)))
		return
	}
	if !fitsPlace(op) {
		r.Decline("the inserted value does not have the type of its place")
		return
	}
	p, part, whole := placeOf(r, op.Dest(), op.StaticPosition(), in.DynamicPosition()), in.ValueToStore(), in.Dest()
	if p.lane != nil {
		if mlir.AnyVector.Accepts(part.Type()) { // It has rank 0.
			part = newSource(part).element(r, 0)
		}
		part = llvm.InsertElement(r, p.part(r, whole), part, p.lane())
	}
	p.candidates(r, func(position []int64, is *mlir.Value) {
		switch {
		case len(position) == 0:
			whole = part
		case is == nil:
			whole = llvm.InsertValue(r, whole, part, position...)
		default:
			whole = llvm.InsertValue(r, whole, llvm.Select(r, is, part, tollvm.RowAt(r, in.Dest(), position)), position...)
		}
	})
	r.Replace(op, whole)
}

// fitsPlace checks the whole type, of which MLIR's verifier compares only the rank and the elements.
func fitsPlace(op *vector.InsertOp) bool {
	part, isVector := op.ValueToStore().Type().(*mlir.VectorType)
	whole, _ := op.Dest().Type().(*mlir.VectorType)
	if !isVector {
		return op.ValueToStore().Type() == whole.Elem()
	}
	return slices.Equal(part.Shape(), whole.Shape()[len(op.StaticPosition()):])
}

func lowerFromElements(r *convert.Rewriter, op, in *vector.FromElementsOp) {
	r.Replace(op, fromElements(r, resultType(r, op), in.Elements()))
}

// fromElements builds a vector of the converted type t from its elements in row-major order.
func fromElements(b mlir.Creator, t mlir.Type, elements []*mlir.Value) *mlir.Value {
	return tollvm.BuildRows(b, t, func([]int64) *mlir.Value {
		row := llvm.Poison(b, rowType(t))
		for i := range rowType(t).NumElements() {
			row, elements = llvm.InsertElement(b, row, elements[0], lane(b, i)), elements[1:]
		}
		return row
	})
}

func lowerToElements(r *convert.Rewriter, op, in *vector.ToElementsOp) {
	source, elements := newSource(in.Source()), make([]*mlir.Value, len(op.Elements()))
	for i, result := range op.Elements() {
		if !result.Unused() {
			elements[i] = source.element(r, int64(i))
		}
	}
	r.Replace(op, elements...)
}

func lowerBitcast(r *convert.Rewriter, op, in *vector.BitcastOp) {
	t := resultType(r, op)
	r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
		return llvm.Bitcast(r, rowType(t), tollvm.RowAt(r, in.Source(), position))
	}))
}

func lowerStep(r *convert.Rewriter, op, _ *vector.StepOp) {
	r.Replace(op, step(r, rowType(resultType(r, op))))
}

// step builds the row 0, 1, 2 and so on.
func step(b mlir.Creator, row *mlir.VectorType) *mlir.Value {
	if row.Scalable() {
		return llvm.StepVector(b, row)
	}
	return llvm.Constant(b, row, b.Context().DenseInts(row, lists.Iota(int(row.NumElements()))...))
}
