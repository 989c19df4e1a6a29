package shaped

import "github.com/gomlir/gomlir/mlir"

// ShapeOf returns the sizes of a vector, tensor or memref, and nil for any other value.
func ShapeOf(v *mlir.Value) []int64 {
	if t, ok := v.Type().(mlir.ShapedType); ok {
		return t.Shape()
	}
	return nil
}

// ElemOf returns the type of the elements of a vector, tensor or memref, and the type itself of any other value.
func ElemOf(v *mlir.Value) mlir.Type { return mlir.ElemType(v.Type()) }

// IsTensor reports whether v is a tensor, with or without a rank.
func IsTensor(v *mlir.Value) bool { return mlir.AnyTensor.Accepts(v.Type()) }

// MemRefOf returns the type of a memref, and nil for any other value.
func MemRefOf(v *mlir.Value) *mlir.MemRefType { return mlir.Cast[*mlir.MemRefType](v.Type()) }

// VectorOf returns the type of a vector, and nil for any other value.
func VectorOf(v *mlir.Value) *mlir.VectorType { return mlir.Cast[*mlir.VectorType](v.Type()) }

// Lanes returns how many elements a vector type has, and 1 for any other type.
func Lanes(t mlir.Type) int64 {
	if vector, ok := t.(*mlir.VectorType); ok {
		return vector.NumElements()
	}
	return 1
}
