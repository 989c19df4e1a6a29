// Package saturate searches for the cheapest form of a program that a file of rules can reach, by equality saturation.
//
// The ops without effects go into an e-graph, where rules add to what is there instead of replacing it. All other ops stay where
// they are. If the rules are right, so is the result: two sides of a rule count as equal only if that is known, and otherwise
// the right side only refines the left. The manual's page on saturation has the details.
package saturate

import (
	"cmp"
	"context"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/egraph"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A Config says how to saturate. Only Rules is needed.
type Config struct {
	Rules *rules.File
	// Cost returns the cost of an op, which must not be negative. The op is a sample: its operands are constants, or else only have a
	// type and what [Analysis.Of] says. Without Cost, each op but a constant costs 1.
	Cost func(op *mlir.Op) float64
	// Analyses are those that Cost and the predicates of the rules may ask.
	Analyses []AnyAnalysis
	// MaxNodes bounds each graph. Zero means 10,000 more than four times what it starts with.
	MaxNodes int
	// MaxRounds bounds the rounds in which all rules are applied. Zero means 30.
	MaxRounds int
	// Draw asks for [Report.Picture].
	Draw bool
}

const (
	spareNodes    = 10_000
	defaultRounds = 30
)

// Pinned keeps the ops of a definition that it is attached to out of the graph. It is for those without effects that
// may give another result each time, as llvm.freeze may.
type Pinned struct{}

// A Report tells of the graph for one scope.
type Report struct {
	// Op holds the scope, and is a function as a rule.
	Op *mlir.Op
	egraph.Report
	Classes, Nodes int
	// Before and After are the costs of the ops in the graph. Nothing has changed unless After is lower.
	Before, After float64
	// Picture is the graph in Graphviz's language.
	Picture string
}

// A Saturator has rules made ready for saturation. Many goroutines may use it, on IR that is isolated from each other.
type Saturator struct {
	config  Config
	rules   []*rule
	kinds   map[shape]egraph.Kind
	named   map[*mlir.OpInfo]bool
	leftOut mlir.Diagnostics
}

// New returns a saturator for IR of the context that the rules were read in.
func New(c Config) *Saturator {
	s := &Saturator{config: c, kinds: map[shape]egraph.Kind{}, named: map[*mlir.OpInfo]bool{}}
	for _, r := range c.Rules.Rules() {
		s.addRule(r)
	}
	for _, each := range c.Rules.Opaque() {
		s.leaveOut(each.Name, each.Loc, each.Reason.Error())
	}
	return s
}

// LeftOut returns a warning for each rule that cannot work in a graph.
func (s *Saturator) LeftOut() mlir.Diagnostics { return s.leftOut }

// Run saturates all scopes in root, and returns a report for each that has anything to put in a graph.
func (s *Saturator) Run(ctx context.Context, root mlir.OpLike) (reports []Report, err error) {
	r := rewrite.NewRewriter(root.Op().Context())
	for scopes := []*mlir.Op{root.Op()}; len(scopes) > 0; scopes = scopes[1:] {
		report, inner, err := s.Scope(ctx, r, scopes[0])
		if err != nil {
			return reports, err
		}
		if report.Nodes > 0 {
			reports = append(reports, report)
		}
		scopes = append(scopes, inner...)
	}
	return reports, nil
}

// Scope saturates the regions of op as one graph, but for the ops in them that may be isolated from above, which it returns.
// It edits through r. If r has listeners, each attempt is named by the chain of rules that led to its edits. If a watcher
// stops r, that is the error.
func (s *Saturator) Scope(ctx context.Context, r *rewrite.Rewriter, op *mlir.Op) (report Report, inner []*mlir.Op, err error) {
	defer cancel.Catch(&err)
	u := newScope(s, op, cancel.On(ctx), r.Listening())
	report.Op, inner = op, u.inner
	if len(u.originals) == 0 {
		return report, inner, nil
	}
	for _, a := range s.config.Analyses {
		defer a.start(u)()
	}
	u.graph.Rebuild()
	_, nodes := u.graph.Size()
	limits := egraph.Limits{Nodes: cmp.Or(s.config.MaxNodes, spareNodes+4*nodes), Rounds: cmp.Or(s.config.MaxRounds, defaultRounds)}
	report.Report, err = u.graph.Run(ctx, u.graphRules(), limits)
	if err = cmp.Or(err, u.contradiction); err != nil {
		return report, nil, err
	}
	report.Classes, report.Nodes = u.graph.Size()
	selection := u.graph.Extract(u.roots(), u.cost, u.poller.Poll)
	if s.config.Draw {
		report.Picture = u.graph.Dot(u.title(), u.describe, selection)
	}
	p := newPlan(u, selection)
	report.Before, report.After = p.costs()
	if report.After < report.Before-noise*report.Before {
		p.carryOut(r)
	} else {
		report.After = report.Before
	}
	return report, inner, r.Stopped()
}

// noise is the part of a sum of costs that may be due to its order.
const noise = 1e-10
