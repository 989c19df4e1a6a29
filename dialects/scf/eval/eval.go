// Package eval gives the scf dialect its semantics for package interp. Parallel loops run in row-major order.
package eval

import (
	"cmp"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: scf.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, forLoop)
	interp.Define(r, whileLoop)
	interp.Define(r, choice)
	interp.Define(r, indexSwitch)
	interp.Define(r, parallel)
	interp.Define(r, forall)
	interp.Define(r, numeric.Inline, scf.ExecuteRegionDef)
	interp.Define(r, numeric.Nothing, scf.ConditionDef, scf.ReduceDef, scf.ReduceReturnDef, scf.InParallelDef)
}

func choice(c *interp.Compiler, op *scf.IfOp) interp.Step {
	condition, results := c.Slot(op.Condition()), c.Slots(op.Outputs())
	branches := [2]*interp.Region{c.Region(op.Else()), c.Region(op.Then())}
	return func(f *interp.Frame) {
		if branch := branches[f.Decide(condition).Bits()&1]; branch != nil {
			f.Move(results, branch.Run(f))
		}
	}
}

func indexSwitch(c *interp.Compiler, op *scf.IndexSwitchOp) interp.Step {
	flag, width, results := c.Slot(op.Flag()), c.Width(mlir.Index), c.Slots(op.Outputs())
	otherwise, cases := c.Region(op.Default()), map[int64]*interp.Region{}
	for i, value := range op.Cases() {
		cases[value] = c.Region(op.CaseRegions()[i])
	}
	return func(f *interp.Frame) { f.Move(results, cmp.Or(cases[f.Decide(flag).Int(width)], otherwise).Run(f)) }
}

func whileLoop(c *interp.Compiler, op *scf.WhileOp) interp.Step {
	before, after := c.Region(op.Before()), c.Region(op.After())
	inits, results := c.Slots(op.Inits()), c.Slots(op.Outputs())
	return func(f *interp.Frame) {
		for next := inits; ; next = after.Run(f) {
			f.Move(before.Args, next)
			passed := before.Run(f)
			if f.Decide(passed[0]).Bits() == 0 {
				f.Move(results, passed[1:])
				return
			}
			f.Move(after.Args, passed[1:])
		}
	}
}

func forLoop(c *interp.Compiler, op *scf.ForOp) interp.Step {
	body, results, inits := c.Loop(op.Body()), c.Slots(op.Outputs()), c.Slots(op.Inits())
	values := newRange(c, op.Counters()[0])
	return func(f *interp.Frame) {
		start, step, n := values.at(f)
		f.Move(body.Carried, inits)
		body.Run(f, interp.Rounds{Start: start, Step: step, Count: n})
		f.Move(results, body.Carried)
	}
}

// A counterRange is the values of one induction variable.
type counterRange struct {
	start, end, step func(*interp.Frame) uint64
	// sign is the bit that makes a number negative, if any does.
	mask, sign uint64
}

func newRange(c *interp.Compiler, counter loops.Counter) *counterRange {
	width := c.Width(counter.Var.Type())
	if width < 1 || width > 64 {
		c.Failf(interp.Unsupported, "counts in %d bits, and the interpreter only in 1 to 64", width)
	}
	bound := func(x mlir.FoldResult) func(*interp.Frame) uint64 {
		if v, ok := x.(*mlir.Value); ok {
			slot := c.Slot(v)
			return func(f *interp.Frame) uint64 { return f.Decide(slot).Bits() }
		}
		fixed := c.Constant(x.(mlir.Attribute), counter.Var.Type()).Bits()
		return func(*interp.Frame) uint64 { return fixed }
	}
	return &counterRange{
		bound(counter.Start), bound(counter.End), bound(counter.Step),
		interp.Int(width, -1).Bits(), interp.Bool(!counter.Unsigned).Bits() << uint(width-1),
	}
}

func (r *counterRange) at(f *interp.Frame) (start, step, count uint64) {
	start, end, step := r.start(f), r.end(f), r.step(f)
	if start^r.sign >= end^r.sign {
		return start, step, 0
	}
	if step == 0 || step&r.sign != 0 {
		f.Failf(interp.Undefined, "has a step that is not positive")
	}
	return start, step, ((end-start)&r.mask-1)/step + 1
}

// eachPoint returns the function that sets the counters to each combination of their values, and calls visit.
func eachPoint(c *interp.Compiler, counters []loops.Counter) func(f *interp.Frame, visit func()) {
	if len(counters) == 0 {
		return func(_ *interp.Frame, visit func()) { visit() }
	}
	slot, values, inner := c.Slot(counters[0].Var), newRange(c, counters[0]), eachPoint(c, counters[1:])
	return func(f *interp.Frame, visit func()) {
		start, step, n := values.at(f)
		for i := range n {
			f.Spend(1)
			f.Set(slot, interp.Bits((start+i*step)&values.mask))
			inner(f, visit)
		}
	}
}

func parallel(c *interp.Compiler, op *scf.ParallelOp) interp.Step {
	body, each := c.Region(op.Body()), eachPoint(c, op.Counters())
	results, inits := c.Slots(op.Outputs()), c.Slots(op.Inits())
	var reductions []*interp.Region
	for _, region := range op.Reduce().Reductions() {
		reductions = append(reductions, c.Region(region))
	}
	return func(f *interp.Frame) {
		f.Move(results, inits)
		each(f, func() {
			for i, value := range body.Run(f) {
				f.Move(reductions[i].Args, []interp.Slot{results[i], value})
				f.Move(results[i:i+1], reductions[i].Run(f))
			}
		})
	}
}

// forall relies on the semantics of each update to replace the value of the shared tensor that it updates.
func forall(c *interp.Compiler, op *scf.ForallOp) interp.Step {
	body, updates, each := c.Region(op.Body()), c.Region(op.InParallel().Body()), eachPoint(c, op.Counters())
	results, inits, shared := c.Slots(op.Outputs()), c.Slots(op.Inits()), c.Slots(op.Shared())
	return func(f *interp.Frame) {
		f.Move(shared, inits)
		each(f, func() {
			body.Run(f)
			updates.Run(f)
		})
		f.Move(results, shared)
	}
}
