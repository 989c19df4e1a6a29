package affinemap

import "fmt"

// Substitute returns e with dims[i] in place of dimension i and symbols[i] in
// place of symbol i, all at once. Those beyond the slices stay as they are.
func (e Expr) Substitute(dims, symbols []Expr) Expr {
	return e.Replace(func(variable Expr) Expr {
		list := dims
		if variable.kind == KindSymbol {
			list = symbols
		}
		if replacement, ok := element(list, variable.value); ok {
			return replacement
		}
		return variable
	})
}

// Replace returns e with each dimension and symbol replaced by what with
// returns for it, from left to right.
func (e Expr) Replace(with func(variable Expr) Expr) Expr {
	switch e.kind {
	case KindConst:
		return e
	case KindDim, KindSymbol:
		return with(e)
	}
	lhs, rhs := e.lhs.Replace(with), e.rhs.Replace(with)
	if lhs.Equal(e.lhs) && rhs.Equal(e.rhs) {
		return e
	}
	return Binary(e.kind, lhs, rhs)
}

// Substitute applies [Expr.Substitute] to each result, giving a map with
// newDims dimensions and newSymbols symbols.
func (m Map) Substitute(dims, symbols []Expr, newDims, newSymbols int) Map {
	return m.transform(newDims, newSymbols, func(e Expr) Expr { return e.Substitute(dims, symbols) })
}

func (m Map) transform(dims, symbols int, change func(Expr) Expr) Map {
	results := make([]Expr, len(m.Results))
	for i, result := range m.Results {
		results[i] = change(result)
	}
	return Map{dims, symbols, results}
}

// Compose returns the map that applies inner and then m. Its dimensions are
// those of inner, and its symbols those of m followed by those of inner.
// It panics unless inner has one result for each dimension of m.
func (m Map) Compose(inner Map) Map {
	if len(inner.Results) != m.Dims {
		panic(fmt.Sprintf("affinemap: cannot apply %v to the results of %v", m, inner))
	}
	symbols := m.Symbols + inner.Symbols
	inner = inner.Substitute(nil, sequence(Symbol, m.Symbols, inner.Symbols), inner.Dims, symbols)
	return m.Substitute(inner.Results, nil, inner.Dims, symbols)
}

// Used reports, for each dimension and each symbol, whether a result uses it.
func (m Map) Used() (dims, symbols []bool) {
	dims, symbols = make([]bool, m.Dims), make([]bool, m.Symbols)
	for _, result := range m.Results {
		for e := range result.Walk() {
			if i, ok := e.AsDim(); ok {
				dims[i] = true
			} else if i, ok := e.AsSymbol(); ok {
				symbols[i] = true
			}
		}
	}
	return dims, symbols
}
