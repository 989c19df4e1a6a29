package mlir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// UnitAttr is the type of [UnitValue].
type UnitAttr struct{ node }

func (*UnitAttr) String() string { return "unit" }

// These attributes are the same in every context.
var (
	// UnitValue is the attribute that says nothing but that it is there.
	UnitValue = &UnitAttr{node{sum: mix(seedUnit, 0)}}
	// True is 1 of type i1.
	True = &IntegerAttr{node{sum: mix(seedUnit, 1)}, I1, apint.New(1, 1)}
	// False is 0 of type i1.
	False = &IntegerAttr{node{sum: mix(seedUnit, 2)}, I1, apint.New(1, 0)}
)

// An IntegerAttr is a bit pattern of an integer type or of index.
type IntegerAttr struct {
	node
	typ   Type
	value apint.Int
}

// BoolAttr returns [True] or [False].
func BoolAttr(b bool) *IntegerAttr {
	if b {
		return True
	}
	return False
}

// IntAttr returns v, sign-extended or truncated, as an attribute of an integer
// type or of index.
func (c *Context) IntAttr(t Type, v int64) *IntegerAttr {
	return c.WideIntAttr(t, apint.New(BitWidth(t), v))
}

// WideIntAttr returns v as an attribute of type t. It panics if their widths differ.
func (c *Context) WideIntAttr(t Type, v apint.Int) *IntegerAttr {
	if v.Width() != BitWidth(t) {
		panic("mlir: the integer " + v.String() + " does not have the width of " + t.String())
	}
	if t == Type(I1) {
		return BoolAttr(!v.IsZero())
	}
	n := node{sum: hashInteger(t, v)}
	return intern(c, n.sum, func(a *IntegerAttr) bool { return a.typ == t && a.value.Equal(v) },
		func() *IntegerAttr { return &IntegerAttr{n, t, v} })
}

// Type returns the integer's type.
func (a *IntegerAttr) Type() Type { return a.typ }

// Value returns the bits.
func (a *IntegerAttr) Value() apint.Int { return a.value }

// Int64 returns the low 64 bits, sign-extended unless the type is unsigned.
func (a *IntegerAttr) Int64() int64 {
	if isUnsigned(a.typ) {
		return int64(a.value.Uint64())
	}
	return a.value.Int64()
}

func (a *IntegerAttr) String() string { return attrString(a) }

// A FloatAttr is a bit pattern of a float type. So the two zeros differ, and a
// NaN equals itself.
type FloatAttr struct {
	node
	typ   *FloatType
	value apfloat.Float
}

// FloatAttr returns v rounded to type t.
func (c *Context) FloatAttr(t *FloatType, v float64) *FloatAttr {
	return c.ExactFloatAttr(apfloat.FromFloat64(t.format, v))
}

// ExactFloatAttr returns v as an attribute of the type of its format.
func (c *Context) ExactFloatAttr(v apfloat.Float) *FloatAttr {
	t := FloatTypeOf(v.Format())
	n := node{sum: mix(t.sum, v.Bits().Hash())}
	return intern(c, n.sum, func(a *FloatAttr) bool { return a.value == v }, func() *FloatAttr { return &FloatAttr{n, t, v} })
}

// Type returns the float's type.
func (a *FloatAttr) Type() Type { return a.typ }

// Value returns the number.
func (a *FloatAttr) Value() apfloat.Float { return a.value }
func (a *FloatAttr) String() string       { return attrString(a) }

// A StringAttr is a string of bytes.
type StringAttr struct {
	node
	text string
	typ  Type
}

// StringAttr returns the attribute that holds text.
func (c *Context) StringAttr(text string) *StringAttr { return c.TypedStringAttr(text, None) }

// TypedStringAttr returns the attribute "text" : t.
func (c *Context) TypedStringAttr(text string, t Type) *StringAttr {
	n := newNode(seedString+hashString(text), t)
	return intern(c, n.sum, func(a *StringAttr) bool { return a.text == text && a.typ == t },
		func() *StringAttr { return &StringAttr{n, strings.Clone(text), t} })
}

// Text returns the bytes.
func (a *StringAttr) Text() string { return a.text }

// Type returns the string's type, which is usually [None].
func (a *StringAttr) Type() Type     { return a.typ }
func (a *StringAttr) String() string { return attrString(a) }

// A SymbolRefAttr refers to a symbol by name, as @f or through nested symbol
// tables as @outer::@f.
type SymbolRefAttr struct {
	node
	path []string
}

// SymbolRefAttr returns the reference @root::@nested.
func (c *Context) SymbolRefAttr(root string, nested ...string) *SymbolRefAttr {
	n := node{sum: mix(seedSymbol, hashString(root)), refers: true}
	for _, name := range nested {
		n.sum = mix(n.sum, hashString(name))
	}
	return intern(c, n.sum, func(a *SymbolRefAttr) bool { return a.path[0] == root && slices.Equal(a.path[1:], nested) },
		func() *SymbolRefAttr { return &SymbolRefAttr{n, ownStrings(append([]string{root}, nested...))} })
}

// Path returns the names from the outermost in. The slice belongs to the attribute.
func (a *SymbolRefAttr) Path() []string { return a.path }

// Root returns the first name.
func (a *SymbolRefAttr) Root() string { return a.path[0] }

// Leaf returns the last name.
func (a *SymbolRefAttr) Leaf() string   { return a.path[len(a.path)-1] }
func (a *SymbolRefAttr) String() string { return attrString(a) }

// A DistinctAttr wraps an attribute in an identity of its own, as in distinct[0]<>.
type DistinctAttr struct {
	node
	referenced Attribute
}

// NewDistinct returns an attribute that equals no other. A nil referenced is [UnitValue].
func (c *Context) NewDistinct(referenced Attribute) *DistinctAttr {
	if referenced == nil {
		referenced = UnitValue
	}
	id := ID(c.attrIDs.Add(1))
	return &DistinctAttr{node{sum: mix(seedDistinct, uint64(id)), id: id, indirect: true, refers: referenced.head().refers}, referenced}
}

// Referenced returns the wrapped attribute.
func (a *DistinctAttr) Referenced() Attribute { return a.referenced }
func (a *DistinctAttr) String() string        { return attrString(a) }
