package llvm

import (
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// elementwiseShape is the shape of intrinsics whose operands and result have one type.
func elementwiseShape(is mlir.TypeConstraint, names, exampleType string, props ...mlir.Prop) intrinsicShape {
	operands := operandsOf(is, names)
	values, types := "%"+strings.ReplaceAll(names, " ", ", %"), exampleType+strings.Repeat(", "+exampleType, len(operands)-1)
	return intrinsicShape{
		operands: operands, result: AnyType, props: props, traits: pureOfOneType, overloads: operands[0].Name,
		format: callLikeFormat, example: "%r = $op(" + values + ") : (" + types + ") -> " + exampleType,
	}
}

var (
	ofOneFloat    = elementwiseShape(floatLike, "in", "f32", fastMathProp)
	ofTwoFloats   = elementwiseShape(floatLike, "a b", "f32", fastMathProp)
	ofThreeFloats = elementwiseShape(floatLike, "a b c", "f32", fastMathProp)
	ofOneInt      = elementwiseShape(intLike, "in", "i32")
	ofTwoInts     = elementwiseShape(intLike, "a b", "i32")
	ofThreeInts   = elementwiseShape(intLike, "a b c", "i32")

	ofFloatAndInt = intrinsicShape{
		operands: mlir.Fields{{Name: "val", Is: floatLike}, {Name: "power", Is: mlir.AnySignlessInteger}},
		result:   AnyType, props: mlir.Props{fastMathProp}, traits: pureIntrinsic, overloads: "val power",
		format: callLikeFormat, example: "%r = $op(%x, %n) : (f32, i32) -> f32",
	}
	zeroCount = intrinsicShape{
		operands: operandsOf(intLike, "in"), result: AnyType, props: mlir.Props{needs("is_zero_poison", mlir.Bool)},
		traits: pureOfOneType, overloads: "in", example: `%r = "$op"(%x) <{is_zero_poison = false}> : (i32) -> i32`,
	}
	threeWayCompare = intrinsicShape{
		operands: operandsOf(intLike, "a b"), result: intLike, traits: mlir.Traits{mlir.Pure, mlir.SameOperandTypes},
		overloads: "res a", format: callLikeFormat, example: "%r = $op(%a, %b) : (i32, i32) -> i8",
	}
	overflowChecked = intrinsicShape{
		operands: operandsOf(intLike, "lhs rhs"), result: AnyType, traits: mlir.Traits{mlir.Pure, mlir.SameOperandElemTypes},
		overloads: "res.0", example: `%r = "$op"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>`,
	}
)

func roundingToInt(is mlir.TypeConstraint) intrinsicShape {
	return intrinsicShape{
		operands: operandsOf(is, "val"), result: AnyType, traits: pureIntrinsic, overloads: "res val",
		format: callLikeFormat, example: "%r = $op(%x) : (f32) -> i64",
	}
}

func floatToPair(overloads, exampleSecond string) intrinsicShape {
	return intrinsicShape{
		operands: operandsOf(floatLike, "val"), result: AnyType, props: mlir.Props{fastMathProp}, traits: pureIntrinsic,
		overloads: overloads, format: callLikeFormat, example: "%r = $op(%x) : (f32) -> !llvm.struct<(f32, " + exampleSecond + ")>",
	}
}

// The intrinsics on floats.
var (
	FAbsDef      = ofOneFloat.computing("fabs", opcode.FAbs, "clears the sign of a float.")
	CopySignDef  = ofTwoFloats.computing("copysign", opcode.CopySign, "gives a the sign of b.")
	SqrtDef      = ofOneFloat.computing("sqrt", opcode.Sqrt, "takes the square root.")
	ExpDef       = ofOneFloat.computing("exp", opcode.Exp, "raises e to a power.")
	Exp2Def      = ofOneFloat.computing("exp2", opcode.Exp2, "raises 2 to a power.")
	Exp10Def     = ofOneFloat.computing("exp10", opcode.Exp10, "raises 10 to a power.")
	LogDef       = ofOneFloat.computing("log", opcode.Log, "takes the natural logarithm.")
	Log2Def      = ofOneFloat.computing("log2", opcode.Log2, "takes the logarithm to base 2.")
	Log10Def     = ofOneFloat.computing("log10", opcode.Log10, "takes the logarithm to base 10.")
	PowDef       = ofTwoFloats.computing("pow", opcode.Pow, "raises a to the power b.")
	PowIDef      = ofFloatAndInt.computing("powi", opcode.PowI, "raises a float to an integer power.")
	LdexpDef     = ofFloatAndInt.computing("ldexp", opcode.Ldexp, "multiplies a float by a power of 2.")
	FrexpDef     = floatToPair("res.0 res.1", "i32").op("frexp", "splits a float into a fraction and a power of 2.")
	SinDef       = ofOneFloat.computing("sin", opcode.Sin, "takes the sine.")
	CosDef       = ofOneFloat.computing("cos", opcode.Cos, "takes the cosine.")
	TanDef       = ofOneFloat.computing("tan", opcode.Tan, "takes the tangent.")
	SinCosDef    = floatToPair("val", "f32").op("sincos", "takes the sine and the cosine.")
	ASinDef      = ofOneFloat.computing("asin", opcode.Asin, "takes the arc sine.")
	ACosDef      = ofOneFloat.computing("acos", opcode.Acos, "takes the arc cosine.")
	ATanDef      = ofOneFloat.computing("atan", opcode.Atan, "takes the arc tangent.")
	ATan2Def     = ofTwoFloats.computing("atan2", opcode.Atan2, "takes the angle of the point (b, a).")
	SinhDef      = ofOneFloat.computing("sinh", opcode.Sinh, "takes the hyperbolic sine.")
	CoshDef      = ofOneFloat.computing("cosh", opcode.Cosh, "takes the hyperbolic cosine.")
	TanhDef      = ofOneFloat.computing("tanh", opcode.Tanh, "takes the hyperbolic tangent.")
	FMADef       = ofThreeFloats.computing("fma", opcode.FMA, "computes a*b + c with one rounding.")
	FMulAddDef   = ofThreeFloats.computing("fmuladd", opcode.FMulAdd, "computes a*b + c with one rounding or two, whichever is faster.")
	MaxNumDef    = ofTwoFloats.computing("maxnum", opcode.MaxNum, "takes the larger float, or the other if one is a quiet NaN.")
	MinNumDef    = ofTwoFloats.computing("minnum", opcode.MinNum, "takes the smaller float, or the other if one is a quiet NaN.")
	MaximumDef   = ofTwoFloats.computing("maximum", opcode.Maximum, "takes the larger float, or NaN if either is one.")
	MinimumDef   = ofTwoFloats.computing("minimum", opcode.Minimum, "takes the smaller float, or NaN if either is one.")
	CeilDef      = ofOneFloat.computing("ceil", opcode.Ceil, "rounds up to a whole number.")
	FloorDef     = ofOneFloat.computing("floor", opcode.Floor, "rounds down to a whole number.")
	FTruncDef    = ofOneFloat.computing("trunc", opcode.FTrunc, "rounds toward zero to a whole number.")
	RoundDef     = ofOneFloat.computing("round", opcode.Round, "rounds to the nearest whole number, ties away from zero.")
	RoundEvenDef = ofOneFloat.computing("roundeven", opcode.RoundEven, "rounds to the nearest whole number, ties to even.")
	RintDef      = ofOneFloat.computing("rint", opcode.Rint,
		"rounds to a whole number in the current mode, and may signal that this was inexact.")
	NearbyIntDef = ofOneFloat.computing("nearbyint", opcode.NearbyInt, "rounds to a whole number in the current mode.")
	LRoundDef    = roundingToInt(floatLike).op("lround", "rounds to the nearest long, ties away from zero.")
	LLRoundDef   = roundingToInt(AnyFloat).op("llround", "rounds to the nearest long long, ties away from zero.")
	LRintDef     = roundingToInt(floatLike).op("lrint", "rounds to a long in the current mode.")
	LLRintDef    = roundingToInt(floatLike).op("llrint", "rounds to a long long in the current mode.")

	IsFPClassDef = intrinsicShape{
		operands: operandsOf(floatLike, "in"), result: AnyType, props: mlir.Props{needs("bit", mlir.Int32)},
		traits: pureIntrinsic, overloads: "in", example: `%r = "$op"(%x) <{bit = 3 : i32}> : (f32) -> i1`,
	}.op("is.fpclass", "tests whether a float is in one of some classes. From bit 0 they are: signalling NaN, quiet NaN, "+
		"negative infinite, normal, subnormal and zero, positive zero, subnormal, normal and infinite.")
)

// The intrinsics on integers.
var (
	AbsDef = intrinsicShape{
		operands: operandsOf(intLike, "in"), result: AnyType, props: mlir.Props{needs("is_int_min_poison", mlir.Bool)},
		traits: pureIntrinsic, overloads: "in", example: `%r = "$op"(%x) <{is_int_min_poison = true}> : (i32) -> i32`,
	}.computing("abs", opcode.Abs, "takes the magnitude of a signed integer.")

	SMaxDef       = ofTwoInts.computing("smax", opcode.SMax, "takes the larger signed integer.")
	SMinDef       = ofTwoInts.computing("smin", opcode.SMin, "takes the smaller signed integer.")
	UMaxDef       = ofTwoInts.computing("umax", opcode.UMax, "takes the larger unsigned integer.")
	UMinDef       = ofTwoInts.computing("umin", opcode.UMin, "takes the smaller unsigned integer.")
	SCmpDef       = threeWayCompare.op("scmp", "compares signed integers, giving -1, 0 or 1.")
	UCmpDef       = threeWayCompare.op("ucmp", "compares unsigned integers, giving -1, 0 or 1.")
	BitReverseDef = ofOneInt.computing("bitreverse", opcode.BitReverse, "reverses the order of bits.")
	ByteSwapDef   = ofOneInt.computing("bswap", opcode.BSwap, "reverses the order of bytes.")
	CtPopDef      = ofOneInt.computing("ctpop", opcode.CtPop, "counts the bits that are set.")
	CtlzDef       = zeroCount.computing("ctlz", opcode.Ctlz, "counts the leading zero bits.")
	CttzDef       = zeroCount.computing("cttz", opcode.Cttz, "counts the trailing zero bits.")
	FShlDef       = ofThreeInts.computing("fshl", opcode.FShl, "shifts a and b, joined, left by c and takes the upper half.")
	FShrDef       = ofThreeInts.computing("fshr", opcode.FShr, "shifts a and b, joined, right by c and takes the lower half.")
	SAddSatDef    = ofTwoInts.computing("sadd.sat", opcode.SAddSat, "adds signed integers, clamping the sum.")
	UAddSatDef    = ofTwoInts.computing("uadd.sat", opcode.UAddSat, "adds unsigned integers, clamping the sum.")
	SSubSatDef    = ofTwoInts.computing("ssub.sat", opcode.SSubSat, "subtracts signed integers, clamping the difference.")
	USubSatDef    = ofTwoInts.computing("usub.sat", opcode.USubSat, "subtracts unsigned integers, clamping the difference.")
	SShlSatDef    = ofTwoInts.op("sshl.sat", "shifts a signed integer left, clamping the result.")
	UShlSatDef    = ofTwoInts.op("ushl.sat", "shifts an unsigned integer left, clamping the result.")

	SAddWithOverflowDef = overflowChecked.op("sadd.with.overflow", "adds signed integers and tells whether that overflowed.")
	UAddWithOverflowDef = overflowChecked.op("uadd.with.overflow", "adds unsigned integers and tells whether that overflowed.")
	SSubWithOverflowDef = overflowChecked.op("ssub.with.overflow", "subtracts signed integers and tells whether that overflowed.")
	USubWithOverflowDef = overflowChecked.op("usub.with.overflow", "subtracts unsigned integers and tells whether that overflowed.")
	SMulWithOverflowDef = overflowChecked.op("smul.with.overflow", "multiplies signed integers and tells whether that overflowed.")
	UMulWithOverflowDef = overflowChecked.op("umul.with.overflow", "multiplies unsigned integers and tells whether that overflowed.")
)

// The conversions that respect the floating-point environment. In LLVM IR their
// enums are the metadata strings "round.NAME" and "fpexcept.NAME".
var (
	RoundingModeDef = &mlir.EnumDef{
		Doc: "says which way an inexact result goes.",
		Cases: mlir.EnumCases{
			{Name: "towardzero", Value: 0, GoName: "RoundTowardZero"},
			{Name: "tonearest", Value: 1, GoName: "RoundToNearest"},
			{Name: "upward", Value: 2, GoName: "RoundUpward"},
			{Name: "downward", Value: 3, GoName: "RoundDownward"},
			{Name: "tonearestaway", Value: 4, GoName: "RoundToNearestAway"},
			{Name: "dynamic", Value: 7, GoName: "RoundDynamic"},
		},
	}
	FPExceptionBehaviorDef = &mlir.EnumDef{
		Doc: "says how faithfully floating-point exceptions must be raised.",
		Cases: mlir.EnumCases{
			{Name: "ignore", Value: 0, GoName: "FPExceptIgnore"},
			{Name: "maytrap", Value: 1, GoName: "FPExceptMayTrap"},
			{Name: "strict", Value: 2, GoName: "FPExceptStrict"},
		},
	}

	ConstrainedUIToFPDef  = constrainedCast("uitofp", "i32 to f32", true, "converts an unsigned integer to a float")
	ConstrainedSIToFPDef  = constrainedCast("sitofp", "i32 to f32", true, "converts a signed integer to a float")
	ConstrainedFPTruncDef = constrainedCast("fptrunc", "f64 to f32", true, "narrows a float")
	ConstrainedFPExtDef   = constrainedCast("fpext", "f32 to f64", false, "widens a float")
)

func constrainedCast(name, exampleTypes string, rounds bool, doc string) *mlir.OpDef {
	s := intrinsicShape{operands: operandsOf(AnyType, "arg"), result: AnyType, overloads: "res arg", format: "$arg", example: "%r = $op %x"}
	if rounds {
		s.props = mlir.Props{needs("roundingmode", RoundingModeDef)}
		s.format += " $roundingmode"
		s.example += " towardzero"
	}
	s.props = append(s.props, needs("fpExceptionBehavior", FPExceptionBehaviorDef))
	s.format += " $fpExceptionBehavior attr-dict `:` type($arg) `to` type(results)"
	s.example += " strict : " + exampleTypes
	return s.op("experimental.constrained."+name, doc+", in a stated floating-point environment.")
}
