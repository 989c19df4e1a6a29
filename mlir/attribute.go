package mlir

// An Attribute is immutable compile-time data. Attributes are interned in their
// context, so equality is ==, and an attribute may be a map key.
//
// A [Type] is an attribute too, and so is a [Location].
type Attribute interface {
	FoldResult
	// String returns the attribute's text, without aliases.
	String() string
	head() node
}

// A Type is the type of a value.
type Type interface {
	Attribute
	isType()
}

// A TypedAttr is an attribute that has a type, such as a number.
type TypedAttr interface {
	Attribute
	Type() Type
}

// TypeOfAttr returns a if it is a type, a's type if it has one, and otherwise nil.
func TypeOfAttr(a Attribute) Type {
	switch a := a.(type) {
	case TypedAttr:
		return a.Type()
	case Type:
		return a
	}
	return nil
}

// IsPlain reports whether a's text is the same wherever it stands: nothing in it
// takes an alias, a distinct number or a resource.
func IsPlain(a Attribute) bool { return !a.head().indirect }

// AttrID returns a number for a that no other attribute of its context has, for side tables. The numbers
// are dense, but may differ from run to run. It is 0 for a predeclared attribute, such as [I32], and for
// a location that is unknown or in a file.
func AttrID[A Attribute](a A) ID { return a.head().id }
