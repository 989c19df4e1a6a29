package mlir

import (
	"fmt"
	"strconv"
	"strings"
)

// defaults returns the default of each property, or nil where there is none.
func (c *Context) defaults(owner string, props Props) []Attribute {
	values := make([]Attribute, len(props))
	for i := range props {
		switch p := &props[i]; {
		case p.MakeDefault != nil:
			values[i] = p.MakeDefault(c)
		case p.Default != "":
			build, err := p.parseDefault()
			if err != nil {
				panic("mlir: " + owner + ": " + err.Error())
			}
			values[i] = build(c)
		}
	}
	return values
}

// parseDefault reads p.Default, which needs no context, so that a definition can
// be checked without one.
func (p *Prop) parseDefault() (func(*Context) Attribute, error) {
	text, kind := p.Default, p.Kind()
	switch kind.Storage {
	case BoolStorage:
		if text == "true" || text == "false" {
			return func(*Context) Attribute { return BoolAttr(text == "true") }, nil
		}
	case IntStorage:
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return func(c *Context) Attribute { return c.IntAttr(kind.Type, n) }, nil
		}
	case FloatStorage:
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return func(c *Context) Attribute { return c.FloatAttr(kind.Type.(*FloatType), f) }, nil
		}
	case StringStorage, SymbolNameStorage:
		if s, err := strconv.Unquote(text); err == nil {
			return func(c *Context) Attribute { return c.StringAttr(s) }, nil
		}
	case EnumStorage:
		if n, ok := kind.Enum.Parse(text); ok {
			return func(c *Context) Attribute { return c.EnumAttr(p.Is, n) }, nil
		}
	case IntsStorage:
		if ints, ok := parseInts(text); ok {
			return func(c *Context) Attribute { return c.IntsAttr(kind.Type.(*IntegerType), ints...) }, nil
		}
	default:
		if text == "[]" {
			return func(c *Context) Attribute { return c.ArrayAttr() }, nil
		}
	}
	return nil, fmt.Errorf("%s: cannot read the default %s as %s; use MakeDefault", p.Name, text, p.constraint().Describe())
}

func (p *Prop) constraint() AttrConstraint {
	if p.Is == nil {
		return AnyAttr
	}
	return p.Is
}

func parseInts(text string) ([]int64, bool) {
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
		return nil, false
	}
	var ints []int64
	for field := range strings.FieldsSeq(strings.ReplaceAll(text[1:len(text)-1], ",", " ")) {
		n, err := strconv.ParseInt(field, 0, 64)
		if err != nil {
			return nil, false
		}
		ints = append(ints, n)
	}
	return ints, true
}
