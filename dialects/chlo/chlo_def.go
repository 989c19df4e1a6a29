package chlo

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The functions of each element of a tensor.
var (
	AcosDef      = unary("acos", inexact, "gives inverse cosines.")
	AcoshDef     = unary("acosh", inexact, "gives inverse hyperbolic cosines.")
	AsinDef      = unary("asin", inexact, "gives inverse sines.")
	AsinhDef     = unary("asinh", inexact, "gives inverse hyperbolic sines.")
	AtanDef      = unary("atan", inexact, "gives inverse tangents.")
	AtanhDef     = unary("atanh", inexact, "gives inverse hyperbolic tangents.")
	CoshDef      = unary("cosh", inexact, "gives hyperbolic cosines.")
	SinhDef      = unary("sinh", inexact, "gives hyperbolic sines.")
	TanDef       = unary("tan", inexact, "gives tangents.")
	ErfDef       = unary("erf", inexact, "gives the error function.")
	ErfcDef      = unary("erfc", inexact, "gives one minus the error function.")
	ErfInvDef    = unary("erf_inv", inexact, "gives the inverse of the error function.")
	SquareDef    = unary("square", numbers, "multiplies each element by itself.")
	ConjDef      = unary("conj", inexact, "flips the signs of imaginary parts.")
	LgammaDef    = unary("lgamma", inexact, "gives the logarithm of the magnitude of the gamma function.")
	DigammaDef   = unary("digamma", inexact, "gives the derivative of chlo.lgamma.")
	BesselI1eDef = unary("bessel_i1e", inexact, "gives the modified Bessel function of order 1, times e^-|x|.")

	NextAfterDef = binary("next_after", inexact, "f32", "gives the float next to each of lhs in the direction of rhs.")
	PolygammaDef = binary("polygamma", inexact, "f32", "gives at rhs the derivative of chlo.digamma whose order is lhs.")
	ZetaDef      = binary("zeta", inexact, "f32", "gives the Hurwitz zeta function.")
	MulhiDef     = binary("mulhi", integers, "i32", "gives the high half of each product of integers.")
)

var (
	integers = mlir.ShapedOf(mlir.AnyRankedTensor, mlir.AnyInteger)
	inexact  = mlir.ShapedOf(mlir.AnyRankedTensor, mlir.AnyOf(mlir.AnyFloat, mlir.AnyComplex))
	numbers  = mlir.AnyOf(integers, inexact)

	result  = mlir.Fields{{Name: "result", Is: mlir.AnyRankedTensor}}
	uniform = mlir.Traits{mlir.Pure, mlir.SameTypes}
)

func unary(name string, is mlir.TypeConstraint, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name: "chlo." + name, Doc: doc, Example: "%r = chlo." + name + " %x : tensor<4xf32> -> tensor<4xf32>",
		Operands: mlir.Fields{{Name: "operand", Is: is}}, Results: result, Traits: uniform,
		Format: "$operand attr-dict `:` type($operand) `->` type($result)",
	}
}

func binary(name string, is mlir.TypeConstraint, exampleElem, doc string) *mlir.OpDef {
	t := "tensor<4x" + exampleElem + ">"
	return &mlir.OpDef{
		Name: "chlo." + name, Doc: doc, Example: "%r = chlo." + name + " %a, %b : " + t + ", " + t + " -> " + t,
		Operands: mlir.Fields{{Name: "lhs", Is: is}, {Name: "rhs", Is: is}}, Results: result, Traits: uniform,
		Format: "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)",
	}
}

// TopKDef defines chlo.top_k.
var TopKDef = &mlir.OpDef{
	Name: "chlo.top_k", Doc: "gives the k greatest elements along the last dimension, from the greatest down, and their indices.",
	Example:  "%values, %indices = chlo.top_k(%x, k = 2) : tensor<8xf32> -> (tensor<2xf32>, tensor<2xi32>)",
	Operands: mlir.Fields{{Name: "operand", Is: mlir.AnyRankedTensor}},
	Props:    mlir.Props{{Name: "k", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "values", Is: mlir.AnyRankedTensor}, {Name: "indices", Is: mlir.AnyRankedTensor}},
	Traits: mlir.Traits{mlir.Pure, mlir.NamedResults, mlir.InferredBy(func(p *mlir.Parts) ([]mlir.Type, error) {
		return topTypes(p.Operands[0], mlir.IntValue(p.Prop("k")))
	})},
	Format: "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
}

func topTypes(operand *mlir.Value, k int64) ([]mlir.Type, error) {
	t, ok := operand.Type().(*mlir.TensorType)
	if !ok || t.Rank() < 1 || k < 0 || k > t.Shape()[t.Rank()-1] && t.Shape()[t.Rank()-1] != mlir.Dynamic {
		return nil, errors.New("needs a last dimension of at least k elements")
	}
	ctx, shape := operand.Context(), append(slices.Clone(t.Shape()[:t.Rank()-1]), k)
	return []mlir.Type{ctx.TensorType(shape, t.Elem(), nil), ctx.TensorType(shape, mlir.I32, nil)}, nil
}
