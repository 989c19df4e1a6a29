package rules

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
)

// A variable is a name that matching binds.
type variable struct {
	kind     kind
	register int
	// values constrains a variable that is an operand, and attrs one that is a property.
	values mlir.TypeConstraint
	attrs  mlir.AttrConstraint
	// made is the part of the replacement that the variable names, if it does.
	made *Term
}

func (v *variable) term(name string) *Term {
	form := Variable
	switch v.kind {
	case constantKind, attrKind:
		form = Constant
	case listKind:
		form = Rest
	}
	return &Term{Form: form, Name: name, text: name, kind: v.kind, variable: v, attrs: v.attrs}
}

// A state is one attempt of a rule.
type state struct {
	*Rule
	model *cost.Model
	r     *rewrite.Rewriter
	op    *mlir.Op
	regs  []datum
	// reason says why the step that got furthest failed.
	reason         string
	step, furthest int
	// made has the ops built so far, of which the rewriter knows nothing yet.
	made    []*mlir.Op
	builder *mlir.Builder
	// writer is set in a [Supposition].
	writer *writer
	// sketch is set in a [Sketch], and sketched is then the replacement.
	sketch   *Sketch
	sketched []*mlir.Value
}

// A step tests a register and may fill later ones.
type step struct {
	text string
	test func(*state) bool
	// swap, if set, gives the registers that the step filled another order to go on with.
	swap func(*state)
}

func (r *Rule) newState(rewriter *rewrite.Rewriter, op *mlir.Op, model *cost.Model) *state {
	s := &state{Rule: r, model: model, r: rewriter, op: op, regs: make([]datum, r.registers)}
	s.regs[0].value = mlir.First(op.Results())
	return s
}

func (r *Rule) apply(rewriter *rewrite.Rewriter, op *mlir.Op, model *cost.Model) {
	if IsGoverned(op) {
		rewriter.Decline("the op around it changes what it computes")
		return
	}
	s := r.newState(rewriter, op, model)
	if !s.run(0) {
		rewriter.Decline(s.reason)
	}
}

func (s *state) run(i int) bool {
	s.step = i
	if i == len(s.steps) {
		return s.build()
	}
	step := &s.steps[i]
	if !step.test(s) {
		return false
	}
	// A supposition is about the order that the rule is written in. The other order means the same.
	if ok := s.run(i + 1); ok || step.swap == nil || s.writer != nil {
		return ok
	}
	step.swap(s)
	return s.run(i + 1)
}

// refuse records why the current step fails, and returns false.
func (s *state) refuse(format string, args ...any) bool {
	if (s.writer != nil || s.r != nil && s.r.Listening()) && (s.reason == "" || s.step > s.furthest) {
		s.reason, s.furthest = fmt.Sprintf(format, args...), s.step
		if s.step < len(s.steps) {
			s.reason = "'" + s.steps[s.step].text + "' " + s.reason
		}
	}
	return false
}

func (c *compiler) addStep(t *node, test func(*state) bool) *step {
	c.rule.steps = append(c.rule.steps, step{text: c.source(t), test: test})
	return &c.rule.steps[len(c.rule.steps)-1]
}

func (c *compiler) newRegisters(n int) int {
	c.rule.registers += n
	return c.rule.registers - n
}

// bind gives a register a name, or if the name is taken tests that the two are the same.
func (c *compiler) bind(t *node, name string, v variable) {
	known := c.rule.variables[name]
	switch {
	case name == "_":
	case c.wordValue(name) != nil:
		c.fail(t.start, "'%s' has a meaning of its own, and cannot be a variable", name)
	case known == nil:
		c.rule.variables[name] = &v
	case known.kind != v.kind:
		c.fail(t.start, "'%s' is %s here, but %s before", name, v.kind, known.kind)
	default:
		c.checkScalars(t, known.values, v.values)
		c.addStep(t, func(s *state) bool {
			return same(s.regs[known.register], s.regs[v.register]) || s.refuse("does not match: it differs from the first '%s'", name)
		})
	}
}

func (c *compiler) matchRoot(t *node) {
	if !t.isOp() || t.Result != "" {
		c.fail(t.start, "a rule must start with an op, such as arith.addi(x, y)")
	}
	root, info := c.newRegisters(1), c.opInfo(t)
	if info.Has(mlir.Terminator) {
		c.fail(t.start, "a rule cannot replace the terminator '%s'", info.Name())
	}
	if t.Alias != "" || t.Type != nil {
		if n, fixed := resultCount(info); fixed && n == 0 {
			c.fail(t.start, "'%s' has no result to name or to give a type", info.Name())
		}
		c.addStep(t, func(s *state) bool {
			return len(s.op.Results()) > 0 || s.refuse("does not match: the op has no result")
		})
	}
	m := &Term{Result: AllResults, text: c.source(t)}
	c.matchAnnotations(t, m, variable{kind: valueKind, register: root, values: resultConstraint(info, 0)})
	c.matchOp(t, m, info, func(s *state) *mlir.Op { return s.op })
	c.rule.match = m
}

func (c *compiler) matchAnnotations(t *node, m *Term, v variable) {
	m.Alias = t.Alias
	if t.Alias != "" {
		c.bind(t, t.Alias, v)
	}
	if t.Type == nil {
		return
	}
	want := t.Type.node()
	if want.isWord() && c.wordValue(want.Name) == nil && c.rule.variables[want.Name] == nil {
		typ := c.newRegisters(1)
		c.addStep(t, func(s *state) bool {
			s.regs[typ].attr = s.regs[v.register].value.Type()
			return true
		})
		named := variable{kind: typeKind, register: typ}
		c.bind(want, want.Name, named)
		m.Type = named.term(want.Name)
		return
	}
	m.Type = c.compute(want, typeKind)
	if typ := m.fixedType(); typ != nil && v.values != nil && !v.values.Accepts(typ) {
		c.fail(want.start, "this must be %s, not %s", v.values.Describe(), typ)
	}
	c.addStep(t, func(s *state) bool {
		want, ok := s.eval(m.Type)
		has := s.regs[v.register].value.Type()
		return ok && (want.attr == has || s.refuse("does not match: the type is %s", has))
	})
}

func (c *compiler) matchValue(t *node, register int, wanted mlir.TypeConstraint) (m *Term) {
	v := variable{kind: valueKind, register: register, values: wanted}
	switch {
	case t.isOp():
		m = c.matchDefiningOp(t, register, wanted)
		c.matchAnnotations(t, m, v)
	case t.Constant != "", c.wasBoundWithHash(t):
		name := t.Constant + t.Name
		constant := variable{kind: constantKind, register: register, values: wanted}
		m = constant.term(name)
		c.addStep(t, func(s *state) bool { return s.constant(register) })
		c.matchAnnotations(t, m, v)
		c.bind(t, name, constant)
	case t.isWord() && c.wordValue(t.Name) == nil:
		m = v.term(t.Name)
		c.matchAnnotations(t, m, v)
		c.bind(t, t.Name, v)
	default:
		m = c.compute(t, numberKind, boolKind, attrKind)
		if m.fixed == nil {
			c.fail(t.start, "expected an op, a variable or a literal; test other things after 'if'")
		}
		c.checkLiteral(t, *m.fixed, wanted)
		c.addStep(t, func(s *state) bool {
			switch d := &s.regs[register]; {
			case !s.constant(register):
				return false
			case d.attr == nil:
				return s.writer.requireLiteral(m, d.value)
			default:
				return m.denotes(d.attr) || s.refuse("does not match: the constant is %s", d.attr)
			}
		})
		c.matchAnnotations(t, m, v)
	}
	m.text = c.source(t)
	return m
}

func (c *compiler) checkLiteral(t *node, literal datum, wanted mlir.TypeConstraint) {
	if literal.float != nil {
		c.checkScalars(t, mlir.AnyFloat, wanted)
	}
}

// constant completes a register with the constant that its value is.
func (s *state) constant(register int) bool {
	d := &s.regs[register]
	d.attr = mlir.ConstantOf(d.value)
	if d.attr == nil {
		return s.writer != nil && slices.Contains(s.writer.Unknown, d.value) || s.refuse("does not match: %s is not a constant", d.value)
	}
	return s.namesPoison || !constfold.IsPoison(d.attr) || s.refuse("does not match: the constant is poison")
}

func (c *compiler) matchDefiningOp(t *node, register int, wanted mlir.TypeConstraint) *Term {
	info := c.opInfo(t)
	index := c.resultIndex(t, info)
	c.checkScalars(t, resultConstraint(info, index), wanted)
	c.addStep(t, func(s *state) bool {
		v := s.regs[register].value
		return v.Op() != nil && v.Op().Info() == info && v.Index() == index || s.refuse("does not match: the operand is %s", v)
	})
	m := &Term{Result: index}
	c.matchOp(t, m, info, func(s *state) *mlir.Op { return s.regs[register].value.Op() })
	return m
}

// maxSwaps bounds the commutative ops in a rule, each of which doubles the work of a failed match.
const maxSwaps = 12

func (c *compiler) matchOp(t *node, m *Term, info *mlir.OpInfo, find func(*state) *mlir.Op) {
	m.Form, m.Op = Op, info
	for _, p := range t.Props {
		c.matchProperty(t, p, m, find)
	}
	if slices.ContainsFunc(info.Props(), func(p mlir.Prop) bool { return isMode(p) && m.property(p.Name) == nil }) {
		c.addStep(t, func(s *state) bool {
			return opcode.RoundingOf(find(s)) == apfloat.NearestEven || s.refuse("does not match: the op has a rounding mode")
		})
	}
	args := nodes(t.Args)
	first, n := c.newRegisters(len(args)), len(args)
	open := n > 0 && args[n-1].Spread
	if open {
		n--
	}
	unpack := c.addStep(t, func(s *state) bool {
		operands := find(s).Operands()
		if len(operands) < n || !open && len(operands) > n {
			return s.refuse("does not match: the op has %d operands", len(operands))
		}
		for i, v := range operands[:n] {
			s.regs[first+i] = datum{value: v}
		}
		if open {
			s.regs[first+n] = datum{list: operands[n:]}
		}
		return true
	})
	m.Commutes = n == 2 && !open && !t.ordered && c.file.Commutes(info)
	if m.Commutes {
		c.swaps++
		if c.swaps > maxSwaps {
			c.fail(t.start, "a rule may match at most %d commutative ops", maxSwaps)
		}
		unpack.swap = func(s *state) { s.regs[first], s.regs[first+1] = s.regs[first+1], s.regs[first] }
	}
	for i, arg := range args {
		switch {
		case !arg.Spread:
			m.Args = append(m.Args, c.matchValue(arg, first+i, operandConstraint(info, i)))
		case i < n || !arg.isWord() || arg.Type != nil || arg.Alias != "":
			c.fail(arg.start, "only a variable that comes last can stand for the remaining operands")
		default:
			rest := variable{kind: listKind, register: first + i}
			c.bind(arg, arg.Name, rest)
			m.Args = append(m.Args, rest.term(arg.Name))
		}
	}
}

// isMode reports whether a property may be left out, and is otherwise one of several cases.
func isMode(p mlir.Prop) bool {
	enum := p.Kind().Enum
	return enum != nil && !enum.Flags && !p.Required()
}

func (c *compiler) matchProperty(op *node, p *property, m *Term, find func(*state) *mlir.Op) {
	is := propConstraint(m.Op, p.Name)
	if p.Value != nil && (p.Value.node().Constant != "" || c.wasBoundWithHash(p.Value.node())) {
		t, register := p.Value.node(), c.newRegisters(1)
		named := variable{kind: attrKind, register: register, attrs: is}
		m.Props = append(m.Props, Property{p.Name, named.term(t.Constant + t.Name)})
		c.addStep(op, func(s *state) bool {
			s.regs[register].attr = find(s).Attr(p.Name)
			return s.regs[register].attr != nil || s.refuse("does not match: the op has no '%s'", p.Name)
		})
		c.bind(t, t.Constant+t.Name, named)
		return
	}
	value, enum := c.property(p, is), is.Kind().Enum
	if value.fixed == nil {
		c.fail(p.Pos, "expected a literal, or a new variable such as #%s", p.Name)
	}
	want := value.fixed.toProperty(c.ctx, is)
	m.Props = append(m.Props, Property{p.Name, value})
	c.addStep(op, func(s *state) bool {
		switch has := find(s).Attr(p.Name); {
		case has == want:
			return true
		case has == nil:
			return value.fixed.isFalse() && is.Kind().Storage == mlir.UnitStorage || s.refuse("does not match: the op has no '%s'", p.Name)
		case enum != nil:
			bits, wanted := mlir.EnumValue(has), mlir.EnumValue(want)
			return enum.Flags && wanted != 0 && bits&wanted == wanted || s.refuse("does not match: '%s' is %s", p.Name, enum.Text(bits))
		default:
			return value.fixed.denotes(has) || s.refuse("does not match: '%s' is %s", p.Name, has)
		}
	})
}

func (c *compiler) condition(t *node) {
	if t.operator == "&&" {
		c.condition(t.args[0])
		c.condition(t.args[1])
		return
	}
	if t.isWord() && t.Name == "cheaper" {
		c.rule.cheaper = true
		return
	}
	test := c.compute(t, boolKind)
	c.rule.conditions = append(c.rule.conditions, test)
	c.addStep(t, func(s *state) bool {
		if s.isOpen(test) {
			return s.writer.require(test)
		}
		d, ok := s.eval(test)
		return ok && (d.attr == mlir.True || s.refuse("is false"))
	})
}
