// Package lists has the functions on slices that package slices lacks.
package lists

import (
	"iter"
	"slices"
)

// Map returns what f gives for each element.
func Map[From, To any](list []From, f func(From) To) []To {
	results := make([]To, len(list))
	for i, x := range list {
		results[i] = f(x)
	}
	return results
}

// Filter returns the elements that pass a test, or nil if none does.
func Filter[T any](list []T, test func(T) bool) (kept []T) {
	for _, x := range list {
		if test(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

// All reports whether every element passes a test.
func All[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !test(x) })
}

// AppendNew appends those of more that list does not have yet.
func AppendNew[T comparable](list []T, more ...T) []T {
	for _, x := range more {
		if !slices.Contains(list, x) {
			list = append(list, x)
		}
	}
	return list
}

// Count returns how many values a sequence yields.
func Count[T any](values iter.Seq[T]) (n int) {
	for range values {
		n++
	}
	return n
}

// A Position is an index into a list. IR stores it as an int64.
type Position interface{ int | int64 }

// Pick returns the elements at the given positions, in that order.
func Pick[T any, P Position](list []T, positions []P) []T {
	return Map(positions, func(i P) T { return list[i] })
}

// Iota returns the numbers from 0 to n-1.
func Iota(n int) []int64 {
	numbers := make([]int64, n)
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return numbers
}

// Others returns the numbers below n that are in none of the lists, in order.
func Others[P Position](n int, lists ...[]P) (others []P) {
	taken := slices.Concat(lists...)
	for i := range n {
		if !slices.Contains(taken, P(i)) {
			others = append(others, P(i))
		}
	}
	return others
}

// Inverse returns the permutation that undoes another.
func Inverse(order []int64) []int64 {
	inverse := make([]int64, len(order))
	for i, from := range order {
		inverse[from] = int64(i)
	}
	return inverse
}
