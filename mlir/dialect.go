package mlir

import "iter"

// A Plugin is something that a context is made with: a [*Dialect], an
// [*Extension] or an option such as [AllowUnregistered].
type Plugin interface {
	install(*Context)
}

// A Dialect is a named set of ops, types and attributes. It is a plain value:
// nothing knows of it until it is passed to [NewContext].
type Dialect struct {
	Name string
	// Doc completes a sentence that starts with the dialect's name.
	Doc string
	// Defs is the table that gomlir gen writes.
	Defs *Definitions
	// Requires lists the dialects whose ops, types or attributes this one makes.
	Requires []*Dialect
	// Partial says that files may have ops, types and attributes of the dialect that Defs lacks. Those are read as
	// an unknown dialect's are, and not taken for misspellings.
	Partial bool

	// Materialize builds the op whose one result is the constant value of type
	// t, or returns nil. Folding needs it to produce constants.
	Materialize func(b *Builder, value Attribute, t Type) *Op
	// VerifyAttr checks a discardable attribute whose name has the dialect's prefix.
	VerifyAttr func(op *Op, attr NamedAttr) error
	// VerifyArgAttr checks such an attribute on an argument of a [Function].
	VerifyArgAttr func(fn *Op, index int, attr NamedAttr) error
	// VerifyResultAttr checks such an attribute on a result of a [Function].
	VerifyResultAttr func(fn *Op, index int, attr NamedAttr) error

	// Attach adds patterns, syntax and interfaces to the dialect's definitions.
	// It runs when a context first uses the dialect.
	Attach func(*Registry)
}

// Definitions is the table of everything that a dialect defines.
type Definitions struct {
	Ops []OpEntry
	// Families return further ops, which have no views and cost a program nothing
	// until it uses the dialect. Each must give the same definitions every time.
	Families []func() []*OpDef
	Types    []TypeEntry
	Attrs    []AttrEntry
	// Enums lists the enums. Those with an Attr become attributes of the dialect.
	Enums []*EnumDef
	// Syntax prints these definitions in String methods. It is asm.Syntax.
	Syntax Syntax
}

// AllOps yields each op once: those of Ops, and then those of Families.
func (d *Definitions) AllOps() iter.Seq[OpEntry] {
	return func(yield func(OpEntry) bool) {
		seen := make(map[*OpDef]bool, len(d.Ops))
		for _, entry := range d.Ops {
			seen[entry.Def] = true
			if !yield(entry) {
				return
			}
		}
		for _, family := range d.Families {
			for _, def := range family() {
				if !seen[def] && !yield(OpEntry{Def: def}) {
					return
				}
				seen[def] = true
			}
		}
	}
}

// An OpEntry pairs an op's definition with its typed view.
type OpEntry struct {
	Def *OpDef
	// View converts an op to its view. It is nil for an op that has none.
	View func(*Op) View
}

// A TypeEntry pairs a type's definition with its typed view.
type TypeEntry struct {
	Def *TypeDef
	// New allocates a struct that embeds [DefinedType]. It is nil for a type
	// that has no view.
	New func() Defined
}

// An AttrEntry pairs an attribute's definition with its typed view.
type AttrEntry struct {
	Def *AttrDef
	// New allocates a struct that embeds [DefinedAttr]. It is nil for an
	// attribute that has no view.
	New func() Defined
}

// Syntax is the custom syntax of definitions, which package asm implements.
// Without it, String methods fall back on generic forms.
type Syntax interface {
	// OpString returns the text of op.
	OpString(op *Op) string
	// WriteDefined writes a dialect's type or attribute.
	WriteDefined(w *Writer, a Defined)
}

// An Extension attaches behaviour to a dialect from outside: semantics, costs,
// derivatives or lowerings, for example.
type Extension struct {
	Dialect *Dialect
	// Attach runs when a context first uses the dialect.
	Attach func(*Registry)
}

// Plugins is a list of plugins that acts as one.
type Plugins []Plugin

func (ps Plugins) install(c *Context) {
	for _, p := range ps {
		p.install(c)
	}
}

func (d *Dialect) install(c *Context) {
	if known := c.dialects[d.Name]; known != nil {
		if known.def != d {
			panic("mlir: two different dialects are named " + d.Name)
		}
		return
	}
	c.dialects[d.Name] = &DialectInfo{ctx: c, def: d}
	if d.Defs != nil && c.syntax == nil {
		c.syntax = d.Defs.Syntax
	}
	for _, required := range d.Requires {
		required.install(c)
	}
}

func (e *Extension) install(c *Context) {
	e.Dialect.install(c)
	info := c.dialects[e.Dialect.Name]
	for _, known := range info.extensions {
		if known == e {
			return
		}
	}
	info.extensions = append(info.extensions, e)
}

type option func(*Context)

func (o option) install(c *Context) { o(c) }

// AllowUnregistered lets a context hold ops, types and attributes of dialects
// that it does not know.
var AllowUnregistered Plugin = option(func(c *Context) { c.allowUnregistered = true })

// SingleThreaded keeps the work on a context's IR to one goroutine.
var SingleThreaded Plugin = option(func(c *Context) { c.singleThreaded = true })

// OpaqueDialects makes a context read the named dialects as if it did not know
// them, and allows that. The name "all" stands for every dialect but builtin.
func OpaqueDialects(names ...string) Plugin {
	return option(func(c *Context) { c.opaque = append(c.opaque, names...) })
}

// OnDiagnostic sets the function that receives what [Context.Report] is given.
// It is called by one goroutine at a time.
func OnDiagnostic(handle func(*Diagnostic)) Plugin {
	return option(func(c *Context) { c.handler = handle })
}
