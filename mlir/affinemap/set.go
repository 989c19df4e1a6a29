package affinemap

import "slices"

// A Set holds the integer points that meet all its constraints, such as
// (d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0).
type Set struct {
	Dims, Symbols int
	Constraints   []Constraint
}

// A Constraint is "Expr >= 0", or "Expr == 0" if IsEquality is set.
type Constraint struct {
	Expr       Expr
	IsEquality bool
}

// Inputs returns the number of dimensions and symbols together.
func (s Set) Inputs() int { return s.Dims + s.Symbols }

// Equal reports whether s and other have the same inputs, and the same
// constraints in the same order.
func (s Set) Equal(other Set) bool {
	return s.Dims == other.Dims && s.Symbols == other.Symbols &&
		slices.EqualFunc(s.Constraints, other.Constraints, func(a, b Constraint) bool {
			return a.IsEquality == b.IsEquality && a.Expr.Equal(b.Expr)
		})
}

// Hash returns a hash on which equal sets agree.
func (s Set) Hash() uint64 {
	h := mix(uint64(s.Dims), uint64(s.Symbols))
	for _, c := range s.Constraints {
		h = mix(h, c.Expr.Hash())
		if c.IsEquality {
			h = ^h
		}
	}
	return h
}

// Map returns the map from the inputs of s to the expressions it constrains.
// With [Set.WithMap], it brings whatever transforms a map to a set.
func (s Set) Map() Map {
	results := make([]Expr, len(s.Constraints))
	for i, c := range s.Constraints {
		results[i] = c.Expr
	}
	return Map{s.Dims, s.Symbols, results}
}

// WithMap returns s with the inputs and expressions of m, which has one result
// for each constraint.
func (s Set) WithMap(m Map) Set {
	constraints := slices.Clone(s.Constraints)
	for i := range constraints {
		constraints[i].Expr = m.Results[i]
	}
	return Set{m.Dims, m.Symbols, constraints}
}
