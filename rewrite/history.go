package rewrite

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// An UnsettledError says that a [Driver] reached one of its limits. The IR is then as valid as the
// patterns leave it.
type UnsettledError struct {
	// Loc is where the last rewrite was.
	Loc mlir.Location
	// Endless tells a single round that would not end from running out of rounds.
	Endless bool
	// Cycle reports whether the last rewrites kept repeating.
	Cycle bool
	// Rules has the rules of the cycle in their order, or else the sorted names of the last that applied.
	Rules []string

	limit string
}

func (e *UnsettledError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the error as a [*mlir.Diagnostic].
func (e *UnsettledError) Unwrap() error {
	switch {
	case e.Cycle:
		return mlir.Errorf(e.Loc, "rewriting did not settle %s; these rules form a cycle: %s -> %s", e.limit,
			strings.Join(e.Rules, " -> "), e.Rules[0])
	case len(e.Rules) > 0:
		return mlir.Errorf(e.Loc, "rewriting did not settle %s; the last rules to apply were %s", e.limit, strings.Join(e.Rules, ", "))
	}
	return mlir.Errorf(e.Loc, "rewriting did not settle %s", e.limit)
}

// A history is a ring of the last rewrites, to name a cycle by.
type history struct {
	steps [128]step
	count int
}

type step struct {
	rule string
	op   *mlir.Op
}

func (h *history) clear() { h.count = 0 }

func (h *history) add(rule string, op *mlir.Op) {
	h.steps[h.count%len(h.steps)] = step{rule, op}
	h.count++
}

func (h *history) unsettled(limit string, endless bool) error {
	e := &UnsettledError{Endless: endless, limit: limit}
	for i := max(h.count-len(h.steps), 0); i < h.count; i++ {
		s := h.steps[i%len(h.steps)]
		if s.rule == FoldRule {
			s.rule += " of " + s.op.Name()
		}
		e.Rules, e.Loc = append(e.Rules, s.rule), s.op.Loc()
	}
	if cycle := repeated(e.Rules); cycle != nil && h.count >= len(h.steps) {
		first := slices.Index(cycle, slices.Min(cycle))
		e.Rules, e.Cycle = slices.Concat(cycle[first:], cycle[:first]), true
	} else {
		slices.Sort(e.Rules)
		e.Rules = slices.Compact(e.Rules)
	}
	return e
}

// repeated returns the shortest list that names is at least two repetitions of, or nil.
func repeated(names []string) []string {
	for period := 1; 2*period <= len(names); period++ {
		if slices.Equal(names[period:], names[:len(names)-period]) {
			return names[:period]
		}
	}
	return nil
}
