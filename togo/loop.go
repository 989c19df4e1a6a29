package togo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A countedLoop is a for statement, with the place before it that runs only if its body does.
type countedLoop struct {
	counter *mlir.Value
	before  *section
	hoisted map[string]Expr
	// isSubscript says that each round uses the counter as an index into a memref, so that it is not negative.
	isSubscript bool
}

// Number returns a value or an integer attribute as an operand of type t.
func (p *Printer) Number(x mlir.FoldResult, t mlir.Type) Expr {
	switch x := x.(type) {
	case *mlir.Value:
		return p.Value(x)
	case *mlir.IntegerAttr:
		return p.Int(t, x.Int64())
	}
	p.Failf("a bound is neither a value nor a constant")
	return Expr{}
}

// For writes a for statement that gives a counter its values. Body writes the ops of the counter's block.
func (p *Printer) For(c loops.Counter, body func()) {
	t := c.Var.Type()
	start, end, step := p.Number(c.Start, t), p.Number(c.End, t), p.Number(c.Step, t)
	less := opcode.Less
	if c.Unsigned {
		less |= opcode.Unsigned
	}
	guard, loop := p.reserve(), &countedLoop{counter: c.Var, before: p.reserve(), hoisted: map[string]Expr{}}
	head, i, n := p.reserve(), Expr{Text: p.Local("v")}, p.integerOf(t)
	p.Bind(c.Var, i)
	p.suggest(i.Text, "i")
	if !n.isExact() || c.Unsigned {
		p.guardedLoop(n, less, i, start, end, step)
	}
	p.loopBody(loop, body)
	needsGuard := len(loop.hoisted) > 0
	if n.isExact() && !c.Unsigned {
		test := less
		switch first, known := start.Int(); {
		case p.staysInRange(n, end, step):
		case loop.isSubscript || known && first >= 0:
			// Where no number is negative, a sum that wraps around is still beyond the end as an unsigned one.
			test, needsGuard = less|opcode.Unsigned, true
		default:
			p.Linef("if %s > %d-%s {\nbreak\n}", i, int64(1)<<(n.width-1)-1, p.Dynamic(step))
		}
		next := p.Sprintf("%s += %s", i, step)
		if by, _ := step.Int(); by == 1 {
			next = i.Text + "++"
		}
		p.within(head, func() { p.Linef("for %s := %s; %s; %s {", i, start, p.comparison(n, test, i, end), next) })
	}
	p.Linef("}")
	if trips, known := c.TripCount(); needsGuard && (!known || trips == 0) {
		p.within(guard, func() { p.Linef("if %s {", p.Compare(less, t, start, end)) })
		p.Linef("}")
	}
}

// staysInRange reports whether adding a step to what is below end cannot wrap around.
func (p *Printer) staysInRange(n integer, end, step Expr) bool {
	last, endKnown := end.Int()
	by, stepKnown := step.Int()
	return by == 1 || endKnown && stepKnown && by > 0 && last <= 1<<(n.width-1)-1-by
}

// guardedLoop opens a loop that ends before a step could take its counter round.
func (p *Printer) guardedLoop(n integer, less opcode.Predicate, i, start, end, step Expr) {
	next := p.Var("next", start)
	p.Linef("for {")
	p.Linef("if %s {\nbreak\n}", p.Compare(less^7, n.t, next, end))
	p.define(i.Text, next.Text, false)
	left := p.Apply(opcode.Sub, n.t, end, i)
	p.Linef("%s = %s", next, p.Apply(opcode.Add, n.t, i, p.Apply(opcode.UMin, n.t, left, step)))
}

func (p *Printer) loopBody(loop *countedLoop, body func()) {
	outer := p.fn.loop
	p.fn.loop = loop
	body()
	p.fn.loop = outer
}

// hoist evaluates an expression before the loop around the current op, which Go's compiler does not do. That needs
// the op to run in each round, and the expression to depend only on some values from outside the loop.
// Those with equal hints and values share one variable.
func (p *Printer) hoist(hint string, inputs []*mlir.Value, compute func() Expr) (Expr, bool) {
	loop := p.fn.loop
	if loop == nil || p.op.Block() != loop.counter.Block() || slices.ContainsFunc(inputs, func(v *mlir.Value) bool {
		return v.Block() == loop.counter.Block() && slices.ContainsFunc(p.Parts(v), func(e Expr) bool { return e.Const == nil })
	}) {
		return Expr{}, false
	}
	key := p.Sprintf("%s %q %s", hint, mlir.TypeList(mlir.TypesOf(inputs)), p.Parts(inputs...))
	if _, ok := loop.hoisted[key]; !ok {
		p.within(loop.before, func() { loop.hoisted[key] = p.Var(hint, compute()) })
	}
	return loop.hoisted[key], true
}

// Repeat writes a loop that counts from 0 up to n, which is an index.
func (p *Printer) Repeat(n Expr, body func(i Expr)) {
	i := Expr{Text: p.Local("i")}
	p.Linef("for %s := range %s {", i, n)
	p.loopBody(nil, func() { body(i) })
	p.Linef("}")
}
