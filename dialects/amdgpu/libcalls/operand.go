package libcalls

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// classOf returns the kinds of number that operand i may be, given that the call's flags hold.
func (c *call) classOf(i int) known.Class {
	v := c.args[i]
	class := known.ClassOf(v)
	if lanes := lanesOf(v); lanes != nil {
		class = 0
		for _, x := range lanes {
			class |= classOfNumber(x)
		}
	} else if mlir.Is[*llvm.FAbsOp](v) {
		class &^= known.NegInf | known.Negative | known.NegZero
	}
	if c.flags.Has(llvm.FastMathNoNaNs) {
		class &^= known.NaN
	}
	if c.flags.Has(llvm.FastMathNoInfs) {
		class &^= known.Inf
	}
	return class
}

func classOfNumber(x float64) known.Class {
	if math.IsNaN(x) {
		return known.NaN
	}
	kinds := [2]known.Class{known.Positive, known.Negative}
	if x == 0 {
		kinds = [2]known.Class{known.PosZero, known.NegZero}
	} else if math.IsInf(x, 0) {
		kinds = [2]known.Class{known.PosInf, known.NegInf}
	}
	return kinds[math.Float64bits(x)>>63]
}

// mayBeOne reports whether any lane of operand i may be 1.
func (c *call) mayBeOne(i int) bool {
	if lanes := lanesOf(c.args[i]); lanes != nil {
		return slices.Contains(lanes, 1)
	}
	return !c.classOf(i).Never(known.Positive)
}

// fitsInt reports whether the floats of y are known to be whole numbers that an i32 holds.
func fitsInt(y *mlir.Value) bool {
	if lanes := lanesOf(y); lanes != nil {
		return !slices.ContainsFunc(lanes, func(n float64) bool { return n != math.Trunc(n) || n < math.MinInt32 || n > math.MaxInt32 })
	}
	signed := mlir.Is[*llvm.SIToFPOp](y)
	if !signed && !mlir.Is[*llvm.UIToFPOp](y) {
		return false
	}
	n := y.Op().Operand(0)
	if mlir.Is[*llvm.ZExtOp](n) {
		n, signed = n.Op().Operand(0), false
	} else if signed && mlir.Is[*llvm.SExtOp](n) {
		n = n.Op().Operand(0)
	}
	magnitudeBits := mlir.BitWidth(mlir.ElemType(n.Type()))
	if signed {
		magnitudeBits--
	}
	// A conversion that rounds could reach 2^31.
	return magnitudeBits <= min(31, mlir.FloatFormat(y.Type()).Precision())
}

// toInts converts floats that pass [fitsInt] to the integer type t, which keeps their low bits. A constant stays one.
func toInts(b mlir.Creator, y *mlir.Value, t mlir.Type) *mlir.Value {
	lanes := lanesOf(y)
	if lanes == nil {
		return llvm.FPToSI(b, t, y)
	}
	vector, ok := t.(*mlir.VectorType)
	if !ok {
		return llvm.ConstantInt(b, t, int64(lanes[0]))
	}
	numbers := make([]int64, len(lanes))
	for i, n := range lanes {
		numbers[i] = int64(n)
	}
	return llvm.Constant(b, t, b.Context().DenseInts(vector, numbers...))
}
