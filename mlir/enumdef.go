package mlir

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// An EnumDef describes a set of named integers. It is also the [AttrConstraint]
// that accepts them.
//
// A value is stored as a dialect attribute if Attr is set, and otherwise as a
// plain integer attribute.
type EnumDef struct {
	// Doc completes a sentence that starts with the enum's name.
	Doc   string
	Cases EnumCases
	// TrimPrefix is what the generated constants leave out of the cases' names, such as "DW_TAG_".
	TrimPrefix string
	// Flags makes a value any union of the cases.
	Flags bool
	// Separator stands between flags. It is "|" if empty.
	Separator string
	// Type is the integer attribute's type. It is [I64] if nil.
	Type *IntegerType
	// Attr is the name of the dialect attribute, such as "arith.fastmath".
	Attr string
	// Format is that attribute's syntax. It is "`<` $value `>`" if empty.
	Format string
}

// EnumCases lists the cases of an enum.
type EnumCases []EnumCase

// An EnumCase is one named value. Among flags, a case of several bits is printed
// in place of those bits.
type EnumCase struct {
	// Name is the keyword in text.
	Name  string
	Value uint64
	// GoName is the generated constant's name, if the one made from the enum's
	// and the case's names will not do.
	GoName string
	// ReadOnly marks a spelling that is parsed but never printed.
	ReadOnly bool
}

// Numbered returns cases with the values 0, 1, 2 and so on.
func Numbered(names ...string) EnumCases {
	cases := make(EnumCases, len(names))
	for i, name := range names {
		cases[i] = EnumCase{Name: name, Value: uint64(i)}
	}
	return cases
}

// Bits returns the case none with the value 0, then cases with the values 1, 2, 4 and so on.
func Bits(none string, names ...string) EnumCases {
	cases := EnumCases{{Name: none}}
	for i, name := range names {
		cases = append(cases, EnumCase{Name: name, Value: 1 << i})
	}
	return cases
}

// Lookup returns the value of the case with the given name.
func (d *EnumDef) Lookup(name string) (uint64, bool) {
	for i := range d.Cases {
		if d.Cases[i].Name == name {
			return d.Cases[i].Value, true
		}
	}
	return 0, false
}

// Valid reports whether value is a case, or for flags a union of cases.
func (d *EnumDef) Valid(value uint64) bool {
	var all uint64
	for i := range d.Cases {
		if d.Cases[i].Value == value {
			return true
		}
		all |= d.Cases[i].Value
	}
	return d.Flags && value&^all == 0
}

// Text returns the keyword for value, the keywords of its flags, or if it is
// not valid its number.
func (d *EnumDef) Text(value uint64) string {
	for i := range d.Cases {
		if c := &d.Cases[i]; c.Value == value && !c.ReadOnly {
			return c.Name
		}
	}
	if !d.Flags || !d.Valid(value) {
		return strconv.FormatUint(value, 10)
	}
	names := make([]string, 0, 8)
	take := func(c EnumCase, group bool) {
		if c.Value != 0 && !c.ReadOnly && value&c.Value == c.Value && bits.OnesCount64(c.Value) > 1 == group {
			names = append(names, c.Name)
			value &^= c.Value
		}
	}
	for _, c := range slices.Backward(d.Cases) {
		take(c, true)
	}
	for _, c := range d.Cases {
		take(c, false)
	}
	return strings.Join(names, cmp.Or(d.Separator, "|"))
}

// Parse is the inverse of [EnumDef.Text] for valid values.
func (d *EnumDef) Parse(text string) (uint64, bool) {
	if value, ok := d.Lookup(text); ok || !d.Flags {
		return value, ok
	}
	var union uint64
	for name := range strings.SplitSeq(text, strings.TrimSpace(cmp.Or(d.Separator, "|"))) {
		value, ok := d.Lookup(strings.TrimSpace(name))
		if !ok {
			return 0, false
		}
		union |= value
	}
	return union, true
}

// AcceptsAttr reports whether a holds a valid value of d.
func (d *EnumDef) AcceptsAttr(a Attribute) bool {
	if d.Attr == "" {
		return d.Bare().AcceptsAttr(a)
	}
	switch a := a.(type) {
	case Defined:
		return a.Info().enum == d && d.Bare().AcceptsAttr(a.Param(0))
	case *OpaqueAttr:
		return a.spells(d.Attr)
	}
	return false
}

// Describe returns the attribute's name, or lists the cases.
func (d *EnumDef) Describe() string {
	if d.Attr != "" {
		return "#" + d.Attr
	}
	return d.Bare().Describe()
}

// Kind returns [EnumStorage] of d.
func (d *EnumDef) Kind() AttrKind {
	if d.Attr == "" {
		return d.Bare().Kind()
	}
	return AttrKind{Storage: EnumStorage, Enum: d}
}

// Bare returns the constraint that stores d's values as plain integers and writes
// them as bare keywords, even if d has an attribute of its own.
func (d *EnumDef) Bare() AttrConstraint { return bareEnum{d} }

func (d *EnumDef) intType() *IntegerType { return cmp.Or(d.Type, I64) }

func (d *EnumDef) attrDef() *AttrDef {
	return &AttrDef{
		Name:   d.Attr,
		Doc:    d.Doc,
		Params: Props{{Name: "value", Is: d.Bare()}},
		Format: cmp.Or(d.Format, "`<` $value `>`"),
	}
}

type bareEnum struct{ def *EnumDef }

func (e bareEnum) AcceptsAttr(a Attribute) bool {
	n, ok := a.(*IntegerAttr)
	return ok && n.typ == Type(e.def.intType()) && e.def.Valid(n.value.Uint64())
}

func (e bareEnum) Describe() string {
	names := make([]string, len(e.def.Cases))
	for i, c := range e.def.Cases {
		names[i] = c.Name + " (" + strconv.FormatUint(c.Value, 10) + ")"
	}
	return "an " + e.def.intType().String() + " among " + strings.Join(names, ", ")
}

func (e bareEnum) Kind() AttrKind {
	return AttrKind{Storage: EnumStorage, Enum: e.def, Type: e.def.intType()}
}

// EnumAttr returns the attribute that stores value for a property constrained by
// enum, which is an [*EnumDef] or the result of its Bare method.
func (c *Context) EnumAttr(enum AttrConstraint, value uint64) Attribute {
	kind := enum.Kind()
	number := c.IntAttr(kind.Enum.intType(), int64(value))
	if kind.Type != nil {
		return number
	}
	return c.attrInfo(kind.Enum, kind.Enum.Attr).Make(number)
}

// EnumValue returns the number in an attribute made by [Context.EnumAttr], or 0
// for any other attribute.
func EnumValue(a Attribute) uint64 {
	if d, ok := a.(Defined); ok && d.Info().enum != nil {
		a = d.Param(0)
	}
	if n, ok := a.(*IntegerAttr); ok {
		return n.value.Uint64()
	}
	return 0
}
