package watch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// WhyNot finds out why a pattern did not apply to the ops that it is for.
type WhyNot struct {
	// Pattern is the pattern's name.
	Pattern string

	patterns   func(*mlir.Op) []string
	candidates []*candidate
	byOp       map[*mlir.Op]*candidate
	others     map[string]bool
	hits       int
}

type candidate struct {
	op *mlir.Op
	// reason is empty once the pattern has applied.
	reason string
	tried  bool
}

// Hear follows the ops that the pattern is for.
func (w *WhyNot) Hear(e rewrite.Event) {
	switch e.Kind {
	case rewrite.Started:
		w.patterns = e.Patterns
		if w.byOp == nil {
			w.byOp, w.others = map[*mlir.Op]*candidate{}, map[string]bool{}
		}
	case rewrite.Erasing:
		if c := w.candidate(e); c != nil && !c.tried {
			c.reason = fmt.Sprintf("it was not tried, because '%s' removed the op first", e.Rule)
		}
	case rewrite.Trying:
		if c := w.candidate(e); c != nil && e.Rule == w.Pattern {
			c.tried = true
		}
	case rewrite.Declined:
		if c := w.byOp[e.Op]; c != nil && c.reason != "" && e.Rule == w.Pattern {
			c.reason = cmp.Or(e.Reason, "it gave no reason")
		}
	case rewrite.Applied:
		if c := w.byOp[e.Op]; c != nil && e.Rule == w.Pattern {
			c.reason = ""
			w.hits++
		}
	}
}

// candidate returns the record of the event's op, or nil if the pattern is not for it.
func (w *WhyNot) candidate(e rewrite.Event) *candidate {
	if c := w.byOp[e.Op]; c != nil || w.patterns == nil {
		return c
	}
	names := w.patterns(e.Op)
	if e.Rule != w.Pattern && !slices.Contains(names, w.Pattern) || e.Kind == rewrite.Erasing && !slices.Contains(names, w.Pattern) {
		for _, name := range names {
			w.others[name] = true
		}
		return nil
	}
	c := &candidate{op: e.Op, reason: "it was not tried"}
	w.byOp[e.Op], w.candidates = c, append(w.candidates, c)
	return c
}

// Allow allows everything.
func (*WhyNot) Allow(rewrite.Event) error { return nil }

// Remarks returns one for each op that the pattern never applied to, with the last reason.
func (w *WhyNot) Remarks() (remarks mlir.Diagnostics) {
	for _, c := range w.candidates {
		if c.reason != "" {
			message := fmt.Sprintf("'%s' did not apply to '%s': %s", w.Pattern, c.op.Name(), c.reason)
			remarks = append(remarks, &mlir.Diagnostic{Severity: mlir.Remark, Loc: c.op.Loc(), Message: message})
		}
	}
	return remarks
}

// Summary says in a sentence how often the pattern applied, or that it had no chance to.
func (w *WhyNot) Summary() string {
	if len(w.candidates) == 0 {
		return fmt.Sprintf("no pass had a pattern '%s' for any of the ops%s", w.Pattern, suggest.Hint(w.Pattern, maps.Keys(w.others)))
	}
	return fmt.Sprintf("'%s': candidates: %d, rewrites: %d", w.Pattern, len(w.candidates), w.hits)
}
