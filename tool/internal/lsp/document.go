package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A document is a file that the editor has open.
type document struct {
	buffer
	server  *server
	uri     protocol.DocumentUri
	version int32
	// published says that the editor has the diagnostics of this version.
	published bool

	parts []*part
	// unread is all that has changed since the parts were read.
	unread live.Change
	rules  *ruleFile // nil for IR
}

// A part is the text between "// -----" lines, which is a file of its own. Its offsets count from its start.
type part struct {
	*live.File
	live.Range
	text string // is set only by [document.read]
}

const byteOrderMark = "\uFEFF"

// open takes the item's text, unless that came apart.
func (s *server) open(item protocol.TextDocumentItem, text string) {
	text = cmp.Or(item.Text, text)
	s.forget(item.URI)
	s.Expect(text)
	d := &document{buffer: newBuffer(text), server: s, uri: item.URI, version: item.Version}
	if strings.HasSuffix(item.URI, ".rules") || strings.HasSuffix(item.LanguageID, "rules") {
		d.rules = new(ruleFile)
	}
	s.documents[item.URI] = d
}

// changes are the parameters of didChange. The library's type for them would decode a whole text several times.
type changes struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier  `json:"textDocument"`
	ContentChanges []protocol.TextDocumentContentChangeEvent `json:"contentChanges"`
}

func (s *server) change(p changes) {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return
	}
	for _, event := range p.ContentChanges {
		text := d.withPlainNewlines(event.Text)
		var c live.Change
		if event.Range != nil {
			c = live.Change{Old: d.offsets(*event.Range), Length: len(text)}
		} else {
			d.flush()
			c = live.Difference(d.text, text)
			text = text[c.Old.Start:c.New().End]
		}
		d.replace(c.Old, text)
		d.unread = d.unread.Then(c)
	}
	d.version, d.published = p.TextDocument.Version, false
	d.rules.outdate()
}

// save has all rules read again, since they may include the file.
func (s *server) save(protocol.DidSaveTextDocumentParams) {
	for _, d := range s.documents {
		if d.rules != nil {
			d.rules.outdate()
			d.published = false
		}
	}
}

func (s *server) close(p protocol.DidCloseTextDocumentParams) {
	s.forget(p.TextDocument.URI)
	s.publish(protocol.PublishDiagnosticsParams{URI: p.TextDocument.URI})
}

func (s *server) forget(uri protocol.DocumentUri) {
	if d := s.documents[uri]; d != nil {
		d.rules.outdate()
		delete(s.documents, uri)
	}
}

// read brings the parts up to date, with their texts.
func (d *document) read(ctx context.Context) error {
	if err := d.update(ctx); err != nil {
		return err
	}
	d.flush()
	for _, p := range d.parts {
		p.text = d.text[p.Start:p.End]
	}
	return nil
}

// update reads again the function that has changed, or else the parts.
func (d *document) update(ctx context.Context) error {
	c, old := d.unread, d.parts
	if old != nil && c.IsNone() {
		return nil
	}
	d.unread, d.parts = live.Change{}, nil // which is how a cancellation leaves them
	maySplit := strings.Contains(d.slice(d.lines[d.lineOf(c.Old.Start)], d.line(d.lineOf(c.New().End)).End), separator)
	growth, staying, edited := c.Length-c.Old.Len(), map[live.Range]*part{}, false
	for _, p := range old {
		inPart := live.Range{Start: c.Old.Start - p.Start, End: c.Old.End - p.Start}
		switch {
		case p.End < c.Old.Start:
		case p.Start > c.Old.End:
			p.Start, p.End = p.Start+growth, p.End+growth
		case inPart.Start >= 0 && !maySplit && p.Edit(ctx, inPart, d.slice(c.Old.Start, c.New().End)):
			p.End, edited = p.End+growth, true
		default:
			continue
		}
		staying[p.Range] = p
	}
	if edited {
		d.parts = old
		return nil
	}
	return d.split(ctx, staying)
}

// split divides the text into parts, and reads those that are not given.
func (d *document) split(ctx context.Context, known map[live.Range]*part) error {
	d.flush()
	ranges := partsOf(d.text)
	parts := make([]*part, len(ranges))
	for i, r := range ranges {
		if parts[i] = known[r]; parts[i] != nil {
			continue
		}
		text := d.text[r.Start:r.End]
		if len(ranges) > 1 { // or each part could keep a version of the whole text in memory
			text = strings.Clone(text)
		}
		parts[i] = &part{File: live.New(d.server.ir), Range: r}
		if err := parts[i].Read(ctx, text); err != nil {
			return err
		}
	}
	d.parts = parts
	return nil
}

const separator = "// -----"

func partsOf(text string) (parts []live.Range) {
	start := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	for at := start; ; {
		n := strings.Index(text[at:], separator)
		if n < 0 {
			return append(parts, live.Range{Start: start, End: len(text)})
		}
		line := max(strings.LastIndexByte(text[:at+n], '\n')+1, start)
		at = lex.LineEnd(text, at+n)
		// A dump of the IR between passes has a title after the dashes.
		if rest, ok := strings.CutPrefix(strings.TrimSpace(text[line:at]), separator); ok && (rest == "" || strings.HasPrefix(rest, "//")) {
			parts, start = append(parts, live.Range{Start: start, End: line}), at
		}
	}
}

// partAt returns the part at a position, and the offset in that.
func (d *document) partAt(ctx context.Context, position protocol.Position) (*part, int, error) {
	if err := d.read(ctx); err != nil {
		return nil, 0, err
	}
	offset := d.offset(position)
	after, _ := slices.BinarySearchFunc(d.parts, offset+1, func(p *part, offset int) int { return p.Start - offset })
	p := d.parts[max(after-1, 0)]
	return p, min(max(offset-p.Start, 0), len(p.text)), nil
}

// inDocument converts a range of the part.
func (p *part) inDocument(r live.Range) live.Range {
	return live.Range{Start: p.Start + r.Start, End: p.Start + r.End}
}

func (d *document) rangeIn(p *part, r live.Range) protocol.Range { return d.positions(p.inDocument(r)) }

// mostDiagnostics is for one document. Editors slow down with many more.
const mostDiagnostics = 1000

// publishOne sends the diagnostics of a document that has changed, and reports whether there was one.
func (s *server) publishOne() bool {
	for _, d := range s.documents {
		if d.published {
			continue
		}
		var list []protocol.Diagnostic
		err := s.guard(func() (err error) {
			list, err = d.diagnostics(s.ctx)
			return err
		})
		if err != nil {
			list = []protocol.Diagnostic{d.diagnostic(live.Range{}, protocol.DiagnosticSeverityError, err.Error())}
		}
		d.published = true
		s.publish(protocol.PublishDiagnosticsParams{URI: d.uri, Version: new(uint32(max(d.version, 0))), Diagnostics: list})
		return true
	}
	return false
}

func (s *server) publish(p protocol.PublishDiagnosticsParams) {
	// The list must not be null.
	p.Diagnostics = append([]protocol.Diagnostic{}, p.Diagnostics[:min(len(p.Diagnostics), mostDiagnostics)]...)
	_ = s.conn.Notify(s.ctx, protocol.ServerTextDocumentPublishDiagnostics, p) // A client that is gone also ends the input.
}

func (d *document) diagnostics(ctx context.Context) (list []protocol.Diagnostic, err error) {
	if d.rules != nil {
		return d.diagnosticsOfRules(), nil
	}
	if err := d.update(ctx); err != nil {
		return nil, err
	}
	for _, p := range d.parts {
		for _, problem := range p.Problems() {
			severity := protocol.DiagnosticSeverityError
			if problem.Severity != mlir.Error {
				severity = protocol.DiagnosticSeverityWarning
			}
			found := d.diagnostic(p.inDocument(problem.Range), severity, problem.Message)
			for _, note := range problem.Notes {
				found.RelatedInformation = append(found.RelatedInformation, protocol.DiagnosticRelatedInformation{
					Location: protocol.Location{URI: d.uri, Range: d.rangeIn(p, note.Range)}, Message: note.Message,
				})
			}
			list = append(list, found)
		}
	}
	return list, nil
}

func (d *document) diagnostic(r live.Range, severity protocol.DiagnosticSeverity, message string) protocol.Diagnostic {
	return protocol.Diagnostic{Range: d.positions(r), Severity: &severity, Source: &d.server.Name, Message: message}
}
