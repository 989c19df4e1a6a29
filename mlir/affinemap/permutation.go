package affinemap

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
func (m Map) IsProjectedPermutation() bool { return m.picksDims(false) }

// IsProjectedPermutationWithZeros is like [Map.IsProjectedPermutation], but
// also allows the constant 0, which marks a broadcast, as a result. There must
// still be no more results than dimensions.
func (m Map) IsProjectedPermutationWithZeros() bool { return m.picksDims(true) }

func (m Map) picksDims(allowZeros bool) bool {
	if m.Symbols > 0 || len(m.Results) > m.Dims {
		return false
	}
	seen := make([]bool, m.Dims)
	for _, result := range m.Results {
		if i, ok := result.AsDim(); ok && !seen[i] {
			seen[i] = true
		} else if !allowZeros || !result.IsConst(0) {
			return false
		}
	}
	return true
}

// IsMinorIdentityWithZeros is like [Map.IsMinorIdentity], but any result may be
// the constant 0, which marks a broadcast, and m may declare symbols.
func (m Map) IsMinorIdentityWithZeros() bool {
	first := m.Dims - len(m.Results)
	for i, result := range m.Results {
		if !result.IsConst(0) && !result.Equal(Dim(first+i)) {
			return false
		}
	}
	return first >= 0
}

// InversePermutation returns the map that recovers each dimension of m from
// the first result that is just that dimension. It fails if there is none for
// some dimension, or m has symbols.
func (m Map) InversePermutation() (inverse Map, ok bool) {
	inverse = m.InverseProjection()
	for _, result := range inverse.Results {
		if result.kind != KindDim {
			return Map{}, false
		}
	}
	if m.Symbols > 0 {
		return Map{}, false
	}
	return inverse, true
}

// InverseProjection is like [Map.InversePermutation], but gives the constant 0
// for a dimension that it cannot recover.
func (m Map) InverseProjection() Map {
	results := make([]Expr, m.Dims)
	for i, result := range m.Results {
		if dim, ok := result.AsDim(); ok && results[dim].kind != KindDim {
			results[dim] = Dim(i)
		}
	}
	return Map{Dims: len(m.Results), Results: results}
}
