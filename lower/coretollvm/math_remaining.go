package coretollvm

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// RemainingMath is convert-remaining-math-to-llvm, which MLIR does not have. Run before [MathPass], it also
// takes expm1 and log1p from the C library.
var RemainingMath = tollvm.NewPass("convert-remaining-math-to-llvm",
	"converts the math ops that LLVM has no intrinsic for, some to calls of the C library.",
	func() []*convert.Pattern {
		return append(byOpcode(remainingMath()...),
			tollvm.Library(math.Expm1Def, "expm1f", "expm1"), tollvm.Library(math.Log1pDef, "log1pf", "log1p"))
	})

var prepareMath = pass.Prepare(math.Dialect, pass.Preparation{
	Pass: RemainingMath,
	After: map[*mlir.Dialect]string{
		arith.Dialect:  "it turns small floats into integers",
		affine.Dialect: "the casts that it leaves are no affine symbols",
	},
})

func remainingMath() []*mlir.OpDef {
	return append(withCode(math.Dialect, isRemaining), math.ClampFDef)
}

// isRemaining reports whether MLIR's convert-math-to-llvm leaves the op that has a code.
func isRemaining(code opcode.Code) bool {
	return slices.Contains([]opcode.Code{
		opcode.Acosh, opcode.Asinh, opcode.Atanh, opcode.Cbrt, opcode.Erf, opcode.Erfc, opcode.IsInf, opcode.IsNormal, opcode.IPow,
	}, code)
}
