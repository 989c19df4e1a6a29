package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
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
		tollvm.Elementwise(vector.FMADef, func(r *convert.Rewriter, _ *mlir.Op, _ mlir.Type, x []*mlir.Value) *mlir.Value {
			return llvm.FMulAdd(r, x[0], x[1], x[2])
		}),
	}
}

// A place is a position in a converted vector: in its arrays, and then perhaps in a row.
type place struct {
	arrays []int64
	lane   func() *mlir.Value
}

// placeOf declines a dynamic index into the arrays, which LLVM cannot take.
func placeOf(r *convert.Rewriter, whole *mlir.Value, static []int64, dynamic []*mlir.Value) (place, bool) {
	p := place{arrays: static}
	if rank := len(shapeOf(whole)); rank == 0 {
		p.lane = func() *mlir.Value { return lane(r, 0) }
	} else if len(static) == rank {
		p.arrays, p.lane = static[:rank-1], func() *mlir.Value {
			if len(dynamic) > 0 {
				return dynamic[0]
			}
			return lane(r, static[rank-1])
		}
	}
	if slices.Contains(p.arrays, mlir.Dynamic) {
		r.Decline("only the last dimension can have a dynamic index")
		return p, false
	}
	return p, true
}

func lowerExtract(r *convert.Rewriter, op, in *vector.ExtractOp) {
	t := resultType(r, op)
	if slices.Contains(op.StaticPosition(), vector.PoisonIndex) {
		r.Replace(op, llvm.Poison(r, t))
	} else if p, ok := placeOf(r, op.Source(), op.StaticPosition(), in.DynamicPosition()); ok {
		part := tollvm.RowAt(r, in.Source(), p.arrays)
		if p.lane != nil {
			part = llvm.ExtractElement(r, part, p.lane())
		}
		if part.Type() != t { // A vector of one element may stand for that element, or the reverse.
			part = llvm.Bitcast(r, t, part)
		}
		r.Replace(op, part)
	}
}

func lowerInsert(r *convert.Rewriter, op, in *vector.InsertOp) {
	if slices.Contains(op.StaticPosition(), vector.PoisonIndex) {
		r.Replace(op, llvm.Poison(r, resultType(r, op)))
	} else if !fitsPlace(op) {
		r.Decline("the inserted value does not have the type of its place")
	} else if p, ok := placeOf(r, op.Dest(), op.StaticPosition(), in.DynamicPosition()); ok {
		part := in.ValueToStore()
		if p.lane != nil {
			part = llvm.InsertElement(r, tollvm.RowAt(r, in.Dest(), p.arrays), part, p.lane())
		}
		if len(p.arrays) > 0 {
			part = llvm.InsertValue(r, in.Dest(), part, p.arrays...)
		}
		r.Replace(op, part)
	}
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
	t, elements := resultType(r, op), in.Elements()
	r.Replace(op, tollvm.BuildRows(r, t, func([]int64) *mlir.Value {
		row := llvm.Poison(r, rowType(t))
		for i := range rowType(t).NumElements() {
			row, elements = llvm.InsertElement(r, row, elements[0], lane(r, i)), elements[1:]
		}
		return row
	}))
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
	numbers := make([]int64, row.NumElements())
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return llvm.Constant(b, row, b.Context().DenseInts(row, numbers...))
}
