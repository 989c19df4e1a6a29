package mlir

import "strings"

// A TypeDef describes a dialect's type. It is also the [TypeConstraint] that
// accepts the type's instances.
type TypeDef struct {
	// Name is the type's full name without the "!", such as "toy.ptr".
	Name string
	// Doc completes a sentence that starts with the type's name.
	Doc string
	// Example is an instance of the type as text.
	Example string
	Params  Props
	// Format is the syntax after the name. Without one, the type uses its
	// view's Parse and Print methods, or is just its name.
	Format string
	// Scalar lets the type be the element of a vector or memref.
	Scalar bool
}

// Accepts reports whether t is an instance of d, or may be one because its
// dialect is opaque.
func (d *TypeDef) Accepts(t Type) bool {
	switch t := t.(type) {
	case Defined:
		return t.Info().typeDef == d
	case *OpaqueType:
		return t.spells(d.Name)
	}
	return false
}

// Describe returns the type's name.
func (d *TypeDef) Describe() string { return "!" + d.Name }

// An AttrDef describes a dialect's attribute. It is also the [AttrConstraint]
// that accepts the attribute's instances.
type AttrDef struct {
	// Name is the attribute's full name without the "#", such as "toy.color".
	Name string
	// Doc completes a sentence that starts with the attribute's name.
	Doc string
	// Example is an instance of the attribute as text.
	Example string
	Params  Props
	// Format is the syntax after the name. Without one, the attribute uses its
	// view's Parse and Print methods, or is just its name.
	Format string
	// TypeParam names the parameter that is the attribute's own type. It is
	// written after the attribute and a colon, and Format leaves it out.
	TypeParam string
	// Alias, if set, makes the printer write instances once, at the top of the
	// file, under this name. A view's Alias method may choose per instance.
	Alias string
}

// AcceptsAttr reports whether a is an instance of d, or may be one because its
// dialect is opaque.
func (d *AttrDef) AcceptsAttr(a Attribute) bool {
	switch a := a.(type) {
	case Defined:
		return a.Info().attrDef == d
	case *OpaqueAttr:
		return a.spells(d.Name)
	}
	return false
}

// Describe returns the attribute's name.
func (d *AttrDef) Describe() string { return "#" + d.Name }

// Kind returns [DefinedStorage] of d.
func (d *AttrDef) Kind() AttrKind { return AttrKind{Storage: DefinedStorage, Def: d} }

func dialectOf(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect
}
