package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The ops that take as operands the sizes that their namesakes have as properties. Constant operands are checked against the result.
var (
	DynamicIotaDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_iota", Doc: "is stablehlo.iota with its shape as an operand.",
		Example:  "%r = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi64>) -> tensor<?xi32>",
		Operands: each(sizeList, "output_shape"), Props: mlir.Props{number("iota_dimension")}, Results: oneResult,
		Traits: dynamic(func(s *site) {
			s.dim("iota_dimension", s.result(0).Rank())
			s.shapedBy(0)
		}),
		Format: "$output_shape `,` `dim` `=` $iota_dimension" + signature,
	}
	DynamicReshapeDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_reshape", Doc: "is stablehlo.reshape with the new shape as an operand.",
		Example:  "%r = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x2xf32>",
		Operands: append(each(anyTensor, "operand"), each(sizeList, "output_shape")...), Results: oneResult,
		Traits: dynamic(func(s *site) {
			checkReshape(s)
			s.shapedBy(1)
		}),
		Format: "operands" + signature,
	}
	DynamicBroadcastInDimDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_broadcast_in_dim", Doc: "is stablehlo.broadcast_in_dim with the new shape as an operand.",
		Example:  "%r = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [1] : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>",
		Operands: append(each(anyTensor, "operand"), each(sizeList, "output_dimensions")...), Results: oneResult,
		Props: mlir.Props{
			list("broadcast_dimensions"), optional("known_expanding_dimensions", mlir.I64Array),
			optional("known_nonexpanding_dimensions", mlir.I64Array),
		},
		Traits: dynamic(func(s *site) {
			checkBroadcast(s)
			s.shapedBy(1)
			s.distinct("the known dimensions", len(s.shape(0)), s.ints("known_expanding_dimensions"), s.ints("known_nonexpanding_dimensions"))
		}),
		Format: "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions" + signature,
	}
	DynamicPadDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_pad", Doc: "is stablehlo.pad with the padding as operands.",
		Example: "%r = stablehlo.dynamic_pad %x, %v, %low, %high, %interior : " +
			"(tensor<3xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>",
		Operands: append(each(anyTensor, "operand", "padding_value"),
			each(sizeList, "edge_padding_low", "edge_padding_high", "interior_padding")...),
		Results: oneResult,
		Traits: dynamic(func(s *site) {
			s.scalar("a padding value", 1)
			s.gives(s.typed(unknown(len(s.shape(0))), s.sameElems(s.operands[:2]...)))
			if lists := s.sizeLists(2, 3, 4); lists != nil {
				s.gives(s.paddedBy(lists[0], lists[1], lists[2]))
			}
		}),
		Format: "operands" + signature,
	}
	RealDynamicSliceDef = &mlir.OpDef{
		Name: "stablehlo.real_dynamic_slice", Doc: "is stablehlo.slice with its ranges as operands.",
		Example: "%r = stablehlo.real_dynamic_slice %x, %start, %limit, %stride : " +
			"(tensor<8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>",
		Operands: append(each(anyTensor, "operand"), each(sizeList, "start_indices", "limit_indices", "strides")...), Results: oneResult,
		Traits: dynamic(func(s *site) {
			s.gives(s.typed(unknown(len(s.shape(0))), s.elem(0)))
			s.sizeLists(1, 2, 3)
		}),
		Format: "operands" + signature,
	}
	DynamicGatherDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_gather", Doc: "is stablehlo.gather with the sizes of a slice as an operand.",
		Example: `%rows = "stablehlo.dynamic_gather"(%table, %ids, %sizes) <{dimension_numbers = ` + GatherDimsDef.Example +
			`}> : (tensor<9x?xf32>, tensor<2x1xi32>, tensor<2xi64>) -> tensor<2x?xf32>`,
		Operands: slices.Concat(each(anyTensor, "operand"), each(tensorOf(integer), "start_indices"), each(sizeList, "slice_sizes")),
		Props:    mlir.Props{{Name: "dimension_numbers", Is: GatherDimsDef}, flag("indices_are_sorted")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			if lists := s.sizeLists(2); lists != nil {
				return s.gathered(s.fitting(lists[0]))
			}
			return s.gathered(unknown(len(s.shape(0))))
		}),
	}
	DynamicConvDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_conv", Doc: "is stablehlo.convolution with the padding as an operand.",
		Example: `%r = "stablehlo.dynamic_conv"(%x, %k, %padding) <{batch_group_count = 1 : i64, feature_group_count = 1 : i64, ` +
			`dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>}> : ` +
			`(tensor<1x8x2xf32>, tensor<3x2x5xf32>, tensor<1x2xi64>) -> tensor<1x?x5xf32>`,
		Operands: append(each(anyTensor, "lhs", "rhs"), each(tensorOf(integer), "padding")...), Results: oneResult, Props: convProps(),
		Traits: pure(func(s *site) mlir.Type {
			spatial := int64(len(s.shape(0)) - 2)
			s.need(compatibleShapes(s.shape(2), []int64{spatial, 2}), "'padding' of the shape %dx2, not %s", spatial, s.operand(2))
			pads, known := mlir.ConstantOf(s.operands[2]).(*mlir.DenseAttr)
			return s.convolved(pads, known)
		}),
	}
	SetDimensionSizeDef = &mlir.OpDef{
		Name: "stablehlo.set_dimension_size", Doc: "keeps only so many elements of a dimension, whose old size becomes its bound.",
		Example:  "%r = stablehlo.set_dimension_size %x, %n, dim = 0 : (tensor<8xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<8>>",
		Operands: append(each(anyTensor, "operand"), each(scalarOf(mlir.I32, "i32"), "size")...),
		Props:    mlir.Props{number("dimension")}, Results: oneResult,
		Traits: dynamic(func(s *site) {
			shape := slices.Clone(s.shape(0))
			shape[s.dim("dimension", len(shape))] = mlir.Dynamic
			s.gives(s.typed(shape, s.elem(0)))
		}),
		Format: "$operand `,` $size `,` `dim` `=` $dimension" + signature,
	}
)

// dynamic gives the traits of an op that is not speculatable, as its operands may contradict its result's type.
func dynamic(rule func(*site)) mlir.Traits { return mlir.Traits{mlir.NoEffects, checked(rule)} }

func unknown(rank int) []int64 { return slices.Repeat([]int64{mlir.Dynamic}, rank) }

// sizeList checks that an operand has a number for each dimension, and returns them if it is a constant.
func (s *site) sizeList(i, rank int) ([]int64, bool) {
	s.need(compatibleShapes(s.shape(i), []int64{int64(rank)}), "%d numbers in operand #%d, not %s", rank, i, s.operand(i))
	if numbers, ok := mlir.ConstantOf(s.operands[i]).(*mlir.DenseAttr); ok && numbers.Type() == s.operands[i].Type() {
		return numbers.Ints(), true
	}
	return nil, false
}

// sizeLists is sizeList for the dimensions of the first operand. It returns nil unless all are constants.
func (s *site) sizeLists(operands ...int) (lists [][]int64) {
	for _, i := range operands {
		if numbers, ok := s.sizeList(i, len(s.shape(0))); ok {
			lists = append(lists, numbers)
		}
	}
	if len(lists) < len(operands) {
		return nil
	}
	return lists
}

// shapedBy checks an operand that is the shape of the result.
func (s *site) shapedBy(i int) {
	if shape, ok := s.sizeList(i, s.result(0).Rank()); ok {
		s.need(len(shape) == 0 || slices.Min(shape) >= 0, "sizes that are not negative")
		s.gives(s.typed(shape, s.result(0).Elem()))
	}
}
