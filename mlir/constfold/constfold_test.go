package constfold_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/stretchr/testify/assert"
)

func Example() {
	ctx := mlir.NewContext()
	t := ctx.VectorType([]int64{3}, mlir.I8)
	result := ctx.NewBlock(t).Arg(0)
	fmt.Println(constfold.Binary(result, ctx.DenseInts(t, 1, 2, 127), ctx.DenseInts(t, 1), apint.Int.Add))
	// Output: dense<[2, 3, -128]> : vector<3xi8>
}

func TestOneUndefinedElementStopsTheFold(t *testing.T) {
	ctx := mlir.NewContext()
	vec := ctx.VectorType([]int64{2}, mlir.I8)
	result := ctx.NewBlock(vec).Arg(0)
	divide := func(x, y apint.Int) (apint.Int, bool) {
		if y.IsZero() {
			return y, false
		}
		return x.UDiv(y), true
	}
	assert.Nil(t, constfold.TryBinary(result, ctx.DenseInts(vec, 6), ctx.DenseInts(vec, 0, 2), divide))
	assert.Same(t, ctx.DenseInts(vec, 2, 3), constfold.TryBinary(result, ctx.DenseInts(vec, 6), ctx.DenseInts(vec, 3, 2), divide))
	assert.Nil(t, constfold.TryBinary(result, ctx.DenseInts(vec, 6), nil, divide))
}

func TestSparseUnfoldsOnlyIfSmall(t *testing.T) {
	ctx := mlir.NewContext()
	negate := func(length int64) mlir.Attribute {
		shape := ctx.TensorType([]int64{length}, mlir.I8, nil)
		sparse := ctx.SparseAttr(shape, ctx.DenseInts(ctx.TensorType([]int64{1, 1}, mlir.I64, nil), 1),
			ctx.DenseInts(ctx.TensorType([]int64{1}, mlir.I8, nil), 5))
		return constfold.Unary(ctx.NewBlock(shape).Arg(0), sparse, apint.Int.Neg)
	}
	assert.Equal(t, "dense<[0, -5, 0]> : tensor<3xi8>", negate(3).String())
	assert.Nil(t, negate(1<<40))
}
