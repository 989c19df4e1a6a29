package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

func (f *facts) active() bool  { return f.varied && f.useful }
func (o *object) active() bool { return o.varied && o.useful }

func anyShadowed(refs []ref) bool {
	return slices.ContainsFunc(refs, func(r ref) bool { return r.shadowed })
}
func anyActive(refs []ref) bool {
	return slices.ContainsFunc(refs, func(r ref) bool { return r.active() })
}

// holdsDerivatives reports whether a derivative that is stored in o can be had back.
func (o *object) holdsDerivatives() bool {
	if o.origin == global {
		rule := o.node.rule.(Global)
		return !rule.Constant && !rule.Inactive
	}
	return o.origin != constant
}

// findActivity carries "varied" forwards from the arguments, and "useful" backwards from the results.
func (p *program) findActivity() {
	root := p.root()
	for i, arg := range root.body().Args() {
		p.of(arg).varied = (p.Args[i].HasAdjoint() || p.Args[i].HasShadow()) && KindOf(arg.Type())&Real != 0
	}
	var outputs []*mlir.Value
	for i, a := range p.Results {
		if root.exit != nil && (a.HasAdjoint() || a.HasShadow()) {
			outputs = append(outputs, root.exit.Last().Operand(i))
			p.of(outputs[len(outputs)-1]).useful = true
		}
	}
	for _, o := range p.objects {
		o.varied, o.useful = o.origin == duplicated, o.origin == duplicated
	}
	for _, o := range p.reach(p.duplicatedArgs()) {
		o.handedOut = true
	}
	for _, o := range p.reach(append(outputs, p.duplicatedArgs()...)) {
		if o.origin == allocated {
			o.useful, o.shadowed = true, true
		}
	}
	p.settle(func() {
		for _, order := range p.bothWays() {
			for _, n := range order {
				for _, f := range n.flows {
					p.mark(&f.to.varied, f.from.varied && f.moves&Real != 0)
					p.mark(&f.from.useful, f.to.useful && f.moves&Real != 0)
				}
				if n.touchesMemory {
					p.moveActivity(n)
				}
			}
		}
	})
}

func (p *program) duplicatedArgs() (args []*mlir.Value) {
	for i, arg := range p.root().args {
		if p.Args[i].HasShadow() {
			args = append(args, arg)
		}
	}
	return args
}

func (p *program) moveActivity(n *node) {
	p.poller.Poll()
	op := n.op
	switch rule := n.rule.(type) {
	case Load:
		if p.derivativeAt(n) != nil {
			p.read(p.of(op.Result(0)), p.refs(op, rule.Ref))
		}
	case Store:
		if p.derivativeAt(n) == nil {
			return
		}
		p.write(p.refs(op, rule.Ref), p.of(op.Operand(rule.Value)))
		for _, before := range op.Results() {
			p.read(p.of(before), p.refs(op, rule.Ref))
		}
	case Copy:
		if rule.From >= 0 {
			var moved facts
			p.both(&moved, p.refs(op, rule.From), p.refs(op, rule.To))
		}
	case nil, Control, Custom:
		p.mixActivity(n)
	}
}

func (p *program) read(v *facts, from []ref) {
	for _, r := range from {
		p.mark(&v.varied, r.varied)
		p.mark(&r.useful, v.useful && r.holdsDerivatives())
	}
}

func (p *program) write(to []ref, v *facts) {
	for _, r := range to {
		p.mark(&r.varied, v.varied && r.holdsDerivatives())
		p.mark(&v.useful, r.useful)
	}
}

// both passes activity from some memory to other memory.
func (p *program) both(through *facts, from, to []ref) {
	through.varied = through.varied || slices.ContainsFunc(from, func(r ref) bool { return r.varied })
	through.useful = through.useful || slices.ContainsFunc(to, func(r ref) bool { return r.useful })
	p.read(through, from)
	p.write(to, through)
}

// mixActivity lets every output of an op that is not understood depend on every input. It reports whether the op is active.
func (p *program) mixActivity(n *node) bool {
	var memory, written []ref
	for _, o := range p.reach(n.operands) {
		memory = append(memory, ref{object: o})
	}
	if p.mayWrite(n) {
		written = memory
	}
	var all facts
	for _, v := range n.operands {
		all.varied = all.varied || p.of(v).varied && KindOf(v.Type()) != 0
	}
	for _, v := range n.op.Results() {
		all.useful = all.useful || p.of(v).useful && KindOf(v.Type()) != 0
		if _, custom := n.rule.(Custom); custom && KindOf(v.Type())&Pointer != 0 {
			all.varied, all.useful = true, true
		}
	}
	p.both(&all, memory, written)
	for _, v := range n.operands {
		p.mark(&p.of(v).useful, all.useful && KindOf(v.Type())&Real != 0)
	}
	for _, v := range n.op.Results() {
		p.mark(&p.of(v).varied, all.varied && KindOf(v.Type())&Real != 0)
	}
	return all.active()
}

// findShadows gives a shadow to active memory, to what points to it, and to what may stand in its place.
func (p *program) findShadows() {
	for _, o := range p.objects {
		o.shadowed = o.shadowed || o.active() && o.origin != unknown
	}
	p.settle(func() {
		for _, f := range p.values {
			shadowed := anyShadowed(f.refs)
			for _, r := range f.refs {
				p.mark(&r.shadowed, r.origin == allocated && shadowed)
			}
		}
		for _, o := range p.objects {
			for _, s := range o.slots {
				p.mark(&o.shadowed, o.origin <= global && o.holdsDerivatives() && anyShadowed(s.refs))
			}
			p.mark(&o.shadowed, o.origin == allocated && o.imports&(1<<duplicated) != 0)
		}
	})
	p.findLayouts()
	p.settle(func() {
		for _, f := range slices.Backward(p.functions) {
			p.mark(&f.active, f == p.root() || slices.ContainsFunc(f.nodes, p.isActive))
		}
	})
}

// hasShadow reports whether v gets a shadow in the forward sweep.
func (p *program) hasShadow(v *mlir.Value) bool {
	f := p.values[v]
	return f != nil && (anyShadowed(f.refs) || p.Mode == Forward && f.active())
}

// hasAdjoint reports whether v has a part in the reverse sweep.
func (p *program) hasAdjoint(v *mlir.Value) bool {
	f := p.values[v]
	return f != nil && p.Mode != Forward && f.active()
}

func (p *program) matters(v *mlir.Value) bool { return p.hasShadow(v) || p.hasAdjoint(v) }

// isActive reports whether an op's derivative is more than the op itself.
func (p *program) isActive(n *node) bool {
	switch rule := n.rule.(type) {
	case Inactive:
		return false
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
			return p.mixActivity(n)
		}
	}
	return slices.ContainsFunc(n.op.Results(), p.matters)
}

func (p *program) isOpaque(n *node) bool {
	_, custom := n.rule.(Custom)
	return custom || n.rule == nil && n.callee == nil && !hasPlainRegions(n.op) && !mlir.IsEffectFree(n.op) &&
		(!n.op.Has(mlir.Terminator) || mlir.Is[mlir.Call](n.op))
}
