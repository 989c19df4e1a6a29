package affinemap

import "slices"

// Permutation returns the map whose result i is dimension order[i]. The order
// holds each number below its length once.
func Permutation(order []int) Map {
	results := make([]Expr, len(order))
	for i, dim := range order {
		results[i] = Dim(dim)
	}
	return Map{Dims: len(order), Results: results}
}

// IsPermutation reports whether m has no symbols, and its results are all its
// dimensions in some order.
func (m Map) IsPermutation() bool { return len(m.Results) == m.Dims && m.IsProjectedPermutation() }

// IsProjectedPermutation reports whether m has no symbols, and its results are
// distinct dimensions.
func (m Map) IsProjectedPermutation() bool {
	if m.Symbols > 0 || len(m.Results) > m.Dims {
		return false
	}
	seen := make([]bool, m.Dims)
	for _, result := range m.Results {
		i, ok := result.AsDim()
		if !ok || seen[i] {
			return false
		}
		seen[i] = true
	}
	return true
}

// InversePermutation returns the map that recovers each dimension of m from
// the first result that is just that dimension. It fails if there is none for
// some dimension, or m has symbols.
func (m Map) InversePermutation() (inverse Map, ok bool) {
	results := make([]Expr, m.Dims)
	for i, result := range slices.Backward(m.Results) {
		if dim, ok := result.AsDim(); ok {
			results[dim] = Dim(i)
		}
	}
	if m.Symbols > 0 || slices.ContainsFunc(results, func(e Expr) bool { return e.kind != KindDim }) {
		return Map{}, false
	}
	return Map{Dims: len(m.Results), Results: results}, true
}
