package tool

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/gomlir/gomlir/pass"
)

type phase int

const (
	parsingPhase phase = iota
	verifyingPhase
	passesPhase
	printingPhase
	phases
)

// A timer adds up the wall time of each phase.
type timer struct {
	last  time.Time
	spent [phases]time.Duration
}

func (t *timer) start() { t.last = time.Now() }

// lap gives the time since the last lap to a phase.
func (t *timer) lap(p phase) {
	now := time.Now()
	t.spent[p] += now.Sub(t.last)
	t.last = now
}

func (t *timer) write(w io.Writer, profile *pass.Profile) {
	var total time.Duration
	for _, d := range t.spent {
		total += d
	}
	row := func(depth int, name string, d time.Duration) {
		fmt.Fprintf(w, "%10.4f (%5.1f%%)  %s%s\n", d.Seconds(), 100*float64(d)/float64(max(total, 1)), strings.Repeat("  ", depth), name)
	}
	fmt.Fprintln(w, "Wall time in seconds; that of passes which ran in parallel is summed")
	for p, name := range [phases]string{"Parser", "Verifier", "Passes", "Output"} {
		row(0, name, t.spent[p])
		if phase(p) == passesPhase && profile.Records() != nil {
			for _, r := range profile.Records() {
				row(r.Depth+1, r.Name, r.Time)
			}
			row(1, "verification", profile.Verification())
		}
	}
	row(0, "Total", total)
}
