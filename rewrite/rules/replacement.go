package rules

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// replacement compiles what follows the arrow.
func (c *compiler) replacement(t *node) {
	root := c.rule.match.Op
	parts := []*node{t}
	if t.Tuple && len(t.Elements) != 1 {
		parts = nodes(t.Elements)
	}
	c.rule.replacement = make([]*Term, len(parts))
	count, counted := len(parts), true
	for i, part := range parts {
		if part == t && t.isOp() && t.Result == "" {
			info := c.opInfo(t)
			count, counted = resultCount(info)
			c.checkScalars(t, resultConstraint(info, 0), resultConstraint(root, 0))
			c.rule.replacement[i] = c.newOp(t, info, AllResults)
		} else {
			c.rule.replacement[i], counted = c.newValue(part, resultConstraint(root, i)), counted && !part.Spread
		}
	}
	if n, fixed := resultCount(root); fixed && counted && n != count {
		c.fail(t.start, "the number of values is %d, but that of the results of '%s' is %d", count, root.Name(), n)
	}
}

func (c *compiler) newValue(t *node, wanted mlir.TypeConstraint) *Term {
	m := c.unnamedValue(t, wanted)
	if t.Alias == "" {
		return m
	}
	if t.Spread || t.Alias == "_" || c.rule.variables[t.Alias] != nil {
		c.fail(t.start, "'%s' cannot name this: a new name stands for one value", t.Alias)
	}
	m.Alias = t.Alias
	c.bind(t, t.Alias, variable{kind: valueKind, register: c.newRegisters(1), values: wanted, made: m})
	return m
}

func (c *compiler) unnamedValue(t *node, wanted mlir.TypeConstraint) *Term {
	if v := c.rule.variables[t.Name]; v != nil && v.made != nil && t.isWord() && !t.Spread && t.Type == nil {
		return v.term(t.Name)
	}
	if c.restatesType(t) {
		return c.variable(t, t.Name+t.Constant).term(t.Name + t.Constant)
	}
	if t.isOp() {
		info := c.opInfo(t)
		index := c.resultIndex(t, info)
		c.checkScalars(t, resultConstraint(info, index), wanted)
		return c.newOp(t, info, index)
	}
	if t.Spread {
		v := c.variable(t, t.Name)
		if v.kind != listKind {
			c.fail(t.start, "'%s' is %s, not %s", t.Name, v.kind, listKind)
		}
		return v.term(t.Name)
	}
	f := c.compute(t, valueKind, numberKind, boolKind)
	switch {
	case f.kind == valueKind && t.Type != nil:
		c.fail(t.start, "'%s' has its type already", c.source(t))
	case f.kind == valueKind, f.kind == constantKind && t.Type == nil:
		c.checkScalars(t, f.variable.values, wanted)
	case f.fixed != nil:
		c.checkLiteral(t, *f.fixed, wanted)
	}
	f.Type = c.statedType(t)
	return f
}

// statedType returns the type after t's colon, or nil.
func (c *compiler) statedType(t *node) *Term {
	if t.Type == nil {
		return nil
	}
	return c.compute(t.Type.node(), typeKind)
}

func (c *compiler) newOp(t *node, info *mlir.OpInfo, result int) *Term {
	m := &Term{Form: Op, Op: info, Result: result, Type: c.statedType(t), text: c.source(t)}
	if info.Def() != nil {
		m.typeRules = info.Def().TypeRules()
	}
	for i, arg := range nodes(t.Args) {
		m.Args = append(m.Args, c.newValue(arg, operandConstraint(info, i)))
	}
	for _, p := range t.Props {
		m.Props = append(m.Props, Property{p.Name, c.property(p, propConstraint(info, p.Name))})
	}
	if def := info.Def(); def != nil {
		if len(def.Regions)+len(def.Successors) > 0 {
			c.fail(t.start, "a rule cannot build '%s', which has regions or successors", def.Name)
		}
		for _, p := range def.Props {
			if p.Required() && m.property(p.Name) == nil && !holdsSegments(def, p.Name) {
				c.fail(t.start, "'%s' needs the property '%s', as in %[1]s{%[2]s = ...}(...)", def.Name, p.Name)
			}
		}
	}
	return m
}

func holdsSegments(def *mlir.OpDef, prop string) bool {
	return slices.ContainsFunc(def.Operands, func(f mlir.Field) bool { return f.Segments == prop })
}
