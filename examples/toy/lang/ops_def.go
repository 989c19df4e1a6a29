package lang

import "github.com/gomlir/gomlir/mlir"

var (
	array   = mlir.ShapedOf(mlir.AnyTensor, mlir.F64)
	storage = mlir.ShapedOf(mlir.AnyOf(mlir.AnyTensor, mlir.AnyMemRef), mlir.F64)
	input   = mlir.Fields{{Name: "input", Is: array}}
	output  = mlir.Fields{{Name: "result", Is: array}}
)

const functional = "operands attr-dict `:` functional-type(operands, results)"

// The ops on arrays. Their shapes are unknown, tensor<*xf64>, until they are inferred.
var (
	ConstantDef = &mlir.OpDef{
		Name:    "lang.constant",
		Doc:     "gives a fixed array.",
		Example: "%c = lang.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf64>",
		Props:   mlir.Props{{Name: "value", Is: mlir.AnyDenseAttr}},
		Results: output,
		Traits:  mlir.Traits{mlir.Pure, mlir.ConstantLike, mlir.SameTypeOf("value", "result")},
		Format:  "$value attr-dict",
	}
	AddDef       = binary("add", "adds")
	SubDef       = binary("sub", "subtracts")
	MulDef       = binary("mul", "multiplies")
	TransposeDef = unary("transpose", "reverses the order of an array's dimensions.")
	ReshapeDef   = unary("reshape", "gives the same elements the shape of its result.")
	CastDef      = unary("cast", "forgets the shape of an array, so that any function can take it.")
	PrintDef     = &mlir.OpDef{
		Name:     "lang.print",
		Doc:      "prints an array, a row to a line.",
		Example:  "lang.print %a : tensor<2xf64>",
		Operands: mlir.Fields{{Name: "input", Is: storage}},
		Format:   "$input attr-dict `:` type($input)",
	}
	CumsumDef = &mlir.OpDef{
		Name:     "lang.cumsum",
		Doc:      "puts the running sums along the last dimension of an array into another, which may be a memref.",
		Example:  "%r = lang.cumsum %a, %b : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>",
		Operands: mlir.Fields{{Name: "input", Is: storage, Effects: mlir.Reads}, {Name: "init", Is: storage, Effects: mlir.Writes}},
		Results:  mlir.Fields{{Name: "result", Is: array, Optional: true}},
		Traits:   mlir.Traits{mlir.SameOperandShapes},
		Format:   functional,
	}
)

// The ops on structs, which are tuples.
var (
	StructDef = &mlir.OpDef{
		Name:     "lang.struct",
		Doc:      "puts values together.",
		Example:  "%s = lang.struct %a : (tensor<*xf64>) -> tuple<tensor<*xf64>>",
		Operands: mlir.Fields{{Name: "fields", Variadic: true}},
		Results:  mlir.Fields{{Name: "result"}},
		Traits:   mlir.Traits{mlir.Pure},
		Format:   functional,
	}
	FieldDef = &mlir.OpDef{
		Name:     "lang.field",
		Doc:      "gives one value of a struct.",
		Example:  "%a = lang.field 0 of %s : (tuple<tensor<*xf64>>) -> tensor<*xf64>",
		Operands: mlir.Fields{{Name: "input"}},
		Props:    mlir.Props{{Name: "position", Is: mlir.Int64}},
		Results:  mlir.Fields{{Name: "result"}},
		Traits:   mlir.Traits{mlir.Pure},
		Format:   "$position `of` " + functional,
	}
)

func unary(name, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "lang." + name,
		Doc:      doc,
		Example:  "%r = lang." + name + " %a : (tensor<2x2xf64>) -> tensor<*xf64>",
		Operands: input,
		Results:  output,
		Traits:   mlir.Traits{mlir.Pure},
		Format:   functional,
	}
}

func binary(name, verb string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "lang." + name,
		Doc:      verb + " two arrays of one shape, element by element.",
		Example:  "%r = lang." + name + " %a, %b : (tensor<2xf64>, tensor<*xf64>) -> tensor<*xf64>",
		Operands: mlir.Fields{{Name: "lhs", Is: array}, {Name: "rhs", Is: array}},
		Results:  output,
		Traits:   mlir.Traits{mlir.Pure},
		Format:   functional,
	}
}
