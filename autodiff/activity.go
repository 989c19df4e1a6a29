package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// An activity is a vertex in the graph along which derivatives may flow.
type activity struct {
	// varied says that it depends on an active input, and useful that an active output depends on it.
	varied, useful bool
	next, previous []*activity
}

func (a *activity) active() bool { return a.varied && a.useful }

func link(from, to *activity) {
	from.next, to.previous = append(from.next, to), append(to.previous, from)
}

func anyShadowed(refs []ref) bool {
	return slices.ContainsFunc(refs, func(r ref) bool { return r.shadowed })
}

func anyActive(refs []ref) bool {
	return slices.ContainsFunc(refs, func(r ref) bool { return r.active() })
}

// holdsDerivatives reports whether a derivative that is stored in o counts.
func (o *object) holdsDerivatives() bool {
	if o.origin == global {
		rule := o.node.rule.(Global)
		return !rule.Constant && !rule.Inactive
	}
	return true
}

// findActivity carries "varied" forwards from the arguments, and "useful" backwards from the results.
func (p *program) findActivity() {
	var inputs, outputs []*activity
	var returned []*mlir.Value
	root := p.root()
	for i, arg := range root.body().Args() {
		if (p.Args[i].HasAdjoint() || p.Args[i].HasShadow()) && KindOf(arg.Type())&Real != 0 {
			inputs = append(inputs, &p.of(arg).activity)
		}
	}
	for i, a := range p.Results {
		if root.exit != nil && (a.HasAdjoint() || a.HasShadow()) {
			returned, outputs = append(returned, root.results[i]), append(outputs, &p.of(root.results[i]).activity)
		}
	}
	for _, o := range p.objects {
		if o.origin == duplicated {
			inputs, outputs = append(inputs, &o.activity), append(outputs, &o.activity)
		}
	}
	for _, o := range p.reach(append(returned, p.duplicatedArgs()...)) {
		o.handedOut = true
		switch {
		case o.origin == allocated:
			o.shadowed, outputs = true, append(outputs, &o.activity)
		case o.origin == global && o.holdsDerivatives():
			outputs = append(outputs, &o.activity)
		}
	}
	for _, o := range p.reach(returned) { // even if it is not active, the caller reads zeros from its shadow
		o.shadowed = o.shadowed || o.origin == global && o.holdsDerivatives()
	}
	p.linkOutside()
	p.linkPuns()
	for _, f := range p.functions {
		for _, n := range f.nodes {
			if both := p.linkOp(n); both != nil {
				inputs, outputs = append(inputs, both), append(outputs, both)
			}
		}
	}
	spread(inputs, func(a *activity) (*bool, []*activity) { return &a.varied, a.next })
	spread(outputs, func(a *activity) (*bool, []*activity) { return &a.useful, a.previous })
	p.settleOutside()
}

// spread sets a flag in all that can be reached from some vertices.
func spread(work []*activity, step func(*activity) (flag *bool, onward []*activity)) {
	for len(work) > 0 {
		flag, onward := step(work[len(work)-1])
		if work = work[:len(work)-1]; !*flag {
			*flag, work = true, append(work, onward...)
		}
	}
}

func (p *program) duplicatedArgs() (args []*mlir.Value) {
	for i, arg := range p.root().args {
		if p.Args[i].HasShadow() {
			args = append(args, arg)
		}
	}
	return args
}

// linkOp adds an op's edges. It returns a vertex that is active whatever else is, or nil.
func (p *program) linkOp(n *node) *activity {
	p.poller.Poll()
	for _, f := range n.flows {
		if f.moves&Real != 0 {
			link(&f.from.activity, &f.to.activity)
		}
	}
	if !n.touchesMemory {
		return nil
	}
	op := n.op
	switch rule := n.rule.(type) {
	case Load:
		if p.derivativeAt(n) != nil {
			p.read(&p.of(op.Result(0)).activity, p.refs(op, rule.Ref))
		}
	case Store:
		if p.derivativeAt(n) == nil {
			return nil
		}
		p.write(p.refs(op, rule.Ref), &p.of(op.Operand(rule.Value)).activity)
		for _, before := range op.Results() {
			p.read(&p.of(before).activity, p.refs(op, rule.Ref))
		}
	case Copy:
		if rule.From >= 0 {
			p.read(&n.through, p.refs(op, rule.From))
			p.write(p.refs(op, rule.To), &n.through)
		}
	case Inactive:
		p.linkText(n, rule)
	case Custom:
		if rule.Arrays != nil {
			p.linkArrays(n)
			return nil
		}
		p.linkOpaque(n)
		if slices.ContainsFunc(op.Results(), isPointer) {
			return &n.through
		}
	case nil, Control:
		p.linkOpaque(n)
	}
	return nil
}

func isPointer(v *mlir.Value) bool { return KindOf(v.Type())&Pointer != 0 }

func (p *program) read(into *activity, from []ref) {
	for _, r := range from {
		if r.holdsDerivatives() {
			link(p.readOf(r.object), into)
		}
	}
}

func (p *program) write(to []ref, from *activity) {
	for _, r := range to {
		if r.holdsDerivatives() {
			link(from, p.writeOf(r.object))
		}
	}
}

func (p *program) matters(v *mlir.Value) bool { return p.hasShadow(v) || p.hasAdjoint(v) }

// hasShadow reports whether v gets a shadow in the forward sweep.
func (p *program) hasShadow(v *mlir.Value) bool {
	f := p.values[v]
	return f != nil && (f.shadowed || p.Mode == Forward && f.active())
}

// hasAdjoint reports whether v has a part in the reverse sweep.
func (p *program) hasAdjoint(v *mlir.Value) bool {
	f := p.values[v]
	return f != nil && p.Mode != Forward && f.active()
}

// isActive reports whether an op's derivative is more than the op itself.
func (p *program) isActive(n *node) bool {
	switch rule := n.rule.(type) {
	case Inactive:
		return rule.Recalls && n.through.active()
	case Load:
		return p.matters(n.op.Result(0)) || rule.Consumes && p.hasShadow(n.op.Operand(rule.Ref))
	case Store:
		return p.hasShadow(n.op.Operand(rule.Ref))
	case Copy:
		return p.hasShadow(n.op.Operand(rule.To))
	case Free:
		return p.hasShadow(n.op.Operand(rule.Ref))
	case nil, Custom:
		if n.callee != nil {
			return n.callee.active
		}
		if n.op.Has(mlir.ReturnLike) && n.op.Parent() == n.in.op {
			return slices.ContainsFunc(n.operands, p.matters)
		}
		if p.isOpaque(n) {
			return n.through.active() || n.sight == Guessed && p.outside.isActive()
		}
	}
	return slices.ContainsFunc(n.op.Results(), p.matters)
}

func (p *program) isOpaque(n *node) bool {
	_, custom := n.rule.(Custom)
	return custom || n.rule == nil && n.callee == nil && !hasPlainRegions(n.op) && !mlir.IsEffectFree(n.op) && !onlyBranches(n.op)
}
