package affinemap

import "strconv"

// A Namer appends the text of a dimension or symbol to dst.
type Namer func(dst []byte, variable Expr) []byte

// positional names variables d0, d1, ... and s0, s1, ...
func positional(dst []byte, variable Expr) []byte {
	prefix := byte('d')
	if variable.kind == KindSymbol {
		prefix = 's'
	}
	return strconv.AppendInt(append(dst, prefix), variable.value, 10)
}

// String returns e in MLIR's syntax.
func (e Expr) String() string { return string(e.AppendText(nil)) }

// AppendText appends e in MLIR's syntax to dst.
func (e Expr) AppendText(dst []byte) []byte { return e.AppendNamed(dst, positional) }

// AppendNamed is like [Expr.AppendText], but name spells each dimension and
// symbol, as in "%i + symbol(%n)".
func (e Expr) AppendNamed(dst []byte, name Namer) []byte {
	switch {
	case e.kind == KindConst:
		return strconv.AppendInt(dst, e.value, 10)
	case e.isVariable():
		return name(dst, e)
	case e.kind == KindAdd:
		return e.rhs.appendAddend(e.lhs.AppendNamed(dst, name), name)
	case e.kind == KindMul && e.rhs.IsConst(-1):
		return e.lhs.appendOperand(append(dst, '-'), name)
	}
	dst = append(e.lhs.appendOperand(dst, name), ' ')
	dst = append(append(dst, e.kind.String()...), ' ')
	return e.rhs.appendOperand(dst, name)
}

// appendOperand appends e, in parentheses if it has an operator.
func (e Expr) appendOperand(dst []byte, name Namer) []byte {
	if !e.kind.IsBinary() {
		return e.AppendNamed(dst, name)
	}
	return append(e.AppendNamed(append(dst, '('), name), ')')
}

// appendAddend appends " + e", as a subtraction where e is visibly negative.
func (e Expr) appendAddend(dst []byte, name Namer) []byte {
	if e.kind == KindConst && e.value < 0 {
		return strconv.AppendInt(append(dst, " - "...), -e.value, 10)
	}
	x, coefficient := e.term()
	if coefficient >= 0 {
		return e.AppendNamed(append(dst, " + "...), name)
	}
	dst = append(dst, " - "...)
	switch {
	case coefficient < -1:
		dst = append(x.appendOperand(dst, name), " * "...)
		return strconv.AppendInt(dst, -coefficient, 10)
	case x.kind == KindAdd:
		return x.appendOperand(dst, name)
	}
	return x.AppendNamed(dst, name)
}

// String returns the text of [Map.AppendText].
func (m Map) String() string { return string(m.AppendText(nil)) }

// AppendText appends what stands inside affine_map<...> to dst.
func (m Map) AppendText(dst []byte) []byte {
	dst = append(appendInputs(dst, m.Dims, m.Symbols), " -> ("...)
	for i, result := range m.Results {
		dst = result.AppendText(appendComma(dst, i))
	}
	return append(dst, ')')
}

// String returns the text of [Set.AppendText].
func (s Set) String() string { return string(s.AppendText(nil)) }

// AppendText appends what stands inside affine_set<...> to dst.
func (s Set) AppendText(dst []byte) []byte {
	dst = append(appendInputs(dst, s.Dims, s.Symbols), " : ("...)
	for i, c := range s.Constraints {
		dst = c.Expr.AppendText(appendComma(dst, i))
		if c.IsEquality {
			dst = append(dst, " == 0"...)
		} else {
			dst = append(dst, " >= 0"...)
		}
	}
	return append(dst, ')')
}

func appendInputs(dst []byte, dims, symbols int) []byte {
	dst = append(dst, '(')
	for i := range dims {
		dst = positional(appendComma(dst, i), Dim(i))
	}
	dst = append(dst, ')')
	if symbols == 0 {
		return dst
	}
	dst = append(dst, '[')
	for i := range symbols {
		dst = positional(appendComma(dst, i), Symbol(i))
	}
	return append(dst, ']')
}

func appendComma(dst []byte, index int) []byte {
	if index == 0 {
		return dst
	}
	return append(dst, ", "...)
}
