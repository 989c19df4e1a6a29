package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that make tensors.
var (
	ConstantDef = &mlir.OpDef{
		Name: "stablehlo.constant", Doc: "gives a tensor that is written out.",
		Example: "%c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>",
		Props:   mlir.Props{{Name: "value", Is: mlir.AnyElementsAttr}}, Results: each(anyTensor, "output"),
		Traits: append(pure(constantType), mlir.ConstantLike),
	}
	IotaDef = &mlir.OpDef{
		Name: "stablehlo.iota", Doc: "gives each element its own index in one dimension.",
		Example: "%r = stablehlo.iota dim = 1 : tensor<2x3xi32>",
		Props:   mlir.Props{number("iota_dimension")}, Results: each(tensorOf(numeric), "output"),
		Traits: mlir.Traits{mlir.Pure, checked(func(s *site) { s.dim("iota_dimension", len(s.staticResult())) })},
		Format: "`dim` `=` $iota_dimension attr-dict `:` type($output)",
	}
	GetDimensionSizeDef = &mlir.OpDef{
		Name: "stablehlo.get_dimension_size", Doc: "gives the size of one dimension.",
		Example:  "%n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>",
		Operands: each(anyTensor, "operand"), Props: mlir.Props{number("dimension")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.dim("dimension", len(s.shape(0)))
			return s.typed(nil, mlir.I32)
		}),
		Format: "$operand `,` `dim` `=` $dimension" + signature,
	}
)

// The ops that move elements.
var (
	ReshapeDef = &mlir.OpDef{
		Name: "stablehlo.reshape", Doc: "gives the same elements, row by row, in another shape.",
		Example:  "%r = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>",
		Operands: each(anyTensor, "operand"), Results: oneResult,
		Traits: mlir.Traits{mlir.Pure, checked(func(s *site) {
			s.staticResult()
			checkReshape(s)
		})},
		Format: "$operand" + signature,
	}
	BroadcastInDimDef = &mlir.OpDef{
		Name: "stablehlo.broadcast_in_dim", Doc: "gives each dimension a place in the result, and repeats along the others and those of size 1.",
		Example:  "%r = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>",
		Operands: each(anyTensor, "operand"), Props: mlir.Props{list("broadcast_dimensions")}, Results: oneResult,
		Traits: mlir.Traits{mlir.Pure, checked(func(s *site) {
			s.need(s.result(0).Static() || s.result(0).Encoding() != nil, "a result of static or bounded shape, not %s", s.result(0))
			checkBroadcast(s)
		})},
		Format: "$operand `,` `dims` `=` $broadcast_dimensions" + signature,
	}
	BroadcastDef = &mlir.OpDef{
		Name: "stablehlo.broadcast", Doc: "repeats a tensor along new leading dimensions.",
		Example:  "%r = stablehlo.broadcast %x, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>",
		Operands: each(anyTensor, "operand"), Props: mlir.Props{list("broadcast_sizes")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			sizes := s.ints("broadcast_sizes")
			s.need(!slices.ContainsFunc(sizes, func(n int64) bool { return n < 0 }), "sizes that are not negative")
			return s.typed(slices.Concat(sizes, s.shape(0)), s.elem(0))
		}),
		Format: "$operand `,` `sizes` `=` $broadcast_sizes" + signature,
	}
	TransposeDef = &mlir.OpDef{
		Name: "stablehlo.transpose", Doc: "reorders dimensions. The list has the old number of each new one.",
		Example:  "%r = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>",
		Operands: each(anyTensor, "operand"), Props: mlir.Props{list("permutation")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			order := s.perDim("permutation", len(s.shape(0)))
			s.distinct("'permutation'", len(order), order)
			return s.typed(lists.Pick(s.shape(0), order), s.elem(0))
		}),
		Format: "$operand `,` `dims` `=` $permutation" + signature,
	}
	ReverseDef = &mlir.OpDef{
		Name: "stablehlo.reverse", Doc: "turns some dimensions round.",
		Example:  "%r = stablehlo.reverse %x, dims = [0] : tensor<2x3xf32>",
		Operands: each(anyTensor, "operand"), Props: mlir.Props{list("dimensions")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.distinct("'dimensions'", len(s.shape(0)), s.ints("dimensions"))
			return s.operand(0)
		}),
		Format: "$operand `,` `dims` `=` $dimensions attr-dict `:` custom<OneType>(type($operand), type($result))",
	}
	ConcatenateDef = &mlir.OpDef{
		Name: "stablehlo.concatenate", Doc: "joins tensors end to end in one dimension.",
		Example:  "%r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>",
		Operands: mlir.Fields{many(anyTensor, "inputs")}, Props: mlir.Props{number("dimension")}, Results: oneResult,
		Traits: pure(concatenatedType),
		Format: "custom<Leading>($inputs) `dim` `=` $dimension" + signature,
	}
	SliceDef = &mlir.OpDef{
		Name: "stablehlo.slice", Doc: "takes, in each dimension, the elements from a start up to a limit that lie a stride apart.",
		Example:  "%r = stablehlo.slice %x [1:3, 0:5:2] : (tensor<4x5xf32>) -> tensor<2x3xf32>",
		Operands: each(anyTensor, "operand"), Props: mlir.Props{list("start_indices"), list("limit_indices"), list("strides")},
		Results: oneResult, Traits: pure(slicedType),
		Format: "$operand custom<Ranges>($start_indices, $limit_indices, $strides)" + signature,
	}
	PadDef = &mlir.OpDef{
		Name: "stablehlo.pad", Doc: "puts a value between the elements, and before and after them. Negative padding cuts elements off.",
		Example:  "%r = stablehlo.pad %x, %v, low = [1], high = [-1], interior = [2] : (tensor<3xf32>, tensor<f32>) -> tensor<7xf32>",
		Operands: each(anyTensor, "operand", "padding_value"),
		Props:    mlir.Props{list("edge_padding_low"), list("edge_padding_high"), list("interior_padding")},
		Results:  oneResult, Traits: pure(paddedType),
		Format: "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` " +
			"`interior` `=` $interior_padding" + signature,
	}
	DynamicSliceDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_slice", Doc: "takes a slice at a start that is moved as far as it takes for the slice to fit.",
		Example:  "%r = stablehlo.dynamic_slice %x, %i, sizes = [2] : (tensor<5xf32>, tensor<i32>) -> tensor<2xf32>",
		Operands: append(each(anyTensor, "operand"), many(tensorOf(integer), "start_indices")),
		Props:    mlir.Props{list("slice_sizes")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.starts(1)
			return s.typed(s.sliceSizes(), s.elem(0))
		}),
		Format: "$operand `,` custom<Leading>($start_indices) `sizes` `=` $slice_sizes" + signature,
	}
	DynamicUpdateSliceDef = &mlir.OpDef{
		Name: "stablehlo.dynamic_update_slice", Doc: "replaces a slice, at a start that is moved as far as it takes for the slice to fit.",
		Example:  "%r = stablehlo.dynamic_update_slice %x, %u, %i : (tensor<5xf32>, tensor<2xf32>, tensor<i32>) -> tensor<5xf32>",
		Operands: append(each(anyTensor, "operand", "update"), many(tensorOf(integer), "start_indices")), Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.sameElems(s.operands[:2]...)
			s.starts(2)
			s.need(slices.EqualFunc(s.shape(1), s.shape(0), fits), "an update that fits into %s, not %s", s.operand(0), s.operand(1))
			return s.operand(0)
		}),
		Format: "operands" + signature,
	}
)

func constantType(s *site) mlir.Type {
	t, ok := mlir.TypeOfAttr(s.props.Prop("value")).(*mlir.TensorType)
	s.need(ok, "a tensor as its value")
	if s.op == nil {
		return t
	}
	s.staticResult()
	if KindOf(s.result(0)) == Quantized && KindOf(t)&integer != 0 {
		return s.typed(t.Shape(), s.result(0).Elem())
	}
	return t
}

func (s *site) staticResult() []int64 {
	t := s.result(0)
	s.need(t.Static(), "a result of static shape, not %s", t)
	return t.Shape()
}

func (s *site) keepsElem() { s.gives(s.typed(s.result(0).Shape(), s.elem(0))) }

func checkReshape(s *site) {
	s.keepsElem()
	from, to := s.operand(0), s.result(0)
	s.need(!from.Static() || !to.Static() || from.NumElements() == to.NumElements(), "as many elements in %s as in %s", to, from)
}

func checkBroadcast(s *site) {
	s.keepsElem()
	from, to := s.shape(0), s.result(0).Shape()
	dims := s.perDim("broadcast_dimensions", len(from))
	s.distinct("'broadcast_dimensions'", len(to), dims)
	for i, dim := range dims {
		s.need(from[i] == 1 || shapeop.Agree(from[i], to[dim]), "dimension %d to have the size 1 or %d, not %d", i, to[dim], from[i])
	}
}

func concatenatedType(s *site) mlir.Type {
	shape := slices.Clone(s.shape(0))
	along := s.dim("dimension", len(shape))
	for i := 1; i < len(s.operands); i++ {
		other := s.shape(i)
		s.need(len(other) == len(shape), "operands of one rank, not %d and %d", len(shape), len(other))
		for dim, size := range other {
			switch {
			case int64(dim) != along:
				s.need(shapeop.Agree(shape[dim], size), "one size in dimension %d, not %d and %d", dim, shape[dim], size)
				shape[dim] = max(shape[dim], size)
			case size == mlir.Dynamic:
				shape[dim] = size
			default:
				shape[dim] = s.linear(shape[dim], 1, size)
			}
		}
	}
	return s.typed(shape, s.sameElems(s.operands...))
}

// fits reports whether a part can be no greater than a whole.
func fits(part, whole int64) bool { return part <= whole || whole == mlir.Dynamic }

func slicedType(s *site) mlir.Type {
	shape := slices.Clone(s.shape(0))
	starts, limits, strides := s.perDim("start_indices", len(shape)), s.perDim("limit_indices", len(shape)), s.perDim("strides", len(shape))
	for dim, size := range shape {
		start, limit := starts[dim], limits[dim]
		s.need(0 <= start && start <= limit && fits(limit, size), "a range within dimension %d of %s, not %d:%d", dim, s.operand(0), start, limit)
		s.need(strides[dim] > 0, "positive strides, not %d", strides[dim])
		shape[dim] = 0
		if limit > start {
			shape[dim] = (limit-start-1)/strides[dim] + 1
		}
	}
	return s.typed(shape, s.elem(0))
}

// padded returns a size after padding, which may be negative.
func (s *site) padded(size, low, high, interior int64) int64 {
	if size != 0 {
		size = s.linear(size, s.linear(interior, 1, 1), -interior)
	}
	return s.linear(s.linear(size, 1, low), 1, high)
}

func paddedType(s *site) mlir.Type {
	s.scalar("a padding value", 1)
	rank := len(s.shape(0))
	return s.paddedBy(s.perDim("edge_padding_low", rank), s.perDim("edge_padding_high", rank), s.perDim("interior_padding", rank))
}

func (s *site) paddedBy(low, high, interiors []int64) mlir.Type {
	shape := slices.Clone(s.shape(0))
	for dim, interior := range interiors {
		s.need(interior >= 0, "interior padding that is not negative, not %d", interior)
		shape[dim] = s.padded(shape[dim], low[dim], high[dim], interior)
		s.need(shape[dim] >= 0 || shape[dim] == mlir.Dynamic, "padding that cuts off no more than dimension %d has", dim)
	}
	return s.typed(shape, s.sameElems(s.operands[:2]...))
}

// starts checks that the operands from one on are an index for each dimension of the first.
func (s *site) starts(from int) {
	indices, rank := s.operands[from:], len(s.shape(0))
	s.need(len(indices) == rank, "%d start indices, not %d", rank, len(indices))
	for i := range indices {
		s.scalar("start indices", from+i)
		s.sameElems(indices[0], indices[i])
	}
}

func (s *site) sliceSizes() []int64 { return s.fitting(s.perDim("slice_sizes", len(s.shape(0)))) }

func (s *site) fitting(sizes []int64) []int64 {
	for dim, size := range sizes {
		s.need(size >= 0 && fits(size, s.shape(0)[dim]), "a slice that fits into dimension %d of %s, not one of %d", dim, s.operand(0), size)
	}
	return sizes
}
