package lowering

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/neutral"
	"github.com/gomlir/gomlir/mlir"
)

// A reducer is an operation with the value that it leaves the other operand alone with.
type reducer struct {
	combine binaryOp
	unit    float64
	// skipsNaN says that a NaN leaves it alone too.
	skipsNaN bool
}

// The minima and maxima of integers are missing, because affine.parallel has them only for signed and
// unsigned types, on which arith does not compute.
var reducers = map[arith.RMWKind]reducer{
	arith.RMWAddF: {arith.AddF, 0, false}, arith.RMWMulF: {arith.MulF, 1, false},
	arith.RMWMaximumF: {arith.MaximumF, math.Inf(-1), false}, arith.RMWMinimumF: {arith.MinimumF, math.Inf(1), false},
	arith.RMWMaxNumF: {arith.MaxNumF, math.Inf(-1), true}, arith.RMWMinNumF: {arith.MinNumF, math.Inf(1), true},
	arith.RMWAddI: {arith.AddI, 0, false}, arith.RMWMulI: {arith.MulI, 1, false},
	arith.RMWAndI: {arith.AndI, -1, false}, arith.RMWOrI: {arith.OrI, 0, false}, arith.RMWXOrI: {arith.XOrI, 0, false},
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
	return arith.Constant(b, b.Context().ExactFloatAttr(neutral.Float(t.(*mlir.FloatType).Format(), r.unit, r.skipsNaN)))
}
