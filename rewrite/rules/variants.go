package rules

import (
	"slices"
	"strings"
)

// maxVariants bounds the rules that the choices of ops in one rule stand for.
const maxVariants = 1000

// walk calls visit for each operand in e, the outer ones first.
func (e *expr) walk(visit func(*operand)) {
	if e == nil {
		return
	}
	e.First.walk(visit)
	for _, next := range e.Rest {
		next.Operand.walk(visit)
	}
}

func (o *operand) walk(visit func(*operand)) {
	visit(o)
	for _, e := range slices.Concat(o.Elements, o.Args) {
		e.walk(visit)
	}
}

// addVariants compiles a rule for each way to make its choices of ops, and in each of its directions.
func (c *compiler) addVariants(item *itemSyntax) {
	choices, sites := c.choices(item.Rule)
	for chosen := range product(choices) {
		for i, name := range chosen {
			for _, site := range sites[i] {
				site.Name = name
			}
		}
		variant := strings.ReplaceAll(strings.Join(chosen, ", "), `"`, "")
		forward := c.addRule(item, variant, nil)
		if item.Rule.Arrow == bothWays {
			c.addRule(item, strings.TrimPrefix(variant+", reversed", ", "), forward)
		}
	}
}

// choices returns the ops of each choice in a rule, and the places where the chosen one stands.
func (c *compiler) choices(rule *ruleSyntax) (choices [][]string, sites [][]*operand) {
	named, variants := map[string]int{}, 1
	mention := func(o *operand) {
		if i, ok := named[o.Name]; ok && o.Called {
			sites[i] = append(sites[i], o)
		}
	}
	rule.Match.walk(func(o *operand) {
		if o.Choice == nil {
			mention(o)
			return
		}
		if name := o.Choice.Name; name != "" {
			if _, taken := named[name]; taken || functions[name] != nil || strings.Contains(name, ".") {
				c.fail(o.Pos, "'%s' has a meaning already, and cannot name a choice of ops", name)
			}
			named[name] = len(choices)
		}
		for _, name := range o.Choice.Ops {
			if !strings.ContainsAny(name, `."`) {
				c.fail(o.Pos, "'%s' is no op; an op needs the name of its dialect", name)
			}
		}
		variants *= len(o.Choice.Ops)
		if variants > maxVariants {
			c.fail(o.Pos, "the choices of a rule may have at most %d combinations", maxVariants)
		}
		choices, sites = append(choices, o.Choice.Ops), append(sites, []*operand{o})
	})
	for _, e := range []*expr{rule.Build, rule.Before, rule.After} {
		e.walk(func(o *operand) {
			if o.Choice != nil {
				c.fail(o.Pos, "only what a rule matches can be a choice of ops; name it there, as in (op = arith.addi | arith.ori)(x, y)")
			}
			mention(o)
		})
	}
	return choices, sites
}

// wasBoundWithHash reports whether a word, in a pattern that is the right side of <=>, is a #name of the left side.
func (c *compiler) wasBoundWithHash(t *node) bool {
	if c.forward == nil || !t.isWord() {
		return false
	}
	v := c.forward.variables[t.Name]
	return v != nil && (v.kind == constantKind || v.kind == attrKind)
}

// requireStatedTypes makes the types that the other side of <=> gives to variables a part of the pattern.
func (c *compiler) requireStatedTypes(side *expr) {
	side.walk(func(o *operand) {
		if t := o.node(); c.restatesType(t) {
			bare := *o
			bare.Alias, t.operand = "", &bare
			c.matchAnnotations(t, new(Term), *c.variable(t, t.Name+t.Constant))
		}
	})
}

func (c *compiler) restatesType(t *node) bool {
	if !c.twoWay || t.Type == nil || !t.isWord() && t.Constant == "" {
		return false
	}
	v := c.rule.variables[t.Name+t.Constant]
	return v != nil && v.made == nil && (v.kind == valueKind || v.kind == constantKind)
}
