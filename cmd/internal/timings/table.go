package main

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

type table struct {
	title string
	rows  []row
}

func tables() []table {
	return []table{{"Passes", passRows()}, {"Commands", commandRows()}, {"Packages", libraryRows()}}
}

func (t table) write(w io.Writer, b *bench, chosen *regexp.Regexp) error {
	rows := slices.DeleteFunc(t.rows, func(r row) bool { return !chosen.MatchString(r.name) })
	if len(rows) == 0 {
		return nil
	}
	// The last table has only calls from Go.
	heads := []string{"", "input", "steps", "from Go", "from the shell", "times as fast as mlir-opt"}
	if rows[0].args == nil {
		heads = heads[:4]
	}
	fmt.Fprintf(w, "\n## %s\n\n| %s |\n|%s\n", t.title, strings.Join(heads, " | "), strings.Repeat("---|", len(heads)))
	for _, r := range rows {
		cells, err := b.cells(r)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells[:len(heads)], " | "))
	}
	return nil
}

func (b *bench) cells(r row) ([]string, error) {
	steps := int(*scale * float64(r.steps))
	input, count, sizes := r.input, strconv.Itoa(steps), shapes(steps)
	if r.steps == 0 {
		input, count, sizes = "", "", sizes[:1]
	}
	if _, err := exec.LookPath(r.needs); r.needs != "" && err != nil {
		sizes = nil
	}
	var figures figures
	for _, s := range sizes {
		if err := figures.add(b, r, s); err != nil {
			return nil, fmt.Errorf("%s, %s: %w", r.name, s.name, err)
		}
	}
	join := func(list []string) string { return strings.Join(list, " / ") }
	return []string{r.name, input, count, join(figures.fromGo), join(figures.fromShell), join(figures.ratios)}, nil
}

// figures are those of one row, for each shape.
type figures struct{ fromGo, fromShell, ratios []string }

func (f *figures) add(b *bench, r row, s shape) error {
	if err := b.enter(r, s); err != nil {
		return err
	}
	took, err := b.fromGo(r)
	if err != nil {
		return err
	}
	f.fromGo = append(f.fromGo, milliseconds(took))
	if r.args == nil {
		return nil
	}
	if err := b.enter(r, s); err != nil {
		return err
	}
	start := time.Now()
	ours, err := b.fromShell(b.gomlir, r.args, r.exitCode, "out", time.Minute)
	if err != nil {
		return err
	}
	f.fromShell = append(f.fromShell, milliseconds(ours))
	if args, ok := b.upstreamArgs(r); ok {
		const patience = 10
		theirs, err := b.fromShell(b.upstream, args, 0, "upstream", patience*time.Since(start))
		switch ratio := float64(theirs) / float64(ours); {
		case errors.Is(err, errTooSlow):
			f.ratios = append(f.ratios, fmt.Sprintf(">%.0f", ratio))
		case err != nil:
			f.ratios = append(f.ratios, "fails")
		default:
			f.ratios = append(f.ratios, fmt.Sprintf("%.1f", ratio))
		}
	}
	return nil
}

func milliseconds(d time.Duration) string {
	digits := 0
	if d < 10*time.Millisecond {
		digits = 1
	}
	return strconv.FormatFloat(d.Seconds()*1000, 'f', digits, 64)
}
