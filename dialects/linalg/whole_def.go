package linalg

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

var (
	relayoutProps = mlir.Props{
		{Name: "outer_dims_perm", Is: mlir.I64Array, Optional: true, Default: "[]"},
		{Name: "inner_dims_pos", Is: mlir.I64Array}, {Name: "static_inner_tiles", Is: mlir.I64Array},
	}
	relayoutSource = mlir.Field{Name: "source", Is: mlir.AnyRankedTensor}
	relayoutDest   = mlir.Field{Name: "dest", Is: mlir.AnyRankedTensor}
)

const relayoutFormat = "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos " +
	"`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` type($dest)"

// The ops that are no single nest of loops.
var (
	PackDef = &mlir.OpDef{
		Name: "linalg.pack",
		Doc: "cuts dimensions into tiles, whose insides become the last dimensions. It may reorder the others, " +
			"and fills what the source does not cover with the padding value.",
		Example:  "%r = linalg.pack %m inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %init : tensor<6x8xf32> -> tensor<3x2x2x4xf32>",
		Operands: mlir.Fields{relayoutSource, relayoutDest, {Name: "padding_value", Optional: true}, shapeop.Indices("inner_tiles")},
		Props:    relayoutProps,
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyRankedTensor}},
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameTypeOf("dest", "result")},
		Format:   "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " + relayoutFormat,
	}
	UnpackDef = &mlir.OpDef{
		Name:     "linalg.unpack",
		Doc:      "undoes linalg.pack, and drops the padding.",
		Example:  "%r = linalg.unpack %t inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %init : tensor<3x2x2x4xf32> -> tensor<6x8xf32>",
		Operands: mlir.Fields{relayoutSource, relayoutDest, shapeop.Indices("inner_tiles")},
		Props:    relayoutProps,
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyRankedTensor}},
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameTypeOf("dest", "result")},
		Format:   "$source " + relayoutFormat,
	}
	SoftmaxDef = &mlir.OpDef{
		Name:     "linalg.softmax",
		Doc:      "gives exp(x - max) for each element, divided by the sum of those along one dimension.",
		Example:  "%r = linalg.softmax dimension(1) ins(%m : tensor<4x8xf32>) outs(%init : tensor<4x8xf32>) -> tensor<4x8xf32>",
		Operands: mlir.Fields{{Name: "input", Is: anyArray}, {Name: "output", Is: anyArray}},
		Props:    mlir.Props{{Name: "dimension", Is: mlir.Int64}},
		Results:  mlir.Fields{{Name: "results", Is: mlir.AnyRankedTensor, Variadic: true}},
		Traits:   mlir.Traits{mlir.SameOperandElemTypes, mlir.SameOperandShapes},
		Format: "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` " +
			"`outs` `(` $output `:` type($output) `)` (`->` type($results)^)?",
	}
	WinogradFilterTransformDef = winograd("filter", "takes filters, laid out FHWC, into the domain of Winograd's convolution.",
		"8x3x3x2", "4x4x2x8")
	WinogradInputTransformDef = winograd("input", "takes the tiles of an image, laid out NHWC, into the domain of Winograd's convolution.",
		"1x6x6x2", "4x4x2x2x1x2")
	WinogradOutputTransformDef = winograd("output", "takes tiles out of the domain of Winograd's convolution, and adds them to an image.",
		"4x4x2x2x1x8", "1x4x4x8")
)

func winograd(name, doc, from, to string) *mlir.OpDef {
	like := func(shape string) mlir.TypeConstraint {
		rank := strings.Count(shape, "x") + 1
		return shapeop.Where("a tensor of rank "+strconv.Itoa(rank), mlir.AnyRankedTensor,
			func(t mlir.ShapedType) bool { return t.Rank() == rank })
	}
	name, from, to = "linalg.winograd_"+name+"_transform", "tensor<"+from, "tensor<"+to
	return &mlir.OpDef{
		Name:     name,
		Doc:      doc,
		Example:  "%r = " + name + " fmr(F_2_3) ins(%a : " + from + "xf32>) outs(%init : " + to + "xf32>) -> " + to + "xf32>",
		Operands: mlir.Fields{{Name: "input", Is: like(from)}, {Name: "output", Is: like(to)}},
		Props:    mlir.Props{{Name: "fmr", Is: WinogradDef}},
		Results:  mlir.Fields{{Name: "result", Is: like(to)}},
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameOperandElemTypes},
		Format: "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` " +
			"`outs` `(` $output `:` type($output) `)` `->` type($result)",
	}
}
