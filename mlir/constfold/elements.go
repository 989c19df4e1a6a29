package constfold

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// maxSparseBytes keeps a short sparse constant from unfolding into gigabytes.
const maxSparseBytes = 1 << 20

func hasConstants(t mlir.ShapedType) bool {
	_, isMemRef := t.(*mlir.MemRefType)
	return !isMemRef && t.Static()
}

func foldElements(ctx *mlir.Context, whole mlir.Type, consts []mlir.Attribute, f func(x, y, z apint.Int) (apint.Int, bool)) mlir.Attribute {
	t, ok := whole.(mlir.ShapedType)
	if !ok || !hasConstants(t) || !isNumber(t.Elem()) || slices.Contains(consts, nil) {
		return nil
	}
	var operands [3]*mlir.DenseAttr
	n := 1
	for i, constant := range consts {
		x := dense(ctx, constant)
		if x == nil || !isNumber(x.Shaped().Elem()) || x.Shaped().NumElements() != t.NumElements() {
			return nil
		}
		if !x.IsSplat() {
			n = x.Len()
		}
		operands[i] = x
	}
	size := mlir.PackedSize(t.Elem())
	data := make([]byte, n*size)
	for i := range n {
		folded, ok := f(element(operands[0], i), element(operands[1], i), element(operands[2], i))
		if !ok {
			return nil
		}
		folded.AppendBytes(data[:i*size])
	}
	return ctx.DenseBytes(t, string(data))
}

func element(a *mlir.DenseAttr, i int) apint.Int {
	if a == nil {
		return apint.Int{}
	}
	if _, isFloat := a.Shaped().Elem().(*mlir.FloatType); isFloat {
		return a.Float(i).Bits()
	}
	return a.Int(i)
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
