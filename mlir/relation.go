package mlir

import (
	"fmt"
	"strings"
)

// A Relation is the trait that the types of one field follow from the type of
// another. The verifier checks it, and parsers and builders infer by it.
//
// From and To name operands or results; From may also name a property that is a
// type or has one. A relation holds while From is empty, and while an optional To is.
type Relation struct {
	From, To string
	// Summary completes "To must be ...", as in "the element type of 'memref'".
	Summary string
	// Derive returns the type of each value of To, or nil if there is none.
	Derive func(ctx *Context, from Type) Type
	// DeriveAll, in place of Derive, returns the types of all values of To.
	DeriveAll func(ctx *Context, from Type) []Type
}

// SameTypeOf is the trait that the named operands, results and typed properties
// have one type.
func SameTypeOf(names ...string) Trait { return &sameType{names} }

type sameType struct{ names []string }

// ElemOf is the relation that to has the element type of from.
func ElemOf(from, to string) Trait {
	return &Relation{From: from, To: to, Summary: "the element type of '" + from + "'",
		Derive: func(_ *Context, t Type) Type { return ElemType(t) }}
}

// BoolShapeOf is the relation that to is i1, in the shape of from if that has one.
func BoolShapeOf(from, to string) Trait {
	return &Relation{From: from, To: to, Summary: "i1 in the shape of '" + from + "'",
		Derive: func(c *Context, t Type) Type { return c.WithElem(t, I1) }}
}

// InferredBy is the trait that infer computes all result types when none are
// given. It does not verify them, because an op may allow others too.
func InferredBy(infer func(*Parts) ([]Type, error)) Trait { return &inferredBy{infer} }

type inferredBy struct{ infer func(*Parts) ([]Type, error) }

// Verify accepts every op.
func (*inferredBy) Verify(*Op) error { return nil }

// Verify checks the relation on op.
func (r *Relation) Verify(op *Op) error {
	def := op.Def()
	from, to := def.slot(r.From), def.slot(r.To)
	source := from.typeOn(op)
	if source == nil {
		return nil
	}
	if r.DeriveAll != nil {
		if want := r.DeriveAll(op.Context(), source); !HaveTypes(to.valuesOn(op), want) {
			return fmt.Errorf("'%s' must be %s, (%s), not (%s)", r.To, r.Summary, TypeList(want), TypeList(TypesOf(to.valuesOn(op))))
		}
		return nil
	}
	want := r.Derive(op.Context(), source)
	switch got := to.otherThan(want, op); {
	case got == nil:
		return nil
	case want == nil:
		return fmt.Errorf("'%s' must be %s, but %s gives none", r.To, r.Summary, source)
	default:
		return fmt.Errorf("'%s' must be %s, %s, not %s", r.To, r.Summary, want, got)
	}
}

// Verify checks that the fields have one type.
func (s *sameType) Verify(op *Op) error {
	var first string
	var want Type
	for _, name := range s.names {
		slot := op.Def().slot(name)
		if want == nil {
			first, want = name, slot.typeOn(op)
		}
		if got := slot.otherThan(want, op); got != nil {
			return fmt.Errorf("'%s' and '%s' must have the same type, not %s and %s", first, name, want, got)
		}
	}
	return nil
}

// TypeList joins types with commas, for messages.
func TypeList(types []Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = Brief(t)
	}
	return strings.Join(texts, ", ")
}

// A Slot names an operand field, result field or property of a definition.
type Slot struct {
	Kind  SlotKind
	Index int
}

// SlotKind says which list of a definition a [Slot] is in.
type SlotKind uint8

// The kinds of slot.
const (
	NoSlot SlotKind = iota
	OperandSlot
	ResultSlot
	PropSlot
)

func (d *OpDef) slot(name string) Slot {
	for i := range d.Operands {
		if d.Operands[i].Name == name {
			return Slot{OperandSlot, i}
		}
	}
	for i := range d.Results {
		if d.Results[i].Name == name {
			return Slot{ResultSlot, i}
		}
	}
	if i := d.Props.index(name); i >= 0 {
		return Slot{PropSlot, i}
	}
	return Slot{}
}

func (s Slot) valuesOn(op *Op) []*Value {
	switch s.Kind {
	case OperandSlot:
		return op.OperandGroup(s.Index)
	case ResultSlot:
		return op.ResultGroup(s.Index)
	}
	return nil
}

func (s Slot) typeOn(op *Op) Type {
	if s.Kind == PropSlot {
		return TypeOfAttr(op.PropAt(s.Index))
	}
	if values := s.valuesOn(op); len(values) > 0 {
		return values[0].typ
	}
	return nil
}

// otherThan returns a type in the slot that is not want, or nil.
func (s Slot) otherThan(want Type, op *Op) Type {
	if s.Kind == PropSlot {
		if t := s.typeOn(op); t != want {
			return t
		}
	}
	for _, v := range s.valuesOn(op) {
		if v.typ != want {
			return v.typ
		}
	}
	return nil
}
