package autodiff

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The caller may pass a global with a shadow while the function also uses it by name. Those uses would miss that
// shadow, and nothing says how much of the global it covers. Only a run can tell, and it stops.

// namedGlobals returns the globals whose floats the program uses by name, and which a caller may point to.
func (p *program) namedGlobals() (globals []*object) {
	for _, o := range p.objects {
		if o.origin != global || !o.holdsDerivatives() || p.Kernel {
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

// guardArguments tests the arguments that have shadows, at the start of a run.
func (s *Sweep) guardArguments() {
	s.p.named, s.Loc = s.p.namedGlobals(), s.f.original.Loc()
	for _, arg := range s.p.duplicatedArgs() {
		for _, o := range s.p.named {
			s.guardAgainst(o, arg)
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
			s.guardAgainst(o, v)
		}
	}
}

func (s *Sweep) guardAgainst(o *object, pointer *mlir.Value) {
	if KindOf(pointer.Type()) != Pointer || !s.p.hasShadow(pointer) {
		return
	}
	rule := o.node.rule.(Global)
	if inside := rule.Holds(s, pointer); inside != nil {
		name, _ := mlir.SymbolNameOf(rule.Symbol)
		s.StopIf(inside, fmt.Sprintf("memory with a shadow lies in the global @%s, which the function also uses by name: "+
			"use it only through the argument", name))
	}
}
