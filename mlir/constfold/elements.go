package constfold

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// maxSparseBytes keeps a short sparse constant from unfolding into gigabytes.
const maxSparseBytes = 1 << 20

func hasConstants(t mlir.ShapedType) bool {
	_, isMemRef := t.(*mlir.MemRefType)
	return !isMemRef && t.Static()
}

func foldElements[In, Out Number](ctx *mlir.Context, t mlir.ShapedType, x, y *mlir.DenseAttr, f func(x, y In) (Out, bool)) mlir.Attribute {
	if x == nil || y == nil || !hasConstants(t) || t.NumElements() != x.Shaped().NumElements() {
		return nil
	}
	n := x.Len()
	if x.IsSplat() && y.IsSplat() {
		n = 1
	}
	size := mlir.PackedSize(t.Elem())
	data := make([]byte, n*size)
	for i := range n {
		a, ok := element[In](x, i)
		if !ok {
			return nil
		}
		b, _ := element[In](y, i)
		folded, ok := f(a, b)
		if !ok {
			return nil
		}
		bits(folded).AppendBytes(data[:i*size])
	}
	return ctx.DenseBytes(t, string(data))
}

func element[T Number](a *mlir.DenseAttr, i int) (n T, ok bool) {
	switch a.Shaped().Elem().(type) {
	case *mlir.IntegerType, *mlir.IndexType:
		n, ok = any(a.Int(i)).(T)
	case *mlir.FloatType:
		n, ok = any(a.Float(i)).(T)
	}
	return n, ok
}

func bits[T Number](n T) apint.Int {
	if f, ok := any(n).(apfloat.Float); ok {
		return f.Bits()
	}
	return any(n).(apint.Int)
}

// dense returns a with every element given, or nil.
func dense(ctx *mlir.Context, a mlir.Attribute) *mlir.DenseAttr {
	sparse, ok := a.(*mlir.SparseAttr)
	if !ok {
		return mlir.Cast[*mlir.DenseAttr](a)
	}
	t := sparse.Shaped()
	values, ok := sparse.Values().(*mlir.DenseAttr)
	size := mlir.PackedSize(t.Elem())
	if !ok || t.NumElements() > int64(maxSparseBytes/size) {
		return nil
	}
	data := make([]byte, int(t.NumElements())*size)
	// Backwards, because the first of two values for one place counts.
	for i := values.Len() - 1; i >= 0; i-- {
		place := 0
		for dim, extent := range t.Shape() {
			place = place*int(extent) + int(sparse.Indices().Int(i*t.Rank()+dim).Int64())
		}
		from := i * size % len(values.Bytes())
		copy(data[place*size:], values.Bytes()[from:from+size])
	}
	return ctx.DenseBytes(t, string(data))
}
