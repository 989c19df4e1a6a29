package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var shapePatterns = []*convert.Pattern{
	on(lowerBroadcast, shortRows),
	on(lowerShapeCast, tollvm.CanScalarize), on(lowerTranspose, tollvm.CanScalarize), on(lowerShuffle, tollvm.CanScalarize),
	on(lowerExtractSlice, tollvm.CanScalarize), on(lowerInsertSlice, tollvm.CanScalarize),
	on(lowerInterleave, tollvm.CanScalarize), on(lowerDeinterleave, tollvm.CanScalarize),
}

func lowerBroadcast(r *convert.Rewriter, op, in *vector.BroadcastOp) {
	if t := resultType(r, op); !mlir.AnyVector.Accepts(op.Source().Type()) {
		row := splat(r, rowType(t), in.Source())
		r.Replace(op, tollvm.BuildRows(r, t, func([]int64) *mlir.Value { return row }))
	} else if tollvm.CanScalarize(r, op) {
		from, shape := newSource(in.Source()), shapeOf(op.Source())
		r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick {
			var n int64
			for i, index := range position[len(position)-len(shape):] {
				n = n*shape[i] + index%shape[i]
			}
			return pick{from, n}
		}))
	}
}

func lowerShapeCast(r *convert.Rewriter, op, in *vector.ShapeCastOp) {
	from := newSource(in.Source())
	r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick { return pick{from, offsetOf(position, shapeOf(op.Result()))} }))
}

func lowerTranspose(r *convert.Rewriter, op, in *vector.TransposeOp) {
	from, order := newSource(in.Vector()), op.Permutation()
	original := make([]int64, len(order))
	r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick {
		for i, dim := range order {
			original[dim] = position[i]
		}
		return pick{from, offsetOf(original, shapeOf(op.Vector()))}
	}))
}

func lowerShuffle(r *convert.Rewriter, op, in *vector.ShuffleOp) {
	first, second, mask := newSource(in.V1()), newSource(in.V2()), op.Mask()
	inFirst, shape := op.V1().Type().(*mlir.VectorType).NumElements(), shapeOf(op.Result())
	r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick {
		switch n := offsetOf(append([]int64{mask[position[0]]}, position[1:]...), shape); {
		case mask[position[0]] == vector.PoisonIndex:
			return pick{}
		case n < inFirst:
			return pick{first, n}
		default:
			return pick{second, n - inFirst}
		}
	}))
}

func lowerExtractSlice(r *convert.Rewriter, op, in *vector.ExtractStridedSliceOp) {
	from, offsets := newSource(in.Source()), mlir.ListValue(op.Offsets(), mlir.IntValue)
	r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick {
		position = slices.Clone(position)
		for i, offset := range offsets {
			position[i] += offset
		}
		return pick{from, offsetOf(position, shapeOf(op.Source()))}
	}))
}

func lowerInsertSlice(r *convert.Rewriter, op, in *vector.InsertStridedSliceOp) {
	part, whole, offsets := newSource(in.ValueToStore()), newSource(in.Dest()), mlir.ListValue(op.Offsets(), mlir.IntValue)
	box := slices.Concat(slices.Repeat([]int64{1}, len(offsets)-len(shapeOf(op.ValueToStore()))), shapeOf(op.ValueToStore()))
	inside := make([]int64, len(box))
	r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick {
		for i, offset := range offsets {
			if inside[i] = position[i] - offset; inside[i] < 0 || inside[i] >= box[i] {
				return pick{whole, offsetOf(position, shapeOf(op.Dest()))}
			}
		}
		return pick{part, offsetOf(inside, box)}
	}))
}

func lowerInterleave(r *convert.Rewriter, op, in *vector.InterleaveOp) {
	sources := [2]*source{newSource(in.LHS()), newSource(in.RHS())}
	r.Replace(op, rearrange(r, op.Result(), func(position []int64) pick {
		n := offsetOf(position, shapeOf(op.Result()))
		return pick{sources[n%2], n / 2}
	}))
}

func lowerDeinterleave(r *convert.Rewriter, op, in *vector.DeinterleaveOp) {
	from := newSource(in.Source())
	half := func(parity int64) *mlir.Value {
		return rearrange(r, op.Res1(), func(position []int64) pick { return pick{from, 2*offsetOf(position, shapeOf(op.Res1())) + parity} })
	}
	r.Replace(op, half(0), half(1))
}
