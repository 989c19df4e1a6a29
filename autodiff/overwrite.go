package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// class returns the object that stands for all that o may overlap.
func (p *program) class(o *object) *object {
	if o.origin == allocated && !o.lent || o.restricted || o.origin == global && o.node.rule.(Global).Constant {
		return o
	}
	return p.shared
}

// mayWrite reports whether an op that is inactive or not understood may write memory.
func (p *program) mayWrite(n *node) bool {
	if rule, ok := n.rule.(Inactive); ok {
		return rule.Writes
	}
	return !mlir.AllEffects(n.op, func(_ *mlir.Op, e mlir.Effect) bool { return e.Kind&(mlir.Writes|mlir.Frees) == 0 })
}

// findWrites works out what memory lives and stays unchanged until the reverse sweep.
func (p *program) findWrites() {
	p.findEscapes()
	for _, f := range p.functions {
		f.writes, f.laterWrites = map[*object]int{}, map[*object]bool{}
	}
	if p.Mode == Forward {
		return
	}
	p.findKept()
	p.settle(func() {
		for _, f := range slices.Backward(p.functions) {
			for i, n := range f.nodes {
				if f.returnsFrom(n.op) {
					p.eachWrite(n, func(class *object) {
						if last, ok := f.writes[class]; !ok || last < i {
							f.writes[class], p.changed = i, true
						}
					})
				}
			}
		}
	})
}

func (p *program) findEscapes() {
	root := p.root()
	var exposed []*mlir.Value
	if root.exit != nil {
		exposed = slices.Clone(root.exit.Last().Operands())
	}
	for n := range p.accesses() {
		if store, ok := n.rule.(Store); ok && slices.ContainsFunc(p.refs(n.op, store.Ref), func(r ref) bool { return r.origin != allocated }) {
			exposed = append(exposed, n.op.Operand(store.Value))
		} else if n.rule == nil && p.mayWrite(n) {
			exposed = append(exposed, n.operands...)
		}
	}
	for _, o := range p.reach(append(exposed, root.body().Args()...)) {
		o.escapes = true
		if o.origin == allocated {
			p.escaped = append(p.escaped, o)
		}
	}
}

// findKept puts off freeing what the function allocates only once, and what custom rules may read.
func (p *program) findKept() {
	for _, o := range p.objects {
		o.kept = o.origin == allocated && !o.node.in.split && !o.node.in.repeats(o.node.op.Block()) && !o.node.rule.(Allocate).Stack
	}
	for n := range p.accesses() {
		if rule, ok := n.rule.(Custom); ok && rule.Arrays == nil && p.isActive(n) {
			for _, o := range p.reach(n.operands) {
				o.kept = o.origin == allocated && !o.livesInFrame()
			}
		}
	}
	for _, f := range p.functions {
		p.keepForCheckpoints(f)
	}
	for _, o := range p.objects {
		o.kept = o.kept && !o.escapes && !p.KeepAllocations && o.node.in.active
	}
	p.settle(func() {
		for n := range p.accesses() {
			free, ok := n.rule.(Free)
			if !ok {
				continue
			}
			refs := p.refs(n.op, free.Ref)
			for _, r := range refs {
				if r.kept && (!n.in.active || slices.ContainsFunc(refs, func(r ref) bool { return !r.kept })) {
					r.kept, p.changed = false, true
				}
			}
		}
	})
}

// livesInFrame reports whether o is stack memory that is still there in the reverse sweep.
func (o *object) livesInFrame() bool {
	rule := o.node.rule.(Allocate)
	return rule.Stack && rule.Fixed && !o.node.in.split
}

func (p *program) eachWrite(n *node, write func(class *object)) {
	var refs []ref
	switch rule := n.rule.(type) {
	case Store:
		refs = p.refs(n.op, rule.Ref)
	case Copy:
		refs = p.refs(n.op, rule.To)
	case Free:
		refs = slices.DeleteFunc(slices.Clone(p.refs(n.op, rule.Ref)), func(r ref) bool { return r.kept })
	case Load:
		if rule.Consumes {
			refs = p.refs(n.op, rule.Ref)
		}
	case Inactive, Custom, nil:
		if n.callee != nil {
			for class := range n.callee.writes {
				write(class)
			}
		} else if n.arrays() != nil {
			_, refs = p.arrayRefs(n)
		} else if _, inactive := rule.(Inactive); (inactive || p.isOpaque(n)) && p.mayWrite(n) {
			write(p.shared)
			for _, o := range slices.Concat(p.reach(n.operands), p.escaped) {
				refs = append(refs, ref{object: o})
			}
		}
	}
	for _, r := range refs {
		if r.origin != global || !r.node.rule.(Global).Constant {
			write(p.classAt(n, r.object))
		}
	}
}

// findOverwrites works out [Derivative.Overwrites].
func (p *program) findOverwrites() {
	written := map[*object]bool{}
	mark := func(refs []ref) {
		for _, r := range refs {
			written[r.object] = true
		}
	}
	for n := range p.accesses() {
		switch rule := n.rule.(type) {
		case Store:
			if KindOf(n.op.Operand(rule.Value).Type()) != 0 {
				mark(p.refs(n.op, rule.Ref))
			}
		case Copy:
			mark(p.refs(n.op, rule.To))
		case Custom, nil:
			if n.callee == nil && p.isOpaque(n) && p.mayWrite(n) {
				for _, o := range p.reach(n.operands) {
					written[o] = true
				}
			}
		}
	}
	for _, arg := range p.root().body().Args() {
		p.overwrites = append(p.overwrites, slices.ContainsFunc(p.reach([]*mlir.Value{arg}), func(o *object) bool { return written[o] }))
	}
}

// writtenAfter reports whether a class of memory may change between an op and the reverse sweep.
func (p *program) writtenAfter(n *node, class *object) bool {
	return n.precedesWrite(class) || p.writtenAfterReturn(n.in, class)
}

// precedesWrite reports whether the op's own function, or a callee, may write a class of memory after it.
func (n *node) precedesWrite(class *object) bool {
	last, written := n.in.writes[class]
	at := n.in.spans[n.op]
	return written && (last > at.position || last >= at.start && at.repeats)
}

// writtenAfterReturn searches the callers only when asked, as few functions read any one class.
func (p *program) writtenAfterReturn(f *function, class *object) bool {
	// from has, for each function that the search has come to, the callee that it came from.
	queue, from := []*function{f}, map[*function]*function{f: nil}
	for i := 0; i < len(queue); i++ {
		callee := queue[i]
		written, known := callee.laterWrites[class]
		if callee == p.root() {
			written = p.Mode == Split && (class == p.shared || class.origin != allocated || class.escapes)
		} else if known && !written {
			continue
		}
		if written || slices.ContainsFunc(callee.callers, func(call *node) bool { return call.precedesWrite(class) }) {
			for ; callee != nil; callee = from[callee] {
				callee.laterWrites[class] = true
			}
			return true
		}
		for _, call := range callee.callers {
			if _, seen := from[call.in]; !seen {
				queue, from[call.in] = append(queue, call.in), callee
			}
		}
	}
	for _, each := range queue {
		each.laterWrites[class] = false
	}
	return false
}

// lasts reports whether o is there, unless it is freed, for as long as the reverse sweep may read it.
func (o *object) lasts() bool {
	return o.origin != allocated || o.kept || !o.node.rule.(Allocate).Stack || o.livesInFrame()
}

// unchanged reports whether the memory that v refers to at an op is the same in the reverse sweep.
func (p *program) unchanged(n *node, v *mlir.Value) bool {
	refs := p.of(v).refs
	return len(refs) > 0 && !slices.ContainsFunc(refs, func(r ref) bool { return p.mayChange(n, r.object) })
}

// mayChange reports whether what an op reads of o may be another, or gone, in the reverse sweep.
func (p *program) mayChange(n *node, o *object) bool {
	if class := p.class(o); !o.lasts() || p.writtenAfter(n, class) {
		return true
	} else if class != p.shared {
		return false
	}
	_, _, read := p.access(n)
	for part, class := range p.sharedAs {
		if (read == nil || part == partOf(o, read)) && p.writtenAfter(n, class) {
			return true
		}
	}
	return false
}
