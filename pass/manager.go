package pass

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/verify"
)

// Apply runs steps on op, as the zero [Manager] does.
func Apply(op mlir.OpLike, steps ...Step) error {
	return new(Manager).Run(context.Background(), op, steps...)
}

// A Manager runs pipelines. Its output, errors and diagnostics are the same for any number of
// goroutines, which is [mlir.Context.Workers].
type Manager struct {
	// NoVerify leaves out the verification after each pass.
	NoVerify bool
	// Log receives dumps of the IR and what passes write. If it is nil, they are dropped.
	Log io.Writer
	// Dump says when the IR is written to Log.
	Dump Dump
	// Profile, if set, collects times and statistics.
	Profile *Profile
	// Reproducer, if set, names a file to write when the pipeline fails: the IR as it was, with the
	// pipeline. See [ReproducerPipeline].
	Reproducer string
	// Cost, if set, is the model of the machine that the code is for.
	Cost *cost.Model
	// Passes are those that the IR may name, as a schedule does.
	Passes Set
	// Watcher, if set, follows the rewrites of all passes, which then run on one goroutine. A [rewrite.Auditor] is
	// also told where the whole run and each pass start and end.
	Watcher rewrite.Watcher
}

// Run runs steps on op, which must be valid. If it fails, op may be changed in part, or invalid. If ctx is
// cancelled, the error is the cause.
func (m *Manager) Run(ctx context.Context, op mlir.OpLike, steps ...Step) error {
	root := op.Op()
	ctx, leave := cancel.Enter(ctx, root)
	defer leave()
	j := &job{Manager: m, ctx: ctx, op: root, workers: root.Context().Workers(), out: &output{log: m.Log, ctx: root.Context()}}
	j.poller, j.builder = cancel.On(ctx), mlir.NewBuilder(root.Context())
	if m.Watcher != nil || m.Dump.WholeModule {
		j.workers = 1
	}
	run := func() error { return j.pipeline(steps, m.Profile.top()) }
	if m.Reproducer == "" {
		return rewrite.Audited(m.Watcher, "pipeline", root, run)
	}
	reproducer := m.reproducer(root, steps)
	err := rewrite.Audited(m.Watcher, "pipeline", root, run)
	if err != nil && ctx.Err() == nil {
		err = m.writeReproducer(reproducer, root, err)
	}
	return err
}

// A job is the work of one goroutine on one op.
type job struct {
	*Manager
	ctx      context.Context
	poller   cancel.Poller
	op       *mlir.Op
	workers  int
	out      *output
	analyses map[AnyAnalysis]any
	changed  bool
	// builder is that of the goroutine.
	builder *mlir.Builder
}

func (j *job) pipeline(steps Pipeline, parent *entry) error {
	plan, err := j.plan(nil, steps)
	for i := 0; err == nil && i < len(plan); i++ {
		if j.ctx.Err() != nil {
			return context.Cause(j.ctx)
		}
		switch step := plan[i].(type) {
		case *Pass:
			err = j.pass(step, parent.child(i, step.Name))
		case *nest:
			err = j.nest(step, parent.child(i, "'"+step.op+"' pipeline"))
		}
	}
	return err
}

// plan appends the passes and nests that steps stand for. It joins neighbouring nests, so that a function
// goes through them while it is in the cache.
func (j *job) plan(plan, steps Pipeline) (_ Pipeline, err error) {
	for _, step := range steps {
		if p, ok := step.(*Pass); ok && p.On != "" && p.On != j.op.Name() {
			step = Nest(p.On, p)
		} else if ok && p.Run == nil {
			step = p.Steps
		}
		switch step := step.(type) {
		case Pipeline:
			plan, err = j.plan(plan, step)
		case *anchor:
			if step.op != AnyOp && step.op != j.op.Name() {
				return nil, j.op.Errorf("cannot run a pipeline for '%s'; did you mean '%s(%s)'?", step.op, j.op.Name(), (*nest)(step))
			}
			plan, err = j.plan(plan, step.steps)
		case *nest:
			if n := len(plan); n > 0 {
				if last, ok := plan[n-1].(*nest); ok && last.op == step.op {
					plan, step = plan[:n-1], &nest{step.op, slices.Concat(last.steps, step.steps)}
				}
			}
			plan = append(plan, step)
		case *Pass:
			plan = append(plan, step)
		}
		if err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (j *job) pass(p *Pass, e *entry) error {
	before := j.dumpBefore(p)
	err := rewrite.Audited(j.Watcher, p.Name, j.op, func() error { return j.runAndVerify(p, e) })
	if j.ctx.Err() != nil {
		return context.Cause(j.ctx)
	}
	j.dumpAfter(p, before, err != nil)
	return err
}

func (j *job) runAndVerify(p *Pass, e *entry) error {
	r := &Run{Pass: p, Op: j.op, job: j, entry: e}
	start := time.Now()
	err := r.protect()
	e.spend(time.Since(start))
	if j.ctx.Err() != nil {
		return context.Cause(j.ctx)
	}
	if !r.unchanged || r.partsChanged {
		j.changed = true
		r.dropAnalyses()
	}
	if !r.unchanged && err == nil {
		err = j.verify(p)
	}
	return err
}

// protect runs the pass, and gives every way in which it fails a location.
func (r *Run) protect() (err error) {
	defer func() {
		recovered := recover()
		if cause := cancel.Cause(recovered); cause != nil {
			err = cause
		} else if recovered != nil {
			err = r.panicked(parallel.Caught(recovered))
		}
	}()
	err = r.Pass.Run(r)
	return r.locate(cmp.Or(err, r.stopped()))
}

func (r *Run) locate(err error) error {
	if _, located := errors.AsType[*mlir.Diagnostic](err); err == nil || located || r.job.ctx.Err() != nil {
		return err
	}
	return &failure{mlir.Errorf(r.Op.Loc(), "pass '%s' failed: %v", r.Pass.Name, err), err}
}

// A failure is a diagnostic that [errors.Is] sees through.
type failure struct {
	*mlir.Diagnostic
	cause error
}

func (f *failure) Unwrap() error        { return f.Diagnostic }
func (f *failure) Is(target error) bool { return errors.Is(f.cause, target) }

func (r *Run) panicked(p *parallel.Panic) error {
	op, where := r.Op, ""
	if p.Op != nil {
		op, where = p.Op, " in '"+p.Rule+"'"
	}
	return mlir.Errorf(op.Loc(), "pass '%s' panicked%s on '%s': %v", r.Pass.Name, where, op.Name(), p.Value).
		Notef(op.Loc(), "the stack was:\n%s", p.Frames())
}

func (j *job) verify(after Step) error {
	if j.NoVerify {
		return nil
	}
	start := time.Now()
	faults := mlir.DiagnosticsOf(verify.Op(j.op), j.op)
	j.Profile.verified(time.Since(start))
	if j.ctx.Err() != nil {
		return context.Cause(j.ctx)
	}
	if len(faults) > 0 {
		culprit := "'" + after.String() + "'"
		if p, ok := after.(*Pass); ok {
			culprit = "pass '" + p.Name + "'"
		}
		faults[0] = faults[0].Notef(j.op.Loc(), "the IR became invalid in %s", culprit)
	}
	return faults.Err()
}

func (j *job) nest(n *nest, e *entry) error {
	var ops []*mlir.Op
	for _, region := range j.op.Regions() {
		for op := range region.Ops() {
			switch isolated := op.Has(mlir.IsolatedFromAbove); {
			case op.Name() == n.op && !isolated:
				return op.Errorf("is not known to be isolated from above, so no pipeline can run on it")
			case op.Name() == n.op, n.op == AnyOp && isolated:
				ops = append(ops, op)
			}
		}
	}
	changedBefore := j.changed
	j.changed = false
	start := time.Now()
	err := j.fork(ops, func(inner *job) error { return inner.pipeline(n.steps, e) })
	e.spend(time.Since(start))
	if j.changed {
		j.analyses = nil
		// References to symbols can only be checked from the table.
		if err == nil && j.op.Has(mlir.HasSymbolTable) {
			err = j.verify(n)
		}
	}
	j.changed = j.changed || changedBefore
	return err
}

// fork does work on each op. It goes on after a failure, so that the errors do not depend on timing.
func (j *job) fork(ops []*mlir.Op, work func(*job) error) error {
	if len(ops) == 0 {
		return context.Cause(j.ctx)
	}
	changed, errs := make([]bool, len(ops)), make([]error, len(ops))
	outputs := j.out.split(len(ops), j.workers > 1)
	builder := parallel.Own(j.workers, func() *mlir.Builder { return mlir.NewBuilder(j.op.Context()) })
	parallel.Each(j.workers, len(ops), func(worker, i int) {
		if j.ctx.Err() == nil {
			defer outputs.finish(i)
			part := &job{Manager: j.Manager, ctx: j.ctx, poller: j.poller, op: ops[i], workers: j.workers, out: outputs.part(i)}
			part.builder = builder(worker)
			errs[i] = work(part)
			changed[i] = part.changed
		}
	})
	if j.ctx.Err() != nil {
		return context.Cause(j.ctx)
	}
	j.changed = j.changed || slices.Contains(changed, true)
	return errors.Join(errs...)
}
