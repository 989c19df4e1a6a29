package rules

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var errNotFlags = errors.New("it is for flags only")

// mentionsNumber tells arithmetic on flags that are stored as integers from an operation on sets of flags.
func mentionsNumber(t *node) bool {
	return t.Number != "" || slices.ContainsFunc(t.args, mentionsNumber)
}

// flagsIn returns the constraint of the first matched set of flags that t joins with & and |, or nil.
func (c *compiler) flagsIn(t *node) mlir.AttrConstraint {
	if t.operator == "&" || t.operator == "|" {
		if is := c.flagsIn(t.args[0]); is != nil {
			return is
		}
		return c.flagsIn(t.args[1])
	}
	if v := c.rule.variables[t.Name+t.Constant]; v != nil && !t.Called && holdsFlags(v.attrs) {
		return v.attrs
	}
	return nil
}

func holdsFlags(is mlir.AttrConstraint) bool {
	return is != nil && is.Kind().Enum != nil && is.Kind().Enum.Flags
}

// combineFlags compiles the intersection or the union of two sets of flags, of which the result is an attribute that fits is.
func (c *compiler) combineFlags(t *node, is mlir.AttrConstraint) *Term {
	enum := is.Kind().Enum
	var args []*Term
	var enums []*mlir.EnumDef
	for _, arg := range t.args {
		own := is
		if stated := c.flagsIn(arg); stated != nil {
			own = stated
		}
		args, enums = append(args, c.attribute(arg, own)), append(enums, own.Kind().Enum)
	}
	f := &function{result: attrKind, apply: func(s *state, d []datum) (datum, error) {
		if d[0].attr == nil || d[1].attr == nil {
			return datum{}, errNotFlags
		}
		x, y := flagsAs(enum, enums[0], d[0].attr), flagsAs(enum, enums[1], d[1].attr)
		if t.operator == "&" {
			return datum{attr: s.ctx.EnumAttr(is, x&y)}, nil
		}
		return datum{attr: s.ctx.EnumAttr(is, x|y)}, nil
	}}
	call := c.derive(t, t.operator, f, args...)
	call.text, call.attrs = c.source(t), is
	return call
}

// flagsAs returns the flags in an attribute of one enum as those of the same names in another, which may lack some.
func flagsAs(to, from *mlir.EnumDef, a mlir.Attribute) (flags uint64) {
	has := mlir.EnumValue(a)
	if to == from {
		return has
	}
	for _, each := range from.Cases {
		if value, ok := to.Lookup(each.Name); ok && has&each.Value == each.Value {
			flags |= value
		}
	}
	return flags
}
