package checker

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// An inquiry is the checking of one part of a change. It tries ever larger pieces of code: single values, a stretch of one
// block, the function, and its callers. Only the last two can show that the change is wrong, since the code around a
// piece may rule out the inputs on which the piece differs.
type inquiry struct {
	*part
	judge *judge
	// isConstant reports whether a value of the mirror is known to be constant.
	isConstant func(*mlir.Value) bool
	// doubt, if set, is a counterexample to ops that were replaced for what they compute. Runs of more code that miss it
	// do not make up for that.
	doubt *finding
	hints []mlir.Attribute
	// pairs and duplicates remember what is known of values.
	pairs      map[pair]finding
	duplicates map[pair]bool
}

// A pair is a value of the mirror, and the live one that stands for it.
type pair struct{ before, after *mlir.Value }

var errEffects = errors.New("it edits ops that have effects")

// byValues checks a change that only adds, moves and drops ops without effects. Their places then do not matter,
// and it is enough that each use gets a value that refines its old one.
func (q *inquiry) byValues() finding {
	for _, twin := range q.stale {
		if !q.mayGo(twin) {
			return cannot(errEffects)
		}
	}
	if slices.ContainsFunc(q.fresh, func(op *mlir.Op) bool { return !q.mayRunAnywhere(op) }) {
		return cannot(errEffects)
	}
	all := finding{status: proved}
	for _, op := range q.fresh {
		if twin := q.twin(op); twin != nil && !op.Unused() {
			all = all.and(q.suspect(twin.Result(0), q.results(op, twin)))
		}
	}
	for _, op := range q.rewired {
		if all.status < tested && q.doubt != nil {
			break
		}
		all = all.and(q.operands(op))
	}
	return all
}

// operands checks a rewired op.
func (q *inquiry) operands(op *mlir.Op) finding {
	twin, all := q.twin(op), finding{status: proved}
	for i, before := range twin.Operands() {
		if q.isValueOf(op.Operand(i), before) {
			continue
		}
		f := q.value(pair{before, op.Operand(i)})
		if f.status >= tested {
			all = all.and(f)
			continue
		}
		// The op may not care, as when a sum's operands are swapped.
		if q.computes(twin) {
			if whole := q.results(op, twin); whole.status == proved || whole.status == tested && q.isReordered(op, twin) {
				return whole
			}
		}
		return q.suspect(before, f)
	}
	return all
}

func (q *inquiry) isReordered(op, twin *mlir.Op) bool {
	return !slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return !slices.Contains(twin.Operands(), q.mapping.Value(v)) })
}

// suspect notes what a finding about the replacement of a value means for larger pieces, and returns it.
func (q *inquiry) suspect(before *mlir.Value, f finding) finding {
	if f.status != refuted {
		return f
	}
	q.hints = append(q.hints, f.numbers...)
	if twin := before.Op(); q.doubt == nil && twin != nil && q.computes(twin) && !q.isExplained(before) {
		q.doubt = &f
	}
	return f
}

// isExplained reports whether a value was evidently replaced for what is known of it where it is used.
func (q *inquiry) isExplained(before *mlir.Value) bool {
	twin := before.Op()
	if twin.Has(mlir.ConstantLike) {
		return false
	}
	op := q.origin(twin)
	return op != nil && !q.inStale[twin] && !op.Result(before.Index()).Unused() || q.isConstant(before)
}

// isDuplicate reports whether the same ops compute both values, however many those are.
func (q *inquiry) isDuplicate(p pair) bool {
	if q.isValueOf(p.after, p.before) {
		return true
	}
	same, known := q.duplicates[p]
	if known {
		return same
	}
	q.duplicates[p] = false // A value may depend on itself where no control reaches.
	old, op := p.before.Op(), p.after.Op()
	same = old != nil && op != nil && p.before.Index() == p.after.Index() && len(op.Regions()) == 0 && op.SameHead(old) &&
		(isAddress(old) || q.computes(old)) &&
		slices.EqualFunc(old.Operands(), op.Operands(), func(before, after *mlir.Value) bool { return q.isDuplicate(pair{before, after}) })
	q.duplicates[p] = same
	return same
}

func (q *inquiry) value(p pair) finding {
	if q.isDuplicate(p) {
		return finding{status: proved}
	}
	f, known := q.pairs[p]
	if !known {
		f = q.widen(q.computes, func(context map[*mlir.Op]bool) *window {
			w := q.valueWindow(context)
			w.give(&w.before, p.before)
			w.give(&w.after, p.after)
			if op := p.before.Op(); op != nil {
				w.free.addRewritten(op)
			}
			return w
		})
		q.pairs[p] = f
	}
	return f
}

// results compares an op with its twin.
func (q *inquiry) results(op, twin *mlir.Op) finding {
	if isAddress(op) && q.sameHead(op, twin) {
		return finding{status: proved}
	}
	return q.widen(q.computes, func(context map[*mlir.Op]bool) *window {
		w := q.valueWindow(context)
		w.add(&w.before, twin)
		w.add(&w.after, op)
		for i, v := range op.Results() {
			w.give(&w.before, twin.Result(i))
			w.give(&w.after, v)
		}
		w.free.addRewritten(twin)
		return w
	})
}

func (q *inquiry) valueWindow(context map[*mlir.Op]bool) *window {
	return q.newWindow(context, func(op *mlir.Op) bool {
		return isNumber(op) || q.inFresh[op] && !isAddress(op) || q.inStale[op] && q.computes(op)
	})
}

// isNumber reports whether op is a constant that needs no symbol.
func isNumber(op *mlir.Op) bool { return op.Has(mlir.ConstantLike) && !refersToSymbols(op) }

// widen judges windows that repeat ever more of the ops that lead up to them, until one passes.
func (q *inquiry) widen(repeats func(twin *mlir.Op) bool, cut func(context map[*mlir.Op]bool) *window) finding {
	const mostRounds, mostContext = 6, 48
	context := map[*mlir.Op]bool{}
	var last finding
	for round := range mostRounds {
		w := cut(context)
		q.addSites(w)
		f := q.judge.window(w, false)
		switch {
		case f.status == proved, f.status == tested && !last.subtle:
			return f
		case round == 0, f.status == refuted:
			f.subtle = f.subtle || last.subtle
			last = f
		}
		before := len(context)
		for _, op := range w.frontier {
			// An op without semantics helps only if the other side has its like.
			isLike := func(other *mlir.Op) bool { return other.Info() == op.Info() }
			if q.isTwin(op) && repeats(op) && (interp.Supports(op) || slices.ContainsFunc(w.before.ops, isLike) ||
				slices.ContainsFunc(w.frontier, func(other *mlir.Op) bool { return other != op && isLike(other) })) {
				context[op] = true
			}
		}
		if len(context) == before || len(context) > mostContext {
			break
		}
	}
	return last
}

// addSites makes runs of a window reach the new code in the regions of its ops.
func (q *inquiry) addSites(w *window) {
	if slices.ContainsFunc(w.after.ops, func(op *mlir.Op) bool { return len(op.Regions()) > 0 && !q.isTwin(op) }) {
		w.sites = slices.DeleteFunc(q.sites(), func(op *mlir.Op) bool { return w.after.has[op] })
	}
}

// computes reports whether the results of op depend on its operands alone, and it does nothing else.
func (q *inquiry) computes(op *mlir.Op) bool {
	if isNumber(op) {
		return true
	}
	if len(op.Results()) == 0 || op.MightHave(mlir.Terminator) || !mlir.IsEffectFree(op) || refersToSymbols(op) {
		return false
	}
	f := q.probe(op, false)
	return f.status != refuted && !f.guessed
}

// mayGo reports whether op does nothing but give results. Its traits are believed unless a run belies them.
func (q *inquiry) mayGo(op *mlir.Op) bool {
	return mlir.IsRemovable(op) && (op.Has(mlir.ConstantLike) || refersToSymbols(op) || q.probe(op, false).status != refuted)
}

// mayRunAnywhere reports whether op only computes, and is never undefined.
func (q *inquiry) mayRunAnywhere(op *mlir.Op) bool {
	return isNumber(op) || isAddress(op) || mlir.IsSpeculatable(op) && q.computes(op) && q.probe(op, true).status != refuted
}

// probe runs op alone, to see whether it may be dropped, or else whether it may be added.
func (q *inquiry) probe(op *mlir.Op, added bool) finding {
	w := q.newWindow(nil, func(op *mlir.Op) bool { return added && isNumber(op) })
	if added {
		w.add(&w.after, op)
	} else {
		w.add(&w.before, op)
	}
	return q.judge.window(w, true)
}
