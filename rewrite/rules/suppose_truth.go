package rules

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A possibility says in two values of type i1 whether a condition can be true, and whether it can be false. Neither
// holds where the condition has no value, and both where it depends on the rest of the program.
type possibility struct{ yes, no *mlir.Value }

func (p possibility) negated() possibility { return possibility{p.no, p.yes} }

func (w *writer) truth(t *Term) possibility {
	if !w.state.isOpen(t) {
		d, ok := w.state.eval(t)
		return possibility{w.constant(mlir.BoolAttr(ok && !d.isFalse())), w.constant(mlir.BoolAttr(ok && d.isFalse()))}
	}
	switch t.Name {
	case "!":
		return w.truth(t.Args[0]).negated()
	case "&&":
		return w.both(w.truth(t.Args[0]), w.truth(t.Args[1]))
	case "||":
		return w.both(w.truth(t.Args[0]).negated(), w.truth(t.Args[1]).negated()).negated()
	case "==":
		return w.equality(t)
	case "!=":
		return w.equality(t).negated()
	case "<", "<=", ">", ">=":
		return w.comparison(predicates[t.Name], w.number(t.Args[0]), w.number(t.Args[1]))
	case "is_nan":
		x := w.number(t.Args[0])
		return w.comparison(opcode.Unordered, x, x)
	case "is_pow2":
		x := w.unsigned(w.number(t.Args[0]))
		zero, others := w.lift(integer(0)), w.arithmetic("&", x, w.arithmetic("-", x, w.lift(integer(1))))
		return w.both(w.comparison(opcode.Greater, x, zero), w.comparison(opcode.Equal, others, zero))
	case "is_const":
		return w.isConstant(w.value(t.Args[0]))
	case "is_nonneg":
		return w.fact(t, func(x *symbol, _ []*symbol) *mlir.Value {
			bits := x.low(widthOf(x.like))
			return w.test(opcode.ICmp, opcode.Greater|opcode.Equal, bits, w.lift(integer(0)).low(widthOf(x.like)))
		})
	case "range":
		return w.fact(t, func(x *symbol, bounds []*symbol) *mlir.Value { return w.between(x, bounds[0], bounds[1]) })
	case "known_zero":
		return w.fact(t, func(x *symbol, mask []*symbol) *mlir.Value {
			return w.compare(opcode.Equal, w.unsigned(w.arithmetic("&", x, mask[0])), w.lift(integer(0)))
		})
	}
	w.giveUp("'%s' has no meaning in proofs", t)
	return possibility{w.no, w.no}
}

func (w *writer) value(t *Term) *mlir.Value { return w.state.regs[t.variable.register].value }

// both is &&, which looks at y only if x is true.
func (w *writer) both(x, y possibility) possibility {
	return possibility{w.and(x.yes, y.yes), w.or(x.no, w.and(x.yes, y.no))}
}

func (w *writer) comparison(p opcode.Predicate, x, y *symbol) possibility {
	defined := w.and(x.defined, y.defined)
	if x.free || y.free {
		return possibility{defined, defined}
	}
	holds, vague := w.compare(p, x, y), w.or(w.inexact(x), w.inexact(y))
	either := w.constant(mlir.BoolAttr(!w.Narrow))
	return possibility{w.and(defined, w.choose(vague, either, holds)), w.and(defined, w.choose(vague, either, w.not(holds)))}
}

func (w *writer) equality(t *Term) possibility {
	x, y := t.Args[0], t.Args[1]
	switch {
	case comparesValues(t):
		return w.identity(w.value(x), w.value(y))
	case x.kind == boolKind:
		a, b := w.truth(x), w.truth(y)
		return possibility{w.or(w.and(a.yes, b.yes), w.and(a.no, b.no)), w.or(w.and(a.yes, b.no), w.and(a.no, b.yes))}
	}
	for _, arg := range t.Args {
		if w.state.isOpen(arg) {
			continue
		}
		if d, ok := w.state.eval(arg); ok && !d.isNumber() {
			w.giveUp("'%s' compares a constant with something that is not a number", t)
		}
	}
	a, b := w.number(x), w.number(y)
	asNumbers := w.comparison(opcode.Equal, a, b)
	// A constant whose elements differ is no number. It equals only a constant with the same elements.
	hasValue := func(t *Term, z *symbol) *mlir.Value {
		return w.choose(w.constant(mlir.BoolAttr(t.kind == constantKind)), w.yes, z.defined)
	}
	asAttributes := w.and(w.and(hasValue(x, a), hasValue(y, b)), w.not(w.and(a.defined, b.defined)))
	same := w.no
	if asAttributes != w.no && x.kind == constantKind && y.kind == constantKind {
		same = w.identity(w.value(x), w.value(y)).yes
	}
	return possibility{w.or(asNumbers.yes, w.and(asAttributes, same)), w.or(asNumbers.no, w.and(asAttributes, w.not(same)))}
}

// identity says that two names can be one value if they have the same bits, and poison in the same places.
func (w *writer) identity(x, y *mlir.Value) possibility {
	switch {
	case x == y:
		return possibility{w.yes, w.no}
	case x.Type() != y.Type():
		return possibility{w.no, w.yes}
	case !hasLanes(x.Type()):
		return possibility{w.constant(mlir.BoolAttr(!w.Narrow)), w.yes}
	}
	equal, others := w.yes, w.lanes(y)
	for i, lane := range w.lanes(x) {
		first, second := w.Logic.IsPoison(w.builder, lane), w.Logic.IsPoison(w.builder, others[i])
		equal = w.and(equal, w.choose(first, second, w.and(w.not(second), w.sameBits(lane, others[i]))))
	}
	return possibility{equal, w.yes}
}

func (w *writer) isConstant(v *mlir.Value) possibility {
	switch {
	case mlir.ConstantOf(v) != nil || slices.Contains(w.Unknown, v):
		return possibility{w.yes, w.no}
	case v.Op() != nil:
		return possibility{w.no, w.yes}
	}
	return possibility{w.yes, w.yes}
}

// fact states a call whose first argument is any value, and whose others are integers. An analysis may know a fact that
// holds of each element that is not poison, and may always fail to know it.
func (w *writer) fact(t *Term, holds func(element *symbol, args []*symbol) *mlir.Value) possibility {
	v, defined, vague := w.value(t.Args[0]), w.yes, w.no
	var args []*symbol
	for _, arg := range t.Args[1:] {
		x := w.number(arg)
		if x.float != nil {
			return possibility{w.no, w.no}
		}
		if x.free {
			w.giveUp("'%s' depends on the rest of the program", arg)
		}
		args, defined, vague = append(args, x), w.and(defined, x.defined), w.or(vague, w.inexact(x))
	}
	if !holdsIntegers(v.Type()) {
		return possibility{w.no, defined}
	}
	all := w.yes
	for _, lane := range w.lanes(v) {
		all = w.and(all, w.or(w.Logic.IsPoison(w.builder, lane), holds(w.read(lane, v.Type()), args)))
	}
	return possibility{w.and(defined, w.choose(vague, w.constant(mlir.BoolAttr(!w.Narrow)), all)), defined}
}
