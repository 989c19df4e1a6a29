package rocdl

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var (
	floatLike = llvm.ScalarOrVector(llvm.AnyFloat)

	approximation = shape{
		args: []arg{operand("arg", llvm.AnyFloat)}, result: llvm.AnyFloat, traits: pure, overloads: "res",
		format: "$arg qualified(type($arg)) attr-dict `->` qualified(type($res))", example: "%x f32 -> f32",
	}
)

// The functions that the hardware computes in one instruction. All but the median are approximate.
var (
	FMed3Def = shape{
		args: []arg{operand("src0", floatLike), operand("src1", floatLike), operand("src2", floatLike)}, result: floatLike,
		traits: mlir.Traits{mlir.Pure, mlir.SameTypeOf("res", "src0", "src1", "src2")}, overloads: "res",
		format: "$src0 `,` $src1 `,` $src2" + resultFormat, example: "%x, %low, %high : f32",
	}.op("fmed3", "is the median of three floats.")
	TanhDef = approximation.op("tanh", "is the hyperbolic tangent.")
	SinDef  = approximation.op("sin", "is the sine of an angle in whole turns.")
	CosDef  = approximation.op("cos", "is the cosine of an angle in whole turns.")
	RcpDef  = approximation.op("rcp", "is the reciprocal.")
	ExpDef  = approximation.op("exp", "stands for the exponential. LLVM's intrinsic of that name exports data, so the op has no translation.")
	Exp2Def = approximation.op("exp2", "is two to a power.")
	LogDef  = approximation.op("log", "is the logarithm to base two.")
	SqrtDef = approximation.op("sqrt", "is the square root.")
)
