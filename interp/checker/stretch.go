package checker

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A stretch is the ops between two kept ones in a block, before and after a change.
type stretch struct {
	before, after []*mlir.Op
	// outputs are the values that code outside the stretch uses.
	outputs []pair
}

// byStretch checks a change on a stretch of one block that holds all its edits.
func (q *inquiry) byStretch() finding {
	const lookBack = 24
	last, previous := cannot(errWide), 0
	for _, try := range []struct {
		withDefinitions bool
		lookBack        int
	}{{false, 0}, {true, 0}, {true, lookBack}} {
		s := q.findStretch(q.touched(try.withDefinitions), try.lookBack)
		if s == nil || len(s.before)+len(s.after) == previous {
			continue
		}
		previous = len(s.before) + len(s.after)
		f := q.judgeStretch(s)
		switch isPure := !slices.ContainsFunc(slices.Concat(s.before, s.after), func(op *mlir.Op) bool { return !mlir.IsEffectFree(op) }); {
		case f.status == proved, f.status == tested && !last.subtle && (q.doubt == nil || !q.doubt.subtle):
			return f
		case f.status == refuted:
			q.hints, last = append(q.hints, f.numbers...), f
			if isPure && q.doubt == nil && q.replacesComputation(s) {
				q.doubt = &f
			}
		}
	}
	return last
}

// replacesComputation reports whether a stretch loses an op other than for a value that is evidently known.
func (q *inquiry) replacesComputation(s *stretch) bool {
	return slices.ContainsFunc(s.outputs, func(p pair) bool {
		op := p.before.Op()
		return op != nil && q.inStale[op] && len(op.Regions()) == 0 && !q.isExplained(p.before)
	})
}

func (q *inquiry) judgeStretch(s *stretch) finding {
	if slices.ContainsFunc(s.outputs, isReference) && slices.ContainsFunc(slices.Concat(s.before, s.after), mayAllocate) {
		return cannot(errors.New("memory that it allocates outlives it"))
	}
	repeats := func(op *mlir.Op) bool { return mlir.IsSpeculatable(op) && q.computes(op) }
	return q.widen(repeats, func(context map[*mlir.Op]bool) *window {
		w := q.newWindow(context, func(op *mlir.Op) bool { return op.Has(mlir.ConstantLike) || isAddress(op) })
		for _, op := range s.before {
			w.add(&w.before, op)
		}
		for _, op := range s.after {
			w.add(&w.after, op)
		}
		for _, p := range s.outputs {
			w.give(&w.before, p.before)
			w.give(&w.after, p.after)
		}
		w.free = q.latitude()
		return w
	})
}

// isReference reports whether a value may refer to memory.
func isReference(p pair) bool {
	t := p.before.Type()
	_, isComplex := mlir.ElemType(t).(*mlir.ComplexType)
	return mlir.AnyMemRef.Accepts(t) || !isComplex && widthOf(mlir.ElemType(t)) == 0
}

func mayAllocate(op *mlir.Op) bool {
	return !mlir.AllEffects(op, func(_ *mlir.Op, e mlir.Effect) bool { return e.Kind&mlir.Allocates == 0 })
}

// touched returns the ops and twins that a stretch must hold. Constants are left out, as windows repeat them anyway.
// A rewired op may stay outside if its new operands are decided inside.
func (q *inquiry) touched(withDefinitions bool) []*mlir.Op {
	ops := slices.Concat(q.fresh, q.stale)
	for _, op := range q.rewired {
		for i, before := range q.twin(op).Operands() {
			after := op.Operand(i)
			if q.isValueOf(after, before) {
				continue
			}
			old, fresh := unlessConstant(before.Op()), unlessConstant(after.Op())
			switch {
			case withDefinitions && old != nil && fresh != nil && q.twinBlock(fresh.Block()) == old.Block():
				ops = append(ops, old, fresh)
			case !q.inStale[old] && !q.inFresh[fresh]:
				ops = append(ops, op)
			}
		}
	}
	return slices.DeleteFunc(ops, func(op *mlir.Op) bool { return op.Has(mlir.ConstantLike) })
}

func unlessConstant(op *mlir.Op) *mlir.Op {
	if op == nil || op.Has(mlir.ConstantLike) {
		return nil
	}
	return op
}

// findStretch returns the shortest stretch that holds some ops, with more kept ops before it, or nil if there is none.
func (q *inquiry) findStretch(ops []*mlir.Op, lookBack int) *stretch {
	if len(ops) == 0 || slices.ContainsFunc(q.fresh, func(op *mlir.Op) bool {
		return q.twin(op) != nil && !q.sameHead(op, q.twin(op)) &&
			op.Has(mlir.ConstantLike)
	}) {
		return nil
	}
	block := ops[0].Block()
	if !q.isTwin(ops[0]) {
		block = q.twinBlock(block)
	}
	for ; block != nil && q.before.Contains(block.Parent()); block = block.Parent().Block() {
		if first, last, ok := q.anchors(block, ops); ok {
			for ; lookBack > 0 && first != nil; lookBack-- {
				first = q.keptNeighbour(first, (*mlir.Op).Prev)
			}
			return q.between(block, first, last)
		}
	}
	return nil
}

// anchors returns the twins of the kept ops just before and after all the given ones, or nil for the block's ends.
// It reports false if the block does not hold them all, short of its terminator.
func (q *inquiry) anchors(block *mlir.Block, ops []*mlir.Op) (first, last *mlir.Op, ok bool) {
	live := q.originBlock(block)
	if live == nil || q.inStale[block.Parent()] {
		return nil, nil, false
	}
	var ends [2][2]*mlir.Op // the first and the last op, among the twins and among the live ops
	for _, op := range ops {
		in, span := live, &ends[1]
		if q.isTwin(op) {
			in, span = block, &ends[0]
		}
		op = in.Ancestor(op)
		if op == nil || isTerminator(op) {
			return nil, nil, false
		}
		if span[0] == nil || op.IsBefore(span[0]) {
			span[0] = op
		}
		if span[1] == nil || span[1].IsBefore(op) {
			span[1] = op
		}
	}
	for _, span := range ends {
		if span[0] == nil {
			continue
		}
		before, after := q.keptNeighbour(span[0], (*mlir.Op).Prev), q.keptNeighbour(span[1], (*mlir.Op).Next)
		if !ok || first != nil && (before == nil || before.IsBefore(first)) {
			first = before
		}
		if !ok || last != nil && (after == nil || last.IsBefore(after)) {
			last = after
		}
		ok = true
	}
	return first, last, true
}

func isTerminator(op *mlir.Op) bool { return op.Next() == nil && op.MightHave(mlir.Terminator) }

// keptNeighbour returns the twin of the nearest kept op on one side of an op or twin, or nil.
func (q *inquiry) keptNeighbour(from *mlir.Op, step func(*mlir.Op) *mlir.Op) *mlir.Op {
	for op := step(from); op != nil; op = step(op) {
		twin := op
		if !q.isTwin(op) {
			twin = q.twin(op)
		}
		if twin != nil && !q.inStale[twin] && q.origin(twin) != nil && q.twinBlock(q.origin(twin).Block()) == twin.Block() {
			return twin
		}
	}
	return nil
}

func (q *inquiry) between(block *mlir.Block, first, last *mlir.Op) *stretch {
	live := q.originBlock(block)
	oldStart, start, end := block.First(), live.First(), (*mlir.Op)(nil)
	if first != nil {
		oldStart, start = first.Next(), q.origin(first).Next()
	}
	if last != nil {
		end = q.origin(last)
	}
	s := &stretch{before: opsUpTo(oldStart, last), after: opsUpTo(start, end)}
	if len(s.before)+len(s.after) > mostWindowOps {
		return nil
	}
	inside, listed := map[*mlir.Op]bool{}, map[pair]bool{}
	for _, op := range s.after {
		inside[op] = true
	}
	var users []*mlir.Use
	for _, op := range s.after {
		for _, v := range op.Results() {
			users = slices.AppendSeq(users, v.Uses())
		}
	}
	for _, op := range q.rewired {
		for i, before := range q.twin(op).Operands() {
			if !q.isValueOf(op.Operand(i), before) {
				users = append(users, op.Use(i))
			}
		}
	}
	for _, use := range users {
		if inside[live.Ancestor(use.User())] {
			continue
		}
		twin := q.twin(use.User())
		if twin == nil || len(twin.Operands()) != len(use.User().Operands()) {
			return nil
		}
		if p := (pair{twin.Operand(use.Index()), use.Value()}); !listed[p] {
			s.outputs, listed[p] = append(s.outputs, p), true
		}
	}
	return s
}

// opsUpTo lists the ops that are no constants, and stops early if they are too many for a window.
func opsUpTo(op, end *mlir.Op) (ops []*mlir.Op) {
	for ; op != nil && op != end && !isTerminator(op) && len(ops) <= mostWindowOps; op = op.Next() {
		if !op.Has(mlir.ConstantLike) {
			ops = append(ops, op)
		}
	}
	return ops
}
