package rules

import (
	"cmp"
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
	"github.com/gomlir/gomlir/mlir/constfold"
)

func literal(k kind, d datum) *Term { return &Term{Form: Literal, kind: k, fixed: &d} }

// compute compiles t, which must be of one of the given kinds if there are any. Constants and attributes
// count as numbers, and constants as values.
func (c *compiler) compute(t *node, kinds ...kind) *Term {
	f := c.formula(t)
	f.text = c.source(t)
	if f.fixed != nil && f.kind == numberKind {
		c.rule.numbers = append(c.rule.numbers, *f.fixed)
	} else if f.fixed != nil && f.kind == typeKind {
		c.rule.types = append(c.rule.types, f.fixed.attr.(mlir.Type))
	} else if f.fixed != nil && constfold.IsPoison(f.fixed.attr) {
		c.rule.namesPoison = true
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

func (c *compiler) formula(t *node) *Term {
	switch {
	case t.operator != "":
		return c.operation(t)
	case t.Number != "":
		return literal(numberKind, c.number(t))
	case t.MLIR != "":
		return c.embedded(t)
	case len(t.Elements) == 1:
		return c.formula(t.Elements[0].node())
	case t.Tuple, t.isOp(), t.Props != nil, t.Spread, t.Result != "":
		c.fail(t.start, "'%s' cannot stand here", c.source(t))
	case t.isQuoted():
		return literal(attrKind, datum{attr: c.ctx.StringAttr(strings.Trim(t.Name, `"`))})
	case t.Called:
		return c.call(t)
	}
	name := t.Name + t.Constant
	if f := c.wordValue(name); f != nil {
		return f
	}
	return c.variable(t, name).term(name)
}

func (c *compiler) variable(t *node, name string) *variable {
	v := c.rule.variables[name]
	if v == nil {
		c.fail(t.start, "'%s' is not bound by what the rule matches%s", name, suggest.Hint(name, maps.Keys(c.rule.variables)))
	}
	if v.made != nil {
		c.fail(t.start, "'%s' is a new value, which can only be an operand or a result", name)
	}
	return v
}

func (c *compiler) number(t *node) datum {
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
func (c *compiler) wordValue(word string) *Term {
	var f *Term
	double := mlir.F64.Format()
	switch {
	case word == "true", word == "false":
		f = literal(boolKind, truth(word == "true"))
	case word == "inf":
		f = literal(numberKind, datum{float: new(double.Inf(false))})
	case word == "nan":
		f = literal(numberKind, datum{float: new(double.NaN())})
	case mlir.FloatTypeNamed(word) != nil || scalarTypeName().MatchString(word):
		t, err := asm.ParseType(c.ctx, word)
		if err != nil {
			return nil
		}
		f = literal(typeKind, datum{attr: t})
	default:
		return nil
	}
	return f
}

// embedded reads the type or attribute between backquotes.
func (c *compiler) embedded(t *node) *Term {
	a, err := asm.ParseAttr(c.ctx, strings.Trim(t.MLIR, "`"))
	if err != nil {
		c.fail(t.start, "%s", mlir.DiagnosticsOf(err, nil)[0].Message)
	}
	if _, isType := a.(mlir.Type); isType {
		return literal(typeKind, datum{attr: a})
	}
	return literal(attrKind, datum{attr: a})
}

// property compiles the value of a property, in which the cases of its enum are words.
func (c *compiler) property(p *property, is mlir.AttrConstraint) *Term {
	f := literal(attrKind, datum{attr: mlir.UnitValue})
	if p.Value != nil {
		f = c.attribute(p.Value.node(), is)
	}
	if f.fixed != nil && !f.fixed.isFalse() {
		if a := f.fixed.toProperty(c.ctx, is); a == nil || !is.AcceptsAttr(a) {
			c.fail(p.Pos, "'%s' must be %s", p.Name, is.Describe())
		}
	}
	return f
}

func (c *compiler) attribute(t *node, is mlir.AttrConstraint) *Term {
	if holdsFlags(is) && !mentionsNumber(t) && (t.operator == "&" || t.operator == "|" && c.flagsIn(t) != nil) {
		return c.combineFlags(t, is)
	}
	if is != nil && is.Kind().Enum != nil && (t.operator == "|" || t.isWord() && c.rule.variables[t.Name] == nil) {
		cases := literal(attrKind, datum{attr: c.ctx.EnumAttr(is, c.enumCases(t, is.Kind().Enum))})
		cases.text = c.source(t)
		return cases
	}
	return c.compute(t, attrKind, numberKind, boolKind, typeKind)
}

func (c *compiler) enumCases(t *node, enum *mlir.EnumDef) uint64 {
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

// derive returns the call of a function, or its value if the arguments are literals.
func (c *compiler) derive(t *node, name string, f *function, args ...*Term) *Term {
	call := &Term{Form: Call, Name: name, Args: args, kind: f.result, function: f}
	if f.apply == nil || slices.ContainsFunc(args, func(arg *Term) bool { return arg.fixed == nil }) {
		return call
	}
	var data []datum
	for _, arg := range args {
		data = append(data, *arg.fixed)
	}
	d, err := f.apply(&state{Rule: c.rule}, data)
	if err != nil {
		c.fail(t.start, "'%s' has no value: %v", c.source(t), err)
	}
	return literal(f.result, d)
}

func (c *compiler) operation(t *node) *Term {
	if is := c.flagsIn(t); is != nil && !mentionsNumber(t) {
		return c.combineFlags(t, is)
	}
	f := operatorNamed(t.operator, len(t.args))
	if t.operator == "==" || t.operator == "!=" {
		x := c.compute(t.args[0])
		return c.derive(t, t.operator, f, x, c.comparedWith(x, t.args[1]))
	}
	return c.derive(t, t.operator, f, c.arguments(f, t.args)...)
}

func (c *compiler) comparedWith(x *Term, t *node) *Term {
	switch x.kind {
	case attrKind:
		return c.attribute(t, x.attrs)
	case constantKind:
		return c.compute(t, numberKind, boolKind, valueKind)
	default:
		return c.compute(t, x.kind)
	}
}

func (c *compiler) call(t *node) *Term {
	f := functions[t.Name]
	if holds := c.predicates[t.Name]; f == nil && holds != nil {
		return c.predicateCall(t, holds)
	}
	if f == nil {
		names := slices.AppendSeq(slices.Collect(maps.Keys(functions)), maps.Keys(c.predicates))
		c.fail(t.start, "unknown function '%s'%s", t.Name,
			cmp.Or(suggest.Hint(t.Name, slices.Values(names)), "; an op needs the name of its dialect"))
	}
	if len(t.Args) != len(f.takes) {
		wanted := [...]string{"one argument", "two arguments", "three arguments"}[len(f.takes)-1]
		c.fail(t.start, "'%s' takes %s, not %d", t.Name, wanted, len(t.Args))
	}
	return c.derive(t, t.Name, f, c.arguments(f, nodes(t.Args))...)
}

func (c *compiler) arguments(f *function, args []*node) []*Term {
	list := make([]*Term, len(args))
	for i, arg := range args {
		list[i] = c.compute(arg, f.takes[i]...)
	}
	return list
}

// eval computes a term that builds nothing. It reports false, having refused, if the term has no value.
func (s *state) eval(t *Term) (d datum, ok bool) {
	switch {
	case t.Form == Literal:
		return *t.fixed, true
	case t.Form != Call:
		return s.regs[t.variable.register], true
	case t.Name == "&&", t.Name == "||":
		if d, ok = s.eval(t.Args[0]); !ok || d.isFalse() == (t.Name == "&&") {
			return d, ok
		}
		return s.eval(t.Args[1])
	}
	data := make([]datum, len(t.Args))
	for i, arg := range t.Args {
		if data[i], ok = s.eval(arg); !ok {
			return d, false
		}
	}
	d, err := t.function.apply(s, data)
	return d, err == nil || s.refuse("needs '%s', which has no value: %v", t, err)
}
