package autodiff

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Threads that share memory have a reverse sweep in which everything happens in the opposite order: each [Sync] is
// mirrored. Several threads may read one place at once, and so they add to its shadow atomically.

// threads is what a program knows of those that run it.
type threads struct {
	// forks has the rule for each function that is the body of one.
	forks map[*function]Fork
	syncs map[*node]Sync
	// concurrent holds the functions that several threads may run at once, and contended their ops that may meet at a shadow.
	concurrent map[*function]bool
	contended  map[*node]bool
}

// prepare simplifies a copy before it is analysed.
func (p *program) prepare(f *function) error {
	if f == p.root() {
		p.threads = threads{map[*function]Fork{}, map[*node]Sync{}, map[*function]bool{}, map[*node]bool{}}
	}
	p.inlineInCheckpoints(f)
	err := p.prepareForKernel(f)
	if target, ok := f.target.(Threaded); ok && err == nil {
		err = target.PrepareThreads(f.op)
	}
	if target, ok := f.target.(Unwinder); ok && err == nil {
		err = target.ReturnOnThrow(f.op, f == p.root())
	}
	if err != nil {
		return err
	}
	return errors.Join(expandAll(f.op, f.target), f.target.Prepare(f.op))
}

// InTeam reports whether a team of threads may run op, so that a request there needs [Request.AtomicAdd].
func (m *Module) InTeam(op *mlir.Op) bool {
	type teamCode struct{ symbols map[*mlir.Op]bool }
	code := Shared(m, func() *teamCode {
		var bodies []*mlir.Op
		for symbol := range m.Symbols.Op().Region(0).Ops() {
			if target, ok := m.Target(symbol).(Threaded); ok {
				for inner := range symbol.Walk() {
					bodies = append(bodies, mlir.Maybe(target.StartsTeam(inner))...)
				}
			}
		}
		return &teamCode{m.reachable(bodies...)}
	})
	return code.symbols[m.Symbols.Op().Region(0).Ancestor(op)]
}

// loadThreads has the analyses take a fork for a call of its body, and a [Sync] for an inactive op.
func (p *program) loadThreads(n *node) {
	switch rule := n.rule.(type) {
	case Fork:
		n.rule, n.callee = nil, p.copyOf(rule.Body, n)
		n.callee.callers = append(n.callee.callers, n)
		p.forks[n.callee] = rule
	case Sync:
		n.rule, p.syncs[n] = Inactive{}, rule
	}
}

// findThreads comes once it is known what is active, and before it is known what is overwritten.
func (p *program) findThreads() {
	if len(p.forks)+len(p.syncs) == 0 && !p.Kernel {
		return
	}
	p.findConcurrent()
	handed := p.handedToThreads()
	shared := map[*object]bool{}
	for _, o := range p.reach(handed) {
		shared[o] = true
	}
	isShared := func(r ref) bool { return shared[r.object] || r.origin != allocated || !p.concurrent[r.node.in] }
	for _, f := range p.functions {
		for _, n := range f.nodes {
			if p.concurrent[f] {
				p.contended[n] = p.mayContend(n, isShared)
				p.checkGlobal(n)
				p.checkTable(n)
			}
			if rule, ok := p.syncs[n]; ok && p.concurrent[f] && p.Mode != Forward {
				p.keepSync(n, rule, handed)
			}
		}
	}
	if p.Kernel {
		p.checkKernel()
	}
}

func (p *program) findConcurrent() {
	var mark func(f *function)
	mark = func(f *function) {
		if !p.concurrent[f] {
			p.concurrent[f] = true
			for _, n := range f.nodes {
				if n.callee != nil {
					mark(n.callee)
				}
			}
		}
	}
	for body := range p.forks {
		mark(body)
	}
	inCallersTeam := p.Kernel
	for n, rule := range p.syncs {
		inCallersTeam = inCallersTeam || rule.Team && !p.concurrent[n.in]
	}
	// A team in which nothing is active runs as it is.
	clear(p.concurrent)
	for body := range p.forks {
		if body.active {
			mark(body)
		}
	}
	if inCallersTeam {
		mark(p.root())
	}
}

// handedToThreads returns the values through which a thread may reach memory that is not its own.
func (p *program) handedToThreads() []*mlir.Value {
	values := slices.Clone(p.root().args)
	for _, f := range p.functions {
		if _, ok := p.forks[f]; ok {
			values = append(values, f.args...)
		}
		for _, n := range f.nodes {
			if _, ok := p.syncs[n]; ok {
				values = append(values, n.operands...)
			} else if _, ok := n.rule.(Global); ok {
				values = append(values, n.op.Result(0))
			}
		}
	}
	return values
}

// mayContend reports whether another thread may use a shadow while the derivative of an op adds to it.
func (p *program) mayContend(n *node, isShared func(ref) bool) bool {
	switch rule := n.rule.(type) {
	case Load:
		return slices.ContainsFunc(p.refs(n.op, rule.Ref), isShared) && (rule.Volatile || !p.isUpdated(n))
	case Store:
		return slices.ContainsFunc(p.refs(n.op, rule.Ref), isShared)
	case Copy:
		return rule.From >= 0 && slices.ContainsFunc(p.refs(n.op, rule.From), isShared)
	}
	return true
}

// isUpdated reports whether the place that a load reads is soon written by the same thread, so that no other may read it.
func (p *program) isUpdated(load *node) bool {
	const lookahead = 64
	op := load.op.Next()
	for i := 0; i < lookahead && op != nil; i, op = i+1, op.Next() {
		switch rule := p.nodes[op].rule.(type) {
		case Store:
			place := slices.Delete(slices.Clone(op.Operands()), rule.Value, rule.Value+1)
			if rule.Adds || rule.Volatile {
				return false
			} else if slices.Equal(place, load.operands) && op.Operand(rule.Value).Type() == load.op.Result(0).Type() {
				return true
			}
		case Load, Scalar, Linear:
		default:
			if !mlir.IsEffectFree(op) {
				return false
			}
		}
	}
	return false
}

// checkGlobal refuses an active global whose shadow is not shared by the same threads as it is.
func (p *program) checkGlobal(n *node) {
	rule, ok := n.rule.(Global)
	if !ok || p.Kernel || !p.hasShadow(n.op.Result(0)) {
		return
	}
	name, _ := mlir.SymbolNameOf(rule.Symbol)
	if p.concurrent[p.root()] {
		p.failAt(n, "@%s holds active values, and the threads that share it are started outside the derivative: "+
			"differentiate the function that starts them", name)
	}
	for _, fork := range p.forks {
		if fork.PerThread(rule.Symbol) {
			p.failAt(n, "@%s holds active values, and each thread has its own: make it a private variable of the parallel region", name)
		}
	}
}

// checkTable refuses memory whose shadow is in a table, if each thread of the caller's team would have its own table.
func (p *program) checkTable(n *node) {
	_, refs, _ := p.access(n)
	if p.concurrent[p.root()] && slices.ContainsFunc(refs, func(r ref) bool { return r.aside && r.shadowed }) {
		p.failAt(n, "%s uses active memory that has no shadow, and the threads that share it are started outside the derivative: "+
			"pass it as an argument with a shadow", describe(n.op))
	}
}

// keepSync gives a reverse sweep to a function whose only part in it is to order the threads.
func (p *program) keepSync(n *node, rule Sync, handed []*mlir.Value) {
	if rule.Releases {
		n.rule, n.operands = Inactive{Writes: true}, handed
	}
	for work := []*function{n.in}; len(work) > 0; work = work[1:] {
		if f := work[0]; !f.active {
			f.active = true
			for _, call := range f.callers {
				work = append(work, call.in)
			}
		}
	}
}

// forwardThreads adds what an op needs for the sake of other threads.
func (s *Sweep) forwardThreads(n *node) {
	if s.p.Mode == Forward {
		return
	}
	if rule, ok := s.p.syncs[n]; ok {
		s.later(rule.Reverse(s, n.op))
	} else if s.p.Kernel {
		s.clearOnWrite(n)
	}
}

// teamOf returns what the reverse sweep of a call takes before its seeds: the result of a fork, or nothing.
func (p *program) teamOf(call *node) []*mlir.Value {
	if _, ok := p.forks[call.callee]; ok {
		return slices.Clone(call.op.Results())
	}
	return nil
}

// spread has the calls of a fork's body go to functions that start its team.
func (d *parts) spread() {
	if fork, ok := d.p.forks[d.f]; ok {
		d.made[0], d.made[1] = fork.Spread(Sweeps{d.made[0], d.made[1], len(d.stacks[0]), d.results[1]})
	}
}
