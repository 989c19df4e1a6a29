package arith

import "github.com/gomlir/gomlir/mlir"

// The types that arithmetic works on: a scalar, or a vector or tensor of it.
var (
	// IntLike has signless integers or indices.
	IntLike = like("a signless integer or index", isIntOrIndex)
	// FloatLike has floats.
	FloatLike = like("a float", isFloat)
	// BoolLike has i1.
	BoolLike = like("i1", mlir.I1.Accepts)
)

func isIntOrIndex(t mlir.Type) bool { return mlir.IsSignless(t) || t == mlir.Index }

func isFloat(t mlir.Type) bool {
	_, ok := t.(*mlir.FloatType)
	return ok
}

func isMemRef(t mlir.Type) bool {
	_, ok := t.(*mlir.MemRefType)
	return ok
}

// like is [mlir.Like] with a shorter description.
func like(scalar string, accepts func(mlir.Type) bool) mlir.TypeConstraint {
	return mlir.TypeWhere(scalar+", or a vector or tensor of that", func(t mlir.Type) bool {
		return accepts(t) || !isMemRef(t) && accepts(mlir.ElemType(t))
	})
}
