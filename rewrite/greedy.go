package rewrite

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	// Canonical adds the patterns that were given to [Canonical], before Patterns.
	Canonical bool
	// Select, if set, leaves out the patterns for which it is false.
	Select func(*Pattern) bool

	// BottomUp visits the last op first.
	BottomUp bool
	// NoFolding leaves folds out.
	NoFolding bool
	// KeepConstants leaves constants where they are, instead of hoisting one of each.
	KeepConstants bool
	// KeepDeadOps leaves out the removal of dead ops as they are visited.
	KeepDeadOps bool
	// Regions says how far regions are simplified after each round.
	Regions Simplification

	// MaxRounds limits the rounds. Zero means 10, and a negative number no limit.
	MaxRounds int
	// MaxRewrites limits the patterns applied in a round. Zero means a limit that
	// grows with the IR and that only a cycle reaches, and a negative number none.
	MaxRewrites int

	// Listener, if set, hears of every attempt and edit.
	Listener Listener
	// Allow, if set, is asked before each attempt of a pattern or of one of the
	// driver's own rules, and may forbid it.
	Allow func(rule string, op *mlir.Op) bool
}

// An UnsettledError says that a [Driver] reached one of its limits. The IR is then
// as valid as the patterns leave it.
type UnsettledError struct {
	// Loc is where the last rewrite was.
	Loc mlir.Location
	// Rules has the sorted names of the last rules that applied.
	Rules []string

	limit string
}

func (e *UnsettledError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the error as a [*mlir.Diagnostic].
func (e *UnsettledError) Unwrap() error {
	if len(e.Rules) == 0 {
		return mlir.Errorf(e.Loc, "rewriting did not settle %s", e.limit)
	}
	return mlir.Errorf(e.Loc, "rewriting did not settle %s; the last rules to apply were %s", e.limit, strings.Join(e.Rules, ", "))
}

// Run rewrites the ops inside root, and reports whether any changed.
func (d *Driver) Run(ctx context.Context, root mlir.OpLike) (changed bool, err error) {
	g := &greedy{Driver: d, ctx: ctx, r: NewRewriter(root.Op().Context()), patterns: map[*mlir.OpInfo][]*Pattern{}}
	g.r.work = &g.work
	g.r.Listen(d.Listener)
	for _, region := range root.Op().Regions() {
		if regionErr := g.settle(region); err == nil {
			err = regionErr
		}
	}
	return g.r.edits > 0, err
}

// greedy is the state of one run of a Driver.
type greedy struct {
	*Driver
	ctx      context.Context
	r        *Rewriter
	work     worklist
	patterns map[*mlir.OpInfo][]*Pattern
	// recent is a ring of the last rules that applied, to name a cycle by.
	recent  [64]string
	applied int
	lastLoc mlir.Location
}

const (
	defaultRounds = 10
	// A round may take this many steps for each op that it starts with, and some more.
	stepsPerOp = 64
	spareSteps = 100_000
)

func (g *greedy) settle(region *mlir.Region) error {
	g.work.scope = region
	rounds := g.MaxRounds
	if rounds == 0 {
		rounds = defaultRounds
	}
	for round := 0; round != rounds; round++ {
		g.fillWorklist(region)
		edits := g.r.edits
		if g.Regions != NoSimplification {
			// Code that cannot run may use its own results, on which folds would loop.
			g.attempt(RegionsRule, region.Parent(), func() { g.r.eraseUnreachable(region) })
		}
		if err := g.drainWorklist(); err != nil {
			return err
		}
		if g.Regions != NoSimplification {
			g.attempt(RegionsRule, region.Parent(), func() { g.r.SimplifyRegion(region, g.Regions) })
		}
		if g.r.edits == edits {
			return nil
		}
	}
	return g.unsettled(fmt.Sprintf("in %d rounds", rounds))
}

func (g *greedy) fillWorklist(region *mlir.Region) {
	g.work.clear()
	var constants Constants
	list := func(op *mlir.Op) {
		if !g.KeepConstants && op.Has(mlir.ConstantLike) && g.allowed(ConstantsRule, op) {
			edits := g.r.begin(ConstantsRule, op)
			constants.Unique(g.r, op)
			g.r.end(op, edits)
		}
		switch {
		case op.Erased():
		case g.BottomUp || op.Has(mlir.ConstantLike):
			g.work.add(op)
		default:
			g.work.push(op) // Those around it are listed already.
		}
	}
	if g.BottomUp {
		for outer := range region.Ops() {
			for op := range outer.WalkPost() {
				list(op)
			}
		}
		return
	}
	for op := range region.Walk() {
		list(op)
	}
	slices.Reverse(g.work.stack)
}

func (g *greedy) drainWorklist() error {
	const cancelInterval = 1024
	budget := stepsPerOp*len(g.work.stack) + spareSteps
	start, rewrites := g.applied, 0
	for visits := 0; g.MaxRewrites <= 0 || rewrites < g.MaxRewrites; visits++ {
		if visits%cancelInterval == 0 && g.ctx.Err() != nil {
			return context.Cause(g.ctx)
		}
		if g.MaxRewrites >= 0 && g.applied-start > budget+g.MaxRewrites {
			return g.unsettled(fmt.Sprintf("in %d steps", budget+g.MaxRewrites))
		}
		op := g.work.pop()
		if op == nil {
			break
		}
		if !g.eraseIfDead(op) && !g.fold(op) && g.applyPattern(op) {
			rewrites++
		}
	}
	return nil
}

func (g *greedy) allowed(rule string, op *mlir.Op) bool { return g.Allow == nil || g.Allow(rule, op) }

func (g *greedy) attempt(rule string, op *mlir.Op, edit func()) bool {
	if !g.allowed(rule, op) {
		return false
	}
	edits := g.r.begin(rule, op)
	edit()
	return g.r.end(op, edits)
}

func (g *greedy) eraseIfDead(op *mlir.Op) bool {
	return !g.KeepDeadOps && mlir.IsDead(op) && g.attempt(DeadOpRule, op, func() { g.r.Erase(op) })
}

func (g *greedy) fold(op *mlir.Op) bool {
	return !g.NoFolding && g.attempt(FoldRule, op, func() { g.r.fold(op) }) && g.count(FoldRule, op)
}

func (g *greedy) applyPattern(op *mlir.Op) bool {
	for _, p := range g.patternsFor(op.Info()) {
		if g.allowed(p.name, op) && g.r.try(p, op) {
			return g.count(p.name, op)
		}
	}
	return false
}

func (g *greedy) count(rule string, op *mlir.Op) bool {
	g.recent[g.applied%len(g.recent)], g.lastLoc = rule, op.Loc()
	g.applied++
	return true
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

func (g *greedy) unsettled(limit string) error {
	rules := slices.Clone(g.recent[:min(g.applied, len(g.recent))])
	slices.Sort(rules)
	return &UnsettledError{Loc: g.lastLoc, Rules: slices.Compact(rules), limit: limit}
}
