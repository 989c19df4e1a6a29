// Package inline replaces calls by the bodies of their callees.
//
// It works on every [mlir.Call] of an [mlir.Function] whose dialects have [Rules].
package inline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of [Pass].
var (
	DefaultPipeline = pass.Steps("default-pipeline", pass.Pipeline{canonicalize.Pass}, "the passes that simplify functions around inlining")
	opPipelines     = pass.Steps("op-pipelines", nil, "pipelines for kinds of function in place of the default, as in func.func(cse)")
	maxIterations   = pass.Int("max-iterations", 4, "the most rounds of simplifying and inlining in functions that call each other")
	threshold       = pass.Int("inlining-threshold", -1, "the largest callee, in percent of its caller's ops, or -1 for any")
	costThreshold   = pass.Int("cost-threshold", -1, "the largest callee, as its size on the target, or -1 for any")
	MaxGrowth       = pass.Int("max-growth", 100, "the most ops to copy, in percent of the module or at least of 10,000, or -1 for any")
)

// Pass inlines the calls that it may, callees first, except recursive ones and as far as [MaxGrowth] allows.
// It erases the private functions that are then unused. Watchers see each call as an attempt of the rule "inline".
var Pass = &pass.Pass{
	Name:    rule,
	Doc:     "replaces calls by the bodies of their callees.",
	Options: pass.Options{DefaultPipeline, opPipelines, maxIterations, threshold, costThreshold, MaxGrowth},
	Run:     func(r *pass.Run) error { return Run(r, nil) },
}

const rule = "inline"

// Run is the work of [Pass], for a pass with a policy of its own. If worthwhile is not nil, it is asked
// about each call that could be inlined. The pass may list any of this package's options.
func Run(r *pass.Run, worthwhile func(call mlir.Call, callee mlir.Function) bool) error {
	if !r.Op.Has(mlir.HasSymbolTable) {
		return r.Op.Errorf("has no symbol table, so '%s' cannot run on it", r.Pass.Name)
	}
	if costThreshold.Get(r) >= 0 && r.Cost() == nil {
		return errors.New("cost-threshold needs a target, such as --target=gfx90a")
	}
	in := &inliner{callGraph: newCallGraph(r.Context(), r.Op), run: r, worthwhile: worthwhile, rewriter: r.Rewriter(), facts: facts{}}
	err := in.settleAll()
	for _, n := range in.nodes {
		if n.dead && !n.fn.Op().Erased() && r.Context().Err() == nil {
			n.fn.Op().Erase()
			r.Count("functions erased", 1)
		}
	}
	return cmp.Or(err, context.Cause(r.Context()))
}

type inliner struct {
	*callGraph
	run        *pass.Run
	worthwhile func(mlir.Call, mlir.Function) bool
	rewriter   *rewrite.Rewriter
	facts      facts
	budget     budget
	// mayPostpone is false if a policy has to see each callee with its own calls inlined.
	mayPostpone bool
	// watched is the function that the watcher last heard the start of work on.
	watched *node
}

func (in *inliner) settleAll() error {
	components := in.components()
	markRecursion(components)
	in.budget = newBudget(components, MaxGrowth.Get(in.run))
	in.mayPostpone = in.worthwhile == nil && threshold.Get(in.run) < 0 && costThreshold.Get(in.run) < 0
	for _, component := range components {
		if err := in.settle(component); err != nil {
			return err
		}
	}
	in.mayPostpone = false
	for _, component := range slices.Backward(components) {
		if !slices.ContainsFunc(component, func(n *node) bool { return n.postponed && !n.dead }) {
			continue
		}
		if err := in.settle(component); err != nil {
			return err
		}
	}
	return nil
}

func (in *inliner) settle(component []*node) error {
	for range max(maxIterations.Get(in.run), 1) {
		if err := in.simplify(component); err != nil {
			return err
		}
		if !in.inlineCalls(component) {
			break
		}
	}
	return in.stopped()
}

func (in *inliner) stopped() error {
	if in.run.Context().Err() != nil {
		return context.Cause(in.run.Context())
	}
	return in.rewriter.Stopped()
}

func (in *inliner) simplify(component []*node) error {
	var ops []*mlir.Op
	for _, n := range component {
		if op := n.fn.Op(); !n.dead && !n.simplified && op.Has(mlir.IsolatedFromAbove) && !n.hasNested {
			ops, n.simplified = append(ops, op), true
		}
	}
	err := in.run.Parallel(ops, func(r *pass.Run) error {
		steps, special := opPipelines.Get(r).Nested(r.Op.Name())
		if !special {
			steps = DefaultPipeline.Get(r)
		}
		return r.Apply(steps...)
	})
	for _, op := range ops {
		in.recount(in.nodeOf.Get(op))
		delete(in.facts, op)
	}
	in.watched = nil
	return err
}

// A candidate is a call in a function.
type candidate struct {
	call mlir.Call
	// callee is nil unless the call is of a function with a body.
	caller, callee *node
	// origin is the call whose copied callee brought this one along, or nil.
	origin *candidate
}

func (in *inliner) inlineCalls(component []*node) (inlined bool) {
	var queue []*candidate
	for _, n := range component {
		n.dead = n.dead || n.internal && n.uses == 0
		if !n.dead {
			for op := range in.ownOps(n.body()) {
				queue = in.enqueue(queue, n, nil, op)
			}
		}
	}
	for i := 0; i < len(queue) && in.stopped() == nil; i++ {
		c := queue[i]
		if c.caller.dead || in.postpones(c) {
			continue
		}
		in.watch(c.caller)
		if in.rewriter.Attempt(rule, c.call.Op(), func() { queue = in.try(c, queue) }) {
			inlined = true
			in.run.Count("calls inlined", 1)
		}
	}
	return inlined
}

func (in *inliner) enqueue(queue []*candidate, caller *node, origin *candidate, op *mlir.Op) []*candidate {
	if call, callee := in.resolve(op); callee != nil || call != nil && in.rewriter.Listening() {
		return append(queue, &candidate{call, caller, callee, origin})
	}
	return queue
}

// smallBody is the size up to which a body is moved along a chain of calls one step at a time.
const smallBody = 32

// postpones reports whether a call waits until its caller has been inlined in turn. In a chain of functions that
// are each called once, a body then moves straight to the top, and is not simplified again at every step.
func (in *inliner) postpones(c *candidate) bool {
	waits := in.mayPostpone && c.callee != nil && c.callee.size > smallBody && c.callee.atLastUse() && c.caller.atLastUse()
	c.caller.postponed = c.caller.postponed || waits
	return waits
}

// watch tells the watcher that work on a function starts, unless it is under way.
func (in *inliner) watch(n *node) {
	if w := in.run.Watcher(); w != nil && in.watched != n {
		in.watched = n
		w.Hear(rewrite.Event{Kind: rewrite.Started, Op: n.fn.Op(), Patterns: func(op *mlir.Op) []string {
			if mlir.Is[mlir.Call](op) {
				return []string{rule}
			}
			return nil
		}})
	}
}

// try inlines a call or declines to. It returns the queue with the calls that the body brings along.
func (in *inliner) try(c *candidate, queue []*candidate) []*candidate {
	if c.callee == nil {
		reason := errNoBody.Error()
		if _, direct := c.call.CallTarget().(*mlir.SymbolRefAttr); !direct {
			reason = "the call is indirect"
		}
		in.rewriter.Decline(reason)
		return queue
	}
	site := newSite(c.call, c.callee.fn, &in.symbols, in.facts)
	if err := in.refusal(c, site); err != nil {
		in.rewriter.Decline(err.Error())
		return queue
	}
	last, origin := c.callee.atLastUse(), c.origin
	if !last {
		in.budget.left -= growth(c.callee.size)
		origin = c
	}
	c.caller.stackGain += site.stack()
	c.caller.size += c.callee.size - 1
	if body := c.callee.body(); isStraight(body.Entry(), body.HasOneBlock()) {
		c.caller.size--
	}
	in.count(c.caller, c.call.Op(), -1)
	// A watcher knows the callee's ops as part of another function.
	site.prepare(in.rewriter, !last || in.rewriter.Listening())
	for _, b := range site.Blocks {
		in.eachOwnOp(b, func(op *mlir.Op) bool {
			in.count(c.caller, op, 1)
			queue = in.enqueue(queue, c.caller, origin, op)
			return true
		})
	}
	site.join(in.rewriter)
	c.caller.simplified = false
	delete(in.facts, c.caller.fn.Op())
	if last {
		c.callee.dead = true
		in.release(c.callee)
		delete(in.facts, c.callee.fn.Op())
	}
	return queue
}
