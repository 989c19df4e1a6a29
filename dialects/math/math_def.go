package math

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// The functions of one float.
var (
	AbsFDef      = unary("absf", opcode.FAbs, "clears the sign of a float.")
	AcosDef      = unary("acos", opcode.Acos, "gives the inverse cosine, in radians.")
	AcoshDef     = unary("acosh", opcode.Acosh, "gives the inverse hyperbolic cosine.")
	AsinDef      = unary("asin", opcode.Asin, "gives the inverse sine, in radians.")
	AsinhDef     = unary("asinh", opcode.Asinh, "gives the inverse hyperbolic sine.")
	AtanDef      = unary("atan", opcode.Atan, "gives the inverse tangent, in radians.")
	AtanhDef     = unary("atanh", opcode.Atanh, "gives the inverse hyperbolic tangent.")
	CbrtDef      = unary("cbrt", opcode.Cbrt, "gives the cube root.")
	CeilDef      = unary("ceil", opcode.Ceil, "rounds up to a whole number.")
	CosDef       = unary("cos", opcode.Cos, "gives the cosine of an angle in radians.")
	CoshDef      = unary("cosh", opcode.Cosh, "gives the hyperbolic cosine.")
	ErfDef       = unary("erf", opcode.Erf, "gives the error function.")
	ErfcDef      = unary("erfc", opcode.Erfc, "gives one minus the error function.")
	ExpDef       = unary("exp", opcode.Exp, "raises e to a power.")
	Exp2Def      = unary("exp2", opcode.Exp2, "raises two to a power.")
	Expm1Def     = unary("expm1", opcode.Expm1, "raises e to a power and subtracts one, accurately near zero.")
	FloorDef     = unary("floor", opcode.Floor, "rounds down to a whole number.")
	LogDef       = unary("log", opcode.Log, "gives the natural logarithm.")
	Log10Def     = unary("log10", opcode.Log10, "gives the logarithm to base ten.")
	Log1pDef     = unary("log1p", opcode.Log1p, "gives the natural logarithm of one plus a float, accurately near zero.")
	Log2Def      = unary("log2", opcode.Log2, "gives the logarithm to base two.")
	RoundDef     = unary("round", opcode.Round, "rounds to the nearest whole number, and halves away from zero.")
	RoundEvenDef = unary("roundeven", opcode.RoundEven, "rounds to the nearest whole number, and halves to the even one.")
	RsqrtDef     = unary("rsqrt", opcode.Rsqrt, "gives one over the square root.")
	SinDef       = unary("sin", opcode.Sin, "gives the sine of an angle in radians.")
	SinhDef      = unary("sinh", opcode.Sinh, "gives the hyperbolic sine.")
	SqrtDef      = unary("sqrt", opcode.Sqrt, "gives the square root.")
	TanDef       = unary("tan", opcode.Tan, "gives the tangent of an angle in radians.")
	TanhDef      = unary("tanh", opcode.Tanh, "gives the hyperbolic tangent.")
	TruncDef     = unary("trunc", opcode.FTrunc, "rounds toward zero to a whole number.")
)

// The functions of two or three floats.
var (
	Atan2Def    = binary("atan2", opcode.Atan2, "gives the angle, in radians, of the point whose y and x are its operands.")
	CopySignDef = binary("copysign", opcode.CopySign, "gives the first float with the sign of the second.")
	PowFDef     = binary("powf", opcode.Pow, "raises a float to a float power.")
	FMADef      = floatOp("fma", opcode.FMA, "gives a * b + c, rounded once.", "%a, %b, %c", "$a `,` $b `,` $c", "a", "b", "c")
	ClampFDef   = floatOp("clampf", opcode.Expands(clamp), "limits a float to a range.",
		"%a to [%low, %high]", "$value `to` ` ` `[` $min `,` $max `]`", "value", "min", "max")
)

// The tests of what kind of number a float is.
var (
	IsFiniteDef = classifier("isfinite", opcode.IsFinite, "tells whether a float is neither infinite nor NaN.")
	IsInfDef    = classifier("isinf", opcode.IsInf, "tells whether a float is an infinity.")
	IsNaNDef    = classifier("isnan", opcode.IsNaN, "tells whether a float is NaN.")
	IsNormalDef = classifier("isnormal", opcode.IsNormal, "tells whether a float is finite, and neither zero nor subnormal.")
)

// The functions of integers.
var (
	AbsIDef  = intUnary("absi", opcode.Abs, "gives the magnitude of a signed integer.")
	CtlzDef  = intUnary("ctlz", opcode.Ctlz, "counts the clear bits above the highest set bit.")
	CttzDef  = intUnary("cttz", opcode.Cttz, "counts the clear bits below the lowest set bit.")
	CtPopDef = intUnary("ctpop", opcode.CtPop, "counts the set bits.")
)

// IPowIDef defines math.ipowi.
var IPowIDef = &mlir.OpDef{
	Name:     "math.ipowi",
	Doc:      "raises a signed integer to a signed power.",
	Example:  "%r = math.ipowi %a, %b : i32",
	Operands: mlir.Fields{{Name: "lhs", Is: arith.IntLike}, {Name: "rhs", Is: arith.IntLike}},
	Results:  mlir.Fields{{Name: "result", Is: arith.IntLike}},
	Traits:   mlir.Traits{uniform, opcode.IPow},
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
	Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.SameShapes, mlir.SameTypeOf("lhs", "result"), opcode.PowI},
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
	Traits:   mlir.Traits{uniform, mlir.NamedResults, opcode.Expands(sineAndCosine)},
	Format:   "$operand " + arith.FastMathSyntax + " attr-dict `:` type($operand)",
}

var (
	uniform  = mlir.Traits{mlir.Pure, mlir.SameTypes, mlir.Elementwise}
	fastMath = mlir.Props{arith.FastMathProp}
)

func clamp(op *mlir.Op, x []*opcode.Term) *opcode.Term {
	return withFlagsOf(op, opcode.Maximum, withFlagsOf(op, opcode.Minimum, x[0], x[2]), x[1])
}

func sineAndCosine(op *mlir.Op, x []*opcode.Term) []*opcode.Term {
	return []*opcode.Term{withFlagsOf(op, opcode.Sin, x[0]), withFlagsOf(op, opcode.Cos, x[0])}
}

func withFlagsOf(op *mlir.Op, code opcode.Code, x *opcode.Term, others ...*opcode.Term) *opcode.Term {
	return x.Compute(opcode.Operation{Code: code, Flags: opcode.FlagsOf(op)}, x.Type, others...)
}

func floats(names ...string) mlir.Fields {
	fields := make(mlir.Fields, len(names))
	for i, name := range names {
		fields[i] = mlir.Field{Name: name, Is: arith.FloatLike}
	}
	return fields
}

func floatOp(name string, meaning mlir.Trait, doc, example, syntax string, operands ...string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "math." + name,
		Doc:      doc,
		Example:  "%r = math." + name + " " + example + " : f32",
		Operands: floats(operands...),
		Results:  floats("result"),
		Props:    fastMath,
		Traits:   mlir.Traits{uniform, meaning},
		Format:   syntax + " " + arith.FastMathSyntax + " attr-dict `:` type($result)",
	}
}

func unary(name string, code opcode.Code, doc string) *mlir.OpDef {
	return floatOp(name, code, doc, "%a", "$operand", "operand")
}

func binary(name string, code opcode.Code, doc string) *mlir.OpDef {
	return floatOp(name, code, doc, "%a, %b", "$lhs `,` $rhs", "lhs", "rhs")
}

func classifier(name string, code opcode.Code, doc string) *mlir.OpDef {
	def := unary(name, code, doc)
	def.Results = mlir.Fields{{Name: "result", Is: arith.BoolLike}}
	def.Traits = mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.BoolShapeOf("operand", "result"), code}
	def.Format = "$operand attr-dict `:` type($operand)"
	return def
}

func intUnary(name string, code opcode.Code, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "math." + name,
		Doc:      doc,
		Example:  "%r = math." + name + " %a : i32",
		Operands: mlir.Fields{{Name: "operand", Is: arith.IntLike}},
		Results:  mlir.Fields{{Name: "result", Is: arith.IntLike}},
		Traits:   mlir.Traits{uniform, code},
		Format:   "$operand attr-dict `:` type($result)",
	}
}
