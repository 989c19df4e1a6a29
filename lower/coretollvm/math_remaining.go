package coretollvm

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/lazy"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// RemainingMath is convert-remaining-math-to-llvm, which MLIR does not have. Run before [MathPass], it also
// takes expm1 and log1p from the C library.
var RemainingMath = lazy.Pass("convert-remaining-math-to-llvm",
	"converts the math ops that LLVM has no intrinsic for, some to calls of the C library.",
	func() []*convert.Pattern {
		return append([]*convert.Pattern{
			libm(math.AcoshDef), libm(math.AsinhDef), libm(math.AtanhDef), libm(math.CbrtDef),
			libm(math.ErfDef), libm(math.ErfcDef), libm(math.Expm1Def), libm(math.Log1pDef),
		}, MathExpansions()...)
	})

// MathExpansions returns those patterns of [RemainingMath] that need no library.
func MathExpansions() []*convert.Pattern {
	return []*convert.Pattern{
		classify(math.IsInfDef, classInf), classify(math.IsNormalDef, classNormal), lowerClampF, lowerIPowI,
	}
}

func libm(def *mlir.OpDef) *convert.Pattern {
	name := strings.TrimPrefix(def.Name, "math.")
	return Library(def, name+"f", name)
}

// Library returns the pattern that calls a function for each element: one for f32, to which
// narrower floats are widened, and one for f64. It declines ops that fail a check.
func Library(def *mlir.OpDef, forF32, forF64 string, checks ...tollvm.Check) *convert.Pattern {
	return tollvm.Scalarized(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
		switch t {
		case mlir.F64:
			return tollvm.TypesOf(r).Call(r, forF64, t, x...)
		case mlir.F32:
			return tollvm.TypesOf(r).Call(r, forF32, t, x...)
		}
		for i, v := range x {
			x[i] = llvm.FPExt(r, mlir.F32, v)
		}
		return llvm.FPTrunc(r, t, tollvm.TypesOf(r).Call(r, forF32, mlir.F32, x...))
	}, append(checks, atMost64Bits)...)
}

func atMost64Bits(r *convert.Rewriter, op mlir.OpLike) bool {
	if mlir.BitWidth(mlir.ElemType(op.Op().Result(0).Type())) > 64 {
		r.Decline("its elements have more than 64 bits")
		return false
	}
	return true
}

var lowerClampF = tollvm.Elementwise(math.ClampFDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	return Create(r, op, llvm.MaximumDef, t, Create(r, op, llvm.MinimumDef, t, x[0], x[2]), x[1])
})

// lowerIPowI squares and multiplies once for each bit of the exponent, and so needs no loop.
var lowerIPowI = tollvm.Elementwise(math.IPowIDef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	base, exponent := x[0], x[1]
	zero, one := llvm.ConstantInt(r, t, 0), llvm.ConstantInt(r, t, 1)
	power, bits := one, exponent
	for range mlir.BitWidth(mlir.ElemType(t)) {
		power = llvm.Mul(r, llvm.Mul(r, power, power), llvm.Select(r, llvm.ICmp(r, bits, zero, llvm.IntSLT), base, one))
		bits = llvm.Add(r, bits, bits)
	}
	// A negative power is a fraction, unless the base is 1 or -1.
	fraction := llvm.And(r, llvm.ICmp(r, exponent, zero, llvm.IntSLT), llvm.ICmp(r, llvm.Abs(r, t, base, false), one, llvm.IntNE))
	return llvm.Select(r, fraction, zero, power)
}, func(r *convert.Rewriter, op mlir.OpLike) bool {
	if mlir.BitWidth(mlir.ElemType(op.Op().Result(0).Type())) > maxPowerBits {
		r.Decline("its exponent has too many bits to unroll")
		return false
	}
	return true
})

const maxPowerBits = 4096
