package complex

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// The ops from two complex numbers to one.
var (
	AddDef   = binary("add", "adds two complex numbers.", opcode.Expands(partwise(opcode.FAdd)))
	SubDef   = binary("sub", "subtracts one complex number from another.", opcode.Expands(partwise(opcode.FSub)))
	MulDef   = binary("mul", "multiplies two complex numbers.", opcode.Expands(product))
	DivDef   = binary("div", "divides one complex number by another.")
	PowDef   = binary("pow", "raises a complex number to a complex power.")
	Atan2Def = binary("atan2", "gives the inverse tangent of the ratio of two complex numbers.")
)

// The ops from one complex number to another.
var (
	ConjDef  = unary("conj", "flips the sign of the imaginary part.", opcode.Expands(conjugate))
	CosDef   = unary("cos", "gives the cosine.")
	ExpDef   = unary("exp", "raises e to a complex power.")
	Expm1Def = unary("expm1", "raises e to a complex power and subtracts one.")
	LogDef   = unary("log", "gives the natural logarithm.")
	Log1pDef = unary("log1p", "gives the natural logarithm of one plus a complex number.")
	NegDef   = unary("neg", "flips the signs of both parts.", opcode.Expands(negation))
	RsqrtDef = unary("rsqrt", "gives one over the square root.")
	SignDef  = unary("sign", "divides a complex number by its magnitude, and leaves zero as it is.")
	SinDef   = unary("sin", "gives the sine.")
	SqrtDef  = unary("sqrt", "gives the square root.")
	TanDef   = unary("tan", "gives the tangent.")
	TanhDef  = unary("tanh", "gives the hyperbolic tangent.")
)

// The ops from a complex number to a float.
var (
	AbsDef   = measure("abs", "gives the magnitude.", "result")
	AngleDef = measure("angle", "gives the angle from the positive real axis, in radians.", "result")
	ReDef    = measure("re", "gives the real part.", "real", opcode.Real)
	ImDef    = measure("im", "gives the imaginary part.", "imaginary", opcode.Imaginary)
)

// The comparisons.
var (
	EqDef  = comparison("eq", "tells whether two complex numbers are equal in both parts.", opcode.Equal, opcode.And)
	NeqDef = comparison("neq", "tells whether two complex numbers differ in either part.",
		opcode.Unordered|opcode.Less|opcode.Greater, opcode.Or)
)

// PowIDef defines complex.powi.
var PowIDef = &mlir.OpDef{
	Name:     "complex.powi",
	Doc:      "raises a complex number to a signed integer power.",
	Example:  "%r = complex.powi %a, %n : complex<f32>, i32",
	Operands: mlir.Fields{{Name: "lhs", Is: floatComplex}, {Name: "rhs", Is: mlir.AnySignlessInteger}},
	Results:  complexResult,
	Props:    mlir.Props{{Name: "fastmath", Is: arith.FastMathDef, Optional: true}},
	Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.SameTypeOf("lhs", "result")},
	Format:   "$lhs `,` $rhs " + arith.FastMathSyntax + " attr-dict `:` type($result) `,` type($rhs)",
}

// CreateDef defines complex.create.
var CreateDef = &mlir.OpDef{
	Name:     "complex.create",
	Doc:      "makes a complex number from its two parts.",
	Example:  "%z = complex.create %x, %y : complex<f32>",
	Operands: mlir.Fields{{Name: "real", Is: mlir.AnyFloat}, {Name: "imaginary", Is: mlir.AnyFloat}},
	Results:  mlir.Fields{{Name: "complex", Is: floatComplex}},
	Traits: mlir.Traits{mlir.Pure, opcode.Complex, mlir.SameOperandTypes, partOf("real"), &mlir.Relation{
		From: "real", To: "complex", Summary: "a pair of the type of 'real'",
		Derive: func(ctx *mlir.Context, t mlir.Type) mlir.Type { return ctx.ComplexType(t) },
	}},
	Format: "$real `,` $imaginary attr-dict `:` type($complex)",
}

// ConstantDef defines complex.constant.
var ConstantDef = &mlir.OpDef{
	Name:    "complex.constant",
	Doc:     "gives a fixed complex number.",
	Example: "%i = complex.constant [0.0, 1.0] : complex<f64>",
	Props:   mlir.Props{{Name: "value", Is: mlir.AnyArrayAttr}},
	Results: mlir.Fields{{Name: "complex", Is: mlir.AnyComplex}},
	Traits:  mlir.Traits{mlir.ConstantLike, mlir.Pure},
	Format:  "$value attr-dict `:` type($complex)",
}

// BitcastDef defines complex.bitcast.
var BitcastDef = &mlir.OpDef{
	Name:     "complex.bitcast",
	Doc:      "reads the bits of a complex number as one integer or float, or the reverse.",
	Example:  "%bits = complex.bitcast %z : complex<f32> to i64",
	Operands: mlir.Fields{{Name: "operand"}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$operand attr-dict `:` type($operand) `to` type($result)",
}

// NumberDef defines #complex.number.
var NumberDef = &mlir.AttrDef{
	Name:    "complex.number",
	Doc:     "is a complex number whose parts are floats.",
	Example: "#complex.number<:f64 1.0, 2.0>",
	Params: mlir.Props{
		{Name: "real", Is: mlir.AnyFloatAttr},
		{Name: "imag", Is: mlir.AnyFloatAttr},
		{Name: "type", Is: mlir.TypeAttrOf(floatComplex)},
	},
	TypeParam: "type",
}

var (
	floatComplex = mlir.TypeWhere("a complex number of floats", func(t mlir.Type) bool {
		return mlir.AnyFloat.Accepts(partType(t))
	})
	twoComplex    = mlir.Fields{{Name: "lhs", Is: floatComplex}, {Name: "rhs", Is: floatComplex}}
	complexResult = mlir.Fields{{Name: "result", Is: floatComplex}}
	fastMath      = mlir.Props{arith.FastMathProp}
	uniform       = mlir.Traits{mlir.Pure, mlir.SameTypes, mlir.Elementwise}
)

// partType returns the type of the parts of a complex type, and nil for any other type.
func partType(t mlir.Type) mlir.Type {
	if t, ok := t.(*mlir.ComplexType); ok {
		return t.Elem()
	}
	return nil
}

func partOf(field string) mlir.Trait {
	return &mlir.Relation{From: "complex", To: field, Summary: "the type of the parts of 'complex'",
		Derive: func(_ *mlir.Context, t mlir.Type) mlir.Type { return partType(t) }}
}

func binary(name, doc string, meaning ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "complex." + name,
		Doc:      doc,
		Example:  "%r = complex." + name + " %a, %b : complex<f32>",
		Operands: twoComplex,
		Results:  complexResult,
		Props:    fastMath,
		Traits:   append(meaning, uniform),
		Format:   "$lhs `,` $rhs " + arith.FastMathSyntax + " attr-dict `:` type($result)",
	}
}

func unary(name, doc string, meaning ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "complex." + name,
		Doc:      doc,
		Example:  "%r = complex." + name + " %a : complex<f32>",
		Operands: mlir.Fields{{Name: "complex", Is: floatComplex}},
		Results:  complexResult,
		Props:    fastMath,
		Traits:   append(meaning, uniform),
		Format:   "$complex " + arith.FastMathSyntax + " attr-dict `:` type($complex)",
	}
}

func measure(name, doc, result string, meaning ...mlir.Trait) *mlir.OpDef {
	def := unary(name, doc)
	def.Results = mlir.Fields{{Name: result, Is: mlir.AnyFloat}}
	def.Traits = append(meaning, mlir.Pure, mlir.Elementwise, partOf(result))
	return def
}

func comparison(name, doc string, p opcode.Predicate, combine opcode.Code) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "complex." + name,
		Doc:      doc,
		Example:  "%r = complex." + name + " %a, %b : complex<f32>",
		Operands: twoComplex,
		Results:  mlir.Fields{{Name: "result", Is: mlir.I1}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.SameOperandTypes, opcode.Expands(compareParts(p, combine))},
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs)",
	}
}
