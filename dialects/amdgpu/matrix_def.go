package amdgpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// MFMAPermBDef defines [MFMAPermB].
var MFMAPermBDef = &mlir.EnumDef{
	Doc:  "says how the lanes that hold the second factor of an mfma are rearranged.",
	Attr: "amdgpu.mfma_perm_b", Format: "$value", Type: mlir.I32,
	Cases: mlir.Numbered("none", "bcast_first_32", "bcast_second_32", "rotate_16_right",
		"bcast_first_16", "bcast_second_16", "bcast_third_16", "bcast_fourth_16"),
}

var (
	floatOrInt = mlir.AnyOf(mlir.F32, mlir.I32)
	tinyFloat  = mlir.AnyOf(ocpFP8, anyFP6, mlir.F4E2M1FN)

	mfmaFactor = mlir.AnyOf(floatOrInt, mlir.F64, mlir.I64, vectorOf(mlir.F32, 2), vectorOf(mlir.F16, 4, 8), vectorOf(mlir.BF16, 2, 4, 8),
		vectorOf(mlir.I8, 4, 8, 16), vectorOf(anyFP8, 8), vectorOf(tinyFloat, 32))
	wmmaFactor = mlir.AnyOf(vectorOf(mlir.F32, 2), vectorOf(mlir.AnyOf(halves, intOfWidth(4)), 4, 8, 16),
		vectorOf(intOfWidth(8), 4, 8, 16, 32), vectorOf(ocpFP8, 4, 8, 32, 64))
	mfmaScales = mlir.AnyOf(mlir.F8E8M0FNU, rowOf(mlir.F8E8M0FNU, 4))
	wmmaScales = vectorOf(mlir.AnyOf(mlir.F8E8M0FNU, mlir.F8E4M3FN), 4, 8)

	broadcastProps = mlir.Props{{Name: "cbsz", Is: mlir.Int32, Default: "0"}, {Name: "abid", Is: mlir.Int32, Default: "0"}}
)

const (
	productFormat      = "$sourceA `*` $sourceB `+` $destC "
	productTypesFormat = " `:` type($sourceA) `,` type($sourceB) `,` type($destC)"
)

// A product is the shape of an op that computes A * B + C, for matrices of MxK,
// KxN and MxN that are spread over the lanes of a wavefront.
type product struct {
	a, b, c mlir.TypeConstraint
	m, n, k []int64
	more    mlir.Fields
	props   mlir.Props
	format  string
}

func (p product) op(name, doc, example string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "amdgpu." + name,
		Doc:      doc,
		Example:  "%d = amdgpu." + name + " " + example,
		Operands: append(mlir.Fields{{Name: "sourceA", Is: p.a}, {Name: "sourceB", Is: cmp.Or(p.b, p.a)}, {Name: "destC", Is: p.c}}, p.more...),
		Results:  mlir.Fields{{Name: "destD", Is: p.c}},
		Props:    append(mlir.Props{among("m", p.m...), among("n", p.n...), among("k", p.k...)}, p.props...),
		Traits:   mlir.Traits{gpu.Convergent, mlir.SameTypeOf("destC", "destD")},
		Format:   "custom<MNK>($m, $n, $k) " + p.format,
	}
}

// The products of matrices.
var (
	MFMADef = product{
		a: mfmaFactor, c: mlir.AnyOf(mlir.F64, vectorOf(floatOrInt, 4, 16, 32), vectorOf(mlir.F64, 4)),
		m: []int64{4, 16, 32}, n: []int64{4, 16, 32}, k: []int64{1, 2, 4, 8, 16, 32, 64, 128},
		props: slices.Concat(mlir.Props{withDefault(among("blocks", 1, 2, 4, 16), "1"), {Name: "blgp", Is: MFMAPermBDef, Default: "none"}},
			broadcastProps, flags("reducePrecision", "negateA", "negateB", "negateC")),
		format: productFormat + "attr-dict `blgp` `=` $blgp" + productTypesFormat,
	}.op("mfma", "multiplies matrices and adds a third, for each of some blocks, on the matrix cores of gfx9.",
		"16x16x16 %a * %b + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>")
	WMMADef = product{
		a: wmmaFactor, c: mlir.AnyOf(vectorOf(floatOrInt, 4, 8), vectorOf(halves, 4, 8, 16)),
		m: []int64{16}, n: []int64{16}, k: []int64{4, 16, 32, 64, 128},
		props:  append(mlir.Props{withDefault(among("subwordOffset", 0, 1), "0")}, flags("unsignedA", "unsignedB", "clamp")...),
		format: productFormat + "attr-dict" + productTypesFormat,
	}.op("wmma", "multiplies matrices and adds a third, on gfx11 and later.",
		"16x16x16 %a * %b + %c : vector<16xf16>, vector<16xf16>, vector<8xf32>")
	SparseMFMADef = product{
		a: mlir.AnyOf(vectorOf(halves, 4, 8), vectorOf(mlir.AnyOf(mlir.I8, anyFP8), 8, 16)),
		b: mlir.AnyOf(vectorOf(halves, 8, 16), vectorOf(mlir.AnyOf(mlir.I8, anyFP8), 16, 32)),
		c: vectorOf(floatOrInt, 4, 16),
		m: []int64{16, 32}, n: []int64{16, 32}, k: []int64{16, 32, 64, 128},
		more:   mlir.Fields{{Name: "sparseIdx", Is: mlir.AnyOf(rowOf(mlir.I8, 4), rowOf(mlir.I16, 2))}},
		props:  broadcastProps,
		format: productFormat + "`sparse` `(` $sparseIdx `:` type($sparseIdx) `)` attr-dict" + productTypesFormat,
	}.op("sparse_mfma", "is an mfma whose first factor keeps two elements of every four, at the given positions.",
		"16x16x32 %a * %b + %c sparse(%at : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>")
	ScaledMFMADef = product{
		a: vectorOf(tinyFloat, 32), c: vectorOf(mlir.F32, 4, 16),
		m: []int64{16, 32}, n: []int64{16, 32}, k: []int64{64, 128},
		more:  mlir.Fields{{Name: "scalesA", Is: mfmaScales}, {Name: "scalesB", Is: mfmaScales}},
		props: mlir.Props{among("scalesIdxA", lists.Iota(4)...), among("scalesIdxB", lists.Iota(4)...)},
		format: "` ` `(` $scalesA `[` $scalesIdxA `]` `*` $sourceA `)` `*` `(` $scalesB `[` $scalesIdxB `]` `*` $sourceB `)` `+` $destC " +
			"attr-dict `:` type($scalesA) `,` type($sourceA) `,` type($scalesB) `,` type($sourceB) `,` type($destC)",
	}.op("scaled_mfma", "is an mfma of small floats, each factor multiplied by one of up to four scales.",
		"16x16x128 (%s[0] * %a) * (%s[1] * %b) + %c : vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, "+
			"vector<32xf8E5M2>, vector<4xf32>")
	ScaledWMMADef = product{
		a: mlir.AnyOf(vectorOf(tinyFloat, 64), vectorOf(mlir.F4E2M1FN, 128)), c: vectorOf(mlir.F32, 8, 16),
		m: []int64{16, 32}, n: []int64{16}, k: []int64{128},
		more:  mlir.Fields{{Name: "scaleA", Is: wmmaScales}, {Name: "scaleB", Is: wmmaScales}},
		props: mlir.Props{among("a_first_scale_lane", 0, 16), among("b_first_scale_lane", 0, 16)},
		format: "` ` `(` $scaleA `*` $sourceA `)` `*` `(` $scaleB `*` $sourceB `)` `+` $destC " +
			"attr-dict `:` type($scaleA) `,` type($sourceA) `,` type($scaleB) `,` type($sourceB) `,` type($destC)",
	}.op("scaled_wmma", "is a wmma of small floats, with a scale for each block of 16 or 32 elements.",
		"16x16x128 (%s * %a) * (%s * %b) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 16 : i32} "+
			": vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>")
)
