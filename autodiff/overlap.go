package autodiff

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The caller may pass a global with a shadow while the function also uses it by name. Those uses would miss that
// shadow, and mostly nothing says how much of the global it covers. Only a run can tell, and it stops.

// namedGlobals returns the globals which a caller may point to, and whose floats the program writes or depends on by name.
func (p *program) namedGlobals() (globals []*object) {
	written := p.writtenObjects()
	for _, o := range p.objects {
		if o.origin != global || !o.holdsDerivatives() || p.Kernel || !o.useful && !written[o] {
			continue
		}
		rule := o.node.rule.(Global)
		hasFloats := !p.hasTables() || slices.ContainsFunc(o.types, typeFact.isFloat)
		if rule.Holds != nil && rule.Exposure <= Linked && hasFloats {
			globals = append(globals, o)
		}
	}
	return globals
}

// writtenObjects returns the memory whose floats the program may change.
func (p *program) writtenObjects() map[*object]bool {
	written := map[*object]bool{}
	for n := range p.accesses() {
		var to []ref
		switch rule := n.rule.(type) {
		case Store:
			if p.derivativeAt(n) != nil {
				to = p.refs(n.op, rule.Ref)
			}
		case Copy:
			to = p.refs(n.op, rule.To)
		case Custom:
			for _, v := range n.operands {
				to = append(to, p.of(v).refs...)
			}
		}
		for _, r := range to {
			written[r.object] = true
		}
	}
	return written
}

// A Span is the bytes from an offset Start up to End. The zero value stands for all.
type Span struct{ Start, End int64 }

// clashes returns where in a global a pointer must not lie, if its shadow has at most extent bytes, or any number for 0.
func (o *object) clashes(extent int64) (spans []Span) {
	for _, t := range o.types {
		switch {
		case !t.isFloat():
		case t.at.Stride != 0:
			return []Span{{}}
		case extent > 0:
			spans = append(spans, Span{max(t.at.Offset-extent+1, 0), t.at.Offset + t.size})
		case spans == nil || spans[0].End < t.at.Offset+t.size:
			spans = []Span{{0, t.at.Offset + t.size}}
		}
	}
	if spans == nil {
		return []Span{{}}
	}
	return spans
}

// guardArguments tests the arguments that have shadows, at the start of a run.
func (s *Sweep) guardArguments() {
	s.p.named, s.Loc = s.p.namedGlobals(), s.f.original.Loc()
	for i, arg := range s.f.args {
		for _, o := range s.p.named {
			if s.p.Args[i].HasShadow() {
				s.guardAgainst(o, arg, s.p.Extents[i])
			}
		}
	}
}

// guardLoaded tests a pointer that comes out of the caller's memory. That of a global which is handed out has the right shadow.
func (s *Sweep) guardLoaded(v *mlir.Value, from []ref) {
	if len(s.p.named) == 0 || s.lane > 0 || !slices.ContainsFunc(from, isCallers) {
		return
	}
	for _, o := range s.p.named {
		isOwn := slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return r.object == o })
		if o.node.rule.(Global).Exposure == Exposed && !o.handedOut && !isOwn {
			s.guardAgainst(o, v, 0)
		}
	}
}

func (s *Sweep) guardAgainst(o *object, pointer *mlir.Value, extent int64) {
	if KindOf(pointer.Type()) != Pointer || !s.p.hasShadow(pointer) {
		return
	}
	rule := o.node.rule.(Global)
	name, _ := mlir.SymbolNameOf(rule.Symbol)
	for _, span := range o.clashes(extent) {
		if inside := rule.Holds(s, pointer, span); inside != nil {
			s.StopIf(inside, fmt.Sprintf("memory with a shadow lies in the global @%s, which the function also uses by name: "+
				"use it only through the argument", name))
		}
	}
}
