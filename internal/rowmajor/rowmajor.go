// Package rowmajor orders the elements of a shape, with the last index changing fastest.
package rowmajor

import (
	"iter"
	"slices"
)

// Strides returns the strides of elements that lie together.
func Strides(sizes []int64) []int64 {
	strides, stride := make([]int64, len(sizes)), int64(1)
	for i, size := range slices.Backward(sizes) {
		strides[i] = stride
		stride *= size
	}
	return strides
}

// Positions yields each position in a box of the given sizes. It reuses the slice.
func Positions(sizes []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		if slices.ContainsFunc(sizes, func(n int64) bool { return n <= 0 }) {
			return
		}
		for at := make([]int64, len(sizes)); yield(at); {
			i := len(at) - 1
			for ; i >= 0 && at[i] == sizes[i]-1; i-- {
				at[i] = 0
			}
			if i < 0 {
				return
			}
			at[i]++
		}
	}
}

// Count returns the number of positions in a box of the given sizes.
func Count(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		n *= size
	}
	return n
}

// Offset returns how many positions come before one.
func Offset(position, sizes []int64) (n int64) {
	for i, size := range sizes {
		n = n*size + position[i]
	}
	return n
}

// Position is the inverse of [Offset].
func Position(n int64, sizes []int64) []int64 {
	position := make([]int64, len(sizes))
	for i, size := range slices.Backward(sizes) {
		position[i], n = n%size, n/size
	}
	return position
}
