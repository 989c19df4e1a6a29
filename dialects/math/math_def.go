package math

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// The functions of one float.
var (
	AbsFDef      = unary("absf", "clears the sign of a float.")
	AcosDef      = unary("acos", "gives the inverse cosine, in radians.")
	AcoshDef     = unary("acosh", "gives the inverse hyperbolic cosine.")
	AsinDef      = unary("asin", "gives the inverse sine, in radians.")
	AsinhDef     = unary("asinh", "gives the inverse hyperbolic sine.")
	AtanDef      = unary("atan", "gives the inverse tangent, in radians.")
	AtanhDef     = unary("atanh", "gives the inverse hyperbolic tangent.")
	CbrtDef      = unary("cbrt", "gives the cube root.")
	CeilDef      = unary("ceil", "rounds up to a whole number.")
	CosDef       = unary("cos", "gives the cosine of an angle in radians.")
	CoshDef      = unary("cosh", "gives the hyperbolic cosine.")
	ErfDef       = unary("erf", "gives the error function.")
	ErfcDef      = unary("erfc", "gives one minus the error function.")
	ExpDef       = unary("exp", "raises e to a power.")
	Exp2Def      = unary("exp2", "raises two to a power.")
	Expm1Def     = unary("expm1", "raises e to a power and subtracts one, accurately near zero.")
	FloorDef     = unary("floor", "rounds down to a whole number.")
	LogDef       = unary("log", "gives the natural logarithm.")
	Log10Def     = unary("log10", "gives the logarithm to base ten.")
	Log1pDef     = unary("log1p", "gives the natural logarithm of one plus a float, accurately near zero.")
	Log2Def      = unary("log2", "gives the logarithm to base two.")
	RoundDef     = unary("round", "rounds to the nearest whole number, and halves away from zero.")
	RoundEvenDef = unary("roundeven", "rounds to the nearest whole number, and halves to the even one.")
	RsqrtDef     = unary("rsqrt", "gives one over the square root.")
	SinDef       = unary("sin", "gives the sine of an angle in radians.")
	SinhDef      = unary("sinh", "gives the hyperbolic sine.")
	SqrtDef      = unary("sqrt", "gives the square root.")
	TanDef       = unary("tan", "gives the tangent of an angle in radians.")
	TanhDef      = unary("tanh", "gives the hyperbolic tangent.")
	TruncDef     = unary("trunc", "rounds toward zero to a whole number.")
)

// The functions of two or three floats.
var (
	Atan2Def    = binary("atan2", "gives the angle, in radians, of the point whose y and x are its operands.")
	CopySignDef = binary("copysign", "gives the first float with the sign of the second.")
	PowFDef     = binary("powf", "raises a float to a float power.")
	FMADef      = floatOp("fma", "gives a * b + c, rounded once.", "%a, %b, %c", "$a `,` $b `,` $c", "a", "b", "c")
	ClampFDef   = floatOp("clampf", "limits a float to a range.", "%a to [%low, %high]", "$value `to` ` ` `[` $min `,` $max `]`", "value", "min", "max")
)

// The tests of what kind of number a float is.
var (
	IsFiniteDef = classifier("isfinite", "tells whether a float is neither infinite nor NaN.")
	IsInfDef    = classifier("isinf", "tells whether a float is an infinity.")
	IsNaNDef    = classifier("isnan", "tells whether a float is NaN.")
	IsNormalDef = classifier("isnormal", "tells whether a float is finite, and neither zero nor subnormal.")
)

// The functions of integers.
var (
	AbsIDef  = intUnary("absi", "gives the magnitude of a signed integer.")
	CtlzDef  = intUnary("ctlz", "counts the clear bits above the highest set bit.")
	CttzDef  = intUnary("cttz", "counts the clear bits below the lowest set bit.")
	CtPopDef = intUnary("ctpop", "counts the set bits.")
)

// IPowIDef defines math.ipowi.
var IPowIDef = &mlir.OpDef{
	Name:     "math.ipowi",
	Doc:      "raises a signed integer to a signed power.",
	Example:  "%r = math.ipowi %a, %b : i32",
	Operands: mlir.Fields{{Name: "lhs", Is: arith.IntLike}, {Name: "rhs", Is: arith.IntLike}},
	Results:  mlir.Fields{{Name: "result", Is: arith.IntLike}},
	Traits:   uniform,
	Format:   "$lhs `,` $rhs attr-dict `:` type($result)",
}

// FPowIDef defines math.fpowi.
var FPowIDef = &mlir.OpDef{
	Name:     "math.fpowi",
	Doc:      "raises a float to a signed integer power.",
	Example:  "%r = math.fpowi %a, %n : f32, i32",
	Operands: mlir.Fields{{Name: "lhs", Is: arith.FloatLike}, {Name: "rhs", Is: arith.IntLike}},
	Results:  floats("result"),
	Props:    fastMath,
	Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.SameShapes, mlir.SameTypeOf("lhs", "result")},
	Format:   "$lhs `,` $rhs " + arith.FastMathSyntax + " attr-dict `:` type($lhs) `,` type($rhs)",
}

// SincosDef defines math.sincos.
var SincosDef = &mlir.OpDef{
	Name:     "math.sincos",
	Doc:      "gives both the sine and the cosine of an angle in radians.",
	Example:  "%sin, %cos = math.sincos %a : f32",
	Operands: floats("operand"),
	Results:  floats("sin", "cos"),
	Props:    fastMath,
	Traits:   mlir.Traits{uniform, mlir.NamedResults},
	Format:   "$operand " + arith.FastMathSyntax + " attr-dict `:` type($operand)",
}

var (
	uniform  = mlir.Traits{mlir.Pure, mlir.SameTypes, mlir.Elementwise}
	fastMath = mlir.Props{arith.FastMathProp}
)

func floats(names ...string) mlir.Fields {
	fields := make(mlir.Fields, len(names))
	for i, name := range names {
		fields[i] = mlir.Field{Name: name, Is: arith.FloatLike}
	}
	return fields
}

func floatOp(name, doc, example, syntax string, operands ...string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "math." + name,
		Doc:      doc,
		Example:  "%r = math." + name + " " + example + " : f32",
		Operands: floats(operands...),
		Results:  floats("result"),
		Props:    fastMath,
		Traits:   uniform,
		Format:   syntax + " " + arith.FastMathSyntax + " attr-dict `:` type($result)",
	}
}

func unary(name, doc string) *mlir.OpDef { return floatOp(name, doc, "%a", "$operand", "operand") }

func binary(name, doc string) *mlir.OpDef {
	return floatOp(name, doc, "%a, %b", "$lhs `,` $rhs", "lhs", "rhs")
}

func classifier(name, doc string) *mlir.OpDef {
	def := unary(name, doc)
	def.Results = mlir.Fields{{Name: "result", Is: arith.BoolLike}}
	def.Traits = mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.BoolShapeOf("operand", "result")}
	def.Format = "$operand attr-dict `:` type($operand)"
	return def
}

func intUnary(name, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "math." + name,
		Doc:      doc,
		Example:  "%r = math." + name + " %a : i32",
		Operands: mlir.Fields{{Name: "operand", Is: arith.IntLike}},
		Results:  mlir.Fields{{Name: "result", Is: arith.IntLike}},
		Traits:   uniform,
		Format:   "$operand attr-dict `:` type($result)",
	}
}
