// Package evalutil prepares, for the interpreter, the lists of indices that memref and tensor ops have.
package evalutil

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Indices returns the function that gives a list's numbers in a new slice.
func Indices(c *interp.Compiler, list shaped.Indices) func(*interp.Frame) []int64 {
	width, slots := c.Width(mlir.Index), c.Slots(list.Values())
	return func(f *interp.Frame) []int64 {
		numbers, rest := make([]int64, len(list)), slots
		for i, entry := range list {
			numbers[i] = entry.N
			if entry.Value != nil {
				numbers[i], rest = f.Decide(rest[0]).Int(width), rest[1:]
			}
		}
		return numbers
	}
}

// Sizes is [Indices] for a shape whose dynamic sizes are given. It fails on a negative one.
func Sizes(c *interp.Compiler, t mlir.Type, dynamic []*mlir.Value) func(*interp.Frame) []int64 {
	list := Indices(c, shaped.Join(t.(mlir.ShapedType).Shape(), dynamic))
	return func(f *interp.Frame) []int64 {
		sizes := list(f)
		f.Product(sizes...)
		return sizes
	}
}

// A Slice is a part of a shape, with all its numbers known.
type Slice struct{ Offsets, Sizes, Strides []int64 }

// SliceOf returns the function that gives a slice, and fails unless it lies within a shape.
func SliceOf(c *interp.Compiler, s shaped.Slice) func(f *interp.Frame, shape []int64) Slice {
	offsets, sizes, strides := Indices(c, s.Offsets), Indices(c, s.Sizes), Indices(c, s.Strides)
	return func(f *interp.Frame, shape []int64) Slice {
		s := Slice{offsets(f), sizes(f), strides(f)}
		f.Product(s.Sizes...)
		for i, size := range s.Sizes {
			first, last := uint64(s.Offsets[i]), uint64(s.Offsets[i]+(size-1)*s.Strides[i])
			overflows := size > 0 && f.Product(size-1, max(s.Strides[i], -s.Strides[i], 0)) > shape[i]
			if size > 0 && (overflows || max(first, last) >= uint64(shape[i])) {
				f.Failf(interp.Undefined, "is out of bounds: %d elements from %d by %d in dimension %d of size %d",
					size, s.Offsets[i], s.Strides[i], i, shape[i])
			}
		}
		return s
	}
}

// CheckShape fails unless a type allows the sizes.
func CheckShape(f *interp.Frame, t mlir.ShapedType, sizes []int64) {
	if t.Ranked() && !Fits(t.Shape(), sizes) {
		f.Failf(interp.Undefined, "is given the sizes %v, which do not fit %s", sizes, t)
	}
}

// Fits reports whether numbers are the static ones, wherever those are not dynamic.
func Fits(static, numbers []int64) bool {
	return slices.EqualFunc(static, numbers, func(want, got int64) bool { return want == got || want == mlir.Dynamic })
}

// CheckSameCount fails unless two shapes have as many elements.
func CheckSameCount(f *interp.Frame, from, to []int64) {
	if f.Product(from...) != f.Product(to...) {
		f.Failf(interp.Undefined, "turns the sizes %v into %v", from, to)
	}
}

// CheckExpansion fails unless each size is the product of a group of the expanded ones.
func CheckExpansion(f *interp.Frame, groups shaped.Groups, from, to []int64) {
	CheckSameCount(f, from, to)
	if !slices.Equal(groups.Collapse(to), from) {
		f.Failf(interp.Undefined, "turns the sizes %v into %v", from, to)
	}
}

// Transfer returns the step of a DMA, which copies a count of a memref's elements at once. Stride is nil if it has none.
func Transfer(c *interp.Compiler, to, from func(*interp.Frame) interp.Value, source, count, stride *mlir.Value) interp.Step {
	if stride != nil {
		c.Failf(interp.Unsupported, "has a stride, and the interpreter copies only elements that lie together")
	}
	n, width, elem := c.Slot(count), c.Width(mlir.Index), c.Codec(mlir.ElemType(source.Type()))
	return func(f *interp.Frame) { f.Copy(to(f), from(f), f.Product(f.Decide(n).Int(width), elem.Stride)) }
}
