// Package inline replaces calls by the bodies of their callees.
//
// It works on every [mlir.Call] of an [mlir.Function] whose dialects have [Rules].
package inline

import (
	"context"
	"errors"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
)

// The options of [Pass].
var (
	DefaultPipeline = pass.Steps("default-pipeline", pass.Pipeline{canonicalize.Pass}, "the passes that simplify a function around inlining")
	OpPipelines     = pass.Steps("op-pipelines", nil, "pipelines for kinds of function in place of the default, as in func.func(cse)")
	MaxIterations   = pass.Int("max-iterations", 4, "the most rounds of simplifying and inlining in functions that call each other")
	Threshold       = pass.Int("inlining-threshold", -1, "the largest callee, in percent of its caller's ops, or -1 for any")
	CostThreshold   = pass.Int("cost-threshold", -1, "the largest callee, as its size on the target, or -1 for any")
)

// Pass inlines all calls that it may, callees first, except recursive ones. It erases the private
// functions that are then unused.
var Pass = &pass.Pass{
	Name:    "inline",
	Doc:     "replaces calls by the bodies of their callees.",
	Options: pass.Options{DefaultPipeline, OpPipelines, MaxIterations, Threshold, CostThreshold},
	Run:     func(r *pass.Run) error { return Run(r, nil) },
}

// Run is the work of [Pass], for a pass with a policy of its own. If worthwhile is not nil, it is asked
// about each call that could be inlined. The pass may list any of this package's options.
func Run(r *pass.Run, worthwhile func(call mlir.Call, callee mlir.Function) bool) error {
	if !r.Op.Has(mlir.HasSymbolTable) {
		return r.Op.Errorf("has no symbol table, so '%s' cannot run on it", r.Pass.Name)
	}
	if CostThreshold.Get(r) >= 0 && r.Cost() == nil {
		return errors.New("cost-threshold needs a target, such as --target=gfx90a")
	}
	in := &inliner{graph: newGraph(r.Op), run: r, worthwhile: worthwhile, builder: mlir.NewBuilder(r.Op.Context())}
	var err error
	for _, component := range in.components() {
		if err = in.settle(component); err != nil {
			break
		}
	}
	for _, n := range in.nodes {
		if n.dead && !n.fn.Op().Erased() {
			n.fn.Op().Erase()
			r.Count("functions erased", 1)
		}
	}
	return err
}

type inliner struct {
	*graph
	run        *pass.Run
	worthwhile func(mlir.Call, mlir.Function) bool
	builder    *mlir.Builder
}

func (in *inliner) settle(component []*node) error {
	for range max(MaxIterations.Get(in.run), 1) {
		if err := in.simplify(component); err != nil {
			return err
		}
		if !in.inlineCalls(component) {
			break
		}
	}
	return context.Cause(in.run.Context())
}

func (in *inliner) simplify(component []*node) error {
	var ops []*mlir.Op
	for _, n := range component {
		if op := n.fn.Op(); !n.dead && op.Has(mlir.IsolatedFromAbove) && !n.hasNested() {
			ops = append(ops, op)
		}
	}
	err := in.run.Parallel(ops, func(r *pass.Run) error {
		steps, special := OpPipelines.Get(r).Nested(r.Op.Name())
		if !special {
			steps = DefaultPipeline.Get(r)
		}
		return r.Apply(steps...)
	})
	for _, op := range ops {
		in.recount(in.nodeOf.Get(op))
	}
	return err
}

// hasNested reports whether other nodes lie in n, which must then be neither simplified nor inlined.
func (n *node) hasNested() bool {
	for _, callee := range n.callees {
		if callee != n && n.fn.Op().Contains(callee.fn.Op()) {
			return true
		}
	}
	return false
}

// A candidate is a call that may be inlined.
type candidate struct {
	call           mlir.Call
	caller, callee *node
	// origin is the inlined call that brought this one along, or nil.
	origin *candidate
}

func (in *inliner) inlineCalls(component []*node) (inlined bool) {
	var queue []*candidate
	list := func(caller *node, origin *candidate, op *mlir.Op) {
		if call, callee := in.resolve(op); callee != nil {
			queue = append(queue, &candidate{call, caller, callee, origin})
		}
	}
	for _, n := range component {
		if n.dead = n.dead || n.internal && n.uses == 0; !n.dead {
			for op := range in.ownOps(n.body()) {
				list(n, nil, op)
			}
		}
	}
	for i := 0; i < len(queue) && in.run.Context().Err() == nil; i++ {
		c := queue[i]
		if c.caller.dead || !in.accepts(c) {
			continue
		}
		last := c.callee.internal && c.callee.uses == 1
		in.count(c.caller, c.call.Op(), -1)
		site := prepare(in.builder, c.call, c.callee.fn, !last)
		for _, b := range site.Blocks {
			in.eachOwnOp(b, func(op *mlir.Op) bool {
				in.count(c.caller, op, 1)
				list(c.caller, c, op)
				return true
			})
		}
		if join(site); last {
			c.callee.dead = true
			in.recount(c.callee)
		}
		inlined = true
		in.run.Count("calls inlined", 1)
	}
	return inlined
}

func (in *inliner) accepts(c *candidate) bool {
	for origin := c.origin; origin != nil; origin = origin.origin {
		if origin.callee == c.callee {
			return false
		}
	}
	return !c.callee.calls[c.callee] && !c.callee.calls[c.caller] && !c.callee.hasNested() && Allowed(c.call, c.callee.fn) &&
		in.withinThreshold(c) && (in.worthwhile == nil || in.worthwhile(c.call, c.callee.fn))
}

func (in *inliner) withinThreshold(c *candidate) bool {
	if limit := CostThreshold.Get(in.run); limit >= 0 {
		if total := (cost.Model{Target: in.run.Cost().Target, Kind: cost.Size}).Total(c.callee.fn); !total.Known() || total > cost.Cost(limit) {
			return false
		}
	}
	limit := Threshold.Get(in.run)
	return limit < 0 || limit > 0 && 100*size(c.callee.body())/size(c.caller.body()) <= limit
}

func size(region *mlir.Region) (ops int) {
	for range region.Walk() {
		ops++
	}
	return ops
}
