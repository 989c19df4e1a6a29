package saturate

import (
	"encoding/binary"
	"slices"

	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A recipe is what a rule adds for a match. It is found by applying the rule to like ops in the workshop, so that rules
// mean here just what they mean elsewhere. It serves all matches with the same labels.
//
// Its registers are the positions of the pattern, and then one for each step.
type recipe struct {
	steps  []recipeStep
	result int
	// equal says that the result is known to equal what was matched, and not only to refine it.
	equal bool
}

type recipeStep struct {
	label egraph.Label
	args  []int
}

// An applier applies one rule in one graph.
type applier struct {
	*scope
	rule *rule
	// recipes has nil for labels to which the rule does not apply. The last that was used is also kept beside its labels.
	recipes    map[string]*recipe
	last       *recipe
	lastLabels []egraph.Label

	key             []byte
	registers, args []egraph.ID
}

func (u *scope) graphRules() []egraph.Rule {
	list := []egraph.Rule{{Name: "fold", Apply: u.simplify, Volatile: true}}
	for _, r := range u.rules {
		a := &applier{scope: u, rule: r}
		list = append(list, egraph.Rule{Name: r.String(), Pattern: r.pattern, Apply: a.apply, Volatile: r.volatile})
	}
	return list
}

func (a *applier) apply(m *egraph.Match) {
	c := a.recipeFor(m)
	if c == nil {
		return
	}
	registers := a.registers[:0]
	for position := range a.rule.parts {
		registers = append(registers, m.Class(position))
	}
	for _, position := range a.rule.nodes {
		registers[position] = m.Node(position)
	}
	equal := c.equal
	for i := range c.steps {
		a.args = a.args[:0]
		for _, register := range c.steps[i].args {
			a.args = append(a.args, registers[register])
		}
		node, exact := a.add(c.steps[i].label, a.args)
		if node == egraph.None {
			return
		}
		registers, equal = append(registers, node), equal && exact
	}
	a.registers = registers
	if equal {
		m.Equate(registers[c.result])
	} else {
		m.Refine(registers[c.result])
	}
}

func (a *applier) recipeFor(m *egraph.Match) *recipe {
	if a.rule.volatile {
		return a.work(m)
	}
	same := a.lastLabels != nil
	for i := 0; same && i < len(a.rule.nodes); i++ {
		same = a.lastLabels[i] == m.Label(a.rule.nodes[i])
	}
	if same {
		return a.last
	}
	a.key, a.lastLabels = a.key[:0], a.lastLabels[:0]
	for _, position := range a.rule.nodes {
		a.key, a.lastLabels = binary.AppendUvarint(a.key, uint64(m.Label(position))), append(a.lastLabels, m.Label(position))
	}
	var known bool
	if a.last, known = a.recipes[string(a.key)]; !known {
		if a.recipes == nil {
			a.recipes = map[string]*recipe{}
		}
		a.last = a.work(m)
		a.recipes[string(a.key)] = a.last
	}
	return a.last
}

// A trial is one application of a rule in the workshop.
type trial struct {
	*applier
	match *egraph.Match
	// values has one for each position, and registers the register of each value that is a variable, a constant or a step.
	values    []*mlir.Value
	started   []bool
	registers map[*mlir.Value]int
	recipe
}

// work returns the recipe for a match, or nil.
func (a *applier) work(m *egraph.Match) *recipe {
	a.poller.Poll()
	defer a.sweep()
	n := len(a.rule.parts)
	t := &trial{applier: a, match: m, values: make([]*mlir.Value, n), started: make([]bool, n), registers: map[*mlir.Value]int{}}
	matched := t.value(0, nil)
	if matched == nil {
		return nil
	}
	values, applies := a.sketch().Build(a.rule.Rule, matched.Op())
	if !applies || len(values) != 1 {
		return nil
	}
	if t.result = t.register(values[0]); t.result < 0 {
		return nil
	}
	t.equal = keepsPoison(matched, values[0]) || a.leadsBack(values[0], matched)
	return new(t.recipe)
}

func (u *scope) sketch() *rules.Sketch {
	return &rules.Sketch{Builder: u.sketcher, Facts: func(v *mlir.Value) ranges.Fact { return u.facts().Of(v) }}
}

// value builds what a position matched. It returns nil if that is part of itself, as it can be only in a graph.
func (t *trial) value(position int, typ mlir.Type) *mlir.Value {
	p := &t.rule.parts[position]
	if p.name != "" {
		first := slices.IndexFunc(t.rule.parts, func(q part) bool { return q.name == p.name && q.isNode })
		if first < 0 {
			first = slices.IndexFunc(t.rule.parts, func(q part) bool { return q.name == p.name })
		}
		position, p = first, &t.rule.parts[first]
	}
	if t.started[position] {
		return t.values[position]
	}
	t.started[position] = true
	var v *mlir.Value
	switch {
	case p.isNode:
		v = t.node(position)
	case t.rule.volatile:
		v = t.standIn(t.match.Class(position))
	default:
		v = t.blank(position, typ)
	}
	t.values[position] = v
	// A matched op that the replacement uses is made again, from what was matched below it. Its node may have
	// arguments which that only refines, and may be poison where the rule counts on a value.
	if len(p.args) == 0 {
		t.registers[v] = position
	}
	return v
}

func (t *trial) node(position int) *mlir.Value {
	h := t.all[t.match.Label(position)]
	if h.constant != nil {
		return h.model.Result(0)
	}
	operands := make([]*mlir.Value, len(h.model.Operands()))
	for i, arg := range t.rule.parts[position].args {
		if operands[i] = t.value(arg, h.model.Operand(i).Type()); operands[i] == nil {
			return nil
		}
	}
	v := h.build(t.sketcher, operands).Result(0)
	if t.rule.volatile {
		t.classes[v] = t.match.Node(position)
	}
	return v
}

// register adds the steps for a value of the replacement. It returns -1 if one of its ops cannot be a node.
func (t *trial) register(v *mlir.Value) int {
	if register, ok := t.registers[v]; ok {
		return register
	}
	if !t.isMovable(v.Op()) {
		return -1
	}
	var step recipeStep
	if position := slices.Index(t.values, v); position >= 0 {
		step.label = t.match.Label(position)
	} else {
		step.label = t.labelOf(v.Op())
	}
	for _, operand := range v.Op().Operands() {
		step.args = append(step.args, t.register(operand))
	}
	if slices.Contains(step.args, -1) {
		return -1
	}
	t.registers[v], t.steps = len(t.values)+len(t.steps), append(t.steps, step)
	return t.registers[v]
}
