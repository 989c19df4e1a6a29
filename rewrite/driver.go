package rewrite

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// Apply rewrites the ops inside root by the patterns, as the zero [Driver] does.
func Apply(root mlir.OpLike, patterns ...*Pattern) error {
	_, err := (&Driver{Patterns: patterns}).Run(context.Background(), root)
	return err
}

// Canonicalize rewrites the ops inside root by their canonical patterns.
func Canonicalize(root mlir.OpLike) error {
	_, err := (&Driver{Canonical: true}).Run(context.Background(), root)
	return err
}

// A Driver applies patterns greedily. In each round it visits every op, and again
// those near a change; it erases a dead op, or else folds it, or else applies the
// first pattern that will. It stops after a round without change.
//
// Many goroutines may run one Driver, on IR that is isolated from each other.
type Driver struct {
	Patterns []*Pattern
	// Canonical adds the patterns that were given to [DefineCanonical], before Patterns.
	Canonical bool
	// Select, if set, leaves out the patterns for which it is false.
	Select func(*Pattern) bool

	// BottomUp visits the last op first.
	BottomUp bool
	// Local leaves the ops around a change to the next round. Where those are wide or deep, that takes far less time.
	Local bool
	// NoFolding leaves folds out.
	NoFolding bool
	// KeepConstants leaves constants where they are, instead of hoisting one of each.
	KeepConstants bool
	// KeepDeadOps leaves out the removal of dead ops as they are visited.
	KeepDeadOps bool
	// Regions says how far regions are simplified after each round.
	Regions Simplification

	// Once stops after the first round, for patterns that leave nothing to do in a second.
	Once bool
	// MaxRounds limits the rounds. Zero means 10, and a negative number no limit.
	MaxRounds int
	// MaxRewrites limits the patterns applied in a round. Zero means a limit that
	// grows with the IR and that only a cycle reaches, and a negative number none.
	MaxRewrites int

	// Parallel first settles each isolated symbol directly in the root on its own, on many goroutines
	// unless there is a Watcher. Patterns must then keep to the symbol that their op is in.
	Parallel bool
	// Watcher, if set, hears of every attempt and edit, and may forbid attempts.
	Watcher Watcher
}

// Run rewrites the ops inside root, and reports whether any changed.
func (d *Driver) Run(ctx context.Context, root mlir.OpLike) (changed bool, err error) {
	op := root.Op()
	ctx, leave := cancel.Enter(ctx, op)
	defer leave()
	defer cancel.Catch(&err)
	changed = true // which is the safe answer if the run is cancelled
	var symbols []*mlir.Op
	if d.Parallel {
		symbols = isolatedSymbols(op)
	}
	workers := make([]*greedy, op.Context().Workers())
	if d.Watcher != nil {
		workers = workers[:1]
	}
	workers[0] = d.start(ctx, op.Context())
	if d.Watcher != nil {
		d.Watcher.Hear(Event{Kind: Started, Op: op, Patterns: workers[0].patternNames})
	}
	errs := make([]error, len(symbols))
	parallel.Each(len(workers), len(symbols), func(worker, i int) {
		if workers[worker] == nil {
			workers[worker] = d.start(ctx, op.Context())
		}
		errs[i] = workers[worker].settleRegions(symbols[i])
	})
	g := workers[0]
	for _, symbol := range symbols {
		g.settled.Set(symbol, true)
	}
	err = gravest(append(errs, g.settleRegions(op)))
	return slices.ContainsFunc(workers, func(g *greedy) bool { return g != nil && g.r.edits > 0 }), err
}

func isolatedSymbols(root *mlir.Op) (symbols []*mlir.Op) {
	for _, region := range root.Regions() {
		for op := range region.Ops() {
			if op.Has(mlir.Symbol) && op.Has(mlir.IsolatedFromAbove) {
				symbols = append(symbols, op)
			}
		}
	}
	return symbols
}

// gravest returns the first error, or a later one if the first only ran out of rounds.
func gravest(errs []error) (mild error) {
	for _, err := range errs {
		if unsettled, ok := errors.AsType[*UnsettledError](err); ok && !unsettled.Endless {
			mild = cmp.Or(mild, err)
		} else if err != nil {
			return err
		}
	}
	return mild
}
