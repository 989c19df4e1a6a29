package shaped

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Slice picks, in each dimension, Sizes elements that start at Offsets and lie Strides apart.
type Slice struct {
	Offsets, Sizes, Strides Indices
}

// Equal reports whether the two slices are known to be equal.
func (s Slice) Equal(other Slice) bool {
	return s.Offsets.Equal(other.Offsets) && s.Sizes.Equal(other.Sizes) && s.Strides.Equal(other.Strides)
}

// Covers reports whether s is known to pick every element of the shape, in order.
func (s Slice) Covers(shape []int64) bool {
	return s.Offsets.AllAre(0) && s.Strides.AllAre(1) && !slices.Contains(shape, mlir.Dynamic) && s.Sizes.Equal(Consts(shape...))
}

// CheckBounds returns an error if the numbers in s show that it runs past the end of the shape.
func (s Slice) CheckBounds(shape []int64) error {
	for i, extent := range shape {
		offset, size, stride := s.Offsets[i].Static(), s.Sizes[i].Static(), s.Strides[i].Static()
		if extent == mlir.Dynamic || offset == mlir.Dynamic {
			continue
		}
		if offset >= extent {
			return fmt.Errorf("starts at %d in dimension %d, whose size is %d", offset, i, extent)
		}
		if size == mlir.Dynamic || stride == mlir.Dynamic {
			continue
		}
		if last := offset + (size-1)*stride; last >= extent {
			return fmt.Errorf("reaches %d in dimension %d, whose size is %d", last, i, extent)
		}
	}
	return nil
}

// Dropped says which dimensions of size 1 to take from a shape to get the reduced one, keeping the
// earlier where there is a choice. It reports false if there is no way.
func Dropped(shape, reduced []int64) ([]bool, bool) {
	dropped := make([]bool, len(shape))
	for i, size := range shape {
		switch {
		case len(reduced) > 0 && reduced[0] == size:
			reduced = reduced[1:]
		case size == 1:
			dropped[i] = true
		default:
			return nil, false
		}
	}
	return dropped, len(reduced) == 0
}

// Kept returns the elements of list, which has one for each dimension, whose dimensions are not dropped.
func Kept[List ~[]T, T any](list List, dropped []bool) List {
	kept := make(List, 0, len(list))
	for i, each := range list {
		if !dropped[i] {
			kept = append(kept, each)
		}
	}
	return kept
}

// Box returns the slice of neighbouring elements that starts at some offsets, or at the first element if those are nil.
func Box(offsets, sizes Indices) Slice {
	if offsets == nil {
		offsets = make(Indices, len(sizes))
	}
	return Slice{Offsets: offsets, Sizes: sizes, Strides: slices.Repeat(Consts(1), len(sizes))}
}
