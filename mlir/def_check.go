package mlir

import (
	"errors"
	"fmt"
	"strings"
)

// Check returns the mistakes in the definition, each with the op's name and the
// place. Package asm checks the format.
func (d *OpDef) Check() error {
	c := newDefChecker(d.Name)
	c.fields("Operands", d.Operands, d)
	c.fields("Results", d.Results, nil)
	c.props("Props", d.Props)
	for i, r := range d.Regions {
		c.name("Regions", i, r.Name)
		c.require(!r.Variadic || i == len(d.Regions)-1, "Regions", i, "only the last region may be variadic")
	}
	for i, s := range d.Successors {
		c.name("Successors", i, s.Name)
		c.require(!s.Variadic || i == len(d.Successors)-1, "Successors", i, "only the last successor may be variadic")
		if field := d.Operands.index(s.Args); s.Args != "" &&
			c.require(field >= 0, "Successors", i, "Args names %q, which is no operand", s.Args) {
			c.require(s.Variadic == (d.Operands[field].Segments != ""), "Successors", i,
				"the Args of a variadic successor, and no others, need Segments")
		}
	}
	for i, t := range d.Traits {
		for _, each := range (Traits{t}).flatten() {
			c.trait(d, i, each)
		}
	}
	return errors.Join(c.mistakes...)
}

// Check returns the mistakes in the definition, as [OpDef.Check] does.
func (d *TypeDef) Check() error {
	c := newDefChecker(d.Name)
	c.props("Params", d.Params)
	return errors.Join(c.mistakes...)
}

// Check returns the mistakes in the definition, as [OpDef.Check] does.
func (d *AttrDef) Check() error {
	c := newDefChecker(d.Name)
	c.props("Params", d.Params)
	if d.TypeParam != "" && d.Params.index(d.TypeParam) < 0 {
		c.mistakes = append(c.mistakes, fmt.Errorf("%s: TypeParam: %q is no parameter", d.Name, d.TypeParam))
	}
	return errors.Join(c.mistakes...)
}

type defChecker struct {
	owner    string
	names    map[string]bool
	mistakes []error
}

func newDefChecker(owner string) *defChecker {
	c := &defChecker{owner: owner, names: map[string]bool{}}
	if dialect, rest, _ := strings.Cut(owner, "."); dialect == "" || rest == "" {
		c.mistakes = append(c.mistakes, fmt.Errorf("%q: Name: must have the form dialect.name", owner))
	}
	return c
}

func (c *defChecker) require(ok bool, list string, i int, format string, args ...any) bool {
	if !ok {
		c.mistakes = append(c.mistakes, fmt.Errorf("%s: %s[%d]: %s", c.owner, list, i, fmt.Sprintf(format, args...)))
	}
	return ok
}

func (c *defChecker) name(list string, i int, name string) {
	if c.require(name != "", list, i, "has no name") {
		c.require(!c.names[name], list, i, "the name %q is used twice", name)
	}
	c.names[name] = true
}

// fields checks operands, or with a nil d results.
func (c *defChecker) fields(list string, fields Fields, d *OpDef) {
	for i, f := range fields {
		c.name(list, i, f.Name)
		c.require(!f.Optional || !f.Variadic, list, i, "cannot be both optional and variadic")
		if f.Segments != "" && c.require(d != nil && f.Variadic, list, i, "only a variadic operand may have Segments") {
			c.require(d.Props.index(f.Segments) >= 0, list, i, "Segments names %q, which is no property", f.Segments)
		}
	}
}

func (c *defChecker) props(list string, props Props) {
	for i := range props {
		p := &props[i]
		c.name(list, i, p.Name)
		c.require(p.Name != OperandSegmentSizes && p.Name != ResultSegmentSizes, list, i, "%s is added where it is needed; leave it out", p.Name)
		if p.Default != "" {
			_, err := p.parseDefault()
			c.require(err == nil, list, i, "%v", err)
		}
	}
}

func (c *defChecker) trait(d *OpDef, i int, t Trait) {
	var names []string
	switch t := t.(type) {
	case nil:
		c.require(false, "Traits", i, "is nil")
	case *Relation:
		names = []string{t.From, t.To}
		c.require((t.Derive == nil) != (t.DeriveAll == nil), "Traits", i, "a relation needs either Derive or DeriveAll")
	case *sameType:
		names = t.names
	case *castLike:
		c.require(len(d.Operands) == 1 && len(d.Results) == 1, "Traits", i, "CastLike needs one operand and one result")
	}
	for _, name := range names {
		c.require(d.slot(name).Kind != NoSlot, "Traits", i, "%q is no operand, result or property", name)
	}
}
