package rocdl

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// fp8Pairs has the endings of the four ops that multiply 8-bit floats of either format.
const fp8Pairs = "bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8"

// The name of a matrix op gives the accumulator's type, then MxNxK, then the factors' type.
var mfmaDefs = sync.OnceValue(func() []*mlir.OpDef {
	return slices.Concat(
		mfmas("f32.*f32", "f32", "32x32x1=32 16x16x1=16 4x4x1=4 32x32x2=16 16x16x4=4"),
		mfmas("f32.*f16", "vector<4xf16>", "32x32x4=32 16x16x4=16 4x4x4=4 32x32x8=16 16x16x16=4"),
		mfmas("i32.*i8", "i32", "32x32x4=32 16x16x4=16 4x4x4=4 32x32x8=16 16x16x16=4"),
		mfmas("f32.*bf16", "vector<2xi16>", "32x32x2=32 16x16x2=16 4x4x2=4 32x32x4=16 16x16x8=4"),
		mfmas("f32.*bf16.1k", "vector<4xi16>", "32x32x4=32 16x16x4=16 4x4x4=4 32x32x8=16 16x16x16=4"),
		mfmas("f64.*f64", "f64", "16x16x4=4 4x4x4=1"),
		mfmas("i32.*.i8", "i64", "16x16x32=4 32x32x16=16"),
		mfmas("f32.*.xf32", "vector<2xf32>", "16x16x8=4 32x32x4=16"),
		mfmas("f32.*.bf8.bf8", "i64", "16x16x32=4 32x32x16=16"),
		mfmas("f32.*.bf8.fp8", "i64", "16x16x32=4 32x32x16=16"),
		mfmas("f32.*.fp8.bf8", "i64", "16x16x32=4 32x32x16=16"),
		mfmas("f32.*.fp8.fp8", "i64", "16x16x32=4 32x32x16=16"),
		mfmas("f32.*.f16", "vector<8xf16>", "16x16x32=4 32x32x16=16"),
		mfmas("f32.*.bf16", "vector<8xbf16>", "16x16x32=4 32x32x16=16"),
		mfmas("i32.*.i8", "vector<4xi32>", "16x16x64=4 32x32x32=16"),
		[]*mlir.OpDef{scaledMFMA("16x16x128", "vector<4xf32>"), scaledMFMA("32x32x64", "vector<16xf32>")},

		sparseMFMAs("f32", "f16", "16x16x32", "32x32x16", "vector<4xf16>, vector<8xf16>"),
		sparseMFMAs("f32", "f16", "16x16x64", "32x32x32", "vector<8xf16>, vector<16xf16>"),
		sparseMFMAs("f32", "bf16", "16x16x32", "32x32x16", "vector<4xi16>, vector<8xi16>"),
		sparseMFMAs("f32", "bf16", "16x16x64", "32x32x32", "vector<8xbf16>, vector<16xbf16>"),
		sparseMFMAs("i32", "i8", "16x16x64", "32x32x32", "vector<2xi32>, vector<4xi32>"),
		sparseMFMAs("i32", "i8", "16x16x128", "32x32x64", "vector<4xi32>, vector<8xi32>"),
		sparseMFMAs("f32", fp8Pairs, "16x16x64", "32x32x32", "vector<2xi32>, vector<4xi32>"),
		sparseMFMAs("f32", fp8Pairs, "16x16x128", "32x32x64", "vector<4xi32>, vector<8xi32>"),
	)
})

var matrixArgs = []arg{{Field: mlir.Field{Name: "args", Is: llvm.AnyType, Variadic: true}}}

// matrixShape is for an op on two factors and an accumulator, and then some words that are mostly constants.
func matrixShape(factors, accumulator string, words int) shape {
	return shape{
		args: matrixArgs, result: llvm.AnyType, format: "$args attr-dict `:` functional-type($args, $res)", prelude: zeroPrelude,
		example: "%a, %b, %c" + strings.Repeat(", %zero", words) +
			" : (" + factors + ", " + accumulator + strings.Repeat(", i32", words) + ") -> " + accumulator,
	}
}

// mfmas describes an op for each size, which is given with the number of accumulators in a lane.
func mfmas(pattern, factor, sizes string) (defs []*mlir.OpDef) {
	for entry := range strings.FieldsSeq(sizes) {
		size, count, _ := strings.Cut(entry, "=")
		accumulator := pattern[:3]
		if count != "1" {
			accumulator = "vector<" + count + "x" + accumulator + ">"
		}
		defs = append(defs, matrixShape(factor+", "+factor, accumulator, 3).op("mfma."+strings.Replace(pattern, "*", size, 1),
			"multiplies two matrices that are spread over a wavefront, and adds a third. Three constants say how lanes are broadcast."))
	}
	return defs
}

func scaledMFMA(size, accumulator string) *mlir.OpDef {
	return matrixShape("vector<8xi32>, vector<8xi32>", accumulator, 6).op("mfma.scale.f32."+size+".f8f6f4",
		"is an mfma of floats of 8, 6 or 4 bits, each factor with a scale.")
}

func sparseMFMAs(accumulator, factorNames, small, large, factors string) []*mlir.OpDef {
	const doc = "is an mfma whose first factor keeps two elements of every four, at the positions that a word gives."
	return append(
		matrixShape(factors, "vector<4x"+accumulator+">", 3).ops("smfmac."+accumulator+"."+small+".*", factorNames, doc),
		matrixShape(factors, "vector<16x"+accumulator+">", 3).ops("smfmac."+accumulator+"."+large+".*", factorNames, doc)...)
}
