package lsp

import (
	"context"
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A ruleFile is what is known of a document of rules.
type ruleFile struct {
	current bool
	errors  mlir.Diagnostics
	rules   []writtenRule
	opaque  []rules.Opaque
	// verdicts are kept by the text of their rules, so an edit has only its own rule checked again.
	verdicts map[ruleKey]verdict
	// stop ends the checking of this version.
	stop context.CancelFunc
}

type writtenRule struct {
	*rules.Rule
	name live.Range
	key  ruleKey
}

// A ruleKey has a rule's full name, and all the text that its verdict depends on.
type ruleKey struct{ name, text string }

type verdict struct {
	severity protocol.DiagnosticSeverity
	text     string
}

// pauseBeforeChecking keeps the solver from being started for each key that is pressed.
const pauseBeforeChecking = 200 * time.Millisecond

// outdate may be called on nil.
func (f *ruleFile) outdate() {
	if f != nil && f.current {
		f.current = false
		f.stop()
	}
}

// path returns the name of the file, beside which those that it includes are found.
func (d *document) path() string {
	address, err := url.Parse(d.uri)
	if err != nil || address.Scheme != "file" {
		return d.uri
	}
	if runtime.GOOS == "windows" {
		return strings.TrimPrefix(address.Path, "/")
	}
	return address.Path
}

// has reports whether a location is in the document, and not in a file that it includes.
func (d *document) has(loc mlir.Location) bool {
	at, _ := loc.Position()
	return at.File == d.path()
}

// offsetOf converts a location that the parser of rules gave, whose column counts characters.
func (d *document) offsetOf(loc mlir.Location) int {
	at, _ := loc.Position()
	start := d.lines[min(max(at.Line, 1), len(d.lines))-1]
	if start == 0 && strings.HasPrefix(d.text, byteOrderMark) {
		start = len(byteOrderMark)
	}
	end, column := lex.LineEnd(d.text, start), 1
	for i := range d.text[start:end] {
		if column >= at.Col {
			return start + i
		}
		column++
	}
	return end
}

func (d *document) wordAt(loc mlir.Location) live.Range {
	start := d.offsetOf(loc)
	return live.Range{Start: start, End: lex.InKeyword.RunEnd(d.text, start)}
}

// readRules brings the rules up to date, and starts to check those that have no verdict.
func (d *document) readRules() {
	f := d.rules
	if f.current {
		return
	}
	d.flush()
	ctx, stop := context.WithCancel(d.server.ctx)
	f.current, f.stop, f.rules, f.opaque = true, stop, nil, nil
	file, err := rules.Parse(mlir.NewContext(d.server.Plugins, checker.Dialect), d.path(), d.text)
	if f.errors = mlir.DiagnosticsOf(err, nil); err != nil {
		return
	}
	f.opaque = file.Opaque()
	own := slices.DeleteFunc(file.Rules(), func(r *rules.Rule) bool { return !d.has(r.Loc()) })
	kept := map[ruleKey]verdict{}
	var unchecked []writtenRule
	for i, rule := range own {
		start, end := d.offsetOf(rule.Loc()), len(d.text)
		if next := slices.IndexFunc(own[i:], func(r *rules.Rule) bool { return r.Loc() != rule.Loc() }); next > 0 {
			end = max(d.offsetOf(own[i+next].Loc()), start)
		}
		colon := start + max(strings.IndexByte(d.text[start:end], ':'), 0)
		r := writtenRule{rule, live.Range{Start: start, End: colon}, ruleKey{rule.String(), d.text[start:end]}}
		if strings.Contains(r.key.text, `"`) { // Any line may declare something of an unregistered op.
			r.key.text = d.text
		}
		f.rules = append(f.rules, r)
		if v, known := f.verdicts[r.key]; known {
			kept[r.key] = v
		} else {
			unchecked = append(unchecked, r)
		}
	}
	f.verdicts = kept
	d.server.checks.Go(func() { d.checkRules(ctx, unchecked) })
}

// checkRules runs in the background.
func (d *document) checkRules(ctx context.Context, list []writtenRule) {
	select {
	case <-time.After(pauseBeforeChecking):
	case <-ctx.Done():
	}
	for _, r := range list {
		if ctx.Err() != nil {
			return
		}
		v := d.server.verdictOn(ctx, r.Rule)
		d.server.enqueue(func() {
			if ctx.Err() == nil {
				d.rules.verdicts[r.key], d.published = v, false
			}
		})
	}
}

func (s *server) verdictOn(ctx context.Context, rule *rules.Rule) (v verdict) {
	s.checking.Lock()
	defer s.checking.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			v = verdict{protocol.DiagnosticSeverityWarning, fmt.Sprint("unchecked: internal error: ", cause)}
		}
	}()
	found, text, err := s.Check(ctx, rule)
	word, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	rest = strings.TrimPrefix(strings.TrimSpace(rest), rule.Name())
	switch {
	case err != nil:
		return verdict{protocol.DiagnosticSeverityWarning, "unchecked: " + err.Error()}
	case found.Wrong != nil:
		return verdict{protocol.DiagnosticSeverityError, found.Wrong.Message + rest}
	case found.Skipped != nil:
		return verdict{protocol.DiagnosticSeverityWarning, word + rest}
	}
	return verdict{protocol.DiagnosticSeverityHint, word + rest}
}

func (d *document) diagnosticsOfRules() (list []protocol.Diagnostic) {
	d.readRules()
	for _, e := range d.rules.errors {
		if !d.has(e.Loc) {
			list = append(list, d.diagnostic(live.Range{}, protocol.DiagnosticSeverityError, e.Error()))
			continue
		}
		list = append(list, d.diagnostic(d.wordAt(e.Loc), protocol.DiagnosticSeverityError, e.Message))
	}
	for _, each := range d.rules.opaque {
		if d.has(each.Loc) {
			list = append(list, d.diagnostic(d.wordAt(each.Loc), protocol.DiagnosticSeverityWarning, "unchecked: "+each.Reason.Error()))
		}
	}
	for _, r := range d.rules.rules {
		if v, known := d.rules.verdicts[r.key]; known {
			list = append(list, d.diagnostic(r.name, v.severity, v.text))
		}
	}
	return list
}
