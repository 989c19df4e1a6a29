package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Shape returns the shape of a ranked tensor or memref. Anything else, a vector too, is one element and has none.
func Shape(v *mlir.Value) []int64 {
	if anyArray.Accepts(v.Type()) {
		return v.Type().(mlir.ShapedType).Shape()
	}
	return nil
}

// Shapes returns a copy of the [Shape] of each value.
func Shapes(values []*mlir.Value) [][]int64 {
	shapes := appendShapes(nil, values)
	for i := range shapes {
		shapes[i] = slices.Clone(shapes[i])
	}
	return shapes
}

// usualOperands is room on the stack for [appendShapes].
const usualOperands = 8

// appendShapes appends shapes that belong to their types.
func appendShapes(shapes [][]int64, values []*mlir.Value) [][]int64 {
	shapes = slices.Grow(shapes, len(values))
	for _, v := range values {
		shapes = append(shapes, Shape(v))
	}
	return shapes
}

// Rank returns the length of [Shape].
func Rank(v *mlir.Value) int { return len(Shape(v)) }

// ElemType returns the type that the body of a structured op gets for the operand v.
func ElemType(v *mlir.Value) mlir.Type {
	if anyArray.Accepts(v.Type()) {
		return mlir.ElemType(v.Type())
	}
	return v.Type()
}

// Size returns one dimension of a tensor or memref. It builds ops only for a dynamic one.
func Size(b mlir.Creator, v *mlir.Value, dim int) shaped.Index {
	if n := Shape(v)[dim]; n != mlir.Dynamic {
		return shaped.Index{N: n}
	}
	if empty, ok := mlir.As[*tensor.EmptyOp](v); ok {
		return empty.Sizes()[dim]
	}
	if mlir.AnyTensor.Accepts(v.Type()) {
		return shaped.Index{Value: tensor.Dim(b, v, arith.ConstantIndex(b, int64(dim)))}
	}
	return shaped.Index{Value: memref.Dim(b, v, arith.ConstantIndex(b, int64(dim)))}
}

// Sizes returns the [Size] of each dimension.
func Sizes(b mlir.Creator, v *mlir.Value) shaped.Indices {
	sizes := make(shaped.Indices, Rank(v))
	for dim := range sizes {
		sizes[dim] = Size(b, v, dim)
	}
	return sizes
}

// An Extent is the dimension of an operand that says how far a loop runs.
type Extent struct {
	Operand, Dim int
}

// Extents returns for each loop a dimension that it alone subscripts: the first that is static, or else the first.
func Extents(op Structured) []Extent {
	extents, _ := extentsOf(appendShapes(make([][]int64, 0, usualOperands), op.Op().Operands()), op.Maps())
	return extents
}

// extentsOf also returns the size at each extent. A loop without one has the operand -1.
func extentsOf(shapes [][]int64, maps []affinemap.Map) (extents []Extent, sizes []int64) {
	if len(maps) == 0 {
		return nil, nil
	}
	extents, sizes = slices.Repeat([]Extent{{Operand: -1}}, maps[0].Dims), make([]int64, maps[0].Dims)
	for i, m := range maps {
		for dim, size := range shapes[i] {
			loop, ok := m.Results[dim].AsDim()
			if ok && (extents[loop].Operand < 0 || sizes[loop] == mlir.Dynamic && size != mlir.Dynamic) {
				extents[loop], sizes[loop] = Extent{i, dim}, size
			}
		}
	}
	return extents, sizes
}

// StaticLoopSizes returns the number of steps of each loop, or [mlir.Dynamic] where no type says it.
func StaticLoopSizes(op Structured) []int64 {
	_, sizes := extentsOf(appendShapes(make([][]int64, 0, usualOperands), op.Op().Operands()), op.Maps())
	return sizes
}

// LoopSizes returns the number of steps of each loop, and builds what measures the dynamic ones.
func LoopSizes(b mlir.Creator, op Structured) (sizes shaped.Indices) {
	for _, extent := range Extents(op) {
		sizes = append(sizes, Size(b, op.Op().Operand(extent.Operand), extent.Dim))
	}
	return sizes
}

// Empty builds a tensor.empty of the given sizes.
func Empty(b mlir.Creator, sizes shaped.Indices, elem mlir.Type) *mlir.Value {
	return tensor.Empty(b, b.Context().TensorType(sizes.Static(), elem, nil), sizes.Values())
}

// EmptyOf builds a tensor.empty of type t, and asks size for each dimension that is dynamic.
func EmptyOf(b mlir.Creator, t mlir.Type, size func(dim int) shaped.Index) *mlir.Value {
	var sizes []*mlir.Value
	for dim, n := range t.(mlir.ShapedType).Shape() {
		if n == mlir.Dynamic {
			sizes = append(sizes, arith.IndexValue(b, size(dim)))
		}
	}
	return tensor.Empty(b, t, sizes)
}
