package mlir

import (
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
)

// opaque is the text of a type or attribute of an unknown dialect.
type opaque struct {
	dialect, data string
}

func (o *opaque) owned() opaque { return opaque{strings.Clone(o.dialect), strings.Clone(o.data)} }

// Dialect returns the name of the dialect.
func (o *opaque) Dialect() string { return o.dialect }

// Data returns the text after the dialect's name, such as "ptr<1>".
func (o *opaque) Data() string { return o.data }

// spells reports whether the text starts with a definition's full name.
func (o *opaque) spells(name string) bool {
	dialect, mnemonic, _ := strings.Cut(name, ".")
	rest, ok := strings.CutPrefix(o.data, mnemonic)
	return ok && dialect == o.dialect && (rest == "" || !plumbing.IsIdentifierByte(rest[0]))
}

// An OpaqueType is a type of an unknown dialect, kept as text.
type OpaqueType struct {
	typeNode
	opaque
}

// OpaqueType returns the type !dialect<data>.
func (c *Context) OpaqueType(dialect, data string) *OpaqueType {
	o, n := opaque{dialect, data}, node{sum: mix(hashString(dialect), hashString(data))}
	return intern(c, n.sum, func(t *OpaqueType) bool { return t.opaque == o },
		func() *OpaqueType { return &OpaqueType{typeNode{n}, o.owned()} })
}

func (t *OpaqueType) String() string { return attrString(t) }

// An OpaqueAttr is an attribute of an unknown dialect, kept as text.
type OpaqueAttr struct {
	node
	opaque
	typ Type
}

// OpaqueAttr returns the attribute #dialect<data> : t. The type is [None] if it has none.
func (c *Context) OpaqueAttr(dialect, data string, t Type) *OpaqueAttr {
	o, n := opaque{dialect, data}, newNode(mix(hashString(dialect), hashString(data))+seedOpaque, t)
	return intern(c, n.sum, func(a *OpaqueAttr) bool { return a.opaque == o && a.typ == t },
		func() *OpaqueAttr { return &OpaqueAttr{n, o.owned(), t} })
}

// Type returns the attribute's type, which is [None] if none was written.
func (a *OpaqueAttr) Type() Type     { return a.typ }
func (a *OpaqueAttr) String() string { return attrString(a) }

// IsOpaque reports whether a is a type or attribute of an unknown dialect, which
// a verifier should give the benefit of the doubt.
func IsOpaque(a Attribute) bool { return is[*OpaqueType](a) || is[*OpaqueAttr](a) }
