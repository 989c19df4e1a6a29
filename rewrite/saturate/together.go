package saturate

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// Each step puts in a term that refines what an original was in the input. After an earlier step has taken poison away, as
// by dropping nsw, the term need not refine what that original has become. Such steps are right only together.

// together returns the stretch of the originals whose steps must be checked as one. It is empty if each stands on its own.
func (p *plan) together() (first, end int) {
	selected := map[*task]egraph.ID{}
	for _, t := range p.order {
		args := make([]egraph.ID, len(t.operands))
		for i, operand := range t.operands {
			args[i] = selected[operand]
		}
		selected[t] = p.lookUp(t.node, args)
	}
	loosens := func(o original) bool {
		t := p.taskAt(o)
		return t != nil && p.graph.Find(selected[t]) != p.graph.Find(o.node)
	}
	first = slices.IndexFunc(p.originals, loosens)
	if first < 0 {
		return 0, 0
	}
	factsMayFail := slices.ContainsFunc(p.rootOps(), func(o original) bool { return loosens(o) && p.mayReachLeaf(o.op.Result(0)) })

	// states has what each value has become.
	states := map[*mlir.Value]state{}
	stateOf := func(v *mlir.Value) state {
		if s, known := states[v]; known {
			return s
		}
		node := p.nodes.Get(v)
		s := state{p.tasks[p.selection.Node(node)], node}
		if factsMayFail && p.headOf(node).leaf != nil && hasFact(v) {
			s.term = egraph.None
		}
		states[v] = s
		return s
	}
	end = first
	for i, o := range p.originals {
		var operands []*task
		var args []egraph.ID
		for _, v := range o.op.Operands() {
			s := stateOf(v)
			operands, args = append(operands, s.task), append(args, s.term)
		}
		now := state{p.taskAt(o), p.lookUp(o.node, args)}
		if t := now.task; t != nil && i > first && !p.isLike(o, operands, t) && !p.graph.Refines(t.node, now.term) {
			end = i + 1
		}
		if now.task != nil && (now.term != egraph.None || !factsMayFail) {
			now.term = selected[now.task]
		}
		states[o.op.Result(0)] = now
	}
	return first, end
}

// A state is what stands for a value once its step is done.
type state struct {
	// task is nil for an op that is only waiting to be erased.
	task *task
	// term is its class, or None if the graph cannot speak for it.
	term egraph.ID
}

// lookUp returns the node that is like another but for its arguments, or None.
func (p *plan) lookUp(like egraph.ID, args []egraph.ID) egraph.ID {
	if slices.Contains(args, egraph.None) {
		return egraph.None
	}
	return p.graph.Lookup(p.graph.Label(like), args...)
}

// taskAt returns the task that takes the place of an original, or nil.
func (p *plan) taskAt(o original) *task {
	if t := p.tasks[p.selection.Node(o.node)]; t != nil && p.instanceAt(t, o.point) != nil {
		return t
	}
	return nil
}

// isLike reports whether an original computes a task, if its operands compute the given ones.
func (p *plan) isLike(o original, operands []*task, t *task) bool {
	return p.headOf(o.node) == p.headOf(t.node) && sameOperands(operands, t.operands, p.config.Rules.Commutes(o.op.Info()))
}

func sameOperands[T comparable](a, b []T, commutes bool) bool {
	return slices.Equal(a, b) || commutes && len(a) == 2 && a[0] == b[1] && a[1] == b[0]
}

// mayReachLeaf reports whether an op outside the graph may pass a value on, so that a fact about a leaf may rest on it.
func (p *plan) mayReachLeaf(v *mlir.Value) bool {
	for user := range v.Users() {
		switch {
		case len(user.Regions())+len(user.Successors()) > 0, user.MightHave(mlir.Terminator) && user.Parent() != p.root:
			return true
		case len(user.Results()) > 0 && !p.isMovable(user):
			return true
		}
	}
	return false
}

func hasFact(v *mlir.Value) bool {
	fact := ranges.Of(v)
	return fact != ranges.Any(fact.Width())
}
