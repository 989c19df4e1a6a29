package schedule

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func patternSets() map[string]PatternSet {
	fixed := func(patterns func() []*rewrite.Pattern) PatternSet {
		return chosen(func(*mlir.Op) []*rewrite.Pattern { return patterns() })
	}
	rank := func(op *mlir.Op) int { return int(max(mlir.IntValue(op.Prop("max_transfer_rank")), 1)) }
	return map[string]PatternSet{
		"canonicalization": func(_ *mlir.Op, d *rewrite.Driver) error {
			d.Canonical = true
			return nil
		},
		"linalg.tiling_canonicalization": chosen(func(op *mlir.Op) []*rewrite.Pattern {
			return canonicalOf(op.Context(), "affine", "linalg", "memref", "scf", "tensor")
		}),
		"linalg.erase_unnecessary_inputs": fixed(func() []*rewrite.Pattern { return []*rewrite.Pattern{passes.NeedlessOperands} }),
		"tensor.fold_tensor_empty": chosen(func(op *mlir.Op) []*rewrite.Pattern {
			return []*rewrite.Pattern{foldEmpty(mlir.BoolValue(op.Prop("fold_single_use_only")))}
		}),
		"vector.reduction_to_contract":         fixed(lowering.ReductionToContract),
		"vector.transfer_permutation_patterns": fixed(lowering.TransferPermutation),
		"vector.lower_outerproduct":            fixed(lowering.OuterProduct),
		"vector.lower_broadcast":               fixed(lowering.Broadcast),
		"vector.lower_shape_cast":              fixed(lowering.ShapeCast),
		"vector.lower_create_mask":             fixed(lowering.CreateMask),
		"vector.lower_masks":                   fixed(lowering.CreateMask),
		"vector.lower_masked_transfers":        fixed(lowering.Masked),
		"vector.lower_transfer":                chosen(func(op *mlir.Op) []*rewrite.Pattern { return lowering.Transfer(rank(op)) }),
		"vector.transfer_to_scf": chosen(func(op *mlir.Op) []*rewrite.Pattern {
			return lowering.TransferToSCF(lowering.SCFOptions{Rank: rank(op), Unroll: mlir.BoolValue(op.Prop("full_unroll"))})
		}),
		"vector.lower_contraction": lowerContraction,
		"vector.lower_multi_reduction": byStrategy(lowering.MultiReduction,
			map[uint64]lowering.ReductionStrategy{0: lowering.InnerParallel, 1: lowering.InnerReduction}),
		"vector.lower_transpose": byStrategy(lowering.Transpose,
			map[uint64]lowering.TransposeStrategy{0: lowering.ByElements, 2: lowering.ByShuffle, 3: lowering.ByInterleaving}),
	}
}

// lowerContraction makes outer products, which round a product and a sum once, only for an op that asks for that.
// Its strategy does not: that one is also the default.
func lowerContraction(op *mlir.Op, d *rewrite.Driver) error {
	outer := lowering.ByRows
	if op.Attr("fma") != nil {
		outer = lowering.ByOuterProducts
	}
	return byStrategy(lowering.Contraction, map[uint64]lowering.ContractionStrategy{0: lowering.ByDots, 2: outer, 3: lowering.ByRows})(op, d)
}

func chosen(patterns func(op *mlir.Op) []*rewrite.Pattern) PatternSet {
	return func(op *mlir.Op, d *rewrite.Driver) error {
		d.Patterns = append(d.Patterns, patterns(op)...)
		return nil
	}
}

// byStrategy returns the set that the number of an op's lowering_strategy picks.
func byStrategy[S any](patterns func(S) []*rewrite.Pattern, strategies map[uint64]S) PatternSet {
	return func(op *mlir.Op, d *rewrite.Driver) error {
		strategy, ok := strategies[mlir.EnumValue(op.Prop("lowering_strategy"))]
		if !ok {
			return errors.New("cannot lower to LLVM's intrinsics for matrices")
		}
		d.Patterns = append(d.Patterns, patterns(strategy)...)
		return nil
	}
}

// canonicalOf returns the canonical patterns of some dialects.
func canonicalOf(ctx *mlir.Context, dialects ...string) (patterns []*rewrite.Pattern) {
	for _, name := range dialects {
		for info := range ctx.Dialect(name).Ops() {
			for p := range rewrite.CanonicalPatterns(info) {
				patterns = append(patterns, p.For(info.Def()))
			}
		}
	}
	return patterns
}

func foldEmpty(singleUse bool) *rewrite.Pattern {
	return rewrite.On("tensor-part-of-empty", func(r *rewrite.Rewriter, op *mlir.Op) {
		source, t := op.Operand(0), op.Result(0).Type().(*mlir.TensorType)
		if !mlir.Is[*tensor.EmptyOp](source) || singleUse && source.OnlyUse() == nil {
			return
		}
		var sizes shaped.Indices
		switch view := op.View().(type) {
		case *tensor.ExtractSliceOp:
			sizes = view.Slice().Sizes
		case *tensor.ExpandShapeOp:
			sizes = view.Sizes()
		}
		if dynamic := sizes.Values(); t.Static() || len(dynamic) == t.NumDynamic() {
			r.Replace(op, tensor.Empty(r, t, dynamic[:t.NumDynamic()]))
		}
	}).For(tensor.ExtractSliceDef, tensor.ExpandShapeDef, tensor.CollapseShapeDef)
}
