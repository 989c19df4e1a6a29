package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// The sums of products. A result may have any element type, which the operands are converted to.
var (
	DotGeneralDef = &mlir.OpDef{
		Name: "stablehlo.dot_general", Doc: "sums products over pairs of dimensions. The result has the batch dimensions, then the free ones.",
		Example:  "%r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>",
		Operands: each(anyTensor, "lhs", "rhs"), Results: oneResult,
		Props: mlir.Props{{Name: "dot_dimension_numbers", Is: DotDimsDef}, precisions, optional("algorithm", DotAlgorithmDef)},
		Traits: pure(func(s *site) mlir.Type {
			if s.props.Prop("algorithm") != nil {
				chosen := mlir.ListValue(s.props.Prop("precision_config"), mlir.EnumValue)
				s.need(len(chosen) == 0 || slices.Max(chosen) == 0, "the precision DEFAULT, as it has an algorithm")
			}
			dims := func(i int) []int64 { return mlir.IntsValue(s.attr("dot_dimension_numbers").Param(i)) }
			return s.contracted(dims(0), dims(1), dims(2), dims(3))
		}),
		Format: "$lhs `,` $rhs `,` custom<DotDims>($dot_dimension_numbers) `` custom<Precision>($precision_config, $algorithm)" + signature,
	}
	DotDef = &mlir.OpDef{
		Name: "stablehlo.dot", Doc: "multiplies vectors or matrices.",
		Example:  "%r = stablehlo.dot %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>",
		Operands: each(anyTensor, "lhs", "rhs"), Results: oneResult, Props: mlir.Props{precisions},
		Traits: pure(func(s *site) mlir.Type {
			lhs, rhs := len(s.shape(0)), len(s.shape(1))
			s.need(min(lhs, rhs) >= 1 && max(lhs, rhs) <= 2, "operands of rank 1 or 2")
			return s.contracted(nil, nil, []int64{int64(lhs - 1)}, []int64{0})
		}),
		Format: "$lhs `,` $rhs `` custom<Precision>($precision_config)" + signature,
	}
	ConvolutionDef = &mlir.OpDef{
		Name: "stablehlo.convolution", Doc: "sums the products of a kernel with each window of an input, in groups of features or of the batch.",
		Example: "%r = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 1]]} " +
			"{batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x5xf32>) -> tensor<1x4x5xf32>",
		Operands: each(anyTensor, "lhs", "rhs"), Results: oneResult, Props: append(convProps(), padding),
		Traits: pure(func(s *site) mlir.Type { return s.convolved(mlir.Cast[*mlir.DenseAttr](s.props.Prop("padding")), true) }),
		Format: "`(` operands `)` `dim_numbers` `=` custom<ConvDims>($dimension_numbers) `,` `window` `=` " +
			"custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)" + signature,
	}
)

var precisions = optional("precision_config", mlir.AttrWhere(mlir.ListOf(PrecisionDef), "at most two precisions",
	func(a mlir.Attribute) bool { return a.(*mlir.ArrayAttr).Len() <= 2 }))

func convProps() mlir.Props {
	return mlir.Props{
		{Name: "dimension_numbers", Is: ConvDimsDef},
		{Name: "feature_group_count", Is: positive}, {Name: "batch_group_count", Is: positive},
		windowStrides, optional("lhs_dilation", mlir.I64Array), optional("rhs_dilation", mlir.I64Array),
		optional("window_reversal", mlir.IntsOf(mlir.I1)), precisions,
	}
}

func (s *site) contracted(lhsBatch, rhsBatch, lhsSummed, rhsSummed []int64) mlir.Type {
	lhs, rhs := s.shape(0), s.shape(1)
	s.distinct("the batching and contracting dimensions of 'lhs'", len(lhs), lhsBatch, lhsSummed)
	s.distinct("the batching and contracting dimensions of 'rhs'", len(rhs), rhsBatch, rhsSummed)
	agree := func(what string, left, right []int64) {
		s.need(compatibleShapes(left, right), "%s dimensions of the same sizes in %s and %s", what, s.operand(0), s.operand(1))
	}
	agree("batching", lists.Pick(lhs, lhsBatch), lists.Pick(rhs, rhsBatch))
	agree("contracting", lists.Pick(lhs, lhsSummed), lists.Pick(rhs, rhsSummed))
	lhsFree, rhsFree := lists.Others(len(lhs), lhsBatch, lhsSummed), lists.Others(len(rhs), rhsBatch, rhsSummed)
	shape := slices.Concat(lists.Pick(lhs, lhsBatch), lists.Pick(lhs, lhsFree), lists.Pick(rhs, rhsFree))
	return s.typed(shape, s.chosenElem(s.elem(0)))
}

// layoutOf returns the dimensions of the input (0), the kernel (1) or the result (2) of a convolution: the two that
// have letters, and then the spatial ones.
func layoutOf(numbers mlir.Defined, tensor int) []int64 {
	params := numbers.Params()[3*tensor:]
	return append([]int64{mlir.IntValue(params[0]), mlir.IntValue(params[1])}, mlir.IntsValue(params[2])...)
}

func (s *site) convolved(pads *mlir.DenseAttr, knowsPadding bool) mlir.Type {
	rank, numbers := len(s.shape(0)), s.attr("dimension_numbers")
	s.need(len(s.shape(1)) == rank, "an input and a kernel of one rank, not %d and %d", rank, len(s.shape(1)))
	for i, what := range [...]string{"the layout of the input", "the layout of the kernel", "the layout of the result"} {
		s.need(len(layoutOf(numbers, i)) == rank, "%s to have %d dimensions", what, rank)
		s.distinct(what, rank, layoutOf(numbers, i))
	}
	input, kernel := lists.Pick(s.shape(0), layoutOf(numbers, 0)), lists.Pick(s.shape(1), layoutOf(numbers, 1))
	features, batches := s.int("feature_group_count"), s.int("batch_group_count")
	s.need(features > 0 && batches > 0 && min(features, batches) == 1, "groups of features or of the batch, but not both")
	perGroup := func(what string, size, groups int64) int64 {
		if size == mlir.Dynamic {
			return size
		}
		s.need(size%groups == 0, "%s, %d, to be a multiple of the %d groups", what, size, groups)
		return size / groups
	}
	perGroup("the kernel's output features", kernel[1], features*batches)
	want := perGroup("the input's features", input[1], features)
	s.need(shapeop.Agree(want, kernel[0]), "a kernel with %d input features, not %d", want, kernel[0])
	if len(s.ints("window_reversal")) > 0 {
		s.perDim("window_reversal", rank-2)
	}
	spatial := s.positions(input[2:], s.paddedWindows(kernel[2:], "lhs_dilation", "rhs_dilation", pads))
	if !knowsPadding {
		spatial = unknown(rank - 2)
	}
	shape, sizes := make([]int64, rank), append([]int64{perGroup("the input's batch", input[0], batches), kernel[1]}, spatial...)
	for i, dim := range layoutOf(numbers, 2) {
		shape[dim] = sizes[i]
	}
	return s.typed(shape, s.chosenElem(s.elem(0)))
}
