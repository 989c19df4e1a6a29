// Package tensor is the dialect that makes tensors, takes them apart and reshapes them. A tensor is a value:
// an op that changes one gives a new one.
package tensor

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the tensor dialect.
var Dialect = &mlir.Dialect{
	Name:        "tensor",
	Doc:         "makes, takes apart and reshapes tensors.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{affine.Dialect, arith.Dialect, complex.Dialect},
	Materialize: complex.Dialect.Materialize,
	Attach:      attach,
}

var reshapes = shapeop.Reshapes{Collapse: CollapseShapeDef, Expand: ExpandShapeDef, Cast: CastDef}

func attach(r *mlir.Registry) {
	shapeop.NameResults(r, map[*mlir.OpDef]string{
		CastDef: "cast", CollapseShapeDef: "collapsed", ConcatDef: "concat", DimDef: "dim", ExpandShapeDef: "expanded",
		ExtractDef: "extracted", ExtractSliceDef: "extracted_slice", FromElementsDef: "from_elements", GatherDef: "gather",
		GenerateDef: "generated", InsertDef: "inserted", InsertSliceDef: "inserted_slice", PadDef: "padded", RankDef: "rank",
		ReshapeDef: "reshape", ScatterDef: "scatter", SplatDef: "splat",
	})
	rewrite.DefineCanonical(r, reshapes.Patterns("tensor")...)
	rewrite.DefineCanonical(r,
		chainedBitcast, chainedCast, castOfSlice, castOfEmpty, staticEmpty, staticGenerate, concatOperands, concatResult,
		dimOfOp, extractOfOp, insertOfCast, staticExtractSlice, extractSliceOfCast, staticInsertSlice, insertSliceOfCast,
		reshapeOfElements, collapseOfCast, staticExpand,
		noPadding, padOfCast, castOfPad, crossedPads, staticPad, padOfPad,
	)
}

func typeOf(v *mlir.Value) *mlir.TensorType { return v.Type().(*mlir.TensorType) }

// withShape returns the type of v with other sizes.
func withShape(v *mlir.Value, shape []int64) *mlir.TensorType {
	return v.Context().TensorType(shape, typeOf(v).Elem(), typeOf(v).Encoding())
}
