package lowering

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// The minima and maxima of integers are missing, because affine.parallel has them only for signed and
// unsigned types, on which arith does not compute.
var reducers = map[arith.RMWKind]binaryOp{
	arith.RMWAddF: arith.AddF, arith.RMWMulF: arith.MulF,
	arith.RMWMaximumF: arith.MaximumF, arith.RMWMinimumF: arith.MinimumF, arith.RMWMaxNumF: arith.MaxNumF, arith.RMWMinNumF: arith.MinNumF,
	arith.RMWAddI: arith.AddI, arith.RMWMulI: arith.MulI, arith.RMWAndI: arith.AndI, arith.RMWOrI: arith.OrI, arith.RMWXOrI: arith.XOrI,
}

func canReduce(kind arith.RMWKind, t mlir.Type) bool {
	return reducers[kind] != nil && (mlir.IsSignless(t) || mlir.AnyFloat.Accepts(t))
}

// identity builds the value that a reduction starts from.
func identity(b mlir.Creator, kind arith.RMWKind, t mlir.Type) *mlir.Value {
	if float, ok := t.(*mlir.FloatType); ok {
		return arith.Constant(b, b.Context().ExactFloatAttr(kind.Start(float.Format())))
	}
	return arith.Constant(b, b.Context().WideIntAttr(t, kind.Code().IntIdentity(mlir.BitWidth(t))))
}
