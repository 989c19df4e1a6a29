package rewrite

import (
	"context"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// greedy is the state of one goroutine in a run of a Driver.
type greedy struct {
	*Driver
	r        *Rewriter
	work     worklist
	patterns map[*mlir.OpInfo][]*Pattern
	batches  map[*mlir.OpInfo][]batch
	// positions and chosen are room for a shortlist.
	positions []int
	chosen    []*Pattern
	// settled has the ops whose regions need no visit.
	settled   mlir.Table[*mlir.Op, bool]
	history   history
	constants Constants
}

const (
	defaultRounds = 10
	// A round may take this many steps for each op that it starts with, and some more.
	stepsPerOp    = 64
	spareSteps    = 10_000
	stepsPerNewOp = 4
)

func (d *Driver) start(ctx context.Context, ir *mlir.Context) *greedy {
	g := &greedy{Driver: d, r: NewRewriter(ir), patterns: map[*mlir.OpInfo][]*Pattern{}, batches: map[*mlir.OpInfo][]batch{}}
	g.r.work, g.r.settled = &g.work, &g.settled
	g.r.Watch(d.Watcher)
	g.r.CancelOn(ctx)
	return g
}

func (g *greedy) settleRegions(root *mlir.Op) error {
	defer func() { parallel.Blame(recover(), g.r.rule, g.r.subject) }()
	var errs []error
	for _, region := range root.Regions() {
		if !region.Empty() {
			errs = append(errs, g.settle(region))
		}
	}
	return gravest(errs)
}

func (g *greedy) settle(region *mlir.Region) error {
	g.work.scope, g.work.local = region, g.Local
	g.history.clear()
	rounds := g.MaxRounds
	if rounds == 0 {
		rounds = defaultRounds
	}
	for round := 0; round != rounds; round++ {
		g.fillWorklist(region)
		edits := g.r.edits
		if g.Regions != NoSimplification {
			// Code that cannot run may use its own results, on which folds would loop.
			g.r.Attempt(RegionsRule, region.Parent(), func() { g.r.EraseUnreachable(region) })
		}
		if err := g.drainWorklist(); err != nil {
			return err
		}
		if g.Regions != NoSimplification {
			g.r.Attempt(RegionsRule, region.Parent(), func() { g.r.SimplifyRegion(region, g.Regions) })
		}
		if g.r.edits == edits || g.Once {
			return g.r.stopped
		}
		g.settled.Clear() // An edit outside a symbol may matter inside it.
	}
	return g.history.unsettled(fmt.Sprintf("in %d rounds", rounds), false)
}

func (g *greedy) fillWorklist(region *mlir.Region) {
	g.work.clear()
	g.constants.forget()
	g.listOps(region)
	if !g.BottomUp {
		slices.Reverse(g.work.stack)
	}
}

func (g *greedy) listOps(region *mlir.Region) {
	for op := range region.Ops() {
		if !g.BottomUp {
			g.list(op)
		}
		for _, inner := range g.r.openRegions(op) {
			g.listOps(inner)
		}
		if g.BottomUp {
			g.list(op)
		}
	}
}

func (g *greedy) list(op *mlir.Op) {
	constant := op.Has(mlir.ConstantLike)
	if constant && !g.KeepConstants {
		g.r.Attempt(ConstantsRule, op, func() { g.constants.Unique(g.r, op) })
	}
	switch {
	case op.Erased():
	case g.BottomUp || constant:
		g.work.add(op)
	default:
		g.work.push(op) // Those around it are listed already.
	}
}

func (g *greedy) drainWorklist() error {
	budget := stepsPerOp*len(g.work.stack) + spareSteps + g.MaxRewrites
	start, rewrites, bursts := g.history.count, 0, len(g.work.stack)
	for g.r.stopped == nil && (g.MaxRewrites <= 0 || rewrites < g.MaxRewrites) {
		g.r.poller.Poll()
		if g.MaxRewrites >= 0 && g.history.count-start > budget {
			return g.history.unsettled(fmt.Sprintf("in %d steps", budget), true)
		}
		op := g.work.pop()
		if op == nil {
			break
		}
		waiting := len(g.work.stack)
		if !g.eraseIfDead(op) && !g.fold(op) && g.applyPattern(op) {
			rewrites++
			// A pattern may write one op out as thousands, each of which then folds. A cycle of those still runs out of bursts.
			if added := len(g.work.stack) - waiting; added > stepsPerOp && bursts > 0 {
				budget, bursts = budget+stepsPerNewOp*added, bursts-1
			}
		}
	}
	return g.r.stopped
}

func (g *greedy) eraseIfDead(op *mlir.Op) bool {
	return !g.KeepDeadOps && mlir.IsDead(op) && g.r.Attempt(DeadOpRule, op, func() { g.r.Erase(op) })
}

func (g *greedy) fold(op *mlir.Op) bool {
	folded := !g.NoFolding && g.r.Attempt(FoldRule, op, func() { g.r.fold(op) })
	if folded {
		g.history.add(FoldRule, op)
	}
	return folded
}

func (g *greedy) applyPattern(op *mlir.Op) bool {
	for _, b := range g.batchesFor(op.Info()) {
		for _, p := range g.shortlist(b, op) {
			if g.r.try(p, op) {
				g.history.add(p.name, op)
				return true
			}
		}
	}
	return false
}

func (g *greedy) patternsFor(info *mlir.OpInfo) []*Pattern {
	patterns, known := g.patterns[info]
	if known {
		return patterns
	}
	if g.Canonical {
		patterns = slices.Collect(CanonicalPatterns(info))
	}
	for _, p := range g.Patterns {
		if p.AppliesTo(info) {
			patterns = append(patterns, p)
		}
	}
	if g.Select != nil {
		patterns = slices.DeleteFunc(patterns, func(p *Pattern) bool { return !g.Select(p) })
	}
	sortByBenefit(patterns)
	g.patterns[info] = patterns
	return patterns
}

func (g *greedy) patternNames(op *mlir.Op) (names []string) {
	for _, p := range g.patternsFor(op.Info()) {
		names = append(names, p.name)
	}
	return names
}
