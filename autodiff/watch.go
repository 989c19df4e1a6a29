package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The analysis takes it that memory from outside which is written has one shadow, or none, however it is reached.
// Only a run can tell whether the caller has seen to that.

// A Watcher is a [Typed] target whose derivatives test how the memory from outside overlaps.
type Watcher interface {
	// Whole returns the value that says how much memory there is around a reference, such as the slice of an element.
	// It returns nil for a pointer that does not show its memory.
	Whole(ref *mlir.Value) *mlir.Value
	// Watch builds a note that the op of the sweep's location uses such a value. The run must stop if written memory
	// overlaps other memory and their shadows do not do so alike, or if a shadow that changes overlaps any.
	Watch(s *Sweep, whole *mlir.Value, written bool)
	// Seal builds a test that an op which is not followed does not change what the root's arguments with shadows lead to.
	// Written says that the function itself may change that.
	Seal(s *Sweep, op *mlir.Op, args []*mlir.Value, written bool)
}

// watching is what a run has to test.
type watching struct {
	// watched has, for each whole, an op that uses it: a store, if there is one.
	watched map[*mlir.Value]*node
	// sealed has the ops that are not followed, and may write.
	sealed map[*node]bool
	// writesCallers says that the function may write to memory that came with a shadow.
	writesCallers bool
}

func isOutside(r ref) bool { return r.origin != allocated }

func (n *node) isStore() bool {
	_, stores := n.rule.(Store)
	return stores
}

// reference returns the operand through which an op loads or stores.
func (n *node) reference() *mlir.Value {
	if rule, ok := n.rule.(Store); ok {
		return n.op.Operand(rule.Ref)
	}
	return n.op.Operand(n.rule.(Load).Ref)
}

func (p *program) findWatched() {
	watcher, ok := p.root().target.(Watcher)
	if !ok || len(p.duplicatedArgs()) == 0 {
		return
	}
	p.watched, p.sealed = map[*mlir.Value]*node{}, map[*node]bool{}
	var uses, unfollowed []*node
	written := map[mlir.Type]bool{}
	for n := range p.accesses() {
		switch _, refs, v := p.access(n); {
		case !n.in.returnsFrom(n.op):
		case n.rule == nil && p.isOpaque(n) && p.mayWrite(n):
			p.sealed[n], n.in.watches = true, true
			unfollowed = append(unfollowed, n)
		case v != nil && p.mayLeadToFloats(v) && slices.ContainsFunc(refs, isOutside):
			uses = append(uses, n)
			written[v.Type()] = written[v.Type()] || n.isStore()
			p.writesCallers = p.writesCallers || n.isStore() && slices.ContainsFunc(refs, isCallers)
		}
	}
	uses = slices.DeleteFunc(uses, func(n *node) bool {
		_, _, v := p.access(n)
		return !written[v.Type()]
	})
	if len(uses) == 0 || len(unfollowed) == 0 && p.useOneArgument(uses) {
		return
	}
	watch := func(n *node, ref *mlir.Value) {
		if whole := watcher.Whole(ref); whole != nil && (p.watched[whole] == nil || n.isStore()) {
			p.watched[whole], n.in.watches = n, true
		}
	}
	for _, n := range uses {
		watch(n, n.reference())
	}
	for _, n := range unfollowed {
		for _, v := range n.operands {
			if isPointer(v) && p.mayLeadToFloats(v) && slices.ContainsFunc(p.of(v).refs, isOutside) {
				watch(n, v)
			}
		}
	}
}

// useOneArgument reports whether the only memory from outside that some ops touch is that which one argument refers to directly.
func (p *program) useOneArgument(uses []*node) bool {
	var only *mlir.Value
	for _, n := range uses {
		for _, r := range p.of(n.reference()).refs {
			if !isOutside(r) {
				continue
			}
			if r.argument == nil || only != nil && r.argument != only {
				return false
			}
			only = r.argument
		}
	}
	return true
}

// watch notes those of some new values that are watched.
func (s *Sweep) watch(values []*mlir.Value) {
	for _, v := range values {
		if user := s.p.watched[v]; user != nil {
			s.Loc = user.op.Loc()
			s.f.target.(Watcher).Watch(s, v, user.isStore())
		}
	}
}

// seal guards the caller's memory from an op that is not followed, as that may reach it in a way of its own.
func (s *Sweep) seal(n *node) {
	matters := func(v *mlir.Value) bool { return KindOf(v.Type()) == Real && s.p.of(v).useful }
	if n.sight == Guessed && s.p.writesCallers && slices.ContainsFunc(n.op.Results(), matters) {
		s.stopBefore(n.op, "this call goes to a function that is not known, and may read what has been written to memory with a shadow")
		return
	}
	s.f.target.(Watcher).Seal(s, n.op, s.p.duplicatedArgs(), s.p.writesCallers)
}
