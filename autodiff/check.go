package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// check reports everything that would keep the derivative from being right.
func (p *program) check() {
	p.checkStrays()
	p.checkDisguisedAddresses()
	p.checkResults()
	p.checkStoredPointers()
	p.checkText()
	for _, f := range p.functions {
		if f.exit == nil && f == p.root() {
			p.fail(f, f.original.Loc(), "a function that never returns has no derivative")
		}
		for _, n := range f.nodes {
			if f.returnsFrom(n.op) {
				p.checkOp(n)
			}
		}
	}
}

func (f *function) returnsFrom(op *mlir.Op) bool { return f.returns[f.body().Ancestor(op).Block()] }

func (p *program) checkOp(n *node) {
	p.poller.Poll()
	p.checkCast(n)
	op := n.op
	switch rule := n.rule.(type) {
	case Store:
		p.checkDestination(n, p.refs(op, rule.Ref), p.of(op.Operand(rule.Value)).active())
		p.checkUpdate(n, rule)
	case Copy:
		if rule.From >= 0 {
			p.checkDestination(n, p.refs(op, rule.To), anyActive(p.refs(op, rule.From)))
		}
	}
	if n.sight == ReturnsTwice {
		p.failAt(n, "%s may return twice, which a derivative cannot follow: leave by returning, or mark its caller with __enzyme_inactivefn",
			describe(op))
		return
	}
	if n.sight == JumpsToAddress && n.in.active {
		p.failAt(n, "%s jumps to the address of a label, which a derivative cannot follow: use a switch", describe(op))
		return
	}
	if !p.isActive(n) {
		p.explainInactive(n)
		return
	}
	switch rule := n.rule.(type) {
	case nil, Control:
		p.checkRuleless(n)
	case Linear:
		if p.Mode != Forward && rule.Transpose == nil && slices.ContainsFunc(op.Results(), p.hasAdjoint) {
			p.lacksRule(n)
		}
	case Custom:
		p.checkCustom(n, rule)
	case Load:
		p.checkLoad(n, rule)
	case Inactive:
		p.refuseRecall(n)
	}
}

// checkUpdate refuses an atomic operation on an integer that is an address.
func (p *program) checkUpdate(n *node, rule Store) {
	if !rule.Adds || !isWord(n.op.Operand(rule.Value).Type()) {
		return
	}
	for _, r := range p.refs(n.op, rule.Ref) {
		if slices.ContainsFunc(r.slots, func(s *slot) bool { return s.at == r.at && s.at.Stride != 1 && anyTwin(s.refs) }) {
			p.failAt(n, "%s changes the address of active memory in place: keep an index there instead", describe(n.op))
		}
	}
}

// checkStrays refuses pointers of unknown source, if the address of active memory has been made into a float or text.
func (p *program) checkStrays() {
	if len(p.strays) > 0 && slices.ContainsFunc(p.all, p.disguisesAddress) {
		for _, stray := range p.strays {
			p.failAt(stray, "%s may make a pointer to active memory of a float or of text: keep addresses in pointers or integers",
				describe(stray.op))
		}
	}
}

func (p *program) disguisesAddress(n *node) bool {
	library, _ := n.rule.(Inactive)
	converts := len(n.op.Results()) == 1 && KindOf(n.op.Result(0).Type()) == Real && len(n.operands) == 1
	return (converts || library.Records != 0) && slices.ContainsFunc(n.operands, func(v *mlir.Value) bool {
		return p.of(v).uses&fromPointer != 0 && slices.ContainsFunc(p.of(v).refs, func(r ref) bool { return r.varied || r.useful })
	})
}

// anyTwin reports whether any of refs has a shadow at another address.
func anyTwin(refs []ref) bool {
	return slices.ContainsFunc(refs, func(r ref) bool { return r.shadowed && !r.aside })
}

func lacksShadow(r ref) bool { return r.active() && !r.shadowed }

func (p *program) checkDestination(n *node, refs []ref, active bool) {
	if active && slices.ContainsFunc(refs, lacksShadow) {
		p.failAt(n, "%s puts an active value into memory that has no shadow, and it is read again: "+
			"pass that memory as an argument with a shadow, or allocate it in the function", describe(n.op))
	}
}

func (p *program) checkRuleless(n *node) {
	op := n.op
	integers := !slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return KindOf(v.Type()) != 0 })
	switch {
	case n.sight == Guessed, n.callee != nil || hasPlainRegions(op) || onlyBranches(op):
	case p.isOpaque(n) || !integers:
		p.lacksRule(n)
	}
}

func (p *program) lacksRule(n *node) {
	if p.refuseInOwnWords(n) {
		return
	}
	mode := map[bool]string{true: "forward", false: "reverse"}[p.Mode == Forward]
	if !mlir.Is[mlir.Call](n.op) {
		p.failAt(n, "%s is active, but has no rule for %s mode: give it one with autodiff.Define", describe(n.op), mode)
		return
	}
	registry := map[bool]string{true: "__enzyme_register_derivative", false: "__enzyme_register_gradient"}[p.Mode == Forward]
	p.failAt(n, "%s is active, but has no rule for %s mode: supply the callee's body, register a rule with %s "+
		"or autodiff.Options.Calls, or mark the callee with __enzyme_inactivefn", describe(n.op), mode, registry)
}

func (p *program) checkCustom(n *node, rule Custom) {
	if p.Mode == Forward && rule.Forward == nil || p.Mode != Forward && rule.Reverse == nil {
		p.lacksRule(n)
	}
	if rule.Arrays != nil {
		p.checkArrays(n)
		return
	}
	for _, v := range n.operands {
		refs := p.of(v).refs
		isConstant := func(r ref) bool {
			return (!r.shadowed || r.aside) && (r.origin != global || !r.node.rule.(Global).Constant)
		}
		if slices.ContainsFunc(refs, func(r ref) bool { return r.active() && (r.aside || !r.shadowed) }) {
			p.failAt(n, "%s has a custom rule, but gets active memory that comes from outside without a shadow: "+
				"pass that memory as an argument with a shadow, or allocate it in the function", describe(n.op))
		} else if !rule.TakesConstant && slices.ContainsFunc(refs, isConstant) {
			p.failAt(n, "%s has a custom rule, which needs a shadow for all the memory that it gets, but some is constant", describe(n.op))
		}
	}
}

func (p *program) checkLoad(n *node, rule Load) {
	v := n.op.Result(0)
	switch t := p.derivativeAt(n); {
	case !p.mayLeadToFloats(v):
	case anyTwin(p.of(v).refs) && (isPointer(v) || p.of(v).uses&toPointer != 0) && !p.hasShadow(n.op.Operand(rule.Ref)) &&
		slices.ContainsFunc(p.refs(n.op, rule.Ref), func(r ref) bool { return r.holdsDerivatives() }):
		p.failAt(n, "%s reads a pointer to active memory from memory that has no shadow", describe(n.op))
	case p.of(v).active() && slices.ContainsFunc(p.refs(n.op, rule.Ref), lacksShadow):
		p.failAt(n, "%s may read an active value from memory that has no shadow: pass that memory as an argument with a shadow", describe(n.op))
	case p.hasAdjoint(v) && KindOf(v.Type()) == Real|Pointer:
		p.failAt(n, "%s reads floats and pointers at once, which reverse mode does not support: read them one by one", describe(n.op))
	case p.hasAdjoint(v) && t != nil && KindOf(t) == 0 && !p.isMove(n, rule) && !p.mayBeWhole(n, rule):
		p.failAt(n, "%s reads only a part of an active float, or floats of several types: copy whole floats, or use memcpy", describe(n.op))
	}
}

// mayBeWhole reports whether a load may well read no part of a float, but an integer or whole floats. A run then tells.
func (p *program) mayBeWhole(n *node, rule Load) bool {
	t := n.op.Result(0).Type()
	// A place that repeats more often than the load is wide is not known well enough to tell one field from the next.
	isVague := func(r ref) bool { return r.at.Stride != 0 && 8*r.at.Stride < int64(mlir.BitWidth(t)) }
	return len(n.mix.Floats) > 1 && holdsWords(t) ||
		slices.ContainsFunc(p.refs(n.op, rule.Ref), func(r ref) bool { return r.isRecord() || isVague(r) })
}

// isMove reports whether a load's value has one use and its place is overwritten before it can
// be read again. Then its adjoint is never added to another, and may be any part of a float.
func (p *program) isMove(n *node, rule Load) bool {
	ref := n.op.Operand(rule.Ref)
	for op := n.op.Next(); op != nil && n.op.Result(0).OnlyUse() != nil; op = op.Next() {
		switch next := p.nodes[op].rule.(type) {
		case Store:
			if op.Operand(next.Ref) == ref && op.Operand(next.Value).Type() == n.op.Result(0).Type() {
				return true
			}
		case Load:
			if op.Operand(next.Ref) == ref {
				return false
			}
		default:
			if !mlir.IsEffectFree(op) {
				return false
			}
		}
	}
	return false
}

func (p *program) explainInactive(n *node) {
	if p.Explain == nil || len(n.op.Operands()) == 0 {
		return
	}
	for _, v := range n.op.Results() {
		switch f := p.of(v); {
		case KindOf(v.Type())&Real == 0:
			continue
		case !f.varied:
			p.explain(n.op.Loc(), "%s is inactive: it depends on no active argument", describe(n.op))
		default:
			p.explain(n.op.Loc(), "%s is inactive: no active result depends on it", describe(n.op))
		}
		return
	}
}
