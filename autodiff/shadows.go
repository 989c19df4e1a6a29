package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// findShadows gives a shadow to active memory, to what points to it, and to what may stand in its place.
func (p *program) findShadows() {
	p.setAside()
	// A group is objects that get shadows once any of some others has one.
	type group struct{ members []*object }
	groups := map[*object][]*group{}
	add := func(causes []ref, members []*object) {
		g := &group{members}
		for _, r := range causes {
			groups[r.object] = append(groups[r.object], g)
		}
	}
	for _, f := range p.values {
		if len(f.refs) > 1 {
			add(f.refs, standIns(f.refs))
		}
	}
	holders := p.addressHolders()
	var work []*object
	for _, o := range p.objects {
		for _, s := range o.slots {
			add(s.refs, holders[o])
		}
		if o.imports&(1<<duplicated) != 0 && o.origin != duplicated {
			work = append(work, holders[o]...)
		}
		if o.shadowed || o.active() {
			work = append(work, o)
		}
		o.shadowed = false
	}
	for ; len(work) > 0; work = work[1:] {
		if o := work[0]; !o.shadowed && p.giveShadow(o) {
			for _, g := range groups[o] {
				work, g.members = append(work, g.members...), nil
			}
		}
	}
	for v, f := range p.values {
		f.shadowed = anyShadowed(f.refs) && p.mayLeadToFloats(v)
	}
	for _, o := range p.objects {
		o.escapes = o.escapes || o.lent
	}
	p.findFrees()
	p.findLayouts()
	p.findWatched()
	p.findActiveFunctions()
}

// standIns returns the objects that are given a shadow only to spare a test at run time.
func standIns(refs []ref) (objects []*object) {
	for _, r := range refs {
		if r.origin == allocated && !r.aside {
			objects = append(objects, r.object)
		}
	}
	return objects
}

// addressHolders returns, for each object with slots, those that need a shadow if the pointers in the slots have one.
func (p *program) addressHolders() map[*object][]*object {
	holders, seen := map[*object][]*object{}, map[*object]bool{}
	add := func(refs []ref) {
		for _, r := range refs {
			if !seen[r.object] && r.holdsDerivatives() {
				holder := p.holder(r).object
				seen[r.object], holders[holder] = true, append(holders[holder], r.object)
			}
		}
	}
	for n := range p.accesses() {
		if rule, ok := n.rule.(Copy); ok && rule.From >= 0 {
			add(p.refs(n.op, rule.From))
			add(p.refs(n.op, rule.To))
		} else if _, refs, v := p.access(n); v != nil && (isPointer(v) || len(p.of(v).refs) > 0) {
			add(refs)
		}
	}
	return holders
}

// setAside chooses the memory of the function's own, and the globals, whose shadows would have to lie in the table.
func (p *program) setAside() {
	if !p.hasTables() {
		return
	}
	var lasting []ref
	sharesSlots, needsTwin := false, map[*object]bool{}
	for n := range p.accesses() {
		if _, custom := n.rule.(Custom); custom {
			for _, o := range p.reach(n.operands) {
				needsTwin[o] = true
			}
		}
		if _, refs, v := p.access(n); v != nil && isPointer(v) {
			sharesSlots = sharesSlots || slices.ContainsFunc(refs, func(r ref) bool { return r.origin > duplicated })
		}
	}
	for _, o := range p.objects {
		if o.origin == global || o.origin > duplicated {
			lasting = append(lasting, ref{object: o})
		}
		if o.origin == global {
			o.aside = slices.ContainsFunc(p.overlapping(o), func(pool *pool) bool { return p.meets(o, pool) }) ||
				sharesSlots && o.isForeign() && slices.ContainsFunc(o.types, typeFact.isPointer)
		}
	}
	// In forward mode a twin goes when its memory does, and this memory may stay when the derivative ends.
	for _, o := range p.reachFrom(lasting) {
		o.escapes = true
		o.aside = o.aside || p.Mode == Forward && o.isHeap() && !o.handedOut && !needsTwin[o] && !p.KeepAllocations &&
			o.node.rule.(Allocate).Aside != nil
	}
}

// meets reports whether a derivative may pass between a global and a pool.
func (p *program) meets(o *object, pool *pool) bool {
	return o.varied && pool.read.useful || pool.written.varied && o.useful
}

// giveShadow reports whether o gets a shadow that is not the memory itself, or holds pointers that may.
func (p *program) giveShadow(o *object) bool {
	if o.origin > duplicated {
		if o.aside = p.hasTables(); !o.aside && !p.mirrors(o) {
			return false
		}
	}
	o.shadowed = true
	return !o.aside
}

// mirrors reports whether the derivative can make a shadow for the memory of a constant argument.
func (p *program) mirrors(o *object) bool {
	mirror, ok := p.root().target.(Mirror)
	return ok && o.argument != nil && mirror.Mirrors(o.argument.Type())
}

func (p *program) findActiveFunctions() {
	work := []*function{p.root()}
	for _, f := range p.functions {
		if f.watches || slices.ContainsFunc(f.nodes, p.isActive) {
			work = append(work, f)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if f := work[0]; !f.active {
			f.active = true
			for _, call := range f.callers {
				work = append(work, call.in)
			}
		}
	}
}

// mirrorArguments gives shadows for one run to the constant arguments whose memory active values pass through.
func (s *Sweep) mirrorArguments() {
	for _, arg := range s.f.args {
		refs := s.p.of(arg).refs
		if len(refs) != 1 || refs[0].origin != constant || !refs[0].shadowed || refs[0].aside {
			continue
		}
		mirror := s.f.target.(Mirror)
		for range s.Lanes() {
			s.SetShadow(arg, s.perRun(runKey{value: arg}, func() *mlir.Value { return mirror.NewShadow(s.Builder, arg) },
				func(shadow *mlir.Value) { mirror.FreeShadow(s.Builder, shadow) }))
		}
	}
}
