package pass

import (
	"cmp"
	"context"
	"io"
	"sync/atomic"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Run is one run of a pass on one op. It belongs to the goroutine that it was given to.
type Run struct {
	Pass *Pass
	Op   *mlir.Op

	job       *job
	entry     *entry
	unchanged bool
	// partsChanged is set by Divide.
	partsChanged bool
	preserved    []AnyAnalysis
	watched      []*rewrite.Rewriter
}

// Context returns the context that cancels the run. See also [Run.Poll].
func (r *Run) Context() context.Context { return r.job.ctx }

// Poll does not return if the run is cancelled, but ends the pass. A pass that may take long should call it for each op,
// unless it works through [Run.Rewrite], [Run.Convert] or [Run.Rewriter], which poll by themselves.
func (r *Run) Poll() { r.job.poller.Poll() }

// Cost returns [Manager.Cost], which may be nil.
func (r *Run) Cost() *cost.Model { return r.job.Cost }

// Passes returns [Manager.Passes].
func (r *Run) Passes() Set { return r.job.Passes }

// Unchanged says that the run changed nothing, so that analyses are kept and verification is saved.
func (r *Run) Unchanged() { r.unchanged = true }

// Count adds to one of the pass's statistics.
func (r *Run) Count(statistic string, n int) { r.entry.count(statistic, n) }

// Report is [mlir.Context.Report] for a warning or remark, in an order that does not depend on timing.
func (r *Run) Report(d *mlir.Diagnostic) { r.job.out.report(d) }

// Log returns a writer to [Manager.Log], whose text comes in an order that does not depend on timing.
func (r *Run) Log() io.Writer { return r.job.out }

// Parallel calls f with a run of the same pass on each of the ops, which must be isolated from above and
// not nested in each other. It returns all their errors, in order.
func (r *Run) Parallel(ops []*mlir.Op, f func(*Run) error) error {
	return r.job.fork(ops, func(j *job) error {
		part := &Run{Pass: r.Pass, Op: j.op, job: j, entry: r.entry}
		if err := f(part); err != nil {
			return err
		}
		return part.stopped()
	})
}

// Divide is [Run.Parallel] for work that changes only the inside of each op, and no reference to a symbol. A part that does not
// say [Run.Unchanged] is verified as soon as it is done, while it is in the cache. That call on r then speaks only of the rest.
func (r *Run) Divide(ops []*mlir.Op, f func(*Run) error) error {
	var changed atomic.Bool
	err := r.Parallel(ops, func(part *Run) error {
		err := cmp.Or(f(part), part.stopped())
		if !part.unchanged || part.partsChanged {
			changed.Store(true)
		}
		if err != nil || part.unchanged {
			return err
		}
		return part.job.verify(r.Pass)
	})
	r.partsChanged = r.partsChanged || changed.Load()
	return err
}

// stopped returns the error with which the watcher has stopped one of the rewriters, or nil.
func (r *Run) stopped() error {
	for _, rewriter := range r.watched {
		if err := rewriter.Stopped(); err != nil {
			return err
		}
	}
	return nil
}

// Apply runs steps on r.Op, as a part of this pass.
func (r *Run) Apply(steps ...Step) error {
	r.job.analyses = nil
	return r.job.pipeline(steps, r.entry)
}

// Rewrite runs a driver on r.Op under the eyes of [Manager.Watcher], and reports whether anything changed.
func (r *Run) Rewrite(d rewrite.Driver) (changed bool, err error) {
	d.Watcher = rewrite.Watchers(d.Watcher, r.Watcher())
	return d.Run(r.Context(), r.Op)
}

// Builder returns a builder that is at no point yet, for the run's goroutine. Unlike a new one, it has memory ready from earlier runs.
func (r *Run) Builder() *mlir.Builder { return r.job.builder.At(mlir.Point{}) }

// Rewriter returns a rewriter under the eyes of [Manager.Watcher], for a pass that tries patterns in an
// order of its own. If the watcher stops it, the pass fails.
func (r *Run) Rewriter() *rewrite.Rewriter {
	rewriter := rewrite.Around(r.Builder())
	rewriter.CancelOn(r.Context())
	if w := r.Watcher(); w != nil {
		rewriter.Watch(w)
		r.watched = append(r.watched, rewriter)
		w.Hear(rewrite.Event{Kind: rewrite.Started, Op: r.Op, Patterns: func(*mlir.Op) []string { return nil }})
	}
	return rewriter
}

// Watcher returns [Manager.Watcher], for a pass that runs patterns by other means than [Run.Rewrite].
func (r *Run) Watcher() rewrite.Watcher { return r.job.Watcher }

// Patterns returns a pass that applies patterns greedily, with folding.
func Patterns(name, doc string, patterns ...*rewrite.Pattern) *Pass {
	return &Pass{Name: name, Doc: doc, Run: func(r *Run) error {
		changed, err := r.Rewrite(rewrite.Driver{Patterns: patterns})
		if !changed {
			r.Unchanged()
		}
		return err
	}}
}
