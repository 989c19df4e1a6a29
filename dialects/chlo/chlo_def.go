package chlo

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// The functions of each element of a tensor.
var (
	AcosDef      = function("acos", "gives inverse cosines.", "operand")
	AcoshDef     = function("acosh", "gives inverse hyperbolic cosines.", "operand")
	AsinDef      = function("asin", "gives inverse sines.", "operand")
	AsinhDef     = function("asinh", "gives inverse hyperbolic sines.", "operand")
	AtanDef      = function("atan", "gives inverse tangents.", "operand")
	AtanhDef     = function("atanh", "gives inverse hyperbolic tangents.", "operand")
	CoshDef      = function("cosh", "gives hyperbolic cosines.", "operand")
	SinhDef      = function("sinh", "gives hyperbolic sines.", "operand")
	TanDef       = function("tan", "gives tangents.", "operand")
	ErfDef       = function("erf", "gives the error function.", "operand")
	ErfcDef      = function("erfc", "gives one minus the error function.", "operand")
	ErfInvDef    = function("erf_inv", "gives the inverse of the error function.", "operand")
	SquareDef    = function("square", "multiplies each element by itself.", "operand")
	ConjDef      = function("conj", "flips the signs of imaginary parts.", "operand")
	LgammaDef    = function("lgamma", "gives the logarithm of the magnitude of the gamma function.", "operand")
	DigammaDef   = function("digamma", "gives the derivative of chlo.lgamma.", "operand")
	BesselI1eDef = function("bessel_i1e", "gives the modified Bessel function of order 1, times e^-|x|.", "operand")

	NextAfterDef = function("next_after", "gives the float next to each x in the direction of y.", "x", "y")
	PolygammaDef = function("polygamma", "gives the n-th derivative of chlo.digamma.", "n", "x")
	ZetaDef      = function("zeta", "gives the Hurwitz zeta function.", "x", "q")
	MulhiDef     = function("mulhi", "gives the high half of each product of integers.", "lhs", "rhs")
)

func function(name, doc string, operands ...string) *mlir.OpDef {
	def := &mlir.OpDef{
		Name: "chlo." + name, Doc: doc, Results: mlir.Fields{{Name: "result", Is: mlir.AnyRankedTensor}},
		Traits: mlir.Traits{mlir.Pure, mlir.SameTypes},
		Format: "$" + strings.Join(operands, " `,` $") + " attr-dict `:` type($" + strings.Join(operands, ") `,` type($") +
			") `->` type($result)",
	}
	example, elems := "tensor<4xf32>", mlir.AnyOf(mlir.AnyFloat, mlir.AnyComplex)
	switch name {
	case "mulhi":
		example, elems = "tensor<4xi32>", mlir.AnyInteger
	case "square":
		elems = mlir.AnyOf(mlir.AnyInteger, mlir.AnyFloat, mlir.AnyComplex)
	}
	for _, operand := range operands {
		def.Operands = append(def.Operands, mlir.Field{Name: operand, Is: mlir.ShapedOf(mlir.AnyRankedTensor, elems)})
	}
	def.Example = "%r = " + def.Name + " %" + strings.Join(operands, ", %") + " : " + strings.Repeat(example+", ", len(operands)-1) +
		example + " -> " + example
	return def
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
