package stablehlo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// tensorLike returns the type of a tensor with the elements of v.
func tensorLike(v *mlir.Value, shape ...int64) mlir.Type {
	return v.Context().TensorType(shape, mlir.ElemType(v.Type()), nil)
}

func create(b mlir.Creator, def *mlir.OpDef, t mlir.Type, operand *mlir.Value, options ...mlir.Option) *mlir.Value {
	return b.Create(def, mlir.Parts{Operands: []*mlir.Value{operand}, Results: []mlir.Type{t}}, options...).Result(0)
}

// Splat builds a constant with the type of like, whose elements are all c.
func Splat(b mlir.Creator, like *mlir.Value, c float64) *mlir.Value {
	return Full(b, mlir.ElemType(like.Type()), c, shaped.ShapeOf(like)...)
}

// Full builds a constant of the given element type and shape, whose elements are all c.
func Full(b mlir.Creator, elem mlir.Type, c float64, shape ...int64) *mlir.Value {
	ctx := b.Context()
	switch t := ctx.TensorType(shape, elem, nil); KindOf(elem) {
	case Floating:
		return Constant(b, ctx.DenseFloats(t, c))
	case Boolean, Signed, Unsigned:
		return Constant(b, ctx.DenseInts(t, int64(c)))
	}
	return Convert(b, Full(b, mlir.F64, c, shape...), elem)
}

// Convert builds the op stablehlo.convert to an element type, and returns its result. See [ConvertOp].
func Convert(b mlir.Creator, operand *mlir.Value, elem mlir.Type, options ...mlir.Option) *mlir.Value {
	return create(b, ConvertDef, b.Context().WithElem(operand.Type(), elem), operand, options...)
}

// BitcastConvert builds the op stablehlo.bitcast_convert to an element type, and returns its result. See [BitcastConvertOp].
func BitcastConvert(b mlir.Creator, operand *mlir.Value, elem mlir.Type, options ...mlir.Option) *mlir.Value {
	shape, from, to := shaped.ShapeOf(operand), Width(mlir.ElemType(operand.Type())), Width(elem)
	if from > to && to > 0 {
		shape = append(slices.Clip(shape), int64(from/to))
	} else if from < to && len(shape) > 0 {
		shape = shape[:len(shape)-1]
	}
	return create(b, BitcastConvertDef, b.Context().TensorType(shape, elem, nil), operand, options...)
}

// Reshape builds the op stablehlo.reshape and returns its result. See [ReshapeOp].
func Reshape(b mlir.Creator, operand *mlir.Value, shape []int64, options ...mlir.Option) *mlir.Value {
	return create(b, ReshapeDef, tensorLike(operand, shape...), operand, options...)
}

// BroadcastInDim builds the op stablehlo.broadcast_in_dim and returns its result. See [BroadcastInDimOp].
func BroadcastInDim(b mlir.Creator, operand *mlir.Value, shape, dims []int64, options ...mlir.Option) *mlir.Value {
	options = append([]mlir.Option{mlir.With("broadcast_dimensions", i64s(b.Context(), dims))}, options...)
	return create(b, BroadcastInDimDef, tensorLike(operand, shape...), operand, options...)
}

// ConvLayouts returns the dimension numbers of a convolution from a character for each dimension, as in "b01f", "01io", "b01f".
func ConvLayouts(ctx *mlir.Context, input, kernel, output string) *ConvDimsAttr {
	var params []mlir.Attribute
	for tensor, layout := range []string{input, kernel, output} {
		three, _ := layoutParams(ctx, tensor, strings.Split(layout, "")) // The verifier reports what is missing.
		params = append(params, three...)
	}
	return ctx.DefinedAttr(ConvDimsDef, params...).(*ConvDimsAttr)
}

type option func(*mlir.Parts)

func (o option) Apply(p *mlir.Parts) { o(p) }

// Ints is the option that sets a list of numbers, such as "window_strides" or "rhs_dilation".
func Ints(prop string, numbers ...int64) mlir.Option {
	return option(func(p *mlir.Parts) { p.SetProp(prop, i64s(p.Context(), numbers)) })
}

// Padding is the option that pads the input of a convolution or of windows, before and after each dimension.
func Padding(ends ...[2]int64) mlir.Option {
	var numbers []int64
	for _, pair := range ends {
		numbers = append(numbers, pair[:]...)
	}
	return option(func(p *mlir.Parts) { p.SetProp("padding", pairsAttr(p.Context(), numbers)) })
}

// ResultElem is the option that gives the result of a product or a convolution another element type. It must be the last.
func ResultElem(elem mlir.Type) mlir.Option {
	return option(func(p *mlir.Parts) {
		if p.Info().Complete(p) == nil {
			p.Results = []mlir.Type{p.Context().WithElem(p.Results[0], elem)}
		}
	})
}

// A BodyFunc builds a region from its arguments, and returns its results.
type BodyFunc func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value

// Applying returns the body that gives its two arguments to a builder such as [Add].
func Applying(build func(mlir.Creator, *mlir.Value, *mlir.Value, ...mlir.Option) *mlir.Value) BodyFunc {
	return func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		return []*mlir.Value{build(b, args[0], args[1])}
	}
}

// Comparing returns the body that compares its first two arguments.
func Comparing(direction Direction, options ...mlir.Option) BodyFunc {
	return func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		return []*mlir.Value{Compare(b, args[0], args[1], direction, options...)}
	}
}

func (body BodyFunc) region(b *mlir.Builder, args []mlir.Type) *mlir.Region {
	region := new(mlir.Region)
	block := b.AddBlock(region, args...)
	inside := b.At(mlir.AtEnd(block))
	Return(inside, body(inside, block.Args()))
	return region
}

// onElements builds a region that takes an element of each tensor.
func (body BodyFunc) onElements(b *mlir.Builder, tensors ...[]*mlir.Value) *mlir.Region {
	return body.region(b, lists.Map(slices.Concat(tensors...), func(v *mlir.Value) mlir.Type { return tensorLike(v) }))
}

func returnedBy(region *mlir.Region) []mlir.Type {
	return mlir.TypesOf(region.Entry().Last().Operands())
}

func withRegions(b *mlir.Builder, def *mlir.OpDef, operands []*mlir.Value, prop mlir.Attribute, options []mlir.Option,
	regions ...*mlir.Region,
) []*mlir.Value {
	return b.Create(def, mlir.Parts{Operands: operands, Props: mlir.Maybe(prop), Regions: regions}, options...).Results()
}

// Reduce builds the op stablehlo.reduce and returns its results. Body gets a value so far for each input, and then their next elements.
func Reduce(b *mlir.Builder, inputs, inits []*mlir.Value, dims []int64, body BodyFunc, options ...mlir.Option) []*mlir.Value {
	return withRegions(b, ReduceDef, slices.Concat(inputs, inits), i64s(b.Context(), dims), options, body.onElements(b, inputs, inputs))
}

// ReduceWindow builds the op stablehlo.reduce_window and returns its results. Body is as for [Reduce].
func ReduceWindow(b *mlir.Builder, inputs, inits []*mlir.Value, window []int64, body BodyFunc, options ...mlir.Option) []*mlir.Value {
	region := body.onElements(b, inputs, inputs)
	return withRegions(b, ReduceWindowDef, slices.Concat(inputs, inits), i64s(b.Context(), window), options, region)
}

// SelectAndScatter builds the op stablehlo.select_and_scatter and returns its result. Keeps tells whether the element chosen
// so far stays, rather than the next.
func SelectAndScatter(b *mlir.Builder, operand, source, init *mlir.Value, window []int64, keeps, scatter BodyFunc,
	options ...mlir.Option,
) *mlir.Value {
	pair := []*mlir.Value{operand, operand}
	return withRegions(b, SelectAndScatterDef, []*mlir.Value{operand, source, init}, i64s(b.Context(), window), options,
		keeps.onElements(b, pair), scatter.onElements(b, pair))[0]
}

// Scatter builds the op stablehlo.scatter and returns its results. Body gets an old element of each input, and then the updates.
func Scatter(b *mlir.Builder, inputs []*mlir.Value, indices *mlir.Value, updates []*mlir.Value, dims *ScatterDimsAttr, body BodyFunc,
	options ...mlir.Option,
) []*mlir.Value {
	operands := slices.Concat(inputs, []*mlir.Value{indices}, updates)
	return withRegions(b, ScatterDef, operands, mlir.OrNil(dims), options, body.onElements(b, inputs, inputs))
}

// Sort builds the op stablehlo.sort and returns its results. Precedes gets two elements of the first input, two of the next, and so on.
func Sort(b *mlir.Builder, inputs []*mlir.Value, dim int64, precedes BodyFunc, options ...mlir.Option) []*mlir.Value {
	var pairs []*mlir.Value
	for _, v := range inputs {
		pairs = append(pairs, v, v)
	}
	return withRegions(b, SortDef, inputs, b.Context().IntAttr(mlir.I64, dim), options, precedes.onElements(b, pairs))
}

// Map builds the op stablehlo.map and returns its result. See [MapOp].
func Map(b *mlir.Builder, inputs []*mlir.Value, body BodyFunc, options ...mlir.Option) *mlir.Value {
	region, shape := body.onElements(b, inputs), shaped.ShapeOf(inputs[0])
	return b.Create(MapDef, mlir.Parts{
		Operands: inputs, Props: []mlir.Attribute{i64s(b.Context(), lists.Iota(len(shape)))}, Regions: []*mlir.Region{region},
		Results: []mlir.Type{tensorLike(region.Entry().Last().Operand(0), shape...)},
	}, options...).Result(0)
}

// While builds the op stablehlo.while and returns its results. See [WhileOp].
func While(b *mlir.Builder, inits []*mlir.Value, cond, body BodyFunc, options ...mlir.Option) []*mlir.Value {
	return withRegions(b, WhileDef, inits, nil, options, cond.region(b, mlir.TypesOf(inits)), body.region(b, mlir.TypesOf(inits)))
}

// If builds the op stablehlo.if and returns its results. The bodies get no arguments.
func If(b *mlir.Builder, pred *mlir.Value, then, otherwise BodyFunc) []*mlir.Value {
	return branches(b, IfDef, pred, then, otherwise)
}

// Case builds the op stablehlo.case and returns its results. The bodies get no arguments.
func Case(b *mlir.Builder, index *mlir.Value, bodies ...BodyFunc) []*mlir.Value {
	return branches(b, CaseDef, index, bodies...)
}

func branches(b *mlir.Builder, def *mlir.OpDef, choice *mlir.Value, bodies ...BodyFunc) []*mlir.Value {
	parts := mlir.Parts{Operands: []*mlir.Value{choice}}
	for i, body := range bodies {
		parts.Regions = append(parts.Regions, body.region(b, nil))
		parts.Results = returnedBy(parts.Regions[i])
	}
	return b.Create(def, parts).Results()
}
