package pass

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A Preparation is a pass that a dialect needs before a module is lowered, such as one that rewrites
// its ops as those of other dialects. Pipelines such as lower-to-llvm run it with [Run.Prepare].
type Preparation struct {
	Pass *Pass
	// If reports whether an op, of any dialect, calls for the pass. Without it, each op of the dialect does.
	If func(op *mlir.Op) bool
	// Before and After order the pass against all preparations of other dialects. Each entry gives its reason.
	Before, After map[*mlir.Dialect]string
	// Optimizes marks a pass that only makes the code faster. [Run.Prepare] leaves it out, and [Run.Optimize] does not.
	Optimizes bool
}

// Prepare returns the plugin that gives a dialect preparations, which run in the order given. Where no Before or After
// says otherwise, those of a later plugin run first, since a dialect mostly makes ops of the ones that it builds on.
func Prepare(dialect *mlir.Dialect, preparations ...Preparation) mlir.Plugin {
	// They are kept with the builtin dialect, so that finding them loads no other.
	return mlir.Plugins{dialect, &mlir.Extension{Dialect: mlir.Builtin, Attach: func(r *mlir.Registry) {
		var previous *preparation
		for _, each := range preparations {
			previous = &preparation{each, dialect, previous}
			mlir.Attach(r, mlir.Builtin, previous)
		}
	}}}
}

type preparation struct {
	Preparation
	dialect  *mlir.Dialect
	previous *preparation // in the same call of Prepare
}

// Prepare runs the context's preparations in order, but for those with one of the given passes. Each runs
// only if an op in r.Op calls for it when its turn comes. It fails if their order contradicts itself.
func (r *Run) Prepare(except ...*Pass) error { return r.prepare(false, anyOp, except) }

// Optimize is [Run.Prepare] with the preparations that optimize.
func (r *Run) Optimize(except ...*Pass) error { return r.prepare(true, anyOp, except) }

// PrepareFor is [Run.Prepare] for a target that takes some ops as they are. Only those that are unfit call for a pass.
func (r *Run) PrepareFor(unfit func(op *mlir.Op) bool, except ...*Pass) error {
	return r.prepare(false, unfit, except)
}

func anyOp(*mlir.Op) bool { return true }

func (r *Run) prepare(optimize bool, unfit func(op *mlir.Op) bool, except []*Pass) error {
	all, err := preparationsOf(r.Op.Context())
	if err != nil {
		return err
	}
	for _, p := range all {
		if p.Optimizes && !optimize || slices.Contains(except, p.Pass) || !p.isNeeded(r, unfit) {
			continue
		}
		if err := r.Apply(p.Pass); err != nil {
			return err
		}
	}
	return nil
}

func (p *preparation) isNeeded(r *Run, unfit func(*mlir.Op) bool) bool {
	needs := p.If
	if needs == nil {
		needs = func(op *mlir.Op) bool { return op.Def() != nil && op.Info().Dialect().Def() == p.dialect }
	}
	for op := range r.Op.Walk() {
		r.Poll()
		if needs(op) && unfit(op) {
			return true
		}
	}
	return false
}

// precedes reports whether p must run before q, and why.
func (p *preparation) precedes(q *preparation) (reason string, must bool) {
	if q.previous == p {
		return "it is listed first", true
	}
	before, isBefore := p.Before[q.dialect]
	after, isAfter := q.After[p.dialect]
	return cmp.Or(before, after), p != q && (isBefore || isAfter)
}

// preparationsOf puts each preparation, from the last plugin's on, right after those that must precede it.
func preparationsOf(ctx *mlir.Context) (ordered []*preparation, err error) {
	all := slices.Collect(mlir.AllAttached[*preparation](ctx.Dialect(mlir.Builtin.Name)))
	slices.Reverse(all)
	var place func(q *preparation, waiting []*preparation)
	place = func(q *preparation, waiting []*preparation) {
		if err != nil || slices.Contains(ordered, q) {
			return
		}
		if i := slices.Index(waiting, q); i >= 0 {
			err = contradiction(append(waiting[i:], q))
			return
		}
		for _, p := range all {
			if _, must := p.precedes(q); must {
				place(p, append(waiting, q))
			}
		}
		ordered = append(ordered, q)
	}
	for _, q := range all {
		place(q, nil)
	}
	return ordered, err
}

// contradiction describes a cycle, in which each preparation must precede the one before it.
func contradiction(cycle []*preparation) error {
	var steps []string
	for i := len(cycle) - 1; i > 0; i-- {
		reason, _ := cycle[i].precedes(cycle[i-1])
		steps = append(steps, fmt.Sprintf("'%s' before '%s' (%s)", cycle[i].Pass.Name, cycle[i-1].Pass.Name, reason))
	}
	return fmt.Errorf("no order of preparations has %s", strings.Join(steps, " and "))
}
