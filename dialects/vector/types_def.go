package vector

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

var (
	shapedVector = vectorWhere("a vector of rank 1 or more", func(t *mlir.VectorType) bool { return t.Rank() > 0 })
	fixedVector  = vectorWhere("a vector of fixed size", func(t *mlir.VectorType) bool { return !t.Scalable() })
	row          = vectorWhere("a vector of rank 1", func(t *mlir.VectorType) bool { return t.Rank() == 1 })
	scalableRow  = vectorWhere("a scalable vector of rank 1", func(t *mlir.VectorType) bool { return t.Rank() == 1 && t.Scalable() })
	shapedMask   = mlir.ShapedOf(shapedVector, mlir.I1)
	indexVector  = mlir.ShapedOf(shapedVector, mlir.AnyOf(mlir.AnyInteger, mlir.Index))
	i64List      = mlir.ArrayOf(mlir.Int64)
)

func vectorWhere(summary string, test func(*mlir.VectorType) bool) mlir.TypeConstraint {
	return mlir.TypeWhere(summary, func(t mlir.Type) bool {
		vector, ok := t.(*mlir.VectorType)
		return ok && test(vector)
	})
}

// keepsElem is the trait that the first result has the element type of the given operands.
func keepsElem(operands ...int) mlir.Trait {
	return mlir.NewTrait("KeepsElemType", func(op *mlir.Op) error {
		for _, i := range operands {
			if from, to := mlir.ElemType(op.Operand(i).Type()), mlir.ElemType(op.Result(0).Type()); from != to {
				return fmt.Errorf("needs operand #%d and its result to have the same element type, not %s and %s", i, from, to)
			}
		}
		return nil
	})
}

// typeOf returns the type of v if it is a vector, and otherwise nil.
func typeOf(v *mlir.Value) *mlir.VectorType { return mlir.Cast[*mlir.VectorType](v.Type()) }

// A dim is one dimension of a vector.
type dim struct {
	size     int64
	scalable bool
}

// dimsOf returns the dimensions of a vector, and none for any other type.
func dimsOf(t mlir.Type) []dim {
	vector, ok := t.(*mlir.VectorType)
	if !ok {
		return nil
	}
	dims := make([]dim, vector.Rank())
	for i, size := range vector.Shape() {
		dims[i] = dim{size, vector.Scalable() && vector.ScalableDims()[i]}
	}
	return dims
}

func vectorOf(ctx *mlir.Context, dims []dim, elem mlir.Type) *mlir.VectorType {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return ctx.ScalableVectorType(shape, scalable, elem)
}

// vectorOrScalar is vectorOf, but gives elem itself in place of rank zero.
func vectorOrScalar(ctx *mlir.Context, dims []dim, elem mlir.Type) mlir.Type {
	if len(dims) == 0 {
		return elem
	}
	return vectorOf(ctx, dims, elem)
}
