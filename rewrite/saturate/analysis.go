package saturate

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// An Analysis gives each class of a graph a fact of type T. It must not be copied.
type Analysis[T comparable] struct {
	// Leaf returns what holds, wherever it is used, of a value that is not computed in the graph.
	Leaf func(v *mlir.Value) T
	// Op returns what holds of the result of an op like the given one, from what holds of its operands.
	Op func(op *mlir.Op, operands []T) T
	// Meet returns what holds of a value of which two things do.
	Meet func(a, b T) T

	// running has a *running[T] for the workshop of each graph.
	running sync.Map
}

// AnyAnalysis is an [*Analysis] of any type.
type AnyAnalysis interface{ start(*scope) (stop func()) }

type running[T comparable] struct {
	*scope
	*egraph.Analysis[T]
}

func (a *Analysis[T]) start(u *scope) (stop func()) {
	ofNode := func(node egraph.ID, of func(egraph.ID) T) T {
		h := u.headOf(node)
		if h.leaf != nil {
			return a.Leaf(h.leaf)
		}
		operands := make([]T, len(h.model.Operands()))
		for i, arg := range u.graph.Args(node) {
			operands[i] = of(arg)
		}
		return a.Op(h.model, operands)
	}
	a.running.Store(u.workshop, &running[T]{u, egraph.Analyze(u.graph, ofNode, a.Meet)})
	return func() { a.running.Delete(u.workshop) }
}

// Of returns the fact about a value that a cost function or a rule's predicate was given. Outside saturation it is Leaf(v),
// so a predicate can serve greedy rewriting too.
func (a *Analysis[T]) Of(v *mlir.Value) T {
	if found, ok := a.running.Load(v.Block()); ok {
		r := found.(*running[T])
		if class, ok := r.classes[v]; ok {
			return r.Of(class)
		}
		if op := v.Op(); op != nil && len(op.Operands()) == 0 {
			return a.Op(op, nil)
		}
	}
	return a.Leaf(v)
}

func (a *Analysis[T]) ofClass(u *scope, class egraph.ID) T {
	found, _ := a.running.Load(u.workshop)
	return found.(*running[T]).Of(class)
}

// facts returns the analysis of known bits and ranges. A graph of unregistered ops is spared it until it is asked.
func (u *scope) facts() *Analysis[ranges.Fact] {
	if u.known == nil {
		u.known = &Analysis[ranges.Fact]{Leaf: ranges.Of, Op: factOfOp, Meet: ranges.Fact.Meet}
		u.known.start(u)
	}
	return u.known
}

// operandFacts is what is known of the operands of a model.
type operandFacts struct {
	op    *mlir.Op
	facts []ranges.Fact
}

func (o operandFacts) Of(v *mlir.Value) ranges.Fact {
	if i := slices.Index(o.op.Operands(), v); i >= 0 {
		return o.facts[i]
	}
	return ranges.Any(o.Width(v))
}

func (operandFacts) Width(v *mlir.Value) int {
	switch v.Type().(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.VectorType, *mlir.TensorType:
		if elem := mlir.ElemType(v.Type()); elem == mlir.Index || mlir.AnyInteger.Accepts(elem) {
			return opcode.Width(v)
		}
	}
	return 0
}

func factOfOp(op *mlir.Op, operands []ranges.Fact) ranges.Fact {
	return ranges.Infer(op.Result(0), operandFacts{op, operands})
}

// constantIn returns the label of a constant that is in a class.
func (u *scope) constantIn(class egraph.ID) (egraph.Label, bool) {
	const none = -1
	if u.constants == nil {
		ofNode := func(node egraph.ID, _ func(egraph.ID) egraph.Label) egraph.Label {
			if u.headOf(node).constant == nil {
				return none
			}
			return u.graph.Label(node)
		}
		u.constants = egraph.Analyze(u.graph, ofNode, func(a, b egraph.Label) egraph.Label {
			if a != none && b != none {
				u.compareConstants(u.all[a], u.all[b])
			}
			return max(a, b)
		})
	}
	l := u.constants.Of(class)
	return l, l != none
}

func (u *scope) compareConstants(a, b *head) {
	x, isInteger := mlir.ConstInt(a.constant)
	y, alsoInteger := mlir.ConstInt(b.constant)
	if width := opcode.Width(a.model.Result(0)); isInteger && alsoInteger && x.SExt(width) != y.SExt(width) && u.contradiction == nil {
		u.contradiction = mlir.Errorf(u.root.Loc(), "the rules make %s equal to %s in %s, so one is wrong; 'gomlir rules check' can tell which",
			mlir.Brief(a.constant), mlir.Brief(b.constant), u.title())
	}
}
