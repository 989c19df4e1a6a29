package convert

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// fewestFunctions is the length of the shortest run that is worth sharing out. Whether one is does not depend on the number of
// goroutines, so neither does the result.
const fewestFunctions = 32

// A body is the ops in one function of a run.
type body struct {
	// ops starts with the function.
	ops []*mlir.Op
	// casts are those that converting the function itself has made.
	casts []*mlir.Op
	// earlier are the bodies before this one. All of them are done once turn is set.
	earlier []body
	done    chan struct{}
	turn    atomic.Bool

	prepended []prepended
	err       error
}

type prepended struct {
	op *mlir.Op
	to *mlir.Block
}

// AwaitTurn returns once the functions before the one that r is in are converted. A pattern of [DefineLocal] calls it before it
// writes to what all functions share, so that the result does not depend on timing.
func (r *Rewriter) AwaitTurn() {
	if r.body == nil {
		return
	}
	for i := len(r.body.earlier) - 1; i >= 0 && !r.body.turn.Load(); i-- {
		earlier := &r.body.earlier[i]
		<-earlier.done
		if earlier.turn.Load() {
			break
		}
	}
	r.body.turn.Store(true)
}

// Prepend puts a legal op at the start of a block outside the function that r is in, such as a module's. Under
// [Conversion.Parallel] that happens only when all bodies of the run are converted.
func (r *Rewriter) Prepend(to *mlir.Block, op mlir.OpLike) {
	if r.body != nil {
		r.body.prepended = append(r.body.prepended, prepended{op.Op(), to})
	} else {
		r.At(mlir.AtStart(to)).Insert(op.Op())
	}
}

func isFunction(op *mlir.Op) bool {
	return op.Has(mlir.IsolatedFromAbove) && op.Has(mlir.Symbol) && !op.Has(mlir.HasSymbolTable) && mlir.Is[mlir.Function](op)
}

// divide returns the ops just inside root, in runs of functions and of others. It returns nil if they are to be converted one by one.
func (c *Conversion) divide(root *mlir.Op) (runs [][]*mlir.Op) {
	if !c.Parallel || c.Watcher != nil || len(root.Regions()) != 1 || !root.Region(0).HasOneBlock() || c.Target.Of(root) == Opaque {
		return nil
	}
	ops, start := slices.Collect(root.Region(0).Ops()), 0
	for i := range ops {
		if i+1 == len(ops) || isFunction(ops[i]) != isFunction(ops[i+1]) {
			runs, start = append(runs, ops[start:i+1]), i+1
		}
	}
	if !slices.ContainsFunc(runs, isLong) || !c.Goal.isLocal(root.Context()) {
		return nil
	}
	return runs
}

func isLong(run []*mlir.Op) bool { return len(run) >= fewestFunctions && isFunction(run[0]) }

func (d *driver) legalizeRuns(ctx context.Context, root *mlir.Op, runs [][]*mlir.Op) error {
	if err := d.legalize(root); err != nil {
		return err
	}
	workers := root.Context().Workers()
	worker := parallel.Own(workers, func() *driver { return d.newDriver(ctx, root.Context(), d.r.Types) })
	for _, run := range runs {
		if isLong(run) {
			if err := d.legalizeFunctions(workers, worker, run); err != nil {
				return err
			}
			continue
		}
		for _, op := range run {
			if err := d.legalizeAll(d.appendOps(nil, op)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *driver) legalizeFunctions(workers int, worker func(int) *driver, functions []*mlir.Op) error {
	bodies := make([]body, len(functions))
	parallel.Each(workers, len(bodies), func(w, i int) {
		lister, b := worker(w), &bodies[i]
		lister.made = lister.appendOps(lister.made[:0], functions[i])
		b.ops, b.earlier, b.done = slices.Clone(lister.made), bodies[:i], make(chan struct{})
	})
	for i := range bodies {
		before := len(d.r.casts.all)
		if err := d.legalize(functions[i]); err != nil {
			return err
		}
		bodies[i].casts, d.r.casts.all = slices.Clone(d.r.casts.all[before:]), d.r.casts.all[:before]
		d.r.adaptor.builder.Rewind(plumbing.Key{})
	}
	parallel.Each(workers, len(bodies), func(w, i int) { worker(w).legalizeBody(&bodies[i], &d.r.casts) })
	for i := range bodies {
		for _, p := range bodies[i].prepended {
			d.r.Prepend(p.to, p.op)
		}
		if bodies[i].err != nil {
			return bodies[i].err
		}
	}
	return nil
}

func (d *driver) legalizeBody(b *body, outer *casts) {
	defer close(b.done)
	defer func() { parallel.Blame(recover(), d.running.rule, d.running.op) }()
	casts := &d.r.casts
	d.r.body, d.causes, d.pending, casts.all = b, d.causes[:0], 0, append(casts.all[:0], b.casts...)
	d.r.retyped = d.r.retyped[:0]
	casts.info.Clear()
	casts.latest.Clear()
	for _, op := range b.casts {
		casts.info.Set(op, outer.info.Get(op))
	}
	if b.err = d.legalizeAll(b.ops[1:]); b.err == nil {
		d.r.mendBranches()
		casts.finish(d.r.Types, d.poller)
	}
	d.r.adaptor.builder.Rewind(plumbing.Key{})
}
