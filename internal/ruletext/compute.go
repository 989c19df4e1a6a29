package ruletext

import (
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A formula is an expression that builds nothing.
type formula struct {
	kind kind
	// eval reports false, having refused, if the expression has no value.
	eval func(*state) (datum, bool)
	// fixed is the value, if that does not depend on the match.
	fixed *datum
	// attrs constrains a variable that is a property.
	attrs mlir.AttrConstraint
}

func fixed(k kind, d datum) formula {
	return formula{kind: k, fixed: &d, eval: func(*state) (datum, bool) { return d, true }}
}

// compute compiles t, which must be of one of the given kinds if there are any. Constants and attributes
// count as numbers, and constants as values.
func (c *compiler) compute(t *term, kinds ...kind) formula {
	f := c.formula(t)
	if f.fixed != nil && f.kind == numberKind {
		c.rule.numbers = append(c.rule.numbers, *f.fixed)
	} else if f.fixed != nil && f.kind == typeKind {
		c.rule.types = append(c.rule.types, f.fixed.attr.(mlir.Type))
	}
	switch {
	case kinds == nil, slices.Contains(kinds, f.kind):
	case f.kind == constantKind && slices.Contains(kinds, valueKind):
	case (f.kind == constantKind || f.kind == attrKind) && slices.Contains(kinds, numberKind):
	case f.kind == valueKind && slices.Contains(kinds, numberKind):
		c.fail(t.start, "'%s' may be any value; to compute with it, match it as the constant #%[1]s", c.source(t))
	default:
		c.fail(t.start, "'%s' is %s, not %s", c.source(t), f.kind, kinds[0])
	}
	return f
}

func (c *compiler) formula(t *term) formula {
	switch {
	case t.operator != "":
		return c.operation(t)
	case t.Number != "":
		return fixed(numberKind, c.number(t))
	case t.MLIR != "":
		return c.embedded(t)
	case len(t.Elements) == 1:
		return c.formula(t.Elements[0].term())
	case t.Tuple, t.isOp(), t.Props != nil, t.Spread, t.Result != "":
		c.fail(t.start, "'%s' cannot stand here", c.source(t))
	case t.isQuoted():
		return fixed(attrKind, datum{attr: c.ctx.StringAttr(strings.Trim(t.Name, `"`))})
	case t.Called:
		return c.call(t)
	}
	name := t.Name + t.Constant
	if f := c.wordValue(name); f != nil {
		return *f
	}
	v := c.variable(t, name)
	return formula{kind: v.kind, attrs: v.attrs, eval: func(s *state) (datum, bool) { return s.regs[v.register], true }}
}

func (c *compiler) variable(t *term, name string) *variable {
	v := c.variables[name]
	if v == nil {
		c.fail(t.start, "'%s' is not bound by what the rule matches%s", name, suggest.Hint(name, maps.Keys(c.variables)))
	}
	return v
}

func (c *compiler) number(t *term) datum {
	if len(t.Number) > maxLiteral {
		c.fail(t.start, "a number may have at most %d characters", maxLiteral)
	}
	digits, hex := strings.CutPrefix(t.Number, "0x")
	base := 10
	if hex {
		base = 16
	}
	if n, ok := new(big.Int).SetString(digits, base); ok {
		return datum{integer: n}
	}
	f, _ := apfloat.Parse(mlir.F64.Format(), t.Number)
	return datum{float: &f, literal: t.Number}
}

var scalarTypeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([su]?i\d+|index)$`) })

// wordValue returns the meaning of a word that has one in every rule, or nil.
func (c *compiler) wordValue(word string) *formula {
	var f formula
	double := mlir.F64.Format()
	switch {
	case word == "true", word == "false":
		f = fixed(boolKind, truth(word == "true"))
	case word == "inf":
		f = fixed(numberKind, datum{float: new(double.Inf(false))})
	case word == "nan":
		f = fixed(numberKind, datum{float: new(double.NaN())})
	case mlir.FloatTypeNamed(word) != nil || scalarTypeName().MatchString(word):
		t, err := asm.ParseType(c.ctx, word)
		if err != nil {
			return nil
		}
		f = fixed(typeKind, datum{attr: t})
	default:
		return nil
	}
	return &f
}

// embedded reads the type or attribute between backquotes.
func (c *compiler) embedded(t *term) formula {
	a, err := asm.ParseAttr(c.ctx, strings.Trim(t.MLIR, "`"))
	if err != nil {
		c.fail(t.start, "%s", mlir.DiagnosticsOf(err, nil)[0].Message)
	}
	if _, isType := a.(mlir.Type); isType {
		return fixed(typeKind, datum{attr: a})
	}
	return fixed(attrKind, datum{attr: a})
}

// property compiles the value of a property, in which the cases of its enum are words.
func (c *compiler) property(p *property, is mlir.AttrConstraint) formula {
	f := fixed(attrKind, datum{attr: mlir.UnitValue})
	if p.Value != nil {
		f = c.attribute(p.Value.term(), is)
	}
	if f.fixed != nil && !f.fixed.isFalse() {
		if a := f.fixed.toProperty(c.ctx, is); a == nil || !is.AcceptsAttr(a) {
			c.fail(p.Pos, "'%s' must be %s", p.Name, is.Describe())
		}
	}
	return f
}

func (c *compiler) attribute(t *term, is mlir.AttrConstraint) formula {
	if is != nil && is.Kind().Enum != nil && (t.operator == "|" || t.isWord() && c.variables[t.Name] == nil) {
		return fixed(attrKind, datum{attr: c.ctx.EnumAttr(is, c.enumCases(t, is.Kind().Enum))})
	}
	return c.compute(t, attrKind, numberKind, boolKind, typeKind)
}

func (c *compiler) enumCases(t *term, enum *mlir.EnumDef) uint64 {
	if t.operator == "|" && enum.Flags {
		return c.enumCases(t.args[0], enum) | c.enumCases(t.args[1], enum)
	}
	value, ok := enum.Lookup(t.Name)
	if !ok {
		var names []string
		for _, each := range enum.Cases {
			names = append(names, each.Name)
		}
		c.fail(t.start, "expected one of %s", strings.Join(names, ", "))
	}
	return value
}

// derive returns the formula that applies f to the values of others, at once if they are fixed.
func (c *compiler) derive(t *term, k kind, args []formula, f func([]datum) (datum, error)) formula {
	text := c.source(t)
	if !slices.ContainsFunc(args, func(arg formula) bool { return arg.fixed == nil }) {
		var data []datum
		for _, arg := range args {
			data = append(data, *arg.fixed)
		}
		d, err := f(data)
		if err != nil {
			c.fail(t.start, "'%s' has no value: %v", text, err)
		}
		return fixed(k, d)
	}
	return formula{kind: k, eval: func(s *state) (d datum, ok bool) {
		data := make([]datum, len(args))
		for i, arg := range args {
			if data[i], ok = arg.eval(s); !ok {
				return d, false
			}
		}
		d, err := f(data)
		return d, err == nil || s.refuse("needs '%s', which has no value: %v", text, err)
	}}
}

func (c *compiler) operation(t *term) formula {
	switch op := t.operator; {
	case op == "&&", op == "||":
		x, y := c.compute(t.args[0], boolKind), c.compute(t.args[1], boolKind)
		return formula{kind: boolKind, eval: func(s *state) (datum, bool) {
			if d, ok := x.eval(s); !ok || d.isFalse() == (op == "&&") {
				return d, ok
			}
			return y.eval(s)
		}}
	case op == "!":
		return c.derive(t, boolKind, []formula{c.compute(t.args[0], boolKind)}, func(d []datum) (datum, error) {
			return truth(d[0].isFalse()), nil
		})
	case op == "==", op == "!=":
		return c.equality(t)
	case precedence[op] == precedence["<"]:
		return c.derive(t, boolKind, c.numbers(t.args), numeric(func(d []datum) (datum, error) { return truth(compare(op, d[0], d[1])), nil }))
	case len(t.args) == 1:
		return c.derive(t, numberKind, c.numbers(t.args), numeric(func(d []datum) (datum, error) { return negate(op, d[0]) }))
	default:
		return c.derive(t, numberKind, c.numbers(t.args), numeric(func(d []datum) (datum, error) { return arithmetic(op, d[0], d[1]) }))
	}
}

func (c *compiler) numbers(args []*term) []formula {
	list := make([]formula, len(args))
	for i, arg := range args {
		list[i] = c.compute(arg, numberKind)
	}
	return list
}

func (c *compiler) equality(t *term) formula {
	x := c.compute(t.args[0])
	var y formula
	switch x.kind {
	case attrKind:
		y = c.attribute(t.args[1], x.attrs)
	case constantKind:
		y = c.compute(t.args[1], numberKind, boolKind, valueKind)
	default:
		y = c.compute(t.args[1], x.kind)
	}
	return c.derive(t, boolKind, []formula{x, y}, func(d []datum) (datum, error) {
		equal := same(d[0], d[1])
		if a, ok := d[0].number(); ok {
			if b, ok := d[1].number(); ok {
				equal = compare("==", a, b)
			}
		}
		return truth(equal == (t.operator == "==")), nil
	})
}
