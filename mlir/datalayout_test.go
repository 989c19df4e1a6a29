package mlir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir"
)

func TestDataLayout(t *testing.T) {
	ctx := mlir.NewContext()
	aligns := func(bits ...int64) mlir.Attribute {
		return ctx.DenseInts(ctx.VectorType([]int64{int64(len(bits))}, mlir.I64), bits...)
	}
	plain, given := mlir.NewDataLayout(), mlir.NewDataLayout(
		mlir.LayoutEntry{Key: mlir.I64, Value: aligns(64, 128)},
		mlir.LayoutEntry{Key: mlir.I16, Value: aligns(32)},
		mlir.LayoutEntry{Key: mlir.I16, Value: aligns(8)},
		mlir.LayoutEntry{Key: mlir.F80, Value: aligns(32)},
		mlir.LayoutEntry{Key: mlir.Index, Value: ctx.IntAttr(mlir.I32, 16)},
	)
	for _, c := range []struct {
		in   *mlir.DataLayout
		t    mlir.Type
		want [4]int64 // size, stride, alignment, preferred alignment
	}{
		{plain, mlir.I1, [4]int64{1, 1, 1, 1}},
		{plain, ctx.IntType(24), [4]int64{3, 4, 4, 4}},
		{plain, mlir.I64, [4]int64{8, 8, 4, 8}},
		{plain, mlir.Index, [4]int64{8, 8, 4, 8}},
		{plain, mlir.F80, [4]int64{10, 16, 16, 16}},
		{plain, ctx.ComplexType(mlir.F80), [4]int64{26, 32, 16, 16}},
		{plain, ctx.VectorType([]int64{2, 3}, mlir.I16), [4]int64{16, 16, 16, 16}},
		{given, mlir.I8, [4]int64{1, 4, 4, 4}},
		{given, mlir.I32, [4]int64{4, 8, 8, 16}},
		{given, mlir.I128, [4]int64{16, 16, 8, 16}},
		{given, mlir.F80, [4]int64{10, 12, 4, 4}},
		{given, mlir.Index, [4]int64{2, 4, 4, 4}},
	} {
		l, ok := c.in.Of(c.t)
		assert.True(t, ok, c.t)
		assert.Equal(t, c.want, [4]int64{l.Size(), l.Stride(), l.Align, l.PreferredAlign}, "%s", c.t)
	}
	_, sized := plain.Of(ctx.TensorType([]int64{2}, mlir.I8, nil))
	assert.False(t, sized)
}
