package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The ops on each element of one tensor.
var (
	NegateDef            = unary("negate", numeric, "flips the sign of each element. Integers wrap.")
	SignDef              = unary("sign", Signed|inexact, "gives -1 or 1 by the sign, or x/|x| if x is complex. Zeros and NaNs stay.")
	NotDef               = unary("not", Boolean|integer, "flips each bit.")
	PopcntDef            = unary("popcnt", integer, "counts the set bits of each element.")
	CountLeadingZerosDef = unary("count_leading_zeros", integer, "counts the clear bits above the highest set bit.")
	CeilDef              = unary("ceil", Floating|Quantized, "rounds up to whole numbers.")
	FloorDef             = unary("floor", Floating|Quantized, "rounds down to whole numbers.")
	RoundNearestAFZDef   = unary("round_nearest_afz", Floating|Quantized, "rounds to whole numbers, and halves away from zero.")
	RoundNearestEvenDef  = unary("round_nearest_even", Floating|Quantized, "rounds to whole numbers, and halves to the even one.")

	CbrtDef                = function("cbrt", "gives cube roots.")
	CosineDef              = function("cosine", "gives cosines.")
	ExponentialDef         = function("exponential", "raises e to the power of each element.")
	ExponentialMinusOneDef = function("exponential_minus_one", "gives e^x - 1, accurately near zero.")
	LogDef                 = function("log", "gives natural logarithms.")
	LogPlusOneDef          = function("log_plus_one", "gives log(1 + x), accurately near zero.")
	LogisticDef            = function("logistic", "gives 1 / (1 + e^-x).")
	RsqrtDef               = function("rsqrt", "gives one over each square root.")
	SineDef                = function("sine", "gives sines.")
	SqrtDef                = function("sqrt", "gives square roots.")
	TanDef                 = function("tan", "gives tangents.")
	TanhDef                = function("tanh", "gives hyperbolic tangents.")

	AbsDef  = measure("abs", Signed|inexact, "gives magnitudes. The least integer stays as it is.")
	RealDef = measure("real", Floating|ComplexNumber, "gives real parts.")
	ImagDef = measure("imag", Floating|ComplexNumber, "gives imaginary parts, which are zero for floats.")
)

// The ops on each pair of elements of two tensors.
var (
	AddDef       = binary("add", anyKind, "adds. For booleans that is or.", mlir.Commutative)
	MultiplyDef  = binary("multiply", anyKind, "multiplies. For booleans that is and.", mlir.Commutative)
	MaximumDef   = binary("maximum", anyKind, "gives the greater of each pair, or NaN if that has one.", mlir.Commutative)
	MinimumDef   = binary("minimum", anyKind, "gives the lesser of each pair, or NaN if that has one.", mlir.Commutative)
	AndDef       = binary("and", Boolean|integer, "keeps the bits that both have.", mlir.Commutative)
	OrDef        = binary("or", Boolean|integer, "keeps the bits that either has.", mlir.Commutative)
	XorDef       = binary("xor", Boolean|integer, "keeps the bits that just one has.", mlir.Commutative)
	SubtractDef  = binary("subtract", numeric, "subtracts.")
	DivideDef    = binary("divide", numeric, "divides. Integers round toward zero, and have all bits set if the divisor is zero.")
	RemainderDef = binary("remainder", numeric, "gives remainders with the sign of the dividend. An integer stays if the divisor is zero.")
	PowerDef     = binary("power", numeric, "raises to powers.")
	Atan2Def     = binary("atan2", inexact, "gives the angle of each point, whose y comes first.")

	ShiftLeftDef            = binary("shift_left", integer, "shifts bits up. All leave if the count is negative or too great.")
	ShiftRightLogicalDef    = binary("shift_right_logical", integer, "shifts bits down, and fills with zeros.")
	ShiftRightArithmeticDef = binary("shift_right_arithmetic", integer, "shifts bits down, and fills with the highest.")
)

func sameAsOperands(s *site) mlir.Type { return s.sameTypes(s.operands...) }

// An arity is the operands of an op that works on each element, and its syntax. That has just one type if it serves for all.
type arity struct {
	operands        []string
	example, format string
}

var (
	oneOperand  = arity{[]string{"operand"}, " %x", "$operand attr-dict `:` custom<OneType>(type($operand), type($result))"}
	twoOperands = arity{[]string{"lhs", "rhs"}, " %a, %b", "$lhs `,` $rhs attr-dict `:` custom<OneType>(type($lhs), type($rhs), type($result))"}
	withinRange = arity{
		[]string{"min", "operand", "max"}, " %low, %x, %high",
		"$min `,` $operand `,` $max attr-dict `:` custom<OneType>(type($min), type($operand), type($max), type($result))",
	}
)

func elementwise(name string, kind Kind, doc string, traits mlir.Traits, takes arity) *mlir.OpDef {
	elem := "f32"
	if kind&Floating == 0 {
		elem = "i32"
	}
	example := "%r = stablehlo." + name + takes.example + " : tensor<4x" + elem + ">"
	return &mlir.OpDef{
		Name: "stablehlo." + name, Doc: doc, Example: example,
		Operands: each(tensorOf(kind), takes.operands...), Results: oneResult, Traits: traits, Format: takes.format,
	}
}

var likeOperands = pure(sameAsOperands)

func unary(name string, kind Kind, doc string) *mlir.OpDef {
	return elementwise(name, kind, doc, likeOperands, oneOperand)
}

func binary(name string, kind Kind, doc string, traits ...mlir.Trait) *mlir.OpDef {
	return elementwise(name, kind, doc, append(traits, likeOperands...), twoOperands)
}

func function(name, doc string) *mlir.OpDef {
	def := unary(name, inexact, doc)
	def.Props = accuracyProps
	return def
}

var accuracyProps = mlir.Props{{Name: "result_accuracy", Is: AccuracyDef, Optional: true, MakeDefault: defaultAccuracy}}

func defaultAccuracy(ctx *mlir.Context) mlir.Attribute {
	return ctx.DefinedAttr(AccuracyDef, nil, nil, nil, ctx.EnumAttr(AccuracyModeDef, 0))
}

func measure(name string, kind Kind, doc string) *mlir.OpDef {
	return elementwise(name, kind, doc, pure(func(s *site) mlir.Type { return s.ctx.WithElem(s.operand(0), partOf(s.elem(0))) }), oneOperand)
}

// The other ops that go element by element.
var (
	IsFiniteDef = &mlir.OpDef{
		Name: "stablehlo.is_finite", Doc: "tells which elements are neither infinite nor NaN.",
		Example:  "%r = stablehlo.is_finite %x : (tensor<4xf32>) -> tensor<4xi1>",
		Operands: each(tensorOf(Floating|Quantized), "x"), Results: each(anyTensor, "y"),
		Traits: pure(func(s *site) mlir.Type { return s.ctx.WithElem(s.operand(0), mlir.I1) }),
		Format: "$x" + signature,
	}
	ComplexDef = &mlir.OpDef{
		Name: "stablehlo.complex", Doc: "joins real and imaginary parts.",
		Example:  "%r = stablehlo.complex %re, %im : tensor<4xcomplex<f32>>",
		Operands: each(tensorOf(Floating), "lhs", "rhs"), Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.need(s.elem(0) == mlir.F32 || s.elem(0) == mlir.F64, "parts of f32 or f64, not %s", s.elem(0))
			return s.ctx.WithElem(sameAsOperands(s), s.ctx.ComplexType(s.elem(0)))
		}),
		Format: "$lhs `,` $rhs attr-dict `:` custom<ComplexType>(type($lhs), type($rhs), type($result))",
	}
	CompareDef = &mlir.OpDef{
		Name: "stablehlo.compare", Doc: "compares each pair of elements. Complex numbers go by their real parts first.",
		Example:  "%r = stablehlo.compare LT, %a, %b, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>",
		Operands: each(anyTensor, "lhs", "rhs"), Results: oneResult,
		Props:  mlir.Props{{Name: "comparison_direction", Is: DirectionDef}, optional("compare_type", OrderDef)},
		Traits: pure(compareType),
		Format: "$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?" + signature,
	}
	SelectDef = &mlir.OpDef{
		Name: "stablehlo.select", Doc: "takes each element from one of two tensors, by a condition for each or for all.",
		Example:  "%r = stablehlo.select %p, %a, %b : tensor<4xi1>, tensor<4xf32>",
		Operands: append(each(tensorOf(Boolean), "pred"), each(anyTensor, "on_true", "on_false")...), Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.spreads(0, 1)
			s.spreads(0, 2)
			return s.sameTypes(s.operands[1:]...)
		}),
		Format: "operands attr-dict `:` custom<SelectType>(type($pred), type($on_true), type($on_false), type($result))",
	}
	ClampDef = elementwise("clamp", anyKind, "limits each element to a range, whose ends may be the same for all.",
		pure(func(s *site) mlir.Type {
			s.sameElems(s.operands...)
			s.spreads(0, 1)
			s.spreads(2, 1)
			return s.operand(1)
		}), withinRange)
	ConvertDef = elementwise("convert", anyKind, "gives the nearest values of another type. To integers, floats truncate and saturate.",
		mlir.Traits{mlir.Pure, checked(keepsShape)}, oneOperand)
	ReducePrecisionDef = &mlir.OpDef{
		Name: "stablehlo.reduce_precision", Doc: "rounds each float as if to a format with fewer bits, and without subnormal numbers.",
		Example:  "%r = stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>",
		Operands: each(tensorOf(Floating|Quantized), "operand"), Results: oneResult,
		Props: mlir.Props{
			{Name: "exponent_bits", Is: mlir.IntWhere(mlir.Int32, "a positive i32", func(n int64) bool { return n > 0 })},
			{Name: "mantissa_bits", Is: mlir.IntWhere(mlir.Int32, "an i32 that is not negative", func(n int64) bool { return n >= 0 })},
		},
		Traits: likeOperands,
		Format: "$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict `:` " +
			"custom<OneType>(type($operand), type($result))",
	}
	BitcastConvertDef = &mlir.OpDef{
		Name:     "stablehlo.bitcast_convert",
		Doc:      "reads bits as another type. The side with the narrower one has a last dimension, low bits first.",
		Example:  "%r = stablehlo.bitcast_convert %x : (tensor<4xf32>) -> tensor<4x2xi16>",
		Operands: each(anyTensor, "operand"), Results: oneResult,
		Traits: mlir.Traits{mlir.Pure, checked(checkBitcast)},
		Format: "$operand" + signature,
	}
	UniformQuantizeDef = quantization("quantize", "gives the nearest quantized numbers.", Floating|Quantized, Quantized,
		"(tensor<4xf32>) -> "+quantizedExample)
	UniformDequantizeDef = quantization("dequantize", "gives the floats that quantized numbers stand for.", Quantized, Floating,
		"("+quantizedExample+") -> tensor<4xf32>")
)

const quantizedExample = "tensor<4x!quant.uniform<i8:f32, 5.000000e-01:3>>"

func quantization(name, doc string, from, to Kind, types string) *mlir.OpDef {
	def := elementwise("uniform_"+name, from, doc, mlir.Traits{mlir.Pure, checked(keepsShape)}, oneOperand)
	def.Results, def.Example = each(tensorOf(to), "result"), "%r = "+def.Name+" %x : "+types
	return def
}

func keepsShape(s *site) { s.gives(s.typed(s.shape(0), s.result(0).Elem())) }

// spreads checks that one operand has the shape of another, or rank 0.
func (s *site) spreads(i, over int) {
	if len(s.shape(i)) > 0 {
		s.sameShapes(s.operands[i], s.operands[over])
	}
}

func compareType(s *site) mlir.Type {
	t, order := sameAsOperands(s), mlir.EnumValue(s.props.Prop("compare_type"))
	suits := [...]Kind{anyKind, inexact, Floating | Quantized, Signed | Quantized, Boolean | Unsigned | Quantized}
	s.need(KindOf(t)&suits[order] != 0, "a comparison type that suits %s, not %s", s.elem(0), OrderDef.Text(order))
	return s.ctx.WithElem(t, mlir.I1)
}

func checkBitcast(s *site) {
	wide, narrow := s.operand(0), s.result(0)
	if (KindOf(wide)|KindOf(narrow))&Quantized != 0 {
		return
	}
	s.need((KindOf(wide) == ComplexNumber) == (KindOf(narrow) == ComplexNumber), "complex numbers on both sides or on neither")
	if Width(wide.Elem()) < Width(narrow.Elem()) {
		wide, narrow = narrow, wide
	}
	whole, part, shape := Width(wide.Elem()), Width(narrow.Elem()), wide.Shape()
	s.need(whole%part == 0, "one width to divide the other, not %d and %d", part, whole)
	if whole > part {
		shape = append(slices.Clip(shape), int64(whole/part))
	}
	s.need(compatibleShapes(shape, narrow.Shape()), "%s for the bits of %s, not %s", s.typed(shape, narrow.Elem()), wide, narrow)
}
