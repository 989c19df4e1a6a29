package autodiff

import "github.com/gomlir/gomlir/mlir"

// Typed is a [Target] for a language in which memory is read only as the type that it was written as, and no integer
// is an address. Pointers of different types are then told apart, and a store changes only what loads of its type read.
type Typed interface {
	// LeadsToFloats reports whether floats may be reached from a pointer of type t. If not, it never has a shadow.
	LeadsToFloats(t mlir.Type) bool
}

// A Refuser is a [Target] that says in the words of its language why an op stands in the way.
type Refuser interface {
	// Refusal is asked about an active op without a rule, and one that [Inactive.Recalls]. It may return "".
	Refusal(op *mlir.Op) string
}

func (p *program) mayLeadToFloats(v *mlir.Value) bool {
	return p.typed == nil || KindOf(v.Type())&Real != 0 || isPointer(v) && p.typed.LeadsToFloats(v.Type())
}

// slotType returns the type of the slots that a pointer is stored in and loaded from.
func (p *program) slotType(v *mlir.Value) mlir.Type {
	if p.typed == nil {
		return nil
	}
	return v.Type()
}

// A sharedPart is the memory from outside that holds one type. Floats that come with a shadow must not be written by way of
// what comes without one, nor the other way round, as a derivative would be lost.
type sharedPart struct {
	typ        mlir.Type
	duplicated bool
}

// partOf returns the part of shared memory in which v is loaded from o, or stored to it.
func partOf(o *object, v *mlir.Value) sharedPart {
	return sharedPart{v.Type(), o.origin == duplicated && KindOf(v.Type()) == Real}
}

// classAt is [program.class] for what an op writes.
func (p *program) classAt(n *node, o *object) *object {
	class := p.class(o)
	if p.typed == nil || class != p.shared {
		return class
	}
	_, _, v := p.access(n)
	if v == nil {
		return class
	}
	part := partOf(o, v)
	if p.sharedAs[part] == nil {
		p.sharedAs[part] = new(object)
	}
	return p.sharedAs[part]
}

func (p *program) refuseInOwnWords(n *node) (refused bool) {
	if refuser, ok := n.in.target.(Refuser); ok {
		if message := refuser.Refusal(n.op); message != "" {
			p.failAt(n, "%s", message)
			return true
		}
	}
	return false
}
