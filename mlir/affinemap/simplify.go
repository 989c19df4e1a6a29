package affinemap

import (
	"cmp"
	"slices"
)

// Simplify returns m with each result simplified; see [Expr.Simplify].
func (m Map) Simplify() Map { return m.transform(m.Dims, m.Symbols, Expr.Simplify) }

// Simplify returns e as a sum in which like terms are collected and common
// factors are cancelled from divisions. A modulus is taken to be positive.
// An expression is not flattened if it divides by a constant below
// 1, would grow to millions of operators, or would hold a number that overflows.
func (e Expr) Simplify() Expr {
	if e.operands == nil {
		return e
	}
	if !e.pure {
		e = cancelSymbols(e)
	}
	var f flattener
	sum, ok := f.flatten(e)
	if !ok {
		return e
	}
	if flat := f.expr(sum); e.IsPureAffine() || flat.Equal(e) {
		return flat
	}
	return f.expr(f.groupByPosition(sum))
}

// groupByPosition puts the terms of a sum that is not pure in MLIR's order:
// those led by d0 or s0, then by d1 or s1, and so on, then the compound ones.
func (f *flattener) groupByPosition(sum linear) linear {
	slices.SortStableFunc(sum.terms, func(a, b term) int {
		x, y := f.place(a.variable), f.place(b.variable)
		return cmp.Or(cmp.Compare(x[0], y[0]), cmp.Compare(x[1], y[1]), cmp.Compare(x[2], y[2]))
	})
	return sum
}

// place returns the sort key of a variable.
func (f *flattener) place(v variable) [3]int64 {
	const (
		dim = iota
		dimByConst
		dimBySymbol
		symbol
		compound = 1 << 62
	)
	switch v.kind {
	case KindDim:
		return [3]int64{v.index, dim}
	case KindSymbol:
		return [3]int64{v.index, symbol}
	}
	switch e := f.locals[v.index]; {
	case e.size() != 1 || !e.lhs.isVariable():
		return [3]int64{compound}
	case e.lhs.kind == KindSymbol:
		return [3]int64{e.lhs.value, symbol}
	case e.rhs.kind == KindConst:
		return [3]int64{e.lhs.value, dimByConst, -v.index}
	default:
		return [3]int64{e.lhs.value, dimBySymbol, e.rhs.value}
	}
}

// cancelSymbols carries out the divisions by a symbol that it can.
func cancelSymbols(e Expr) Expr {
	if e.operands == nil {
		return e
	}
	lhs, rhs := cancelSymbols(e.lhs), cancelSymbols(e.rhs)
	if e.kind == KindMod && isRoundedDown(lhs, rhs) {
		return Const(0)
	}
	if e.kind >= KindMod && rhs.kind == KindSymbol {
		modulus := e.kind == KindMod
		if _, ok := quotient(e.lhs, rhs, modulus); ok {
			if modulus {
				return Const(0)
			}
			if q, ok := quotient(lhs, rhs, false); ok {
				return q
			}
		}
	}
	return Binary(e.kind, lhs, rhs)
}

// quotient divides e by the symbol s, if that is exact and leaves no division by s. The symbol may be
// negative unless positive is set.
func quotient(e, s Expr, positive bool) (q Expr, ok bool) {
	switch e.kind {
	case KindConst:
		return e, e.value == 0
	case KindDim, KindSymbol:
		return Const(1), e.Equal(s)
	case KindMul:
		if q, ok := quotient(e.lhs, s, positive); ok {
			return q.Mul(e.rhs), true
		}
		if q, ok := quotient(e.rhs, s, positive); ok {
			return e.lhs.Mul(q), true
		}
	case KindAdd, KindMod:
		l, lOK := quotient(e.lhs, s, positive)
		r, rOK := quotient(e.rhs, s, positive)
		// A modulus that is a positive multiple of s shows that s is positive.
		factor, _ := r.AsConst()
		if lOK && rOK && (e.kind == KindAdd || positive || factor > 0) {
			return Binary(e.kind, l, r), true
		}
	default:
	}
	return Expr{}, false
}

// isRoundedDown reports whether e is x - x mod step, in any order of terms.
func isRoundedDown(e, step Expr) bool {
	// Each candidate costs a pass over e, and real sums have one.
	candidates := 8
	for _, summand := range e.appendSummands(nil) {
		remainder, sign := summand.term()
		if sign != -1 || remainder.kind != KindMod || !remainder.rhs.Equal(step) {
			continue
		}
		var f flattener
		rest, ok := f.flatten(node(KindAdd, e, remainder).Sub(remainder.lhs))
		if ok && len(rest.terms) == 0 && rest.constant == 0 {
			return true
		}
		candidates--
		if candidates == 0 {
			break
		}
	}
	return false
}

func (e Expr) appendSummands(dst []Expr) []Expr {
	if e.kind != KindAdd {
		return append(dst, e)
	}
	return e.rhs.appendSummands(e.lhs.appendSummands(dst))
}
