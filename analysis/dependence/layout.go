package dependence

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// mostViews bounds the chain of views that one question follows.
const mostViews = 64

// source returns what v is a view of, or nil.
func source(v *mlir.Value) *mlir.Value {
	if view, ok := mlir.As[mlir.ViewLike](v); ok && v.Index() == 0 {
		return view.ViewSource()
	}
	return nil
}

// viewed returns the value at the end of a chain of views.
func viewed(v *mlir.Value) *mlir.Value {
	for i := 0; i < mostViews && source(v) != nil; i++ {
		v = source(v)
	}
	return v
}

// HasDistinctElements reports whether different indices of a memref lead to different elements. MLIR demands that of every layout,
// but programs do broadcast by a stride of 0. So the demand is relied on only for strides that no type on the way shows.
func HasDistinctElements(ref *mlir.Value) bool {
	for range mostViews {
		if t, ok := ref.Type().(*mlir.MemRefType); ok && t.IdentityLayout() {
			return true
		} else if ok && showsOverlap(t) {
			return false
		}
		if ref = source(ref); ref == nil {
			return true
		}
	}
	return false
}

// showsOverlap reports whether a known stride fails to step over all that the smaller ones reach.
func showsOverlap(t *mlir.MemRefType) bool {
	strides, _, ok := t.Strides()
	if !ok {
		return true
	}
	type axis struct{ stride, size int64 }
	var axes []axis
	for i, size := range t.Shape() {
		if size != 1 && strides[i] != mlir.Dynamic {
			axes = append(axes, axis{max(strides[i], -strides[i]), size})
		}
	}
	slices.SortFunc(axes, func(a, b axis) int { return cmp.Compare(a.stride, b.stride) })
	var reach int64
	for _, each := range axes {
		if each.stride <= reach {
			return true
		}
		last := max(each.size, 2) - 1 // A dynamic size is taken to be the least that can overlap.
		if reach, ok = multiplyAdd(each.stride, last, reach); !ok {
			reach = math.MaxInt64
		}
	}
	return false
}
