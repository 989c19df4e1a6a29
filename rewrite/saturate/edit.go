package saturate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// An editor carries out a plan, one original after another. Each step leaves a program that refines the input.
type editor struct {
	*plan
	r           *rewrite.Rewriter
	explanation *egraph.Explanation
	// spare has the originals that go once they are unused.
	spare *mlir.Table[*mlir.Op, bool]
	// vacated has the place of each op that was erased.
	vacated map[*mlir.Op]mlir.Point
}

func (p *plan) carryOut(r *rewrite.Rewriter) {
	e := &editor{p, r, p.graph.Explain(p.selection), p.originalOps(), map[*mlir.Op]mlir.Point{}}
	first, end := 0, 0
	if r.Listening() {
		first, end = p.together()
	}
	e.steps(p.originals[:first])
	if first < end {
		r.Attempt("together", p.originals[first].op, func() { e.steps(p.originals[first:end]) })
	}
	e.steps(p.originals[end:])
	for _, o := range slices.Backward(p.originals) {
		if e.isDead(o.op) {
			r.Attempt(rewrite.DeadOpRule, o.op, func() { e.replace(o.op, nil) })
		}
	}
}

func (e *editor) steps(originals []original) {
	for _, o := range originals {
		t := e.taskAt(o)
		if t == nil {
			continue
		}
		if in := e.instanceAt(t, o.point); in.value == nil && in.point == o.point && e.computes(o, in) {
			in.value = o.op.Result(0)
			e.spare.Set(o.op, false)
		} else {
			e.r.Attempt(e.chain(o), o.op, func() { e.replace(o.op, e.valueOf(in)) })
		}
	}
}

// computes reports whether an original is just what an instance would be.
func (e *editor) computes(o original, in *instance) bool {
	var operands []*mlir.Value
	for _, t := range in.operands {
		operands = append(operands, e.instanceAt(t, in.point).value)
	}
	return e.headOf(o.node) == e.headOf(in.node) && sameOperands(o.op.Operands(), operands, e.config.Rules.Commutes(o.op.Info()))
}

func (e *editor) valueOf(in *instance) *mlir.Value {
	if in.value != nil {
		return in.value
	}
	var operands []*mlir.Value
	for _, t := range in.operands {
		operands = append(operands, e.valueOf(e.instanceAt(t, in.point)))
	}
	h := e.headOf(in.node)
	if len(operands) == 2 && e.config.Rules.Commutes(h.model.Info()) && constantComesFirst(operands) {
		slices.Reverse(operands)
	}
	at := mlir.Point{Block: e.places[in.point].ops, Before: e.places[in.point].op}
	for at.Before != nil && at.Before.Erased() {
		at = e.vacated[at.Before]
	}
	op := h.build(e.r.At(at), operands)
	op.SetLoc(in.loc)
	in.value = op.Result(0)
	return in.value
}

func (e *editor) isDead(op *mlir.Op) bool {
	return op != nil && !op.Erased() && e.spare.Get(op) && op.Unused()
}

// replace also erases the originals that only op needed.
func (e *editor) replace(op *mlir.Op, v *mlir.Value) {
	orphans := slices.Clone(op.Operands())
	e.vacated[op] = mlir.After(op)
	e.r.Replace(op, v)
	for ; len(orphans) > 0; orphans = orphans[1:] {
		if op := orphans[0].Op(); e.isDead(op) {
			orphans, e.vacated[op] = append(orphans, op.Operands()...), mlir.After(op)
			e.r.Erase(op)
		}
	}
}

// chain names the step for an original by the rules that lead to its replacement.
func (e *editor) chain(o original) string {
	if e.explanation == nil {
		return "saturate"
	}
	var links []string
	for names := e.explanation.Of(o.node); len(names) > 0; {
		n := 1
		for n < len(names) && names[n] == names[0] {
			n++
		}
		links = append(links, names[0])
		if n > 1 {
			links[len(links)-1] += fmt.Sprintf(" x%d", n)
		}
		names = names[n:]
	}
	if links == nil {
		return "share"
	}
	return strings.Join(links, " -> ")
}
