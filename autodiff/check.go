package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// check reports everything that would keep the derivative from being right.
func (p *program) check() {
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
	op := n.op
	if store, ok := n.rule.(Store); ok {
		p.checkDestination(n, p.refs(op, store.Ref), p.of(op.Operand(store.Value)).active())
	} else if rule, ok := n.rule.(Copy); ok && rule.From >= 0 {
		p.checkDestination(n, p.refs(op, rule.To), anyActive(p.refs(op, rule.From)))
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
	}
}

func (p *program) checkDestination(n *node, refs []ref, active bool) {
	if active && !anyShadowed(refs) && anyActive(refs) {
		p.failAt(n, "%s puts an active value into memory that has no shadow, and it is read again: "+
			"pass that memory as an argument with a shadow, or allocate it in the function", describe(n.op))
	}
}

func (p *program) checkRuleless(n *node) {
	op := n.op
	integers := !slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return KindOf(v.Type()) != 0 })
	switch {
	case n.callee != nil || hasPlainRegions(op) || op.Has(mlir.Terminator) && !mlir.Is[mlir.Call](op):
	case p.isOpaque(n) || !integers:
		p.lacksRule(n)
	case slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return p.of(v).active() }):
		p.failAt(n, "%s works on the bits of an active float, and so has no derivative: use float arithmetic", describe(op))
	}
}

func (p *program) lacksRule(n *node) {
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
	for _, v := range n.operands {
		if slices.ContainsFunc(p.of(v).refs, func(r ref) bool { return !r.shadowed && (r.origin != global || !r.node.rule.(Global).Constant) }) {
			p.failAt(n, "%s has a custom rule, which needs a shadow for all the memory that it gets, but some is constant", describe(n.op))
		}
	}
}

func (p *program) checkLoad(n *node, rule Load) {
	v := n.op.Result(0)
	switch t := p.derivativeAt(n); {
	case p.hasShadow(v) && !p.hasShadow(n.op.Operand(rule.Ref)) && anyShadowed(p.of(v).refs):
		p.failAt(n, "%s reads a pointer to active memory from memory that has no shadow", describe(n.op))
	case p.hasAdjoint(v) && KindOf(v.Type()) == Real|Pointer:
		p.failAt(n, "%s reads floats and pointers at once, which reverse mode does not support: read them one by one", describe(n.op))
	case p.hasAdjoint(v) && t != nil && KindOf(t) == 0 && !p.isMove(n, rule):
		p.failAt(n, "%s reads only a part of an active float, or floats of several types: copy whole floats, or use memcpy", describe(n.op))
	}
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
