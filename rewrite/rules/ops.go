package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// opInfo returns the op that t names, once its operands and properties are seen to fit the definition.
func (c *compiler) opInfo(t *node) *mlir.OpInfo {
	name := strings.Trim(t.Name, `"`)
	info := c.ctx.OpNamed(name)
	if info.Def() == nil {
		if !t.isQuoted() {
			c.unknownOp(t, name)
		}
		return info
	}
	least, most := 0, 0
	for _, field := range info.Def().Operands {
		if !field.Variable() {
			least++
		}
		most++
		if field.Variadic {
			most += maxRuleTokens
		}
	}
	args := nodes(t.Args)
	open := slices.ContainsFunc(args, func(arg *node) bool { return arg.Spread })
	if n := len(args); !open && (n < least || n > most) || n > most+1 {
		c.fail(t.start, "'%s' takes %s, not %d", name, describeOperands(info.Def()), n)
	}
	for i, p := range t.Props {
		if info.PropIndex(p.Name) < 0 && !strings.Contains(p.Name, ".") {
			var names []string
			for _, known := range info.Props() {
				names = append(names, known.Name)
			}
			c.fail(p.Pos, "'%s' has no property '%s'%s", name, p.Name, suggest.Hint(p.Name, slices.Values(names)))
		}
		if slices.ContainsFunc(t.Props[:i], func(q *property) bool { return q.Name == p.Name }) {
			c.fail(p.Pos, "'%s' is given twice", p.Name)
		}
	}
	return info
}

func (c *compiler) unknownOp(t *node, name string) {
	prefix, _, _ := strings.Cut(name, ".")
	dialects := c.ctx.DialectNames()
	if slices.Contains(dialects, prefix) {
		dialects = []string{prefix}
	}
	var names []string
	for _, dialect := range dialects {
		for info := range c.ctx.Dialect(dialect).Ops() {
			names = append(names, info.Name())
		}
	}
	hint := suggest.Hint(name, slices.Values(names))
	if hint == "" {
		hint = `; to mean an unregistered op, write "` + name + `"`
	}
	c.fail(t.start, "unknown op '%s'%s", name, hint)
}

func describeOperands(def *mlir.OpDef) string {
	var names []string
	for _, field := range def.Operands {
		switch {
		case field.Variadic:
			names = append(names, field.Name+"...")
		case field.Optional:
			names = append(names, field.Name+"?")
		default:
			names = append(names, field.Name)
		}
	}
	return "the operands (" + strings.Join(names, ", ") + ")"
}

// resultIndex returns the result that t stands for as an operand.
func (c *compiler) resultIndex(t *node, info *mlir.OpInfo) int {
	index, err := strconv.Atoi(t.Result)
	n, fixed := resultCount(info)
	switch {
	case t.Result == "" && fixed && n > 1:
		c.fail(t.start, "'%s' has %d results; choose one, as in %[1]s(...)[0]", info.Name(), n)
	case t.Result != "" && err != nil, fixed && index >= n:
		c.fail(t.start, "'%s' has no result %s", info.Name(), t.Result)
	}
	return index
}

func resultCount(info *mlir.OpInfo) (n int, fixed bool) {
	if info.Def() == nil {
		return 0, false
	}
	fields := info.Def().Results
	return len(fields), !slices.ContainsFunc(fields, func(f mlir.Field) bool { return f.Variable() })
}

// operandField returns the field of operand i among n, or -1 if the definition leaves that open.
func operandField(info *mlir.OpInfo, i int) int {
	if info.Def() == nil {
		return -1
	}
	fields := info.Def().Operands
	switch variable := slices.IndexFunc(fields, func(f mlir.Field) bool { return f.Variable() }); {
	case variable < 0 && i < len(fields), i < variable:
		return i
	case variable == len(fields)-1:
		return variable
	}
	return -1
}

func operandConstraint(info *mlir.OpInfo, i int) mlir.TypeConstraint {
	if field := operandField(info, i); field >= 0 {
		return info.Def().Operands[field].Is
	}
	return nil
}

func propConstraint(info *mlir.OpInfo, name string) mlir.AttrConstraint {
	if i := info.PropIndex(name); i >= 0 && info.Props()[i].Is != nil {
		return info.Props()[i].Is
	}
	return mlir.AnyAttr
}

// checkScalars fails if both constraints accept some common scalar types, but never the same one. That
// finds an integer op inside a float op.
func (c *compiler) checkScalars(t *node, has, wanted mlir.TypeConstraint) {
	if has == nil || wanted == nil {
		return
	}
	scalars := []mlir.Type{mlir.I1, mlir.I8, mlir.I16, mlir.I32, mlir.I64, mlir.Index, mlir.F16, mlir.F32, mlir.F64}
	both := func(t mlir.Type) bool { return has.Accepts(t) && wanted.Accepts(t) }
	if slices.ContainsFunc(scalars, has.Accepts) && slices.ContainsFunc(scalars, wanted.Accepts) && !slices.ContainsFunc(scalars, both) {
		c.fail(t.start, "'%s' is %s, where %s is needed", c.source(t), has.Describe(), wanted.Describe())
	}
}

func resultConstraint(info *mlir.OpInfo, i int) mlir.TypeConstraint {
	if _, fixed := resultCount(info); fixed && i < len(info.Def().Results) {
		return info.Def().Results[i].Is
	}
	return nil
}
