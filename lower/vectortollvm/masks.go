package vectortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func maskPatterns() []*convert.Pattern {
	return []*convert.Pattern{
		on(func(r *convert.Rewriter, op, in *vector.CreateMaskOp) {
			r.Replace(op, boxMask(r, resultType(r, op), in.Sizes()))
		}, shortRows),
		on(lowerConstantMask, shortRows),
	}
}

func lowerConstantMask(r *convert.Rewriter, op, _ *vector.ConstantMaskOp) {
	t, sizes := resultType(r, op), op.MaskDimSizes()
	row, enabled := rowType(t), sizes[len(sizes)-1]
	bits := slices.Concat(slices.Repeat([]int64{1}, int(enabled)), make([]int64, row.NumElements()-enabled))
	r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
		for i, index := range position {
			if index >= sizes[i] {
				return llvm.ConstantInt(r, row, 0)
			}
		}
		return llvm.Constant(r, row, r.Context().DenseInts(row, bits...))
	}))
}

// boxMask builds the mask of a converted type that enables the positions below the sizes.
func boxMask(r *convert.Rewriter, t mlir.Type, sizes []*mlir.Value) *mlir.Value {
	last := sizes[len(sizes)-1]
	numbers := r.Context().WithElem(rowType(t), last.Type()).(*mlir.VectorType)
	enabled := llvm.ICmp(r, step(r, numbers), splat(r, numbers, last), llvm.IntSLT)
	return tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
		row := enabled
		for i, index := range position {
			row = llvm.Select(r, llvm.ICmp(r, llvm.ConstantInt(r, last.Type(), index), sizes[i], llvm.IntSLT), row,
				llvm.ConstantInt(r, rowType(t), 0))
		}
		return row
	})
}
