package playground

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

// The types in this file are also declared in web/src/protocol.ts.

type request struct {
	// Action is apply, run, check or differentiate. Each applies the rules and the pipeline first.
	Action string `json:"action"`
	Experiment
}

type response struct {
	Problems []problem `json:"problems"`
	// Steps start with the input, unless that has errors.
	Steps   []step    `json:"steps"`
	Reasons []reasons `json:"reasons"`
	Output  []section `json:"output"`
}

// A problem is at an offset, which counts units of UTF-16, in a pane. Its pane is empty if it has no place.
type problem struct {
	Pane     string `json:"pane"`
	Offset   int    `json:"offset"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

// A step is the IR after one rewrite or pass.
type step struct {
	Title string `json:"title"`
	IR    string `json:"ir"`
	// Graph is in Graphviz's language, or empty if the IR is too large to draw.
	Graph string `json:"graph"`
}

// reasons say why one rule did not apply.
type reasons struct {
	Summary string    `json:"summary"`
	Remarks []problem `json:"remarks"`
}

type section struct {
	Title  string `json:"title"`
	Text   string `json:"text"`
	Failed bool   `json:"failed"`
}

// The names of the panes, which are the file names in locations.
const (
	irPane       = "ir"
	rulesPane    = "rules"
	pipelinePane = "pipeline"
)

// A trial is the work on one request.
type trial struct {
	request
	response
	tool *tool.Tool
}

// answer takes and returns JSON.
func answer(ctx context.Context, t *tool.Tool, text string) string {
	tr := &trial{tool: t, response: response{[]problem{}, []step{}, []reasons{}, []section{}}}
	if err := json.Unmarshal([]byte(text), &tr.request); err != nil {
		tr.report(err)
	} else {
		tr.act(ctx)
	}
	encoded, _ := json.Marshal(tr.response) // It has only strings and numbers.
	return string(encoded)
}

func (t *trial) act(ctx context.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			t.report(fmt.Errorf("internal error: %v", cause))
		}
	}()
	if t.Action == "check" && strings.TrimSpace(t.Rules) != "" {
		t.command(ctx, "Each rule, on its own", t.Rules, "rules", "check", "--solver=none")
	}
	applied := t.apply(ctx)
	switch {
	case len(t.Steps) == 0:
	case t.Action == "run":
		t.call(ctx, "The input", t.IR, "run")
		if applied && len(t.Steps) > 1 {
			t.call(ctx, "The result", t.Steps[len(t.Steps)-1].IR, "run")
		}
	case t.Action == "differentiate":
		t.call(ctx, "The value and its gradient", t.IR, "grad")
	}
}

func (t *trial) report(err error) {
	for _, d := range mlir.DiagnosticsOf(err, nil) {
		t.Problems = append(t.Problems, t.problem(d))
	}
}

func (t *trial) problem(d *mlir.Diagnostic) problem {
	p := problem{Severity: d.Severity.String(), Message: d.Message}
	for _, note := range d.Notes {
		p.Message += "\nnote: " + note.Message
		if at, ok := note.Loc.Position(); ok {
			p.Message += fmt.Sprintf(" (line %d)", at.Line)
		}
	}
	at, _ := d.Loc.Position()
	text, known := map[string]string{irPane: t.IR, rulesPane: t.Rules, pipelinePane: t.Pipeline}[at.File]
	if !known {
		return p
	}
	lines := strings.SplitAfter(text, "\n")
	number, column := min(max(at.Line, 1), len(lines))-1, max(at.Col, 1)-1
	before := []rune(lines[number][:min(column, len(lines[number]))])
	if at.File == rulesPane { // whose columns count characters, not bytes
		before = []rune(lines[number])
		before = before[:min(column, len(before))]
	}
	p.Pane, p.Offset = at.File, len(utf16.Encode(slices.Concat([]rune(strings.Join(lines[:number], "")), before)))
	return p
}
