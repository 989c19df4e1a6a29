package tensor

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that make tensors.
var (
	EmptyDef = &mlir.OpDef{
		Name:     "tensor.empty",
		Doc:      "gives a tensor whose elements are unspecified.",
		Example:  "%t = tensor.empty(%n) : tensor<?x4xf32>",
		Operands: mlir.Fields{shapeop.Indices("dynamic_sizes")},
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "`(` $dynamic_sizes `)` attr-dict `:` type($result)",
	}
	SplatDef = &mlir.OpDef{
		Name:     "tensor.splat",
		Doc:      "gives a tensor whose elements are all one value.",
		Example:  "%t = tensor.splat %x[%n] : tensor<?x4xf32>",
		Operands: mlir.Fields{{Name: "input"}, shapeop.Indices("dynamic_sizes")},
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects, mlir.ElemOf("result", "input")},
		Format:   "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($result)",
	}
	FromElementsDef = &mlir.OpDef{
		Name:     "tensor.from_elements",
		Doc:      "gives the tensor of its operands, row by row.",
		Example:  "%t = tensor.from_elements %a, %b, %c, %d : tensor<2x2xf32>",
		Operands: mlir.Fields{{Name: "elements", Variadic: true}},
		Results:  mlir.Fields{{Name: "result", Is: shapeop.Where("a tensor of static shape", mlir.AnyRankedTensor, mlir.ShapedType.Static)}},
		Traits:   mlir.Traits{mlir.Pure, mlir.ElemOf("result", "elements")},
		Format:   "$elements attr-dict `:` type($result)",
	}
	GenerateDef = &mlir.OpDef{
		Name:     "tensor.generate",
		Doc:      "gives the tensor whose elements its body computes from their indices.",
		Example:  generateExample,
		Operands: mlir.Fields{shapeop.Indices("dynamic_sizes")},
		Results:  ranked,
		Regions:  body,
		Traits:   mlir.Traits{mlir.RecursiveEffects, mlir.ImplicitTerminator{Def: YieldDef}},
		Format:   "$dynamic_sizes $body attr-dict `:` type($result)",
	}
	PadDef = &mlir.OpDef{
		Name: "tensor.pad",
		Doc: "surrounds a tensor with elements that its body computes from their indices. " +
			"With nofold it stays even if it adds none.",
		Example: `%wide = tensor.pad %t low[1] high[%n] {
^bb0(%i: index):
  tensor.yield %zero : f32
} : tensor<4xf32> to tensor<?xf32>`,
		Operands: mlir.Fields{rankedSource, shapeop.Indices("low"), shapeop.Indices("high")},
		Props:    mlir.Props{{Name: "static_low", Is: mlir.I64Array}, {Name: "static_high", Is: mlir.I64Array}, {Name: "nofold", Is: mlir.Unit}},
		Results:  ranked,
		Regions:  body,
		Traits:   mlir.Traits{mlir.RecursiveEffects, mlir.ImplicitTerminator{Def: YieldDef}},
		Format: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) " +
			"`high` `` custom<DynamicIndexList>($high, $static_high) $body attr-dict `:` type($source) `to` type($result)",
	}
	YieldDef = &mlir.OpDef{
		Name:     "tensor.yield",
		Doc:      "ends the body of tensor.generate or tensor.pad with an element.",
		Example:  generateExample,
		Operands: mlir.Fields{{Name: "value"}},
		Traits:   mlir.Traits{mlir.Pure, mlir.ReturnLike, mlir.Terminator, mlir.HasParent("tensor.generate", "tensor.pad")},
		Format:   "$value attr-dict `:` type($value)",
	}
	ConcatDef = &mlir.OpDef{
		Name:     "tensor.concat",
		Doc:      "joins tensors along one dimension.",
		Example:  "%t = tensor.concat dim(0) %a, %b : (tensor<1x4xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>",
		Operands: mlir.Fields{{Name: "inputs", Is: mlir.AnyRankedTensor, Variadic: true}},
		Props:    mlir.Props{{Name: "dim", Is: mlir.Int64}},
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameElemTypes},
		Format:   "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
	}
)

const generateExample = `%iota = tensor.generate %n {
^bb0(%i: index):
  tensor.yield %i : index
} : tensor<?xindex>`

var (
	ranked       = mlir.Fields{{Name: "result", Is: mlir.AnyRankedTensor}}
	rankedSource = mlir.Field{Name: "source", Is: mlir.AnyRankedTensor}
	rankedDest   = mlir.Field{Name: "dest", Is: mlir.AnyRankedTensor}
	body         = mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}}
)
