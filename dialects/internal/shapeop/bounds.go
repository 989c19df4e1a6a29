package shapeop

import (
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// HasDim reports whether source is sure to have the dimension that index names.
func HasDim(source, index *mlir.Value) bool {
	_, ok := DimIndex(TypeOf(source), mlir.ConstantOf(index))
	return ok
}

// mostSpeculated is the most elements that an op may make where it would not have run. Far more could use up the memory.
const mostSpeculated = 1 << 24

// AreModest reports whether the sizes are known, not negative, and small enough to make a value of in vain.
func AreModest(sizes shaped.Indices) bool {
	elements := int64(1)
	for _, size := range sizes {
		n, ok := size.Const()
		if !ok || n < 0 || n > mostSpeculated/elements {
			return false
		}
		elements *= max(n, 1)
	}
	return true
}

// InBounds reports whether the indices are known to name an element of v.
func InBounds(v *mlir.Value, indices []*mlir.Value) bool {
	for i, size := range TypeOf(v).Shape() {
		if n, ok := (shaped.Index{Value: indices[i]}).Const(); !ok || n < 0 || n >= size {
			return false
		}
	}
	return true
}

// Within reports whether the slice is known to lie inside v.
func Within(s shaped.Slice, v *mlir.Value) bool {
	if !AreModest(s.Sizes) {
		return false
	}
	for i, extent := range TypeOf(v).Shape() {
		size, _ := s.Sizes[i].Const()
		offset, knownOffset := s.Offsets[i].Const()
		stride, knownStride := s.Strides[i].Const()
		if !knownOffset || !knownStride || offset < 0 || offset >= extent || stride < 1 || size-1 > (extent-1-offset)/stride {
			return false
		}
	}
	return true
}

// ExpandsExactly reports whether the sizes of an expansion are known to fit its source.
func (op *Reshape) ExpandsExactly() bool {
	return op.To().Static() && op.Sizes().Equal(shaped.Consts(op.To().Shape()...))
}
