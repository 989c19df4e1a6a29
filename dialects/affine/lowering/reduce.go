package lowering

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// A reducer is an operation with the value that it leaves the other operand alone with.
type reducer struct {
	combine binaryOp
	unit    float64
}

// The minima and maxima of integers are missing, because affine.parallel has them only for signed and
// unsigned types, on which arith does not compute.
var reducers = map[arith.RMWKind]reducer{
	arith.RMWAddF: {arith.AddF, 0}, arith.RMWMulF: {arith.MulF, 1},
	arith.RMWMaximumF: {arith.MaximumF, math.Inf(-1)}, arith.RMWMinimumF: {arith.MinimumF, math.Inf(1)},
	arith.RMWMaxNumF: {arith.MaxNumF, math.NaN()}, arith.RMWMinNumF: {arith.MinNumF, math.NaN()},
	arith.RMWAddI: {arith.AddI, 0}, arith.RMWMulI: {arith.MulI, 1},
	arith.RMWAndI: {arith.AndI, -1}, arith.RMWOrI: {arith.OrI, 0}, arith.RMWXOrI: {arith.XOrI, 0},
}

// reducerOf returns the zero reducer if there is none.
func reducerOf(kind arith.RMWKind, t mlir.Type) reducer {
	if !mlir.IsSignless(t) && !mlir.AnyFloat.Accepts(t) {
		return reducer{}
	}
	return reducers[kind]
}

func (r reducer) identity(b mlir.Creator, t mlir.Type) *mlir.Value {
	if mlir.IsSignless(t) {
		return arith.ConstantInt(b, t, int64(r.unit))
	}
	return arith.ConstantFloat(b, t, r.unit)
}
