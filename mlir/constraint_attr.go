package mlir

import (
	"slices"
	"strings"
)

// An AttrConstraint says which attributes a property or parameter may hold.
type AttrConstraint interface {
	// AcceptsAttr reports whether a, which is not nil, meets the constraint.
	AcceptsAttr(a Attribute) bool
	// Describe returns a noun phrase for messages, such as "a string".
	Describe() string
	// Kind says how accepted attributes are stored.
	Kind() AttrKind
}

// An AttrKind tells formats how to write an attribute, and the generator which
// Go type to give it.
type AttrKind struct {
	Storage Storage
	// Type is the type of an integer, float or bare enum, or the element type of
	// an integer array. Formats leave it out.
	Type Type
	// Enum is the definition for [EnumStorage].
	Enum *EnumDef
	// Def is the definition for [DefinedStorage].
	Def *AttrDef
	// Types constrains the type for [TypeStorage].
	Types TypeConstraint
	// Elem constrains the elements for [ListStorage].
	Elem AttrConstraint
	// Zero, for [AnyStorage], is a nil pointer of the one Go type that is
	// accepted, if there is only one.
	Zero Attribute
}

// Storage is the representation of a property or parameter.
type Storage uint8

// The storages, with their Go type in a view and their syntax in a format.
const (
	AnyStorage        Storage = iota // Attribute, or the type of AttrKind.Zero: in full
	UnitStorage                      // bool: nothing, as the anchor of an optional group
	BoolStorage                      // bool: true
	IntStorage                       // int64: 7
	FloatStorage                     // float64: 1.5
	StringStorage                    // string: "text"
	SymbolNameStorage                // string: @name, stored as a string
	SymbolRefStorage                 // string: @name, stored as a flat reference
	TypeStorage                      // Type: i32
	IntsStorage                      // []int64: [1, 2], stored as a dense array
	EnumStorage                      // the generated enum type: keyword, or <keyword>
	DefinedStorage                   // the generated view: its syntax without its name
	ListStorage                      // a slice: a, b, c, stored as an array
)

type attrConstraint struct {
	summary string
	kind    AttrKind
	accepts func(Attribute) bool
}

func (c *attrConstraint) AcceptsAttr(a Attribute) bool { return c.accepts(a) }
func (c *attrConstraint) Describe() string             { return c.summary }
func (c *attrConstraint) Kind() AttrKind               { return c.kind }

func is[T Attribute](a Attribute) bool {
	_, ok := a.(T)
	return ok
}

// Constraints on properties and parameters.
var (
	AnyAttr    AttrConstraint = &attrConstraint{"any attribute", AttrKind{}, func(Attribute) bool { return true }}
	Unit       AttrConstraint = &attrConstraint{"a unit attribute", AttrKind{Storage: UnitStorage}, is[*UnitAttr]}
	Bool       AttrConstraint = &attrConstraint{"true or false", AttrKind{Storage: BoolStorage, Type: I1}, isBool}
	String     AttrConstraint = &attrConstraint{"a string", AttrKind{Storage: StringStorage}, is[*StringAttr]}
	SymbolName AttrConstraint = &attrConstraint{"a string", AttrKind{Storage: SymbolNameStorage}, is[*StringAttr]}
	// FlatSymbolRef accepts @a, and SymbolRef also @a::@b.
	FlatSymbolRef AttrConstraint = &attrConstraint{"a reference to a symbol, without nesting", AttrKind{Storage: SymbolRefStorage}, isFlatRef}
	SymbolRef                    = AttrIs[*SymbolRefAttr]("a reference to a symbol")

	Int32    = IntOf(I32)
	Int64    = IntOf(I64)
	I32Array = IntsOf(I32)
	I64Array = IntsOf(I64)

	AnyTypeAttr       = TypeAttrOf(AnyType)
	AnyIntegerAttr    = AttrIs[*IntegerAttr]("an integer")
	AnyFloatAttr      = AttrIs[*FloatAttr]("a float")
	AnyArrayAttr      = AttrIs[*ArrayAttr]("an array")
	AnyDictAttr       = AttrIs[*DictAttr]("a dictionary")
	AnyAffineMapAttr  = AttrIs[*AffineMapAttr]("an affine map")
	AnyIntegerSetAttr = AttrIs[*IntegerSetAttr]("an integer set")
	AnyDenseAttr      = AttrIs[*DenseAttr]("dense elements")
	AnyElementsAttr   = AttrWhere(AnyAttr, "dense, sparse or resource elements", isElements)
	AnyTypedAttr      = AttrWhere(AnyAttr, "an attribute with a type", is[TypedAttr])
)

func isBool(a Attribute) bool { return a == True || a == False }

func isFlatRef(a Attribute) bool {
	ref, ok := a.(*SymbolRefAttr)
	return ok && len(ref.path) == 1
}

func isElements(a Attribute) bool { return is[ElementsAttr](a) || is[*OpaqueAttr](a) }

// AttrIs accepts the attributes of Go type T, a pointer to a builtin attribute.
func AttrIs[T Attribute](summary string) AttrConstraint {
	var zero T
	return &attrConstraint{summary, AttrKind{Zero: zero}, is[T]}
}

// AttrWhere accepts the attributes that both base and test accept. They are
// stored and written as base's are.
func AttrWhere(base AttrConstraint, summary string, test func(Attribute) bool) AttrConstraint {
	return &attrConstraint{summary, base.Kind(), func(a Attribute) bool { return base.AcceptsAttr(a) && test(a) }}
}

// IntWhere accepts the integers of base for which test is true.
func IntWhere(base AttrConstraint, summary string, test func(int64) bool) AttrConstraint {
	return AttrWhere(base, summary, func(a Attribute) bool { return test(IntValue(a)) })
}

// IntOf accepts integers of type t.
func IntOf(t Type) AttrConstraint {
	return &attrConstraint{"an integer of type " + t.String(), AttrKind{Storage: IntStorage, Type: t}, func(a Attribute) bool {
		n, ok := a.(*IntegerAttr)
		return ok && n.typ == t
	}}
}

// FloatOf accepts floats of type t.
func FloatOf(t *FloatType) AttrConstraint {
	return &attrConstraint{"a float of type " + t.String(), AttrKind{Storage: FloatStorage, Type: t}, func(a Attribute) bool {
		f, ok := a.(*FloatAttr)
		return ok && f.typ == t
	}}
}

// IntsOf accepts dense arrays, such as array<i32: 1, 2>, with elements of type t.
func IntsOf(t *IntegerType) AttrConstraint {
	return &attrConstraint{"an array<" + t.String() + ">", AttrKind{Storage: IntsStorage, Type: t}, func(a Attribute) bool {
		array, ok := a.(*DenseArrayAttr)
		return ok && array.elem == Type(t)
	}}
}

// TypeAttrOf accepts, as attributes, the types that c accepts.
func TypeAttrOf(c TypeConstraint) AttrConstraint { return typeAttrConstraint{c} }

type typeAttrConstraint struct{ TypeConstraint }

func (c typeAttrConstraint) Kind() AttrKind {
	return AttrKind{Storage: TypeStorage, Types: c.TypeConstraint}
}

func (c typeAttrConstraint) AcceptsAttr(a Attribute) bool {
	t, ok := a.(Type)
	return ok && c.Accepts(t)
}

// ArrayOf accepts arrays whose elements elem accepts. Formats write the array in
// full, with its brackets.
func ArrayOf(elem AttrConstraint) AttrConstraint {
	return arrayConstraint{elem, AttrKind{Zero: (*ArrayAttr)(nil)}}
}

// ListOf is like [ArrayOf], but formats write the elements as elem says, between
// commas and without brackets, and views give a slice.
func ListOf(elem AttrConstraint) AttrConstraint {
	return arrayConstraint{elem, AttrKind{Storage: ListStorage, Elem: elem}}
}

type arrayConstraint struct {
	elem AttrConstraint
	kind AttrKind
}

func (c arrayConstraint) Describe() string { return "an array with each element " + c.elem.Describe() }
func (c arrayConstraint) Kind() AttrKind   { return c.kind }

func (c arrayConstraint) AcceptsAttr(a Attribute) bool {
	array, ok := a.(*ArrayAttr)
	return ok && !slices.ContainsFunc(array.elems, func(e Attribute) bool { return !c.elem.AcceptsAttr(e) })
}

// AnyAttrOf accepts the attributes that one of the choices accepts.
func AnyAttrOf(choices ...AttrConstraint) AttrConstraint { return attrChoice(choices) }

type attrChoice []AttrConstraint

func (c attrChoice) Kind() AttrKind   { return AttrKind{} }
func (c attrChoice) Describe() string { return describeChoice(c) }

func (c attrChoice) AcceptsAttr(a Attribute) bool {
	return slices.ContainsFunc(c, func(choice AttrConstraint) bool { return choice.AcceptsAttr(a) })
}

func describeChoice[C interface{ Describe() string }](choices []C) string {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = c.Describe()
	}
	return strings.Join(names, " or ")
}
