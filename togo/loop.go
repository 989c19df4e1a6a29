package togo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A countedLoop is a for statement, with the place before it that runs only if its body does.
type countedLoop struct {
	body    *mlir.Block
	before  *section
	hoisted map[string]Expr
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
	guard, loop := p.reserve(), &countedLoop{body: c.Var.Block(), before: p.reserve(), hoisted: map[string]Expr{}}
	i, n := Expr{Text: p.Local("v")}, p.integerOf(t)
	p.Bind(c.Var, i)
	p.suggest(i.Text, "i")
	switch {
	case !n.isExact() || !p.staysInRange(n, c.Unsigned, end, step):
		p.guardedLoop(n, less, i, start, end, step, func() { p.loopBody(loop, body) })
	case step.Text == p.Int(t, 1).Text:
		p.Linef("for %s := %s; %s; %[1]s++ {", i, start, p.comparison(n, less, i, end))
		p.loopBody(loop, body)
	default:
		p.Linef("for %s := %s; %s; %[1]s += %[4]s {", i, start, p.comparison(n, less, i, end), step)
		p.loopBody(loop, body)
	}
	p.Linef("}")
	if trips, known := c.TripCount(); len(loop.hoisted) > 0 && (!known || trips == 0) {
		p.within(guard, func() { p.Linef("if %s {", p.Compare(less, t, start, end)) })
		p.Linef("}")
	}
}

// staysInRange reports whether adding a step to what is below end cannot wrap around.
func (p *Printer) staysInRange(n integer, unsigned bool, end, step Expr) bool {
	last, endKnown := end.Int()
	by, stepKnown := step.Int()
	return by == 1 || !unsigned && endKnown && stepKnown && by > 0 && last <= 1<<(n.width-1)-1-by
}

// guardedLoop opens a loop that ends before a step could take its counter round.
func (p *Printer) guardedLoop(n integer, less opcode.Predicate, i, start, end, step Expr, body func()) {
	if n.isExact() && less == opcode.Less {
		p.Linef("for %s := %s; %[1]s < %[3]s; %[1]s += %[4]s {", i, start, end, step)
		body()
		p.Linef("if %s > %d-%s {\nbreak\n}", i, int64(1)<<(n.width-1)-1, p.Dynamic(step))
		return
	}
	next := p.Var("next", start)
	p.Linef("for {")
	p.Linef("if !%s {\nbreak\n}", p.Compare(less, n.t, next, end))
	p.define(i.Text, next.Text, false)
	left := p.Apply(opcode.Sub, n.t, end, i)
	p.Linef("%s = %s", next, p.Apply(opcode.Add, n.t, i, p.Apply(opcode.UMin, n.t, left, step)))
	body()
}

func (p *Printer) loopBody(loop *countedLoop, body func()) {
	outer := p.fn.loop
	p.fn.loop = loop
	body()
	p.fn.loop = outer
}

// Hoist evaluates an expression before the loop around the current op, which Go's compiler does not do. That needs
// the op to run in each round, and the expression to depend only on some values from outside the loop.
// Those with equal hints and values share one variable.
func (p *Printer) Hoist(hint string, inputs []*mlir.Value, compute func() Expr) (Expr, bool) {
	loop := p.fn.loop
	if loop == nil || p.op.Block() != loop.body || slices.ContainsFunc(inputs, func(v *mlir.Value) bool {
		return v.Block() == loop.body && slices.ContainsFunc(p.Parts(v), func(e Expr) bool { return e.Const == nil })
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
