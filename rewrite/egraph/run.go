package egraph

import (
	"context"
	"math"
)

// A Rule adds to a graph wherever a pattern matches.
type Rule struct {
	Name string
	// Pattern is nil for a rule that is given each node, from the oldest on, at position 0.
	Pattern *Pattern
	// Apply adds nodes, and ends with [Match.Equate] or [Match.Refine] if the rule applies.
	Apply func(*Match)
	// Volatile says that Apply reads more than the match, such as an analysis. Otherwise it may be given each match only once.
	Volatile bool
}

// Limits bound [Graph.Run]. Both must be positive.
type Limits struct{ Nodes, Rounds int }

// An Outcome says why [Graph.Run] ended.
type Outcome uint8

// The outcomes. TooManyMatches is about the work that the limit on nodes allows a rule in a round.
const (
	Saturated Outcome = iota
	TooManyNodes
	TooManyRounds
	TooManyMatches
)

// A Report is what came of [Graph.Run].
type Report struct {
	Outcome Outcome
	Rounds  int
	// Busiest is the name of the rule that added the most nodes.
	Busiest string
}

const (
	// In a round a rule may add this part of the nodes that are allowed. If it does, it rests, and may then add twice as many.
	firstShare = 16
	leastShare = 64
	// A run is roomy if its graph may grow this much.
	roomy, roomyPerNode = 50_000, 32
	// A rule pauses when it has made this many classes, or this part of the nodes if that is more.
	leastPause, pauseShare = 500, 64
	mostPauses             = 64
	// fuelPerNode is how many nodes a rule may try in a round, for each that the graph may have.
	fuelPerNode = 200
	// A search asks whether it is cancelled whenever it has used this much fuel.
	fuelPortion = 1 << 16
)

// A career is what a run knows of a rule.
type career struct {
	// seen and seenAt are for the next [search].
	seen   int32
	seenAt []int32
	// allowance is the nodes that it may still add in this round.
	rests, restsUntil, added, allowance int
	// exhausted says that the rule has more matches than a round allows.
	exhausted bool
}

type run struct {
	ctx     context.Context
	limits  Limits
	search  search
	careers []career
	// unspent is the fuel that the running search has not been given yet.
	unspent int
}

// Run applies the rules in rounds until they add nothing, or a limit is reached. A rule that adds very many nodes rests for
// some rounds, so that it does not crowd out the others. The error is the cause of ctx, and the graph is sound even then.
func (g *Graph) Run(ctx context.Context, rules []Rule, limits Limits) (report Report, err error) {
	limits.Nodes = min(limits.Nodes, math.MaxInt32/4)
	r := &run{ctx: ctx, limits: limits, careers: make([]career, len(rules))}
	r.search.graph, r.search.refuel = g, r.refuel
	g.room = limits.Nodes
	g.index.smallFirst = limits.Nodes >= roomy+roomyPerNode*len(g.live)
	defer func() { g.room = 0 }()
	g.Rebuild()
	report.Outcome = TooManyRounds
	for report.Rounds < limits.Rounds {
		// One round on a full graph still finds what needs no new node, such as all that cancels.
		changes, refused, wasFull := g.changes, g.refused, len(g.live) >= limits.Nodes
		resting := r.round(rules, report.Rounds, false)
		if g.changes == changes && resting {
			r.round(rules, report.Rounds, true)
		}
		report.Rounds++
		idle := g.changes == changes
		if ctx.Err() != nil {
			return report, context.Cause(ctx)
		}
		if g.refused > refused && (idle || wasFull && len(g.live) >= limits.Nodes-limits.Nodes/firstShare) {
			report.Outcome = TooManyNodes
			break
		}
		if idle {
			report.Outcome = Saturated
			break
		}
	}
	most := 0
	for i, c := range r.careers {
		if c.added > most {
			most, report.Busiest = c.added, rules[i].Name
		}
		if c.exhausted && report.Outcome == Saturated {
			report.Outcome = TooManyMatches
		}
	}
	return report, nil
}

// round applies the rules that do not rest, or else those that do, and reports whether it left any out.
//
// Most new classes soon turn out to be equal to others. So in a roomy run a rule that makes many pauses for a rebuild, and starts
// again with the small terms, which merges those classes before more is built on them. Other runs are likely to stop early, and do
// better to stay near the terms that they were given.
func (r *run) round(rules []Rule, round int, wake bool) (skipped bool) {
	g := r.search.graph
	var due []int
	for i := range rules {
		c := &r.careers[i]
		c.allowance = max(r.limits.Nodes/firstShare, leastShare) << min(c.rests, firstShare)
		if (c.restsUntil > round) != wake {
			skipped = true
		} else if !c.exhausted {
			due = append(due, i)
		}
	}
	for pass, paused := 0, true; paused && pass < mostPauses && r.ctx.Err() == nil; pass++ {
		paused = false
		for _, i := range due {
			c, p := &r.careers[i], rules[i].Pattern
			if c.allowance > 0 && (p == nil || int(p.steps[0].kind) < len(g.index.kinds)) {
				r.apply(&rules[i], c, round)
				paused = paused || r.search.paused
			}
		}
		g.Rebuild()
	}
	return skipped
}

func (r *run) apply(rule *Rule, c *career, round int) {
	s, g := &r.search, r.search.graph
	nodes, refused := len(g.live), g.refused
	s.rule, s.seen, s.seenAt, s.done, s.stopped, s.paused = rule, c.seen, c.seenAt, 0, false, false
	s.fuel, r.unspent = 0, fuelPerNode*max(r.limits.Nodes, nodes)
	s.mostNodes, s.mostClasses = nodes+c.allowance, g.classes+max(leastPause, nodes/pauseShare)
	if !g.index.smallFirst {
		s.mostClasses = math.MaxInt
	}
	if rule.Pattern == nil {
		s.mostNodes = math.MaxInt // It adds no more than in proportion to what is there.
	}
	s.run()
	c.added += len(g.live) - nodes
	if rule.Pattern != nil {
		c.allowance -= len(g.live) - nodes
	}
	switch {
	case c.allowance <= 0:
		c.rests++
		c.restsUntil = round + 1 + min(c.rests, 3)
	case s.stopped:
		c.exhausted, c.allowance = true, 0
	}
	switch {
	case rule.Volatile, g.refused > refused:
	case !s.stopped && !s.paused:
		c.seen, c.seenAt = g.clock-1, nil
	case rule.Pattern != nil:
		c.seenAt = append(c.seenAt, make([]int32, len(g.nodes)-len(c.seenAt))...)
		for _, at := range g.index.kinds[rule.Pattern.steps[0].kind][:s.done] {
			c.seenAt[g.index.members[at].id] = g.clock - 1
		}
	}
}

func (r *run) refuel() int {
	if r.ctx.Err() != nil {
		return 0
	}
	portion := max(min(r.unspent, fuelPortion), 0)
	r.unspent -= portion - r.search.fuel
	return portion
}
