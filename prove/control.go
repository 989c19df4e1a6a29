package prove

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A path is control on its way somewhere, with the values that it passes. A nil path is none.
type path struct {
	state
	values []Value
}

// when returns the path from here that control takes under a condition.
func (e *Encoder) when(condition *smt.Term, values []Value) *path {
	p := &path{e.state, values}
	p.reached = e.reached.And(condition)
	if p.reached.IsFalse() {
		return nil
	}
	return p
}

func (e *Encoder) here(values []Value) *path { return e.when(e.terms.Bool(true), values) }

// follow goes on along p, and returns its values.
func (e *Encoder) follow(p *path) []Value {
	if p == nil {
		e.reached = e.terms.Bool(false)
		return nil
	}
	e.state = p.state
	return p.values
}

// join merges two paths, of which control takes one at most. A value that only one of them has is dropped.
func (e *Encoder) join(p, q *path) *path {
	switch {
	case p == nil:
		return q
	case q == nil:
		return p
	case len(p.values) != len(q.values):
		e.Failf("passes %d values where another op passes %d", len(q.values), len(p.values))
	}
	condition := tellApart(p.reached, q.reached)
	joined := &path{state{p.reached.Or(q.reached), condition.Ite(p.calls, q.calls), mergeMemory(condition, p.memory, q.memory)}, nil}
	for i, v := range p.values {
		var merged Value
		if len(v) == len(q.values[i]) {
			merged = Select(condition, v, q.values[i])
		}
		joined.values = append(joined.values, merged)
	}
	return joined
}

// tellApart returns a term that is true where p is and false where q is. It leaves out what they share.
func tellApart(p, q *smt.Term) *smt.Term {
	if p.Op() == smt.And && q.Op() == smt.And {
		for i, shared := range p.Args() {
			if slices.Contains(q.Args(), shared) {
				return p.Args()[1-i]
			}
		}
	}
	return p
}

// If follows both ways of a choice, and returns what the one that is taken does.
func (e *Encoder) If(condition *smt.Term, then, otherwise func() []Value) []Value {
	ways := []*path{e.when(condition, nil), e.when(condition.Not(), nil)}
	for i, run := range []func() []Value{then, otherwise} {
		if ways[i] != nil {
			e.follow(ways[i])
			ways[i] = e.here(run())
		}
	}
	return e.follow(e.join(ways[0], ways[1]))
}

// While follows a loop up to the bound. Test gets the values that the loop carries, and returns whether to go on, and
// what to pass to the body or out of the loop. Neither function's results are used if control cannot leave it.
func (e *Encoder) While(carried []Value, test func([]Value) (*smt.Term, []Value), body func([]Value) []Value) []Value {
	var exit *path
	for turns := (counter{loop: e.op}); !e.reached.IsFalse(); {
		again, passed := test(carried)
		if e.reached.IsFalse() {
			break
		}
		exit = e.join(exit, e.when(again.Not(), passed))
		e.follow(e.when(again, nil))
		if !e.reached.IsFalse() && e.mayTurn(&turns) {
			carried = body(passed)
		}
	}
	return e.follow(exit)
}

// maxTurns limits a loop whose exits do not depend on the inputs.
const maxTurns = 1 << 14

// A counter counts the turns of a loop, and apart those before which it might have ended.
type counter struct {
	loop           *mlir.Op
	all, uncertain int
	reached        *smt.Term
}

// mayTurn reports whether one more turn is within the bound. If not, the path ends.
func (e *Encoder) mayTurn(c *counter) bool {
	e.step()
	c.all++
	if c.reached != e.reached {
		c.reached = e.reached
		c.uncertain++
	}
	if c.uncertain <= e.unroll && c.all <= maxTurns {
		return true
	}
	if c.uncertain <= e.unroll {
		giveUpf("the loop of %s repeats over %d times", describe(c.loop), maxTurns)
	}
	e.goBeyond(fmt.Sprintf("the loop of %s may repeat more than %d times", describe(c.loop), e.unroll))
	return false
}

func (e *Encoder) goBeyond(reason string) {
	e.addLimit(e.terms.Bool(true), reason)
	e.follow(nil)
}

// unreachable says that the current op must not run.
func (e *Encoder) unreachable() {
	e.UndefinedIf(e.terms.Bool(true))
	e.follow(nil)
}

// Jump sends control to a successor of the current op under a condition. An op's conditions must exclude each other.
func (e *Encoder) Jump(successor int, when *smt.Term) { e.jump(successor, when) }

// Branch goes to the first successor of op if its first operand is true, and otherwise to its second.
func (e *Encoder) Branch(op *mlir.Op) {
	condition := e.Decide(op.Operand(0)).Bit(0)
	e.Jump(0, condition)
	e.Jump(1, condition.Not())
}
