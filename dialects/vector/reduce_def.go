package vector

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// KindDef defines #vector.kind.
var KindDef = &mlir.EnumDef{
	Doc:  "is how a reduction combines two values.",
	Attr: "vector.kind",
	Cases: mlir.EnumCases{
		{Name: "add"}, {Name: "mul", Value: 1},
		{Name: "minui", Value: 2, GoName: "KindMinUI"}, {Name: "minsi", Value: 3, GoName: "KindMinSI"}, {
			Name: "minnumf", Value: 4, GoName: "KindMinNumF",
		},
		{Name: "maxui", Value: 5, GoName: "KindMaxUI"}, {Name: "maxsi", Value: 6, GoName: "KindMaxSI"}, {
			Name: "maxnumf", Value: 7, GoName: "KindMaxNumF",
		},
		{Name: "and", Value: 8}, {Name: "or", Value: 9}, {Name: "xor", Value: 10, GoName: "KindXOr"},
		{Name: "minimumf", Value: 11, GoName: "KindMinimumF"}, {Name: "maximumf", Value: 12, GoName: "KindMaximumF"},
	},
	Type: mlir.I32,
}

// IteratorDef defines #vector.iterator_type.
var IteratorDef = &mlir.EnumDef{
	Doc:   "says whether a loop of a contraction runs over the result or is summed away.",
	Attr:  "vector.iterator_type",
	Cases: mlir.Numbered("parallel", "reduction"),
	Type:  mlir.I32,
}

// ReductionDef defines vector.reduction.
var ReductionDef = &mlir.OpDef{
	Name:     "vector.reduction",
	Doc:      "combines the elements of a vector of rank 0 or 1, and an accumulator if it has one.",
	Example:  "%r = vector.reduction <add>, %v, %acc : vector<4xf32> into f32",
	Operands: mlir.Fields{{Name: "vector", Is: mlir.AnyVector}, {Name: "acc", Optional: true}},
	Props:    mlir.Props{kindProp, arith.FastMathProp},
	Results:  mlir.Fields{{Name: "dest"}},
	Traits:   mlir.Traits{mlir.Speculatable, mlir.ElemOf("vector", "dest"), mlir.SameTypeOf("dest", "acc")},
	Format:   "$kind `,` $vector (`,` $acc^)? " + arith.FastMathSyntax + " attr-dict `:` type($vector) `into` type($dest)",
}

// MultiReductionDef defines vector.multi_reduction.
var MultiReductionDef = &mlir.OpDef{
	Name:     "vector.multi_reduction",
	Doc:      "combines the elements along some dimensions of a vector, and an accumulator.",
	Example:  "%r = vector.multi_reduction <add>, %v, %acc [1] : vector<4x8xf32> to vector<4xf32>",
	Operands: mlir.Fields{{Name: "source", Is: shapedVector}, {Name: "acc"}},
	Props:    mlir.Props{kindProp, {Name: "reduction_dims", Is: mlir.I64Array}},
	Results:  mlir.Fields{{Name: "dest"}},
	Traits:   mlir.Traits{mlir.Speculatable, mlir.SameTypeOf("dest", "acc")},
	Format:   "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
}

// ScanDef defines vector.scan.
var ScanDef = &mlir.OpDef{
	Name:     "vector.scan",
	Doc:      "gives the running results of a reduction along one dimension, and the last of them.",
	Example:  "%r, %total = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 1 : i64} : vector<4x8xf32>, vector<4xf32>",
	Operands: mlir.Fields{{Name: "source", Is: shapedVector}, {Name: "initial_value", Is: mlir.AnyVector}},
	Props:    mlir.Props{kindProp, {Name: "reduction_dim", Is: mlir.Int64}, {Name: "inclusive", Is: mlir.Bool}},
	Results:  mlir.Fields{{Name: "dest", Is: shapedVector}, {Name: "accumulated_value", Is: mlir.AnyVector}},
	Traits: mlir.Traits{
		mlir.Pure, mlir.NamedResults, mlir.SameTypeOf("source", "dest"), mlir.SameTypeOf("initial_value", "accumulated_value"),
	},
	Format: "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
}

// ContractDef defines vector.contract.
var ContractDef = &mlir.OpDef{
	Name: "vector.contract",
	Doc:  "sums products of the elements of two vectors into an accumulator, as affine maps from a loop nest say.",
	Example: "%r = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], " +
		`iterator_types = ["reduction"], kind = #vector.kind<add>} %a, %b, %acc : vector<4xf32>, vector<4xf32> into f32`,
	Operands: mlir.Fields{{Name: "lhs", Is: shapedVector}, {Name: "rhs", Is: shapedVector}, {Name: "acc"}},
	Props: mlir.Props{
		{Name: "indexing_maps", Is: mlir.ListOf(mlir.AnyAffineMapAttr)}, {Name: "iterator_types", Is: mlir.ListOf(IteratorDef)}, addByDefault,
	},
	Results: mlir.Fields{{Name: "result"}},
	Traits:  mlir.Traits{mlir.Speculatable, mlir.SameTypeOf("acc", "result")},
}

// OuterProductDef defines vector.outerproduct.
var OuterProductDef = &mlir.OpDef{
	Name:     "vector.outerproduct",
	Doc:      "multiplies each element of a vector by a vector or a scalar, and combines that with an accumulator if it has one.",
	Example:  "%r = vector.outerproduct %a, %b : vector<4xf32>, vector<8xf32>",
	Operands: mlir.Fields{{Name: "lhs", Is: row}, {Name: "rhs"}, {Name: "acc", Is: shapedVector, Optional: true}},
	Props:    mlir.Props{addByDefault},
	Results:  shapedResult,
	Traits:   mlir.Traits{mlir.Speculatable, keepsElem(0, 1), mlir.SameTypeOf("result", "acc"), mlir.InferredBy(inferOuterProduct)},
}

func inferOuterProduct(p *mlir.Parts) ([]mlir.Type, error) {
	return []mlir.Type{outerProductOf(p.Context(), p.OperandGroup(0)[0].Type(), p.OperandGroup(1)[0].Type())}, nil
}

func outerProductOf(ctx *mlir.Context, lhs, rhs mlir.Type) mlir.Type {
	return vectorOf(ctx, append(dimsOf(lhs), dimsOf(rhs)...), mlir.ElemType(lhs))
}

// FMADef defines vector.fma.
var FMADef = &mlir.OpDef{
	Name:     "vector.fma",
	Doc:      "gives lhs * rhs + acc for each element.",
	Example:  "%r = vector.fma %a, %b, %c : vector<4xf32>",
	Operands: mlir.Fields{{Name: "lhs", Is: floatVector}, {Name: "rhs", Is: floatVector}, {Name: "acc", Is: floatVector}},
	Results:  mlir.Fields{{Name: "result", Is: floatVector}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes, mlir.Elementwise},
	Format:   "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
}

var (
	kindProp     = mlir.Prop{Name: "kind", Is: KindDef}
	addByDefault = mlir.Prop{Name: "kind", Is: KindDef, Default: "add"}
	floatVector  = mlir.ShapedOf(mlir.AnyVector, mlir.AnyFloat)
)
