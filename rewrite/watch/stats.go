package watch

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/rewrite"
)

// Stats counts the attempts of each rule. The zero value is ready.
type Stats struct {
	// Cost, if set, measures what the rules save.
	Cost *cost.Model

	counts map[string]*Count
	meter  meter
}

// A Count says how often a rule was tried, and how often it applied.
type Count struct {
	Rule        string
	Tries, Hits int
	// Saved is the sum of what its rewrites saved, if [Stats.Cost] is set.
	Saved cost.Cost
}

// Hear counts attempts.
func (s *Stats) Hear(e rewrite.Event) {
	saved := s.meter.hear(s.Cost, e)
	if e.Kind != rewrite.Applied && e.Kind != rewrite.Declined {
		return
	}
	if s.counts == nil {
		s.counts = map[string]*Count{}
	}
	count := s.counts[e.Rule]
	if count == nil {
		count = &Count{Rule: e.Rule}
		s.counts[e.Rule] = count
	}
	count.Tries++
	if e.Kind == rewrite.Applied {
		count.Hits++
		count.Saved += saved
	}
}

// Allow allows everything.
func (*Stats) Allow(rewrite.Event) error { return nil }

// Counts returns the rules that were tried, those with the most hits first.
func (s *Stats) Counts() []Count {
	var counts []Count
	for _, count := range s.counts {
		counts = append(counts, *count)
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(b.Hits-a.Hits, b.Tries-a.Tries, cmp.Compare(a.Rule, b.Rule)) })
	return counts
}

// Write writes the counts as a table.
func (s *Stats) Write(w io.Writer) {
	row := func(tries, hits, saved, rule string) {
		fmt.Fprintf(w, "%9s %9s", tries, hits)
		if s.Cost != nil {
			fmt.Fprintf(w, " %9s", saved)
		}
		fmt.Fprintf(w, "  %s\n", rule)
	}
	row("tries", "hits", "saved", "rule")
	for _, count := range s.Counts() {
		row(strconv.Itoa(count.Tries), strconv.Itoa(count.Hits), count.Saved.String(), count.Rule)
	}
}
