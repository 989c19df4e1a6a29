package coretogo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// SCF prints the scf dialect.
var SCF mlir.Plugin = &mlir.Extension{Dialect: scf.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, forLoop)
	togo.Define(r, whileLoop)
	togo.Define(r, choice)
	togo.Define(r, indexSwitch)
	togo.Define(r, parallel)
	togo.Define(r, forall)
	togo.Define(r, inlineRegion, scf.ExecuteRegionDef)
}}

func bindAll(p *togo.Printer, to, from []*mlir.Value) {
	for i, v := range to {
		p.Bind(v, p.Parts(from[i])...)
	}
}

func forLoop(p *togo.Printer, op *scf.ForOp) {
	if clearsRow(p, op) {
		return
	}
	p.Variables(op.Carried(), op.Inits()...)
	p.For(op.Counters()[0], func() { p.Region(op.Body(), p.Yielding(op.Carried())) })
	bindAll(p, op.Outputs(), op.Carried())
}

func whileLoop(p *togo.Printer, op *scf.WhileOp) {
	carried, passed := op.Before().Args(), op.Condition().Args()
	p.Variables(carried, op.Inits()...)
	isCarried := func(v *mlir.Value) bool { return slices.Contains(carried, v) }
	for i, v := range passed {
		if isCarried(v) {
			p.Bind(op.Outputs()[i], p.Parts(v)...)
		} else {
			p.Variables(op.Outputs()[i : i+1])
		}
	}
	p.Linef("for {")
	p.Region(op.Before(), func(*mlir.Op) {
		p.Linef("if %s {", p.Not(p.Value(op.Condition().Condition())))
		p.Assign(op.Outputs(), passed)
		p.Linef("break\n}")
	})
	bindAll(p, op.After().Args(), passed)
	p.Region(op.After(), p.Yielding(carried))
	p.Linef("}")
}

func choice(p *togo.Printer, op *scf.IfOp) {
	p.Variables(op.Outputs())
	p.Linef("if %s {", op.Condition())
	p.Region(op.Then(), p.Yielding(op.Outputs()))
	p.Linef("} else {")
	p.Region(op.Else(), p.Yielding(op.Outputs()))
	p.Linef("}")
}

func indexSwitch(p *togo.Printer, op *scf.IndexSwitchOp) {
	p.Variables(op.Outputs())
	p.Linef("switch %s {", op.Flag())
	for i, value := range op.Cases() {
		p.Linef("case %s:", p.Index(value))
		p.Region(op.CaseRegions()[i], p.Yielding(op.Outputs()))
	}
	p.Linef("default:")
	p.Region(op.Default(), p.Yielding(op.Outputs()))
	p.Linef("}")
}

func inlineRegion(p *togo.Printer, op *mlir.Op) {
	if op.Region(0).HasOneBlock() && op.Region(0).Entry().Last().Def() != ub.UnreachableDef {
		p.Region(op.Region(0), func(yield *mlir.Op) { bindAll(p, op.Results(), yield.Operands()) })
		return
	}
	p.Variables(op.Results())
	p.Region(op.Region(0), p.Yielding(op.Results()))
}

func forall(p *togo.Printer, op *scf.ForallOp) {
	if len(op.Outputs()) > 0 {
		p.Failf("it works on tensors")
	}
	body := func(togo.Expr) { p.Region(op.Body(), func(*mlir.Op) {}) }
	if isNested(op.Op()) || op.Rank() == 0 {
		nest(p, op.Counters(), func() { body(togo.Expr{}) })
		return
	}
	s := newSpace(p, op.Counters())
	s.spread(p.Index(0), s.total, body)
}

// parallel computes the values to reduce on goroutines, a batch at a time, and combines them in order.
// So the result is the same on any machine, even for floats.
func parallel(p *togo.Printer, op *scf.ParallelOp) {
	p.Variables(op.Outputs(), op.Inits()...)
	reduced := op.Reduce().Values()
	combine := func(i int, value []togo.Expr) {
		region := op.Reduce().Reductions()[i]
		p.Bind(region.Args()[0], p.Parts(op.Outputs()[i])...)
		p.Bind(region.Args()[1], value...)
		p.Region(region, p.Yielding(op.Outputs()[i:i+1]))
	}
	if isNested(op.Op()) || len(reduced) > 0 && isLight(op.Op()) {
		nest(p, op.Counters(), func() {
			p.Region(op.Body(), func(*mlir.Op) {
				for i, v := range reduced {
					combine(i, p.Parts(v))
				}
			})
		})
		return
	}
	s := newSpace(p, op.Counters())
	if len(reduced) == 0 {
		s.spread(p.Index(0), s.total, func(togo.Expr) { p.Region(op.Body(), func(*mlir.Op) {}) })
		return
	}
	const batch = 1 << 14
	var buffers []togo.Expr
	for _, v := range reduced {
		buffers = append(buffers, p.Var("terms", p.Exprf("make([]%s, min(%s, %d))", v.Type(), s.total, batch)))
	}
	start := togo.Expr{Text: p.Local("start")}
	p.Linef("for %s := 0; %[1]s < %s; %[1]s += %[3]d {", start, s.total, batch)
	count := p.Var("count", p.Exprf("min(%s-%s, %d)", s.total, start, batch))
	s.spread(start, count, func(k togo.Expr) {
		p.Region(op.Body(), func(*mlir.Op) {
			for i, v := range reduced {
				p.Linef("%s[%s] = %s", buffers[i], k, v)
			}
		})
	})
	p.Repeat(count, func(k togo.Expr) {
		for i, v := range reduced {
			combine(i, p.Split(v.Type(), p.Pure("%s[%s]", buffers[i], k)))
		}
	})
	p.Linef("}")
}

// isNested reports whether op already runs on one goroutine of many.
func isNested(op *mlir.Op) bool {
	for outer := op.Parent(); outer != nil; outer = outer.Parent() {
		if outer.Def() == scf.ParallelDef || outer.Def() == scf.ForallDef {
			return true
		}
	}
	return false
}

// isLight reports whether a round of a loop is so little work that handing its result over would cost more.
func isLight(loop *mlir.Op) bool {
	ops := 0
	for op := range loop.Region(0).Walk() {
		ops++
		if ops > 24 || mlir.Is[loops.Structured](op) || mlir.Is[mlir.Call](op) {
			return false
		}
	}
	return true
}

func nest(p *togo.Printer, counters []loops.Counter, body func()) {
	if len(counters) == 0 {
		body()
		return
	}
	if len(counters) == 1 {
		p.For(counters[0], body)
		return
	}
	p.For(counters[0], func() { nest(p, counters[1:], body) })
}

// A space is the rounds of a parallel loop, numbered in row-major order.
type space struct {
	*togo.Printer
	counters []loops.Counter
	trips    []togo.Expr
	total    togo.Expr
}

func newSpace(p *togo.Printer, counters []loops.Counter) space {
	s := space{Printer: p, counters: counters, total: p.Index(1)}
	for _, c := range counters {
		start, end := p.Number(c.Start, mlir.Index), p.Number(c.End, mlir.Index)
		trips := p.Apply(opcode.Sub, mlir.Index, p.Apply(opcode.SMax, mlir.Index, end, start), start)
		trips = p.Apply(opcode.UCeilDiv, mlir.Index, trips, p.Number(c.Step, mlir.Index))
		s.trips, s.total = append(s.trips, trips), p.Times(s.total, trips)
	}
	return s
}

// spread runs count rounds from start on goroutines. Body is given how far after start its round is.
func (s space) spread(start, count togo.Expr, body func(k togo.Expr)) {
	k, end := togo.Expr{Text: s.Local("k")}, s.Local("end")
	s.Closure(s.Sprintf("%s(%s, func(%s, %s int) {", s.Support("inParallel"), count, k, end), func() {
		s.Linef("for ; %s < %s; %[1]s++ {", k, end)
		rest := s.Plus(start, k)
		for i, c := range slices.Backward(s.counters) {
			position := rest
			if i > 0 {
				position, rest = s.Apply(opcode.URem, mlir.Index, rest, s.trips[i]), s.Apply(opcode.UDiv, mlir.Index, rest, s.trips[i])
			}
			s.Bind(c.Var, s.Plus(s.Number(c.Start, mlir.Index), s.Times(position, s.Number(c.Step, mlir.Index))))
		}
		body(k)
		s.Linef("}")
	}, "})")
}
