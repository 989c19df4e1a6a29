package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Masked returns the patterns that remove vector.mask. A transfer or gather takes the mask itself, and a reduction gets
// neutral lanes. The other ops become rows, unless the patterns of another set take them first.
func Masked() []*rewrite.Pattern {
	patterns := []*rewrite.Pattern{
		vector.DropIdleMask,
		rewrite.On("vector-unmask-transfer", unmaskTransfer),
		onMaskable("vector-unmask-gather", whenMasked(unmaskGather)),
		onMaskable("vector-unmask-reduction", whenMasked(unmaskReduction)),
	}
	for _, p := range []*rewrite.Pattern{
		onMaskable("vector-unmask-contraction", whenMasked(ByRows.lower)),
		onMaskable("vector-unmask-outer-product", whenMasked(lowerOuterProduct)),
		onMaskable("vector-unmask-multi-reduction", whenMasked(InnerParallel.lower)),
	} {
		patterns = append(patterns, p.WithBenefit(p.Benefit()-1))
	}
	return patterns
}

func whenMasked[T mlir.View, F ~func(*rewrite.Rewriter, T, *mlir.Value) *mlir.Value](build F) F {
	return func(r *rewrite.Rewriter, op T, mask *mlir.Value) *mlir.Value {
		if mask == nil {
			return nil
		}
		return build(r, op, mask)
	}
}

func unmaskTransfer(r *rewrite.Rewriter, op *vector.MaskOp) {
	inner, ok := mlir.As[vector.Transfer](op.Masked())
	if !ok || mlir.AnyVector.Accepts(mlir.ElemType(inner.Base().Type())) {
		return
	}
	x := transferOf(inner)
	if x.mask == nil {
		x.mask = op.Mask()
	} else {
		x.mask = arith.AndI(r, x.mask, op.Mask())
	}
	results := x.build(r)
	if op.Passthru() != nil {
		enabled := op.Mask()
		dims := slices.DeleteFunc(vector.MemoryOrder(x.dims), func(i int64) bool { return x.dims[i] == vector.Repeated })
		if len(dims) == 0 {
			enabled = vector.Extract(r, enabled, nil, []int64{0})
		}
		results = []*mlir.Value{arith.Select(r, vector.Spread(r, enabled, dims, x.t), results[0], op.Passthru())}
	}
	r.Replace(op, results...)
}

func unmaskGather(r *rewrite.Rewriter, op *vector.GatherOp, mask *mlir.Value) *mlir.Value {
	return vector.Gather(r, op.Base(), op.Offsets(), op.Indices(), arith.AndI(r, op.Mask(), mask), op.PassThru())
}

func unmaskReduction(r *rewrite.Rewriter, op *vector.ReductionOp, mask *mlir.Value) *mlir.Value {
	if !op.Kind().Builds(op.Dest().Type()) {
		r.Decline("its elements are neither signless integers nor floats")
		return nil
	}
	// A neutral lane may be a NaN or an infinity.
	flags := op.Fastmath() &^ (arith.FastMathNoNaNs | arith.FastMathNoInfs)
	return vector.Reduction(r, neutralized(r, op.Kind(), op.Vector(), mask, op.Acc()), op.Acc(), op.Kind(), flags)
}

// CreateMask returns the patterns that leave vector.create_mask and vector.constant_mask only of a single row.
func CreateMask() []*rewrite.Pattern {
	return []*rewrite.Pattern{rewrite.On("vector-lower-mask", lowerMask).For(vector.CreateMaskDef, vector.ConstantMaskDef)}
}

func lowerMask(r *rewrite.Rewriter, op *mlir.Op) {
	t, ctx := shaped.VectorOf(op.Result(0)), r.Context()
	if !hasRows(op.Result(0)) {
		return
	}
	last := t.Rank() - 1
	if outer := vector.Along(ctx, t, lists.Iota(last)); outer.Scalable() || outer.NumElements() > maxUnrolled {
		r.Decline("it has too many rows to write out, or a scalable number of them")
		return
	}
	row, sizes := vector.Along(ctx, t, []int64{int64(last)}), op.Operands()
	var enabled *mlir.Value
	if fixed, ok := mlir.As[*vector.ConstantMaskOp](op); ok {
		enabled, sizes = vector.ConstantMask(r, row, fixed.MaskDimSizes()[last:]), nil
		for _, size := range fixed.MaskDimSizes()[:last] {
			sizes = append(sizes, arith.ConstantIndex(r, size))
		}
	} else {
		enabled = vector.CreateMask(r, row, sizes[last:])
	}
	none := arith.ConstantInt(r, row, 0)
	r.Replace(op, fromRows(r, t, func(position []int64) *mlir.Value {
		lanes := enabled
		for i, index := range position {
			lanes = arith.Select(r, arith.CmpI(r, arith.ConstantIndex(r, index), sizes[i], arith.IntSLT), lanes, none)
		}
		return lanes
	}))
}
