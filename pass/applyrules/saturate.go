package applyrules

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/egraph"
	"github.com/gomlir/gomlir/rewrite/saturate"
)

var (
	saturateRules = sourceOption("rules")
	pictureFile   = pass.NewOption("graph", new(album), "write the e-graphs to this file, for Graphviz",
		func(name string) (*album, error) { return &album{name: name}, nil },
		func(a *album) string { return a.name })

	// maxNodes is the option of [Saturate] that bounds the e-graph of each function.
	maxNodes = pass.Int("max-nodes", 0, "the most e-nodes for a function; 0 means 10,000 more than four times its own")
	// maxRounds is the option of [Saturate] that bounds how often the rules are applied.
	maxRounds = pass.Int("max-rounds", 30, "the most rounds in which all rules are applied")
)

// Saturate searches for the cheapest program that the rules of a file can reach. See package [saturate].
var Saturate = &pass.Pass{
	Name:    "saturate",
	Doc:     "finds the cheapest program that the rules of a file can reach, by equality saturation.",
	Options: pass.Options{saturateRules, maxNodes, maxRounds, pictureFile},
	Run:     runSaturate,
}

// Rules returns the setting of [Saturate] that names the file of rules.
func Rules(name string) pass.Setting { return saturateRules.Is(&source{name: name}) }

// A saturation is one run of the pass.
type saturation struct {
	*saturate.Saturator
	pictures *album
	changed  atomic.Bool
}

func runSaturate(r *pass.Run) error {
	if maxNodes.Get(r) < 0 || maxRounds.Get(r) < 1 {
		return errors.New("max-nodes must not be negative, and max-rounds must be positive")
	}
	from := saturateRules.Get(r)
	file, err := from.parse(r.Op.Context(), saturateRules.Name())
	if err != nil {
		return err
	}
	s := &saturation{pictures: pictureFile.Get(r)}
	s.Saturator = saturate.New(saturate.Config{
		Rules: file, Cost: costOn(r.Cost()), MaxNodes: maxNodes.Get(r), MaxRounds: maxRounds.Get(r), Draw: s.pictures.name != "",
	})
	from.warned.Do(func() {
		for _, d := range s.LeftOut() {
			r.Report(d)
		}
	})
	err = s.scope(r, r.Op)
	if !s.changed.Load() {
		r.Unchanged()
	}
	if err != nil {
		return err
	}
	return s.pictures.write()
}

func costOn(model *cost.Model) func(*mlir.Op) float64 {
	if model == nil {
		return nil
	}
	// Of two programs that cost the same, the shorter is better.
	const forBeingThere = 1.0 / 1024
	return func(op *mlir.Op) float64 {
		if c := model.Op(op); c.Known() {
			return float64(c) + forBeingThere
		}
		return 1
	}
}

func (s *saturation) scope(r *pass.Run, op *mlir.Op) error {
	report, inner, err := s.Scope(r.Context(), r.Rewriter(), op)
	if err != nil {
		return err
	}
	if report.After < report.Before {
		s.changed.Store(true)
	}
	r.Count("e-classes", report.Classes)
	r.Count("e-nodes", report.Nodes)
	r.Count("rounds", report.Rounds)
	s.pictures.add(report)
	if report.Outcome != egraph.Saturated {
		r.Report(stoppedEarly(report))
	}
	var isolated []*mlir.Op
	for _, op := range inner {
		if op.Has(mlir.IsolatedFromAbove) {
			isolated = append(isolated, op)
		} else if err := s.scope(r, op); err != nil {
			return err
		}
	}
	return r.Parallel(isolated, func(r *pass.Run) error { return s.scope(r, r.Op) })
}

func stoppedEarly(report saturate.Report) *mlir.Diagnostic {
	limit := maxNodes.Name()
	if report.Outcome == egraph.TooManyRounds {
		limit = maxRounds.Name()
	}
	message := fmt.Sprintf("saturation stopped early at %s, with %d e-nodes in round %d, so there may be a cheaper program",
		limit, report.Nodes, report.Rounds)
	if report.Busiest != "" {
		message += fmt.Sprintf("; '%s' added the most", report.Busiest)
	}
	return &mlir.Diagnostic{Severity: mlir.Warning, Loc: report.Op.Loc(), Message: message}
}

// An album is a file with the pictures of all runs.
type album struct {
	name string

	mu    sync.Mutex
	pages []page
}

type page struct {
	at      mlir.Position
	picture string
}

func (a *album) add(report saturate.Report) {
	if report.Picture == "" {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	at, _ := report.Op.Loc().Position()
	a.pages = append(a.pages, page{at, report.Picture})
}

func (a *album) write() error {
	if a.name == "" {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	slices.SortFunc(a.pages, func(p, q page) int {
		return cmp.Or(cmp.Compare(p.at.Line, q.at.Line), cmp.Compare(p.picture, q.picture))
	})
	var text strings.Builder
	for _, p := range a.pages {
		text.WriteString(p.picture)
	}
	return os.WriteFile(a.name, []byte(text.String()), 0o666)
}
