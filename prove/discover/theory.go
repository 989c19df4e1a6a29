package discover

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// A theory is a set of rules, of which an e-graph can tell what follows.
type theory struct {
	kinds map[string]egraph.Kind
	laws  []law

	// These belong to the question that is being answered.
	graph  *egraph.Graph
	labels map[string]egraph.Label
	// heads has a term for each label.
	heads   []*term
	matched bool
}

// A law is one direction of a rule.
type law struct {
	of *Rule
	egraph.Rule
}

// derivationLimits make "follows" mean "follows in a few steps".
var derivationLimits = egraph.Limits{Nodes: 400, Rounds: 4}

func (t *term) key() string {
	if t.operator != nil {
		return t.operator.key
	}
	return fmt.Sprint(t.typ, t.variables, t.constant)
}

func (y *theory) kindOf(t *term) egraph.Kind {
	if t.operator == nil && t.variables != 0 {
		return 0
	}
	if y.kinds == nil {
		y.kinds = map[string]egraph.Kind{}
	}
	if y.kinds[t.key()] == 0 {
		y.kinds[t.key()] = egraph.Kind(len(y.kinds) + 1)
	}
	return y.kinds[t.key()]
}

func (y *theory) add(r *Rule) {
	y.addLaw(r, r.from, r.to)
	if r.bothWays {
		y.addLaw(r, r.to, r.from)
	}
}

func (y *theory) addLaw(r *Rule, from, to *term) {
	positions, count := map[uint32]int{}, 0
	var describe func(t *term) egraph.Term
	describe = func(t *term) egraph.Term {
		pattern := egraph.Term{Kind: y.kindOf(t)}
		if pattern.Kind == 0 {
			pattern.Name, positions[t.variables] = t.key(), count
		}
		count++
		for _, arg := range t.args {
			pattern.Args = append(pattern.Args, describe(arg))
		}
		return pattern
	}
	y.laws = append(y.laws, law{r, egraph.Rule{Pattern: egraph.NewPattern(describe(from)), Apply: func(m *egraph.Match) {
		y.matched = true
		m.Equate(y.insert(to, func(variable *term) egraph.ID { return m.Class(positions[variable.variables]) }))
	}}})
}

// insert adds a term to the graph. Its variables are leaves, unless bound says what they stand for.
func (y *theory) insert(t *term, bound func(*term) egraph.ID) egraph.ID {
	if bound != nil && t.operator == nil && t.variables != 0 {
		return bound(t)
	}
	args := make([]egraph.ID, len(t.args))
	for i, arg := range t.args {
		if args[i] = y.insert(arg, bound); args[i] == egraph.None {
			return egraph.None
		}
	}
	l, known := y.labels[t.key()]
	if !known {
		l = y.graph.NewLabel(egraph.Symbol{Kind: y.kindOf(t), Arity: len(args), Commutative: t.operator != nil && t.operator.commutes()})
		y.labels[t.key()], y.heads = l, append(y.heads, t)
	}
	return y.graph.Add(l, args...)
}

// ask starts a graph with some terms, and runs all laws on it but those of one rule.
func (y *theory) ask(ctx context.Context, except *Rule, limits egraph.Limits, terms ...*term) (nodes []egraph.ID, err error) {
	y.graph, y.labels, y.heads, y.matched = egraph.New(), map[string]egraph.Label{}, nil, false
	for _, t := range terms {
		nodes = append(nodes, y.insert(t, nil))
	}
	laws := []egraph.Rule{y.folding()}
	for _, each := range y.laws {
		if each.of != except {
			laws = append(laws, each.Rule)
		}
	}
	_, err = y.graph.Run(ctx, laws, limits)
	return nodes, err
}

// folding returns the rule that computes ops on constants, as saturation does unasked.
func (y *theory) folding() egraph.Rule {
	constants := egraph.Analyze(y.graph, func(node egraph.ID, _ func(egraph.ID) *term) *term {
		if head := y.heads[y.graph.Label(node)]; head.isConstant() {
			return head
		}
		return nil
	}, func(a, b *term) *term { return cmp.Or(a, b) })
	return egraph.Rule{Volatile: true, Apply: func(m *egraph.Match) {
		o := y.heads[m.Label(0)].operator
		if o == nil || constants.Of(m.Node(0)) != nil {
			return
		}
		var x [3]apint.Int
		for i, arg := range y.graph.Args(m.Node(0)) {
			if constants.Of(arg) == nil {
				return
			}
			x[i] = constants.Of(arg).number()
		}
		if n, outcome := o.function.At(x[0], x[1], x[2]); outcome == opcode.Defined {
			m.Equate(y.insert(constantOf(o.result, n.Uint64()), nil))
		}
	}}
}

// implies reports whether the laws, but for those of one rule, make two terms equal.
func (y *theory) implies(ctx context.Context, from, to *term, except *Rule) (bool, error) {
	for _, rounds := range []int{1, derivationLimits.Rounds} {
		nodes, err := y.ask(ctx, except, egraph.Limits{Nodes: derivationLimits.Nodes, Rounds: rounds}, from, to)
		if equal := y.graph.Find(nodes[0]) == y.graph.Find(nodes[1]); equal || err != nil {
			return equal, err
		}
	}
	return false, nil
}

// touches reports whether a law matches a part of one of some terms.
func (y *theory) touches(ctx context.Context, terms ...*term) (bool, error) {
	_, err := y.ask(ctx, nil, egraph.Limits{Nodes: derivationLimits.Nodes, Rounds: 1}, terms...)
	return y.matched, err
}
