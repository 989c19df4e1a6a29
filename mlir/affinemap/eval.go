package affinemap

// Eval returns the value of e for the given dimensions and symbols. Sums and
// products wrap, as index arithmetic does. It fails if a value is missing, on
// a division by zero or one that overflows, and on a modulus below 1.
func (e Expr) Eval(dims, symbols []int64) (v int64, ok bool) {
	switch e.kind {
	case KindConst:
		return e.value, true
	case KindDim:
		return element(dims, e.value)
	case KindSymbol:
		return element(symbols, e.value)
	}
	a, aOK := e.lhs.Eval(dims, symbols)
	b, bOK := e.rhs.Eval(dims, symbols)
	switch {
	case !aOK || !bOK:
		return 0, false
	case e.kind == KindAdd:
		return a + b, true
	case e.kind == KindMul:
		return a * b, true
	}
	return fold(e.kind, a, b)
}

func element[T any](list []T, i int64) (v T, ok bool) {
	if i < 0 || i >= int64(len(list)) {
		return v, false
	}
	return list[i], true
}

// Eval returns the results of m for its inputs: the dimensions, then the
// symbols. It fails on the wrong number of inputs, and where [Expr.Eval] does.
func (m Map) Eval(inputs []int64) (results []int64, ok bool) {
	if len(inputs) != m.Inputs() {
		return nil, false
	}
	results = make([]int64, len(m.Results))
	for i, result := range m.Results {
		if results[i], ok = result.Eval(inputs[:m.Dims], inputs[m.Dims:]); !ok {
			return nil, false
		}
	}
	return results, true
}

// Contains reports whether s holds a point, given as for [Map.Eval].
func (s Set) Contains(inputs []int64) (contains, ok bool) {
	values, ok := s.Map().Eval(inputs)
	for i, v := range values {
		if v < 0 || v > 0 && s.Constraints[i].IsEquality {
			return false, true
		}
	}
	return ok, ok
}
