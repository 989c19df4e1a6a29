package derivbuild

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// Sizes returns the sizes of a ranked tensor or memref, and builds those that are dynamic.
func Sizes(b mlir.Creator, v *mlir.Value) shaped.Indices {
	return shaped.Join(v.Type().(mlir.ShapedType).Shape(), DynamicSizes(b, v))
}

// DynamicSizes builds the sizes of a ranked tensor or memref that its type does not tell.
func DynamicSizes(b mlir.Creator, v *mlir.Value) (sizes []*mlir.Value) {
	dim := tensor.Dim
	if mlir.AnyMemRef.Accepts(v.Type()) {
		dim = memref.Dim
	}
	for i, size := range v.Type().(mlir.ShapedType).Shape() {
		if size == mlir.Dynamic {
			sizes = append(sizes, dim(b, v, arith.ConstantIndex(b, int64(i))))
		}
	}
	return sizes
}
