package tensor

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that describe or change a tensor's type.
var (
	DimDef = &mlir.OpDef{
		Name:     "tensor.dim",
		Doc:      "gives the size of one dimension.",
		Example:  "%n = tensor.dim %t, %i : tensor<4x?xf32>",
		Operands: mlir.Fields{{Name: "source", Is: shapeop.HasDims("a tensor", mlir.AnyTensor)}, {Name: "index", Is: mlir.Index}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "attr-dict $source `,` $index `:` type($source)",
	}
	RankDef = &mlir.OpDef{
		Name:     "tensor.rank",
		Doc:      "gives the number of dimensions.",
		Example:  "%rank = tensor.rank %t : tensor<*xf32>",
		Operands: mlir.Fields{{Name: "tensor", Is: mlir.AnyTensor}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:   mlir.Traits{mlir.Pure},
		Format:   "$tensor attr-dict `:` type($tensor)",
	}
	CastDef = cast("tensor.cast", "forgets or asserts a tensor's rank or sizes.",
		"%any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>",
		mlir.AnyTensor, func(from, to mlir.Type) bool { return from == to })
	BitcastDef = cast("tensor.bitcast", "reads the bits of each element as another type of the same width.",
		"%bits = tensor.bitcast %t : tensor<4xf32> to tensor<4xui32>",
		mlir.ShapedOf(mlir.AnyTensor, mlir.AnyOf(mlir.AnyInteger, mlir.AnyFloat)),
		func(from, to mlir.Type) bool { return mlir.BitWidth(from) == mlir.BitWidth(to) })
	ReshapeDef = &mlir.OpDef{
		Name:    "tensor.reshape",
		Doc:     "gives the same elements in the shape that another tensor holds.",
		Example: "%grid = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.AnyTensor},
			{Name: "shape", Is: shapeop.Where("a tensor of integers of rank 1", integers, func(t mlir.ShapedType) bool { return t.Rank() == 1 })},
		},
		Results: mlir.Fields{{Name: "result", Is: mlir.AnyTensor}},
		Traits:  mlir.Traits{mlir.NoEffects},
		Format:  "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	}
	CollapseShapeDef = &mlir.OpDef{
		Name:     "tensor.collapse_shape",
		Doc:      "merges each group of dimensions into one.",
		Example:  "%flat = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>",
		Operands: mlir.Fields{{Name: "src", Is: mlir.AnyRankedTensor}},
		Props:    shapeop.CollapseProps,
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameElemTypes},
		Format:   shapeop.CollapseFormat,
	}
	ExpandShapeDef = &mlir.OpDef{
		Name:     "tensor.expand_shape",
		Doc:      "splits each dimension into a group of dimensions.",
		Example:  "%grid = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>",
		Operands: mlir.Fields{{Name: "src", Is: mlir.AnyRankedTensor}, shapeop.Indices("output_shape")},
		Props:    shapeop.ExpandProps,
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   shapeop.ExpandFormat,
	}
)

func cast(name, doc, example string, tensor mlir.TypeConstraint, elemsFit func(from, to mlir.Type) bool) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: example,
		Operands: mlir.Fields{{Name: "source", Is: tensor}},
		Results:  mlir.Fields{{Name: "result", Is: tensor}},
		Traits: mlir.Traits{mlir.NoEffects, mlir.CastLike(func(from, to mlir.Type) bool {
			return elemsFit(mlir.ElemType(from), mlir.ElemType(to)) && mlir.CompatibleShapes(from, to)
		})},
		Format: "$source attr-dict `:` type($source) `to` type($result)",
	}
}
