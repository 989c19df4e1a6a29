package watch

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/gomlir/gomlir/rewrite"
)

// Stats counts the attempts of each rule. The zero value is ready.
type Stats struct {
	counts map[string]*Count
}

// A Count says how often a rule was tried, and how often it applied.
type Count struct {
	Rule        string
	Tries, Hits int
}

// Hear counts attempts.
func (s *Stats) Hear(e rewrite.Event) {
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
	if count.Tries++; e.Kind == rewrite.Applied {
		count.Hits++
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
	fmt.Fprintf(w, "%9s %9s  %s\n", "tries", "hits", "rule")
	for _, count := range s.Counts() {
		fmt.Fprintf(w, "%9d %9d  %s\n", count.Tries, count.Hits, count.Rule)
	}
}
