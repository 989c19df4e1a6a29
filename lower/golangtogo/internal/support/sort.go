package support

import (
	"cmp"
	"sort"
)

// A Sorter sorts items, and notes where each came from.
type Sorter[T any] struct {
	items []T
	order []int
	less  func(i, j int) bool
}

// Len implements sort.Interface.
func (s *Sorter[T]) Len() int { return len(s.items) }

// Less implements sort.Interface.
func (s *Sorter[T]) Less(i, j int) bool { return s.less(i, j) }

// Swap implements sort.Interface.
func (s *Sorter[T]) Swap(i, j int) {
	s.items[i], s.items[j] = s.items[j], s.items[i]
	s.order[i], s.order[j] = s.order[j], s.order[i]
}

// Order returns the position that each item would come from if they were sorted, and leaves them as they were.
func Order[T any](items []T, less func(i, j int) bool, run func(sort.Interface)) []int {
	s := &Sorter[T]{items, make([]int, len(items)), less}
	for i := range s.order {
		s.order[i] = i
	}
	before := append([]T(nil), items...)
	run(s)
	copy(items, before)
	return s.order
}

// Ascending returns the order in which slices.Sort puts items.
func Ascending[T cmp.Ordered](items []T) func(i, j int) bool {
	return func(i, j int) bool { return cmp.Less(items[i], items[j]) }
}

// Swaps returns the pairs of positions that a function swaps.
func Swaps(shuffle func(swap func(i, j int))) (pairs [][2]int) {
	shuffle(func(i, j int) { pairs = append(pairs, [2]int{i, j}) })
	return pairs
}
