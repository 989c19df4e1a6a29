package loops

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// An Induction is an integer that grows by the same step in each iteration. Start
// and Step are as in [Counter], but the step may be negative.
type Induction struct {
	// Var is an argument of the loop's header.
	Var         *mlir.Value
	Start, Step mlir.FoldResult
	// Next is Var plus Step, or nil if the loop's op does the counting.
	Next *mlir.Value
}

// Inductions returns the loop's induction variables.
func (l *Loop) Inductions() (found []Induction) {
	if counted, ok := l.counted(); ok && len(counted) == 1 {
		found = append(found, Induction{Var: counted[0].Var, Start: counted[0].Start, Step: counted[0].Step})
	}
	for _, arg := range l.Header.Args() {
		if induction, ok := l.induction(arg); ok {
			found = append(found, induction)
		}
	}
	return found
}

func (l *Loop) counted() ([]Counter, bool) {
	if l.Op != nil {
		if view, ok := mlir.As[Counted](l.Op); ok {
			return view.Counters(), true
		}
	}
	return nil, false
}

func (l *Loop) induction(arg *mlir.Value) (Induction, bool) {
	var start, next *mlir.Value
	sources, _ := dataflow.Sources(arg)
	for _, use := range sources {
		side := &start
		if l.Contains(use.User().Block()) {
			side = &next
		}
		if *side != nil && *side != use.Value() {
			return Induction{}, false
		}
		*side = use.Value()
	}
	if start == nil || next == nil {
		return Induction{}, false
	}
	next = l.origin(next)
	step := l.step(arg, next)
	return Induction{arg, start, step, next}, step != nil
}

func (l *Loop) step(arg, next *mlir.Value) mlir.FoldResult {
	code := opcode.Of(next).Code
	if code != opcode.Add && code != opcode.Sub || mlir.BitWidth(arg.Type()) == 0 {
		return nil
	}
	x, y := l.origin(next.Op().Operand(0)), l.origin(next.Op().Operand(1))
	if code == opcode.Add && y == arg {
		x, y = y, x
	}
	if x != arg {
		return nil
	}
	if code == opcode.Add {
		return l.fixed(y)
	}
	if n, ok := mlir.ConstInt(y); ok && n.Width() == mlir.BitWidth(arg.Type()) {
		return arg.Context().WideIntAttr(arg.Type(), n.Neg())
	}
	return nil
}

// fixed returns what v is in every iteration, or nil.
func (l *Loop) fixed(v *mlir.Value) mlir.FoldResult {
	if l.Invariant(v) {
		return v
	}
	if n, ok := mlir.ConstantOf(v).(*mlir.IntegerAttr); ok {
		return n
	}
	return nil
}

// origin looks through the arguments that only carry a value along within an iteration.
func (l *Loop) origin(v *mlir.Value) *mlir.Value {
	for v.IsArg() && v.Block() != l.Header && l.forest.Of(v.Block()) == l {
		sources, ok := dataflow.Sources(v)
		if !ok || len(sources) != 1 || !l.Contains(sources[0].User().Block()) || l.forest.Irreducible(v.Region()) {
			break
		}
		v = sources[0].Value()
	}
	return v
}

// A Test is the comparison that alone decides, once in each iteration, whether a
// loop goes on: it does while Predicate holds between Var, or Next, and Limit.
type Test struct {
	Induction
	// OfNext says that Next is compared.
	OfNext    bool
	Predicate opcode.Predicate
	Limit     mlir.FoldResult
}

// Test returns the test of a loop that is not [Counted]. It reports false if the
// loop ends in any other way.
func (l *Loop) Test() (Test, bool) {
	condition, staysIf := l.condition()
	compare := opcode.Of(condition)
	if compare.Code != opcode.ICmp {
		return Test{}, false
	}
	if !staysIf {
		compare.Predicate ^= opcode.Less | opcode.Equal | opcode.Greater
	}
	x, y := l.origin(condition.Op().Operand(0)), l.origin(condition.Op().Operand(1))
	if l.fixed(x) != nil {
		x, y, compare.Predicate = y, x, compare.Predicate.Swapped()
	}
	for _, induction := range l.Inductions() {
		if limit := l.fixed(y); limit != nil && (x == induction.Var || x == induction.Next) {
			return Test{induction, x == induction.Next, compare.Predicate, limit}, true
		}
	}
	return Test{}, false
}

// condition returns the one value that decides whether the loop goes on, or nil.
func (l *Loop) condition() (condition *mlir.Value, staysIf bool) {
	end, stays := l.onlyExit()
	if end == nil {
		return nil, false
	}
	for i, v := range end.Operands() {
		if v.Type() != mlir.I1 {
			continue
		}
		consts := make([]mlir.Attribute, len(end.Operands()))
		consts[i] = mlir.True
		ifTrue, decidedTrue := stays(consts)
		consts[i] = mlir.False
		if ifFalse, decided := stays(consts); decided && decidedTrue && ifTrue != ifFalse {
			return v, ifTrue
		}
	}
	return nil, false
}

// A decider tells whether control stays in a loop, if the constants decide that.
type decider func(consts []mlir.Attribute) (stays, decided bool)

// onlyExit returns the one terminator that leaves the loop, if it runs once in each iteration.
func (l *Loop) onlyExit() (*mlir.Op, decider) {
	if l.Op != nil {
		return l.regionExit()
	}
	exits := l.Exits()
	if len(exits) != 1 || l.forest.Irreducible(l.Header.Region()) {
		return nil, nil
	}
	end, tree := exits[0].Branch, l.forest.dominance.Tree(l.Header.Region())
	if l.forest.Of(end.Block()) != l || slices.ContainsFunc(l.Latches, func(b *mlir.Block) bool { return !tree.Dominates(end.Block(), b) }) {
		return nil, nil
	}
	return end, func(consts []mlir.Attribute) (bool, bool) {
		taken := opcode.Successor(end, consts)
		return taken != exits[0].Successor, taken >= 0
	}
}

func (l *Loop) regionExit() (*mlir.Op, decider) {
	branch, ok := mlir.As[mlir.RegionBranch](l.Op)
	if !ok || !l.Header.Region().HasOneBlock() {
		return nil, nil
	}
	end := l.Header.Last()
	for _, from := range append(l.regionEnds(), l.Op.Op()) {
		// All but the header's end must lead straight to the header.
		if from == nil || !from.Has(mlir.Terminator) && from != l.Op.Op() {
			return nil, nil
		}
		if edges := branch.RegionEdges(from, nil); from != end && (len(edges) != 1 || edges[0].To != l.Header.Region()) {
			return nil, nil
		}
	}
	return end, func(consts []mlir.Attribute) (bool, bool) {
		edges := branch.RegionEdges(end, consts)
		return len(edges) == 1 && edges[0].To != nil, len(edges) == 1
	}
}

func (l *Loop) regionEnds() (ends []*mlir.Op) {
	for _, r := range l.Op.LoopRegions() {
		for b := range r.Blocks() {
			if len(b.Successors()) == 0 {
				ends = append(ends, b.Last())
			}
		}
	}
	return ends
}
