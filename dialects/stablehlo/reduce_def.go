package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// Regions for examples.
const (
	pairHead  = "{\n^bb0(%a: tensor<f32>, %b: tensor<f32>):\n  "
	sumRegion = pairHead + "%s = stablehlo.add %a, %b : tensor<f32>\n  stablehlo.return %s : tensor<f32>\n}"
	geRegion  = pairHead + "%p = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>\n  stablehlo.return %p : tensor<i1>\n}"
)

// The ops whose regions work on single elements, which they get as tensors of rank 0.
var (
	ReduceDef = &mlir.OpDef{
		Name: "stablehlo.reduce", Doc: "combines the elements along some dimensions, in order, starting from an initial value for each input.",
		Example: "%r = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : " +
			"(tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>",
		Operands: mlir.Fields{many(anyTensor, "inputs"), many(anyTensor, "init_values")},
		Props:    mlir.Props{list("dimensions")}, Results: manyResults, Regions: bodies("body"),
		Traits: mlir.Traits{mlir.RecursiveEffects, mlir.EqualVariadics, inferred(func(s *site) []mlir.Type {
			shape, elems := s.reduction()
			s.distinct("'dimensions'", len(shape), s.ints("dimensions"))
			return s.withElems(lists.Pick(shape, lists.Others(len(shape), s.ints("dimensions"))), elems)
		})},
	}
	ReduceWindowDef = &mlir.OpDef{
		Name: "stablehlo.reduce_window", Doc: "reduces each window of its inputs, which it first pads with the initial values.",
		Example: `%r = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2>}> (` + sumRegion +
			`) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs"), many(anyTensor, "init_values")},
		Props: mlir.Props{
			list("window_dimensions"), windowStrides,
			optional("base_dilations", mlir.I64Array), optional("window_dilations", mlir.I64Array), padding,
		},
		Results: manyResults, Regions: bodies("body"),
		Traits: mlir.Traits{mlir.RecursiveEffects, mlir.EqualVariadics, inferred(func(s *site) []mlir.Type {
			shape, elems := s.reduction()
			return s.withElems(s.positions(shape, s.windows(s.windowSizes(), "base_dilations", "window_dilations")), elems)
		})},
	}
	SelectAndScatterDef = &mlir.OpDef{
		Name: "stablehlo.select_and_scatter",
		Doc:  "chooses an element in each window, and combines an element of the source into that place of a tensor of the initial value.",
		Example: `%r = "stablehlo.select_and_scatter"(%x, %source, %zero) <{window_dimensions = array<i64: 2>}> (` + geRegion + ", " + sumRegion +
			`) : (tensor<4xf32>, tensor<3xf32>, tensor<f32>) -> tensor<4xf32>`,
		Operands: each(anyTensor, "operand", "source", "init_value"),
		Props:    mlir.Props{optional("window_dimensions", mlir.I64Array), windowStrides, padding},
		Results:  oneResult, Regions: bodies("select", "scatter"),
		Traits: mlir.Traits{mlir.RecursiveEffects, inferred(func(s *site) []mlir.Type {
			s.scalar("an initial value", 2)
			source := s.typed(s.positions(s.shape(0), s.windows(s.windowSizes(), "", "")), s.sameElems(s.operands...))
			s.need(compatible(source, s.operand(1)), "the source %s, with an element for each window, not %s", source, s.operand(1))
			s.comparator(s.operands[:1])
			return s.withElems(s.shape(0), s.combiner(1, s.operands[:1]))
		})},
	}
	SortDef = &mlir.OpDef{
		Name: "stablehlo.sort", Doc: "sorts tensors together along a dimension, by a region that tells whether an element precedes another.",
		Example:  `%r = "stablehlo.sort"(%x) <{dimension = 0 : i64}> (` + geRegion + `) : (tensor<4xf32>) -> tensor<4xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs")},
		Props:    mlir.Props{{Name: "dimension", Is: mlir.Int64, Optional: true, Default: "-1"}, flag("is_stable")},
		Results:  manyResults, Regions: bodies("comparator"),
		Traits: mlir.Traits{mlir.RecursiveEffects, inferred(func(s *site) []mlir.Type {
			rank, dim := int64(len(s.sameShapes(s.operands...))), s.int("dimension")
			s.need(-rank <= dim && dim < rank, "'dimension' from %d to %d, not %d", -rank, rank-1, dim)
			s.comparator(s.operands)
			return mlir.TypesOf(s.operands)
		})},
	}
	MapDef = &mlir.OpDef{
		Name: "stablehlo.map", Doc: "applies a region to the elements at each place.",
		Example: `%r = "stablehlo.map"(%x, %y) <{dimensions = array<i64: 0>}> (` + sumRegion +
			`) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs")}, Props: mlir.Props{list("dimensions")},
		Results: oneResult, Regions: bodies("computation"),
		Traits: mlir.Traits{mlir.RecursiveEffects, checked(func(s *site) {
			shape, elem := s.sameShapes(s.operands...), s.result(0).Elem()
			s.need(slices.Equal(s.ints("dimensions"), lists.Iota(len(shape))), "all dimensions, in order, in 'dimensions'")
			s.region(0, s.scalars(s.operands, 1), []mlir.Type{s.typed(nil, elem)})
			s.gives(s.typed(shape, elem))
		})},
	}
)

var (
	windowStrides = optional("window_strides", mlir.I64Array)
	padding       = optional("padding", pairs)
)

// reduction checks inputs, initial values and their region, and returns the inputs' shape and the results' element types.
func (s *site) reduction() ([]int64, []mlir.Type) {
	n := len(s.operands) / 2
	s.need(len(s.operands)%2 == 0, "as many initial values as inputs")
	shape, elems := s.sameShapes(s.operands[:n]...), s.combiner(0, s.operands[:n])
	for i := range n {
		s.scalar("initial values", n+i)
		s.need(promotable(s.elem(n+i), elems[i]), "an initial value of %s, not of %s", elems[i], s.elem(n+i))
	}
	return shape, elems
}

// scalars returns the type of an element of each tensor, so many times.
func (s *site) scalars(tensors []*mlir.Value, times int) (types []mlir.Type) {
	for _, v := range tensors {
		types = append(types, slices.Repeat([]mlir.Type{s.typed(nil, s.tensor(v).Elem())}, times)...)
	}
	return types
}

func (s *site) comparator(inputs []*mlir.Value) {
	if s.op != nil {
		s.region(0, s.scalars(inputs, 2), []mlir.Type{s.typed(nil, mlir.I1)})
	}
}

// A Window says how a window moves along one dimension of an input.
type Window struct {
	// The window has Size elements that lie Dilation apart, and moves by Stride.
	Size, Dilation, Stride int64
	// The input's elements are first set BaseDilation apart, and padded with Low before them and High after.
	BaseDilation, Low, High int64
}

func (s *site) windowSizes() []int64 {
	s.perDim("window_dimensions", len(s.shape(0)))
	return s.positives("window_dimensions", len(s.shape(0)))
}

// positives returns a property with a number for each dimension, or ones if the op has none.
func (s *site) positives(name string, rank int) []int64 {
	if name == "" || len(s.ints(name)) == 0 {
		return slices.Repeat([]int64{1}, rank)
	}
	numbers := s.perDim(name, rank)
	s.need(slices.Min(numbers) > 0, "positive numbers in '%s'", name)
	return numbers
}

func (s *site) windows(sizes []int64, baseDilations, dilations string) []Window {
	pads, _ := s.props.Prop("padding").(*mlir.DenseAttr)
	return s.paddedWindows(sizes, baseDilations, dilations, pads)
}

func (s *site) paddedWindows(sizes []int64, baseDilations, dilations string, pads *mlir.DenseAttr) []Window {
	rank := len(sizes)
	strides, bases, gaps := s.positives("window_strides", rank), s.positives(baseDilations, rank), s.positives(dilations, rank)
	ends := make([]int64, 2*rank)
	if pads != nil {
		s.need(slices.Equal(pads.Shaped().Shape(), []int64{int64(rank), 2}), "'padding' of the shape %dx2, not %s", rank, pads.Type())
		ends = pads.Ints()
	}
	windows := make([]Window, rank)
	for i := range windows {
		windows[i] = Window{sizes[i], gaps[i], strides[i], bases[i], ends[2*i], ends[2*i+1]}
	}
	return windows
}

// positions returns how many places each window has in its dimension.
func (s *site) positions(shape []int64, windows []Window) []int64 {
	counts := make([]int64, len(shape))
	for dim, w := range windows {
		switch room, span := s.padded(shape[dim], w.Low, w.High, w.BaseDilation-1), s.padded(w.Size, 0, 0, w.Dilation-1); {
		case room == mlir.Dynamic || span == mlir.Dynamic:
			counts[dim] = mlir.Dynamic
		case room > 0 && span <= room:
			counts[dim] = (room-span)/w.Stride + 1
		}
	}
	return counts
}
