package affinemap

import "slices"

// A Map is a function from dimensions and symbols to a list of integers, such
// as (d0, d1)[s0] -> (d0 + s0, d1). Its results use no dimension from Dims on
// and no symbol from Symbols on.
type Map struct {
	Dims, Symbols int
	Results       []Expr
}

// Identity returns the map (d0, d1, ...) -> (d0, d1, ...) of the given rank.
func Identity(rank int) Map { return MinorIdentity(rank, rank) }

// MinorIdentity returns the map from dims dimensions to the last results of them.
func MinorIdentity(dims, results int) Map {
	return Map{Dims: dims, Results: sequence(Dim, dims-results, results)}
}

// sequence returns n consecutive dimensions or symbols.
func sequence(variable func(int) Expr, first, n int) []Expr {
	exprs := make([]Expr, n)
	for i := range exprs {
		exprs[i] = variable(first + i)
	}
	return exprs
}

// Inputs returns the number of dimensions and symbols together.
func (m Map) Inputs() int { return m.Dims + m.Symbols }

// IsIdentity reports whether the results of m are its dimensions, in order.
// It may declare symbols.
func (m Map) IsIdentity() bool { return len(m.Results) == m.Dims && m.yieldsLastDims() }

// IsMinorIdentity reports whether m is a [MinorIdentity].
func (m Map) IsMinorIdentity() bool { return m.Symbols == 0 && m.yieldsLastDims() }

func (m Map) yieldsLastDims() bool {
	for i, result := range m.Results {
		if !result.Equal(Dim(m.Dims - len(m.Results) + i)) {
			return false
		}
	}
	return true
}

// IsPureAffine reports whether every result is; see [Expr.IsPureAffine].
func (m Map) IsPureAffine() bool {
	return !slices.ContainsFunc(m.Results, func(e Expr) bool { return !e.IsPureAffine() })
}

// UsesDim reports whether dimension i occurs in a result.
func (m Map) UsesDim(i int) bool {
	return slices.ContainsFunc(m.Results, func(e Expr) bool { return e.UsesDim(i) })
}

// Equal reports whether m and other have the same inputs and equal results.
func (m Map) Equal(other Map) bool {
	return m.Dims == other.Dims && m.Symbols == other.Symbols &&
		slices.EqualFunc(m.Results, other.Results, Expr.Equal)
}

// Hash returns a hash on which equal maps agree.
func (m Map) Hash() uint64 {
	h := mix(uint64(m.Dims), uint64(m.Symbols))
	for _, result := range m.Results {
		h = mix(h, result.Hash())
	}
	return h
}
