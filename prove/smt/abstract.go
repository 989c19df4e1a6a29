package smt

import "strings"

// Abstract returns a formula that can be true if the given one can, in which costly operations such as products are unknown
// functions. A solver then sees at once that equal operands give equal results. It returns nil if no two are of one kind.
func Abstract(formula *Term) *Term {
	type kind struct {
		op   Op
		sort Sort
	}
	count, repeats := map[kind]int{}, false
	for t := range Walk(formula) {
		if t.isCostly() {
			count[kind{t.op, t.sort}]++
			repeats = repeats || count[kind{t.op, t.sort}] > 1
		}
	}
	if !repeats {
		return nil
	}
	b, done := formula.builder, Substitution{}
	laws := b.Bool(true)
	for t := range Walk(formula) {
		if !t.isCostly() {
			done.In(t)
			continue
		}
		var args []*Term
		for _, arg := range t.Args() {
			args = append(args, done[arg])
		}
		done[t] = b.Apply(string(t.op), t.sort, args...)
		if t.op == Mul || t.op == fadd || t.op == fmul || t.op == fma {
			args[0], args[1] = args[1], args[0]
			laws = laws.And(done[t].Eq(b.Apply(string(t.op), t.sort, args...)))
		}
	}
	return laws.And(done[formula])
}

func (x *Term) isCostly() bool {
	switch x.op {
	case Mul, udiv, sdiv, urem, srem, shl, lshr, ashr:
		return x.Width() > 8 && x.args[1].op != Const
	default:
		return strings.HasPrefix(string(x.op), "fp.") && strings.HasSuffix(string(x.op), " RNE")
	}
}
