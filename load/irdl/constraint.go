package irdl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A constraint is a variable: within one op, type or attribute, all that it accepts must be the same.
type constraint struct {
	summary string
	test    func(*matcher, mlir.Attribute) bool
}

// A matcher holds the values of constraints.
type matcher struct {
	bound []binding
	steps int
}

type binding struct {
	constraint *constraint
	value      mlir.Attribute
}

// The limits on constraints, which may share parts.
const (
	maxDepth       = 200
	maxSteps       = 10_000 // for one value
	longestSummary = 300
)

func (m *matcher) valueOf(c *constraint) mlir.Attribute {
	if i := slices.IndexFunc(m.bound, func(b binding) bool { return b.constraint == c }); i >= 0 {
		return m.bound[i].value
	}
	return nil
}

func (m *matcher) match(c *constraint, a mlir.Attribute) bool {
	if value := m.valueOf(c); value != nil {
		return value == a
	}
	before := len(m.bound)
	m.steps++
	if m.steps > maxSteps || !c.test(m, a) {
		m.bound = m.bound[:before]
		return false
	}
	m.bound = append(m.bound, binding{c, a})
	return true
}

func (c *constraint) accepts(a mlir.Attribute) bool { return new(matcher).match(c, a) }

// check is match with an error that lacks its subject.
func (m *matcher) check(c *constraint, a mlir.Attribute) error {
	switch m.steps = 0; {
	case m.match(c, a):
		return nil
	case m.steps > maxSteps:
		return errors.New("has a constraint that takes too long to check")
	case m.valueOf(c) != nil:
		return fmt.Errorf("must be %s, as another with the same constraint is, not %s", mlir.Brief(m.valueOf(c)), mlir.Brief(a))
	case c.accepts(a):
		return fmt.Errorf("cannot be %s, as it shares a constraint with another", mlir.Brief(a))
	}
	return fmt.Errorf("must be %s, not %s", c.summary, mlir.Brief(a))
}

func (l *loader) constraint(v *mlir.Value) *constraint {
	if c := l.constraints[v]; c != nil {
		return c
	}
	c := &constraint{"anything", func(*matcher, mlir.Attribute) bool { return true }}
	l.constraints[v] = c
	l.depth++
	if l.depth > maxDepth {
		l.fail(v.Op(), "is nested in more than %d constraints", maxDepth)
	} else if v.Op().Def() != anyDef {
		l.define(c, v.Op())
	}
	l.depth--
	if len(c.summary) > longestSummary {
		c.summary = strings.ToValidUTF8(c.summary[:longestSummary], "") + "..."
	}
	return c
}

func (l *loader) define(c *constraint, op *mlir.Op) {
	var parts []*constraint
	var summaries []string
	for _, v := range op.Operands() {
		parts, summaries = append(parts, l.constraint(v)), append(summaries, l.constraint(v).summary)
	}
	switch op.Def() {
	case isDef:
		// The text identifies it in every context.
		text := op.PropAt(0).String()
		*c = constraint{text, func(_ *matcher, a mlir.Attribute) bool { return a.String() == text }}
	case anyOfDef:
		*c = constraint{strings.Join(summaries, " or "), func(m *matcher, a mlir.Attribute) bool {
			return slices.ContainsFunc(parts, func(part *constraint) bool { return m.match(part, a) })
		}}
	case allOfDef:
		*c = constraint{strings.Join(summaries, " and "), func(m *matcher, a mlir.Attribute) bool {
			return !slices.ContainsFunc(parts, func(part *constraint) bool { return !m.match(part, a) })
		}}
	case baseDef:
		name, isBase := l.base(op)
		*c = constraint{"a " + name, func(_ *matcher, a mlir.Attribute) bool { return isBase(a) }}
	case parametricDef:
		name, isBase := l.base(op)
		*c = constraint{name + "<" + strings.Join(summaries, ", ") + ">", func(m *matcher, a mlir.Attribute) bool {
			return isBase(a) && slices.EqualFunc(parts, a.(mlir.Defined).Params(), m.match)
		}}
	case predicateDef:
		l.fail(op, "holds C++, which cannot be checked at run time")
	default:
		l.fail(op, "is no constraint")
	}
}

// base returns the name of the type or attribute that op refers to, and the test for its instances.
func (l *loader) base(op *mlir.Op) (string, func(mlir.Attribute) bool) {
	name := mlir.StringValue(op.Prop("base_name"))
	ref, _ := op.PropAt(0).(*mlir.SymbolRefAttr)
	dialect := op.Parent().Parent()
	switch {
	case (ref == nil) == (name == ""):
		l.fail(op, "needs either a symbol or a name")
	case ref != nil:
		target := l.symbols.Resolve(dialect.Parent(), ref)
		if target == nil {
			target = l.symbols.Resolve(dialect, ref)
		}
		switch def := l.defs[target].(type) {
		case *mlir.TypeDef:
			return "!" + def.Name, instanceOf("!" + def.Name)
		case *mlir.AttrDef:
			return "#" + def.Name, instanceOf("#" + def.Name)
		}
		l.fail(op, "refers to %s, which is no type or attribute", ref)
	case builtins[name] != nil:
		return name, builtins[name]
	case strings.HasPrefix(name, "!builtin."):
		if t := mlir.FloatTypeNamed(strings.TrimPrefix(name, "!builtin.")); t != nil {
			return name, func(a mlir.Attribute) bool { return a == t }
		}
		fallthrough
	default:
		prefix, _, _ := strings.Cut(name[1:], ".")
		if d := op.Context().Dialect(prefix); d == nil ||
			(name[0] != '!' || d.Type(name[1:]) == nil) && (name[0] != '#' || d.Attr(name[1:]) == nil) {
			l.fail(op, "names %q, which is no known !type or #attribute", name)
		}
	}
	return name, instanceOf(name)
}

func instanceOf(name string) func(mlir.Attribute) bool {
	return func(a mlir.Attribute) bool {
		d, ok := a.(mlir.Defined)
		return ok && d.Info().Name() == name[1:] && (d.Info().TypeDef() != nil) == (name[0] == '!')
	}
}

func is[T mlir.Attribute](a mlir.Attribute) bool {
	_, ok := a.(T)
	return ok
}

func ranked[T mlir.ShapedType](want bool) func(mlir.Attribute) bool {
	return func(a mlir.Attribute) bool { return is[T](a) && a.(T).Ranked() == want }
}

var builtins = map[string]func(mlir.Attribute) bool{
	"!builtin.integer": is[*mlir.IntegerType], "!builtin.index": is[*mlir.IndexType], "!builtin.none": is[*mlir.NoneType],
	"!builtin.complex": is[*mlir.ComplexType], "!builtin.function": is[*mlir.FunctionType], "!builtin.tuple": is[*mlir.TupleType],
	"!builtin.vector": is[*mlir.VectorType], "!builtin.opaque": is[*mlir.OpaqueType],
	"!builtin.tensor": ranked[*mlir.TensorType](true), "!builtin.unranked_tensor": ranked[*mlir.TensorType](false),
	"!builtin.memref": ranked[*mlir.MemRefType](true), "!builtin.unranked_memref": ranked[*mlir.MemRefType](false),

	"#builtin.integer": is[*mlir.IntegerAttr], "#builtin.float": is[*mlir.FloatAttr], "#builtin.string": is[*mlir.StringAttr],
	"#builtin.unit": is[*mlir.UnitAttr], "#builtin.type": is[mlir.Type], "#builtin.array": is[*mlir.ArrayAttr],
	"#builtin.dictionary": is[*mlir.DictAttr], "#builtin.symbol_ref": is[*mlir.SymbolRefAttr], "#builtin.opaque": is[*mlir.OpaqueAttr],
	"#builtin.affine_map": is[*mlir.AffineMapAttr], "#builtin.integer_set": is[*mlir.IntegerSetAttr],
	"#builtin.dense_array": is[*mlir.DenseArrayAttr], "#builtin.dense_int_or_fp_elements": is[*mlir.DenseAttr],
	"#builtin.dense_string_elements": is[*mlir.DenseStringsAttr], "#builtin.dense_resource_elements": is[*mlir.ResourceAttr],
	"#builtin.sparse_elements": is[*mlir.SparseAttr], "#builtin.strided_layout": is[*mlir.StridedAttr],
}
