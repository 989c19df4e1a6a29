package lsp

import (
	"context"
	"fmt"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

func (d *document) hover(ctx context.Context, q query) (*protocol.Hover, error) {
	p, offset, err := d.partAt(ctx, q.Position)
	if err != nil {
		return nil, err
	}
	at := tokenAt(ctx, p.text, offset)
	language, text := "mlir", ""
	switch at.role {
	case valueName, blockName:
		text, err = p.describeLocal(ctx, at)
	case symbolName, aliasName:
		var o occurrences
		if o, err = d.occurrences(ctx, q.Position); o.definition != nil {
			text = p.lineOfDefinition(*o.definition)
		}
	case noName:
		language = "text"
		text, err = d.referenceOf(ctx, p, at)
	}
	return d.hoverOver(p.inDocument(at.Range), language, text), err
}

// hoverOver returns nil if there is no text.
func (d *document) hoverOver(r live.Range, language, text string) *protocol.Hover {
	if text == "" {
		return nil
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	markdown := fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}, Range: new(d.positions(r))}
}

func (p *part) lineOfDefinition(name live.Range) string {
	const most = 1000
	r := lineAround(p.text, name.Start)
	line := strings.TrimSuffix(strings.TrimSpace(p.text[r.Start:r.End]), " {")
	if len(line) > most {
		return strings.ToValidUTF8(line[:most], "") + "..."
	}
	return line
}

func (p *part) describeLocal(ctx context.Context, at token) (string, error) {
	ls, err := p.localsAt(ctx, at.Start)
	if err != nil {
		return "", err
	}
	l := ls.resolve(at.text, at.Start)
	switch {
	case l == nil:
		return "", nil
	case at.role == blockName:
		return p.lineOfDefinition(l.Range), nil
	}
	values := l.values
	for _, s := range ls.Spans {
		if s.Kind == asm.ValueSpan && s.Start == at.Start && len(s.Values) == 1 && len(l.values) > 1 {
			values = s.Values
		}
	}
	return fmt.Sprintf("%s : %s\n// %s", at.text, typesOf(values), originOf(values[0])), nil
}

// isRead reports whether an op was read, and does not stand for text that has errors or unknown syntax.
func isRead(op *mlir.Op) bool { return op != nil && !strings.HasPrefix(op.Name(), "gomlir.") }

func typesOf(values []*mlir.Value) string {
	names := make([]string, len(values))
	for i, v := range values {
		if names[i] = mlir.Brief(v.Type()); v.Region() == nil || strings.HasPrefix(names[i], "!gomlir") {
			names[i] = "?"
		}
	}
	return strings.Join(names, ", ")
}

func originOf(v *mlir.Value) string {
	switch {
	case v.Region() == nil || !v.IsArg() && !isRead(v.Op()):
		return "from an op that could not be read"
	case v.IsArg():
		return fmt.Sprintf("argument #%d", v.Index())
	}
	return fmt.Sprintf("result #%d of %s", v.Index(), v.Op().Name())
}

// referenceOf returns the page of the op, type or attribute that a token names.
func (d *document) referenceOf(ctx context.Context, p *part, at token) (string, error) {
	if at.kind == lex.Keyword || at.kind == lex.String {
		scope, err := p.ScopeAt(ctx, at.Start)
		if err != nil {
			return "", err
		}
		if op, name := opAt(scope, at.Start); name == at.Range && isRead(op) {
			return d.server.Reference(op.Name()), nil
		}
	}
	if at.kind == lex.String || !strings.Contains(at.text, ".") {
		return "", nil
	}
	return d.server.Reference(at.text), nil
}
