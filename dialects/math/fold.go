package math

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// fold computes only what MLIR does, so that the text is the same.
func fold(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	switch code := opcode.Of(op).Code; code {
	case "", opcode.FMA, opcode.PowI, opcode.Cbrt, opcode.Rsqrt:
		return nil
	case opcode.IsFinite, opcode.IsInf, opcode.IsNaN, opcode.IsNormal:
		if _, isSplat := mlir.ConstFloat(consts[0]); !isSplat {
			return nil
		}
	case opcode.FAbs, opcode.CopySign, opcode.Ceil, opcode.Floor, opcode.RoundEven,
		opcode.Abs, opcode.Ctlz, opcode.Cttz, opcode.CtPop, opcode.IPow:
	default:
		check := func(x, _ apfloat.Float) (apfloat.Float, bool) { return x, inDomain(code, x) }
		if constfold.TryBinary(op.Result(0), consts[0], consts[len(consts)-1], check) == nil {
			return nil
		}
	}
	return opcode.Fold(op, consts)
}

// inDomain reports whether MLIR would ask the C library for a function of x.
func inDomain(code opcode.Code, x apfloat.Float) bool {
	if x.Format() != apfloat.F32 && x.Format() != apfloat.F64 {
		return false
	}
	switch code {
	case opcode.Log, opcode.Log2, opcode.Log10, opcode.Sqrt:
		return !x.IsNegative()
	case opcode.Log1p:
		return x.IsNaN() || x.Float64() >= -1
	}
	return true
}
