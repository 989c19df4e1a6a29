package watch

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Trace describes each rewrite.
type Trace struct {
	// Report is given each rewrite as soon as it is made. See [Text] and [JSON].
	Report func(Rewrite)
	// Cost, if set, measures what each rewrite saves.
	Cost *cost.Model

	meter   meter
	count   int
	listing *asm.Listing
	// The lines of all ops and blocks, as they were before the running attempt.
	ops    mlir.Table[*mlir.Op, string]
	blocks mlir.Table[*mlir.Block, string]
	edits  []rewrite.Event
}

// A Rewrite is one attempt that edited the IR. Its lines keep the names that values had when the driver
// started: see [asm.Listing].
type Rewrite struct {
	// Number counts from 1.
	Number int    `json:"number"`
	Rule   string `json:"rule"`
	// Op is the name of the op that the rule was tried on, and Loc its position as file:line:col.
	Op  string `json:"op"`
	Loc string `json:"loc"`
	// A line that changed is both removed and added.
	Removed []string `json:"removed"`
	Added   []string `json:"added"`
	Moved   []string `json:"moved"`
	// Saved is by how much the cost fell. It is nil if that is unknown, or [Trace.Cost] is.
	Saved *cost.Cost `json:"saved,omitempty"`
}

// Hear collects edits, and reports them when their attempt ends.
func (t *Trace) Hear(e rewrite.Event) {
	saved := t.meter.hear(t.Cost, e)
	switch e.Kind {
	case rewrite.Started:
		t.start(e.Op)
	case rewrite.Trying:
		if t.listing == nil {
			root := e.Op
			for root.Parent() != nil {
				root = root.Parent()
			}
			t.start(root)
		}
	case rewrite.Applied:
		t.finish(e, saved)
	case rewrite.Declined, rewrite.Replacing:
	default:
		t.edits = append(t.edits, e)
	}
}

// Allow allows everything.
func (*Trace) Allow(rewrite.Event) error { return nil }

func (t *Trace) start(root *mlir.Op) {
	*t = Trace{Report: t.Report, Cost: t.Cost, meter: t.meter, count: t.count, listing: asm.NewListing(root)}
	for op := range root.Walk() {
		t.ops.Set(op, t.listing.Op(op))
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				t.blocks.Set(b, t.listing.Block(b))
			}
		}
	}
}

func (t *Trace) finish(applied rewrite.Event, saved cost.Cost) {
	t.count++
	r := Rewrite{t.count, applied.Rule, applied.Op.Name(), "<unknown>", []string{}, []string{}, []string{}, nil}
	if t.Cost != nil && saved.Known() {
		r.Saved = &saved
	}
	if at, ok := applied.Op.Loc().Position(); ok {
		r.Loc = fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Col)
	}
	// The op that was tried leads, if it went.
	if applied.Op.Erased() {
		r.update(t.ops.At(applied.Op), "", false)
	}
	for _, e := range t.edits {
		var line string
		if e.Op != nil {
			if !e.Op.Erased() {
				line = t.listing.Op(e.Op)
			}
			r.update(t.ops.At(e.Op), line, e.Kind == rewrite.Moved)
		} else {
			if !e.Block.Erased() {
				line = t.listing.Block(e.Block)
			}
			r.update(t.blocks.At(e.Block), line, e.Kind == rewrite.BlockMoved)
		}
	}
	t.edits = t.edits[:0]
	t.Report(r)
}

func (r *Rewrite) update(known *string, line string, moved bool) {
	if *known != line {
		r.Removed, r.Added = append(r.Removed, mlir.Maybe(*known)...), append(r.Added, mlir.Maybe(line)...)
	} else if moved {
		r.Moved = append(r.Moved, mlir.Maybe(line)...)
	}
	*known = line
}

// JSON returns a [Trace.Report] that writes each rewrite as an object on a line.
func JSON(w io.Writer) func(Rewrite) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return func(r Rewrite) { _ = encoder.Encode(r) } // A broken log does not fail a pass.
}

// Text returns a [Trace.Report] that writes a heading and a short diff, with ANSI colours if asked.
func Text(w io.Writer, color bool) func(Rewrite) {
	const mostLines = 8
	return func(r Rewrite) {
		var text strings.Builder
		line := func(style, content string) {
			if strings.ContainsFunc(content, func(c rune) bool { return !strconv.IsPrint(c) }) {
				content = strconv.Quote(content)
			}
			if color {
				content = "\x1b[" + style + "m" + content + "\x1b[0m"
			}
			text.WriteString(content + "\n")
		}
		group := func(style, mark string, lines []string) {
			for _, each := range lines[:min(len(lines), mostLines)] {
				line(style, mark+each)
			}
			if len(lines) > mostLines {
				line(style, fmt.Sprintf("%s... and %d more", mark, len(lines)-mostLines))
			}
		}
		heading := fmt.Sprintf("#%d %s on %s at %s", r.Number, r.Rule, r.Op, r.Loc)
		if r.Saved != nil {
			heading += ", saving " + r.Saved.String()
		}
		line("1", heading)
		group("31", "  - ", r.Removed)
		group("32", "  + ", r.Added)
		group("36", "  ~ ", r.Moved)
		io.WriteString(w, text.String())
	}
}
