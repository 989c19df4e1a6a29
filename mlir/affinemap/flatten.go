package affinemap

import (
	"cmp"
	"slices"
)

// A linear is a sum of multiples of variables, and a constant. Once tidied, its
// terms are sorted, distinct and not zero.
type linear struct {
	terms    []term
	constant int64
}

type term struct {
	variable
	coefficient int64
}

// A variable is a dimension, a symbol or, with kindLocal, a subexpression that
// is not linear and is treated as a whole.
type variable struct {
	kind  Kind
	index int64
}

const kindLocal = KindSymbol + 1

func (v variable) compare(w variable) int {
	return cmp.Or(cmp.Compare(v.kind, w.kind), cmp.Compare(v.index, w.index))
}

func (f *flattener) tidy(l linear) linear {
	slices.SortFunc(l.terms, func(a, b term) int { return a.compare(b.variable) })
	merged := l.terms[:0]
	for _, t := range l.terms {
		if last := len(merged) - 1; last >= 0 && merged[last].variable == t.variable {
			merged[last].coefficient = f.exact(checkedAdd(merged[last].coefficient, t.coefficient))
		} else {
			merged = append(merged, t)
		}
	}
	l.terms = slices.DeleteFunc(merged, func(t term) bool { return t.coefficient == 0 })
	return l
}

// with returns a copy of l with change applied to all its numbers.
func (l linear) with(change func(int64) int64) linear {
	terms := slices.Clone(l.terms)
	for i := range terms {
		terms[i].coefficient = change(terms[i].coefficient)
	}
	return linear{terms, change(l.constant)}
}

// cancel returns the fraction l / q in lowest terms.
func (l linear) cancel(q int64) (linear, int64) {
	common := gcd(q, l.constant)
	for _, t := range l.terms {
		common = gcd(common, t.coefficient)
	}
	return l.with(func(c int64) int64 { return c / common }), q / common
}

// A flattener turns expressions into linear sums, and numbers the locals in
// the order in which it meets them.
type flattener struct {
	locals []Expr
	byHash map[uint64][]int64
	work   int // terms handled, and operators in locals
	// overflowed says that a number wrapped, after which a division would give another value.
	overflowed bool
}

// exact returns the outcome of a checked operation, and notes if it did not fit.
func (f *flattener) exact(n int64, fits bool) int64 {
	f.overflowed = f.overflowed || !fits
	return n
}

// maxWork stops the flattening of nested remainders, which can double in size
// at each level.
const maxWork = 16 * MaxOperators

func (f *flattener) local(e Expr, coefficient int64) term {
	for _, i := range f.byHash[e.Hash()] {
		if f.locals[i].Equal(e) {
			return term{variable{kindLocal, i}, coefficient}
		}
	}
	if f.byHash == nil {
		f.byHash = map[uint64][]int64{}
	}
	i := int64(len(f.locals))
	f.locals = append(f.locals, e)
	f.work += e.size()
	f.byHash[e.Hash()] = append(f.byHash[e.Hash()], i)
	return term{variable{kindLocal, i}, coefficient}
}

func (f *flattener) flatten(e Expr) (linear, bool) {
	var sum linear
	ok := f.addTo(&sum, e)
	f.work += len(sum.terms)
	if !ok || f.work > maxWork {
		return linear{}, false
	}
	sum = f.tidy(sum)
	return sum, !f.overflowed
}

func (f *flattener) addTo(sum *linear, e Expr) bool {
	switch e.kind {
	case KindConst:
		sum.constant = f.exact(checkedAdd(sum.constant, e.value))
		return true
	case KindDim, KindSymbol:
		sum.terms = append(sum.terms, term{variable{e.kind, e.value}, 1})
		return true
	case KindAdd:
		return f.addTo(sum, e.lhs) && f.addTo(sum, e.rhs)
	}
	lhs, ok := f.flatten(e.lhs)
	if !ok {
		return false
	}
	var part linear
	switch q, isConst := e.rhs.AsConst(); {
	case !isConst:
		rhs, ok := f.flatten(e.rhs)
		if !ok {
			return false
		}
		part.terms = []term{f.local(Binary(e.kind, f.expr(lhs), f.expr(rhs)), 1)}
	case e.kind == KindMul:
		part = lhs.with(func(c int64) int64 { return f.exact(checkedMul(c, q)) })
	case q < 1:
		return false
	default:
		part = f.divide(e.kind, lhs, q)
	}
	sum.terms = append(sum.terms, part.terms...)
	sum.constant = f.exact(checkedAdd(sum.constant, part.constant))
	return true
}

// divide flattens a division or a remainder by a positive constant.
func (f *flattener) divide(kind Kind, x linear, q int64) linear {
	numerator, denominator := x.cancel(q)
	switch {
	case denominator == 1 && kind == KindMod:
		return linear{}
	case denominator == 1:
		return numerator
	case kind == KindMod:
		x.terms = append(x.terms, f.local(f.expr(numerator).FloorDiv(Const(denominator)), -q))
		return x
	}
	return linear{terms: []term{f.local(Binary(kind, f.expr(numerator), Const(denominator)), 1)}}
}

// expr turns a tidy sum back into an expression.
func (f *flattener) expr(sum linear) Expr {
	var e Expr
	for _, t := range sum.terms {
		e = e.Add(f.termExpr(t))
	}
	return e.Add(Const(sum.constant))
}

func (f *flattener) termExpr(t term) Expr {
	x := Expr{kind: t.kind, value: t.index}
	if t.kind == kindLocal {
		x = f.locals[t.index]
	}
	return x.Mul(Const(t.coefficient))
}
