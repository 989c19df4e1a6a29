package mlir

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// An AttrInfo is a context's record of a dialect's type or attribute.
type AttrInfo struct {
	attachments
	dialect *DialectInfo
	name    string
	params  Props
	typeDef *TypeDef
	attrDef *AttrDef
	enum    *EnumDef
	alloc   func() Defined

	once      sync.Once
	defaults  []Attribute
	prototype Defined
	seed      uint64
	aliased   bool
}

// Name returns the full name, without "!" or "#".
func (info *AttrInfo) Name() string { return info.name }

// TypeDef returns the definition of a type, or nil for an attribute.
func (info *AttrInfo) TypeDef() *TypeDef { return info.typeDef }

// AttrDef returns the definition of an attribute, or nil for a type.
func (info *AttrInfo) AttrDef() *AttrDef { return info.attrDef }

// Enum returns the enum whose values the attribute holds, or nil.
func (info *AttrInfo) Enum() *EnumDef { return info.enum }

// Dialect returns the record of the dialect.
func (info *AttrInfo) Dialect() *DialectInfo { return info.dialect }

// Params returns the definition's parameters.
func (info *AttrInfo) Params() Props { return info.params }

// ParamIndex returns the position of the named parameter, or -1.
func (info *AttrInfo) ParamIndex(name string) int { return info.params.index(name) }

// Default returns the default value of parameter i, or nil.
func (info *AttrInfo) Default(i int) Attribute { return info.defaults[i] }

// Prototype returns an empty value of the view's type, to ask which methods it has.
func (info *AttrInfo) Prototype() Defined { return info.prototype }

func (info *AttrInfo) prepare() *AttrInfo {
	if info != nil {
		info.once.Do(info.compile)
	}
	return info
}

func (info *AttrInfo) compile() {
	switch {
	case info.alloc != nil:
	case info.typeDef != nil:
		info.alloc = func() Defined { return new(DefinedType) }
	default:
		info.alloc = func() Defined { return new(DefinedAttr) }
	}
	info.prototype = info.alloc()
	info.seed = hashString(info.name)
	info.defaults = info.dialect.ctx.defaults(info.name, info.params)
	info.aliased = is[Aliased](info.prototype) || info.attrDef != nil && info.attrDef.Alias != ""
}

// Make returns the instance with the given parameters. Nil or missing ones take
// their defaults. It does not verify them: see [VerifyAttr].
func (info *AttrInfo) Make(params ...Attribute) Defined {
	var room [16]Attribute
	full := append(room[:0], info.defaults...)
	for i, p := range params {
		if p != nil {
			full[i] = p
		}
	}
	head := newNode(info.seed, full...)
	head.indirect = head.indirect || info.aliased
	return intern(info.dialect.ctx, head.sum, func(a Defined) bool {
		base := a.base()
		return base.info == info && slices.Equal(base.params, full)
	}, func() Defined {
		a := info.alloc()
		base := a.base()
		base.node, base.info, base.params, base.self = head, info, slices.Clone(full), a
		return a
	})
}

// DefinedType returns the instance of a dialect's type with the given parameters.
func (c *Context) DefinedType(def *TypeDef, params ...Attribute) Type {
	return c.attrInfo(def, def.Name).Make(params...).(Type)
}

// DefinedAttr returns the instance of a dialect's attribute with the given parameters.
func (c *Context) DefinedAttr(def *AttrDef, params ...Attribute) Attribute {
	return c.attrInfo(def, def.Name).Make(params...)
}

// Defined is an instance of a [TypeDef] or an [AttrDef].
//
// Its view may have a method "Verify() error", and may be [Aliased].
type Defined interface {
	Attribute
	// Info returns the context's record of the definition.
	Info() *AttrInfo
	// Params returns the parameters, with nil for absent ones.
	Params() []Attribute
	// Param returns parameter i, or nil if it is absent.
	Param(i int) Attribute
	base() *DefinedAttr
	identify(ID)
}

// Aliased is a type or attribute that the printer writes once, under a name.
type Aliased interface {
	Attribute
	// Alias returns the name, or "" to write this instance in place.
	Alias() string
}

// DefinedAttr is what the view of a dialect's attribute embeds.
type DefinedAttr struct {
	node
	info   *AttrInfo
	params []Attribute
	self   Defined
	body   atomic.Pointer[[]Attribute]
}

// DefinedType is what the view of a dialect's type embeds.
type DefinedType struct {
	DefinedAttr
}

func (*DefinedType) isType() {}

func (a *DefinedAttr) base() *DefinedAttr { return a }

// Info returns the context's record of the definition.
func (a *DefinedAttr) Info() *AttrInfo { return a.info }

// Context returns the context that owns a.
func (a *DefinedAttr) Context() *Context { return a.info.dialect.ctx }

// Params returns the parameters, with nil for absent ones.
func (a *DefinedAttr) Params() []Attribute { return a.params }

// Param returns parameter i, or nil if it is absent.
func (a *DefinedAttr) Param(i int) Attribute { return a.params[i] }

func (a *DefinedAttr) String() string { return attrString(a.self) }

// Bind gives the type contents that are no part of its identity, and so may refer
// to the type itself: this is how a named type becomes recursive. A type is bound
// once; Bind reports false if it already has other contents.
func (t *DefinedType) Bind(contents ...Attribute) bool {
	contents = slices.Clone(contents)
	return t.body.CompareAndSwap(nil, &contents) || slices.Equal(*t.body.Load(), contents)
}

// Bound returns what [DefinedType.Bind] gave the type, if it was called.
func (t *DefinedType) Bound() ([]Attribute, bool) {
	if contents := t.body.Load(); contents != nil {
		return *contents, true
	}
	return nil, false
}

func verifyDefined(a Defined) error {
	info := a.Info()
	for i := range info.params {
		if err := info.params[i].Check(a.Param(i)); err != nil {
			return fmt.Errorf("parameter %w", err)
		}
	}
	if v, ok := AttrAs[Verifier](a); ok {
		return v.Verify()
	}
	return nil
}

// Check returns an error, starting with the property's quoted name, unless value
// may be stored in it. A nil value is an absent one.
func (p *Prop) Check(value Attribute) error {
	switch {
	case value == nil && p.Required():
		return fmt.Errorf("'%s' is missing", p.Name)
	case value != nil && p.Is != nil && !p.Is.AcceptsAttr(value):
		return fmt.Errorf("'%s' must be %s, not %s", p.Name, p.Is.Describe(), Brief(value))
	}
	return nil
}
