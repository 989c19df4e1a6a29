package linalg

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

var (
	castProp = mlir.Prop{Name: "cast", Is: TypeFnDef, Optional: true, Default: "cast_signed"}
	mapsProp = mlir.Prop{Name: "indexing_maps", Is: mlir.ArrayOf(mlir.AnyAffineMapAttr), Optional: true}
)

// The named ops that have views.
var (
	FillDef = withExample(Row{Name: "linalg.fill", Doc: "sets every element to one value.", Body: firstInput}.Def(),
		"%r = linalg.fill ins(%zero : f32) outs(%init : tensor<4x8xf32>) -> tensor<4x8xf32>")
	CopyDef = withExample(
		Row{Name: "linalg.copy", Doc: "copies each element, and converts it.", Body: firstInput.Converted(), props: mlir.Props{castProp}}.Def(),
		"linalg.copy ins(%a : memref<4xi8>) outs(%b : memref<4xf32>)")
	MatmulDef = remappable("matmul", "adds the product of two matrices to a third.", "mnk", "m k, k n -> m n")
)

func remappable(name, doc, loops, maps string) *mlir.OpDef {
	doc += " Its indexing_maps may transpose or broadcast the inputs."
	return Row{Name: "linalg." + name, Doc: doc, Loops: loops, Maps: maps, Body: multiplyAdd, props: mlir.Props{mapsProp, castProp}}.Def()
}

var namedDefs = sync.OnceValue(func() []*mlir.OpDef {
	return slices.Concat(elementwiseDefs(), productDefs(), convolutionDefs(), poolingDefs(), []*mlir.OpDef{withExample(
		Row{
			Name: "linalg.fill_rng_2d", Doc: "fills a matrix with pseudo-random numbers between two bounds, from a seed.",
			Loops: "mn", Maps: ", , -> m n", Body: random(),
		}.Def(),
		"linalg.fill_rng_2d ins(%least, %most, %seed : f64, f64, i32) outs(%m : memref<4x8xf32>)")})
})

func elementwiseDefs() (defs []*mlir.OpDef) {
	for _, f := range elementFunctions() {
		if f.name == "" {
			continue
		}
		def := Row{Name: "linalg." + f.name, Doc: f.doc + ".", Maps: strings.Repeat("i,", f.arity) + "i", Body: f.body}.Def()
		if f.name == "select" {
			def.Example = strings.Replace(def.Example, "i32", "i1", 1)
		}
		defs = append(defs, def)
	}
	return defs
}

func productDefs() []*mlir.OpDef {
	product := func(name, what, loops, maps string) *mlir.OpDef {
		return Row{Name: "linalg." + name, Doc: "adds " + what + " to its output.", Loops: loops, Maps: maps, Body: multiplyAdd}.Def()
	}
	return []*mlir.OpDef{
		remappable("batch_matmul", "is linalg.matmul for each matrix of a batch.", "bmnk", "b m k, b k n -> b m n"),
		remappable("batch_reduce_matmul", "adds the products of a batch of matrices to one matrix.", "bmnk", "b m k, b k n -> m n"),
		product("dot", "the dot product of two vectors", "k", "k, k ->"),
		product("matvec", "a matrix times a vector", "mk", "m k, k -> m"),
		product("vecmat", "a vector times a matrix", "nk", "k, k n -> n"),
		product("batch_matvec", "a batch of matrices times vectors", "bmk", "b m k, b k -> b m"),
		product("batch_vecmat", "a batch of vectors times matrices", "bnk", "b k, b k n -> b n"),
		product("mmt4d", "the product of a tiled matrix and a transposed tiled one", "mnkMNK", "m k M K, n k N K -> m n M N"),
		product("batch_mmt4d", "a batch of the products of linalg.mmt4d", "bmnkMNK", "b m k M K, b n k N K -> b m n M N"),
		product("conv_1d", "the convolution of two vectors", "wW", "w+W, W -> w"),
		product("conv_2d", "the convolution of two matrices", "hwHW", "h+H w+W, H W -> h w"),
		product("conv_3d", "the convolution of two volumes", "dhwDHW", "d+D h+H w+W, D H W -> d h w"),
		withZeroPoints(Row{Name: "linalg.quantized_matmul", Doc: "is linalg.matmul.", Loops: "mnk", Maps: "m k, k n -> m n"}).Def(),
		withZeroPoints(Row{
			Name: "linalg.quantized_batch_matmul", Doc: "is linalg.batch_matmul.", Loops: "bmnk", Maps: "b m k, b k n -> b m n",
		}).Def(),
	}
}

func withZeroPoints(r Row) Row {
	r.Doc = strings.TrimSuffix(r.Doc, ".") + ", after it takes a zero point off each factor."
	r.Maps, r.Body = strings.Replace(r.Maps, "->", ", , ->", 1), quantized()
	return r
}

// The letters of a layout are batch, group, channel, filter, channel multiplier, and depth, height and width.
// Capitals are offsets in the window.
func convolutionDefs() (defs []*mlir.OpDef) {
	const alsoQuantized = true
	for _, c := range []struct {
		name, loops, maps string
		quantized         bool
	}{
		{"conv_1d_nwc_wcf", "nwfWc", "n w+W c, W c f -> n w f", false},
		{"conv_1d_ncw_fcw", "nfwcW", "n c w+W, f c W -> n f w", false},
		{"conv_2d_nhwc_hwcf", "nhwfHWc", "n h+H w+W c, H W c f -> n h w f", alsoQuantized},
		{"conv_2d_nhwc_fhwc", "nhwfHWc", "n h+H w+W c, f H W c -> n h w f", alsoQuantized},
		{"conv_2d_nchw_fchw", "nfhwcHW", "n c h+H w+W, f c H W -> n f h w", alsoQuantized},
		{"conv_2d_ngchw_fgchw", "ngfhwcHW", "n g c h+H w+W, f g c H W -> n g f h w", false},
		{"conv_2d_ngchw_gfchw", "ngfhwcHW", "n g c h+H w+W, g f c H W -> n g f h w", alsoQuantized},
		{"conv_2d_nhwgc_gfhwc", "nhwgfHWc", "n h+H w+W g c, g f H W c -> n h w g f", alsoQuantized},
		{"conv_3d_ndhwc_dhwcf", "ndhwfDHWc", "n d+D h+H w+W c, D H W c f -> n d h w f", alsoQuantized},
		{"conv_3d_ncdhw_fcdhw", "nfdhwcDHW", "n c d+D h+H w+W, f c D H W -> n f d h w", false},
		{"depthwise_conv_1d_nwc_wc", "nwcW", "n w+W c, W c -> n w c", false},
		{"depthwise_conv_1d_ncw_cw", "nwcW", "n c w+W, c W -> n c w", false},
		{"depthwise_conv_1d_nwc_wcm", "nwcmW", "n w+W c, W c m -> n w c m", false},
		{"depthwise_conv_2d_nhwc_hwc", "nhwcHW", "n h+H w+W c, H W c -> n h w c", alsoQuantized},
		{"depthwise_conv_2d_nchw_chw", "nhwcHW", "n c h+H w+W, c H W -> n c h w", false},
		{"depthwise_conv_2d_nhwc_hwcm", "nhwcmHW", "n h+H w+W c, H W c m -> n h w c m", alsoQuantized},
		{"depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc", "n d+D h+H w+W c, D H W c -> n d h w c", false},
		{"depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc", "n c d+D h+H w+W, c D H W -> n c d h w", false},
		{"depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc", "n d+D h+H w+W c, D H W c m -> n d h w c m", false},
	} {
		doc := "adds the convolution of an image with filters to its output. The name gives their layouts."
		if strings.HasPrefix(c.name, "depthwise") {
			doc = "adds the convolution of each channel with its own filter to its output. The name gives their layouts."
		}
		row := Row{Name: "linalg." + c.name, Doc: doc, Loops: c.loops, Maps: c.maps, Strided: true, Body: multiplyAdd}
		defs = append(defs, row.Def())
		if c.quantized {
			row.Name, row.Doc = row.Name+"_q", "is "+row.Name+"."
			defs = append(defs, withZeroPoints(row).Def())
		}
	}
	return defs
}

func poolingDefs() (defs []*mlir.OpDef) {
	signed, unsigned, sofar := firstInput.Converted(), firstInput.unsigned(), Operand(2)
	kinds := []struct {
		name, doc string
		body      *Scalar
	}{
		{"sum", "the sum", add.Of(sofar, signed)},
		{"max", "the greatest", maxSigned.Of(sofar, signed)},
		{"min", "the least", minSigned.Of(sofar, signed)},
		{"max_unsigned", "the unsigned greatest", maxUnsigned.Of(sofar, unsigned)},
		{"min_unsigned", "the unsigned least", minUnsigned.Of(sofar, unsigned)},
	}
	for _, layout := range []struct {
		name, loops, maps string
		// kinds counts those that exist in this layout, from the first.
		kinds int
	}{
		{"nwc", "nwcW", "n w+W c, W -> n w c", 5},
		{"ncw", "ncwW", "n c w+W, W -> n c w", 2},
		{"nhwc", "nhwcHW", "n h+H w+W c, H W -> n h w c", 5},
		{"nchw", "nchwHW", "n c h+H w+W, H W -> n c h w", 2},
		{"ndhwc", "ndhwcDHW", "n d+D h+H w+W c, D H W -> n d h w c", 3},
	} {
		for _, kind := range kinds[:layout.kinds] {
			defs = append(defs, Row{
				Name:  "linalg.pooling_" + layout.name + "_" + kind.name,
				Doc:   "takes " + kind.doc + " of each window and its output. The second input gives only the window's shape.",
				Loops: layout.loops, Maps: layout.maps, Strided: true, Body: kind.body,
			}.Def())
		}
	}
	return defs
}
