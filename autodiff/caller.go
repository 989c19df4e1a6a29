package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Memory without a shadow stands in for its own. Within a run that is tested where it may happen, but
// a caller would take its values for tangents, and another derivative would add adjoints to them.

// A Comparer is a [Target] that can tell at run time whether a pointer is its own shadow.
type Comparer interface {
	// IsOwnShadow builds whether both refer to the same memory, and to any at all. It returns nil if it cannot tell for their type.
	IsOwnShadow(b *mlir.Builder, pointer, shadow *mlir.Value) *mlir.Value
}

// checkResults refuses to return the shadow of memory whose derivatives are gone when the run ends.
func (p *program) checkResults() {
	root := p.root()
	isLost := func(o *object) bool { return o.varied && (o.aside || o.origin > duplicated) }
	for i, v := range root.results {
		if p.Results[i].HasShadow() && slices.ContainsFunc(p.reach([]*mlir.Value{v}), isLost) {
			p.fail(root, root.original.Loc(), "result #%d may refer to active values in memory that comes from outside without a shadow: "+
				"pass that memory as an argument with a shadow, or allocate it in the function", i)
		}
	}
}

// checkStoredPointers refuses to leave the caller, in forward mode, a pointer to values whose tangents are gone when the run ends.
func (p *program) checkStoredPointers() {
	if p.Mode != Forward {
		return
	}
	hasNoTwin := func(r ref) bool { return r.aside || r.origin > duplicated }
	lost := map[*object]bool{}
	for n := range p.accesses() {
		if to := p.variedDestination(n); to != nil && p.refersOnlyTo(to, hasNoTwin) {
			for _, r := range p.of(to).refs {
				lost[r.object] = slices.ContainsFunc(r.types, typeFact.isFloat)
			}
		}
	}
	for n := range p.accesses() {
		rule, stores := n.rule.(Store)
		if stores && p.refersOnlyTo(n.op.Operand(rule.Ref), isCallers) &&
			slices.ContainsFunc(p.refs(n.op, rule.Value), func(r ref) bool { return lost[r.object] }) {
			p.failAt(n, "%s gives the caller a pointer to active values in memory that comes from outside without a shadow: "+
				"pass that memory as an argument with a shadow, or allocate it in the function", describe(n.op))
		}
	}
}

// variedDestination returns the pointer through which an op writes varied floats, or nil.
func (p *program) variedDestination(n *node) *mlir.Value {
	switch rule := n.rule.(type) {
	case Store:
		if p.derivativeAt(n) != nil && p.of(n.op.Operand(rule.Value)).varied {
			return n.op.Operand(rule.Ref)
		}
	case Copy:
		if rule.From >= 0 && p.refersToVaried(n.op.Operand(rule.From)) {
			return n.op.Operand(rule.To)
		}
	}
	return nil
}

// floatPointers returns the pointers through which the shadows of floats are read or written, and those that they are derived from.
func (p *program) floatPointers() map[*facts]bool {
	sources := map[*facts][]*facts{}
	var work []*facts
	for _, n := range p.all {
		for _, f := range n.flows {
			if f.moves&Pointer != 0 {
				sources[f.to] = append(sources[f.to], f.from)
			}
		}
		switch rule := n.rule.(type) {
		case Load:
			if v := n.op.Result(0); KindOf(v.Type()) == Real && p.of(v).active() {
				work = append(work, p.of(n.op.Operand(rule.Ref)))
			}
		case Store:
			if KindOf(n.op.Operand(rule.Value).Type()) == Real {
				work = append(work, p.of(n.op.Operand(rule.Ref)))
			}
		}
	}
	found := map[*facts]bool{}
	for ; len(work) > 0; work = work[1:] {
		if f := work[0]; !found[f] {
			found[f], work = true, append(work, sources[f]...)
		}
	}
	return found
}

// guardShared tests a pointer to floats that comes out of the caller's memory, as a shadow struct is often a copy of the struct.
func (s *Sweep) guardShared(v *mlir.Value, from []ref) {
	if s.p.Kernel || !slices.ContainsFunc(from, isCallers) || s.MayBeConstant(v) {
		return
	}
	if s.p.toFloats == nil {
		s.p.toFloats = s.p.floatPointers()
	}
	if s.p.toFloats[s.p.of(v)] {
		s.stopIfOwnShadow(v, "this pointer to floats is the same in the shadow: "+
			"give that memory a shadow of its own, or ask for enzyme_runtime_activity, which makes it constant")
	}
}

// guardResult tests a pointer whose shadow the caller is to read tangents from.
func (s *Sweep) guardResult(v *mlir.Value) {
	if s.f == s.p.root() && s.p.Mode == Forward && !s.p.RuntimeActivity && KindOf(v.Type()) == Pointer && s.MayBeConstant(v) {
		s.stopIfOwnShadow(v, "the result points to constant memory, which has no tangents: "+
			"give that memory a shadow, or ask for enzyme_runtime_activity, which returns the pointer as its own shadow")
	}
}

func (s *Sweep) stopIfOwnShadow(v *mlir.Value, message string) {
	if comparer, ok := s.f.target.(Comparer); ok {
		if same := comparer.IsOwnShadow(s.Builder, v, s.Shadow(v)); same != nil {
			s.StopIf(same, message)
		}
	}
}
