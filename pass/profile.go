package pass

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A Profile adds up the times and statistics of passes, over any number of runs. The zero value is ready.
type Profile struct {
	root         entry
	verification atomic.Int64
}

// An entry is a step of the pipeline. A nil entry ignores what it is told.
type entry struct {
	name     string
	position int

	mu         sync.Mutex
	time       time.Duration
	statistics map[string]int
	children   []*entry
}

func (p *Profile) top() *entry {
	if p == nil {
		return nil
	}
	return &p.root
}

func (p *Profile) verified(d time.Duration) {
	if p != nil {
		p.verification.Add(int64(d))
	}
}

func (e *entry) child(position int, name string) *entry {
	if e == nil {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	wanted := &entry{name: name, position: position}
	i, found := slices.BinarySearchFunc(e.children, wanted, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.position, b.position), cmp.Compare(a.name, b.name))
	})
	if !found {
		e.children = slices.Insert(e.children, i, wanted)
	}
	return e.children[i]
}

func (e *entry) spend(d time.Duration) {
	if e != nil {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.time += d
	}
}

func (e *entry) count(statistic string, n int) {
	if e == nil {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.statistics == nil {
		e.statistics = map[string]int{}
	}
	e.statistics[statistic] += n
}

// A Record is what a [Profile] knows of one step.
type Record struct {
	// Name is that of a pass, or describes a nested pipeline.
	Name string
	// Depth counts the steps that this one is a part of.
	Depth int
	// Time is wall time, summed over the ops that the step ran on.
	Time       time.Duration
	Statistics map[string]int
}

// Records returns each step, followed by its parts. No pass may be running.
func (p *Profile) Records() []Record { return p.root.appendRecords(nil, 0) }

func (e *entry) appendRecords(list []Record, depth int) []Record {
	for _, child := range e.children {
		list = child.appendRecords(append(list, Record{child.name, depth, child.time, maps.Clone(child.statistics)}), depth+1)
	}
	return list
}

// Verification returns the time that verifying after passes took.
func (p *Profile) Verification() time.Duration { return time.Duration(p.verification.Load()) }

// WriteStatistics writes the pipeline with what each pass counted.
func (p *Profile) WriteStatistics(w io.Writer) {
	fmt.Fprintln(w, "Pass statistics")
	for _, r := range p.Records() {
		indent := strings.Repeat("  ", r.Depth+1)
		fmt.Fprintf(w, "%s%s\n", indent, r.Name)
		for _, name := range slices.Sorted(maps.Keys(r.Statistics)) {
			fmt.Fprintf(w, "%s  (S) %d %s\n", indent, r.Statistics[name], name)
		}
	}
}
