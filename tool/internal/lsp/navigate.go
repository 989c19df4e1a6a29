package lsp

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
)

// occurrences are the tokens that mean one value, block, symbol or alias.
type occurrences struct {
	part *part
	// at is the one that was asked about.
	at         token
	all        iter.Seq[token] // searches only when it is used
	definition *live.Range     // nil if there is none
	// isTaken reports whether another name, with its sigil, would clash.
	isTaken func(name string) bool
	// isUnsure, if set, reports whether all may lack a token or have one too many.
	isUnsure func() bool
}

func (d *document) occurrences(ctx context.Context, position protocol.Position) (o occurrences, err error) {
	p, offset, err := d.partAt(ctx, position)
	if err != nil {
		return o, err
	}
	at := tokenAt(ctx, p.text, offset)
	switch at.role {
	case valueName, blockName:
		ls, err := p.localsAt(ctx, at.Start)
		if err != nil {
			return o, err
		}
		o = ls.occurrences(ctx, at)
	case symbolName:
		x, err := p.indexSymbols(ctx)
		if err != nil {
			return o, err
		}
		o = x.occurrences(ctx, at)
	case aliasName:
		o = p.occurrencesOfAlias(ctx, at.text)
	case noName:
	}
	if o.all == nil {
		o.all = slices.Values([]token{})
	}
	o.part, o.at = p, at
	return o, ctx.Err()
}

func (p *part) occurrencesOfAlias(ctx context.Context, name string) (o occurrences) {
	o.all = p.tokensSpelt(ctx, name, aliasName)
	for t := range o.all {
		if t.definesAlias() {
			o.definition = &t.Range
			break
		}
	}
	o.isTaken = func(other string) bool { return slices.Collect(p.tokensSpelt(ctx, other, aliasName)) != nil }
	return o
}

func (p *part) tokensSpelt(ctx context.Context, text string, as role) iter.Seq[token] {
	return filter(tokensIn(ctx, p.text, whole(p.text)), func(t token) bool { return t.role == as && t.text == text })
}

func filter(tokens iter.Seq[token], keep func(token) bool) iter.Seq[token] {
	return func(yield func(token) bool) {
		tokens(func(t token) bool { return !keep(t) || yield(t) })
	}
}

func (o occurrences) defines(t token) bool { return o.definition != nil && t.Range == *o.definition }

func (d *document) definition(ctx context.Context, q query) ([]protocol.Location, error) {
	o, err := d.occurrences(ctx, q.Position)
	if err != nil || o.definition == nil {
		return nil, err
	}
	return []protocol.Location{{URI: d.uri, Range: d.rangeIn(o.part, *o.definition)}}, nil
}

func (d *document) references(ctx context.Context, q query) (list []protocol.Location, err error) {
	o, err := d.occurrences(ctx, q.Position)
	if err != nil {
		return nil, err
	}
	for t := range o.all {
		if q.Context.IncludeDeclaration || !o.defines(t) {
			list = append(list, protocol.Location{URI: d.uri, Range: d.rangeIn(o.part, t.Range)})
		}
	}
	return list, nil
}

func (d *document) highlights(ctx context.Context, q query) (list []protocol.DocumentHighlight, err error) {
	o, err := d.occurrences(ctx, q.Position)
	if err != nil {
		return nil, err
	}
	for t := range o.all {
		kind := protocol.DocumentHighlightKindRead
		if o.defines(t) {
			kind = protocol.DocumentHighlightKindWrite
		}
		list = append(list, protocol.DocumentHighlight{Range: d.rangeIn(o.part, t.Range), Kind: &kind})
	}
	return list, nil
}

func (d *document) prepareRename(ctx context.Context, q query) (*protocol.Range, error) {
	o, err := d.occurrences(ctx, q.Position)
	if err != nil || o.definition == nil {
		return nil, err
	}
	return new(d.rangeIn(o.part, o.at.Range)), nil
}

func (d *document) rename(ctx context.Context, q query) (*protocol.WorkspaceEdit, error) {
	o, err := d.occurrences(ctx, q.Position)
	if err != nil {
		return nil, err
	}
	if o.definition == nil {
		return nil, errors.New("only a value, block, symbol or alias that this file defines can be renamed")
	}
	name, err := d.spell(o.at, q.NewName)
	if err != nil {
		return nil, err
	}
	if name != o.at.text && o.isTaken(name) {
		return nil, fmt.Errorf("the name '%s' is taken", name)
	}
	if o.isUnsure != nil && o.isUnsure() {
		return nil, fmt.Errorf("an alias mentions %s, and its meaning depends on the symbol table in which the alias is used", o.at.text)
	}
	var edits []protocol.TextEdit
	for t := range o.all {
		edit := protocol.TextEdit{Range: d.rangeIn(o.part, t.Range), NewText: name}
		if t.kind == lex.String {
			edit.NewText = d.server.ir.StringAttr(token{text: name}.symbol()).String()
		} else if lex.At(name+o.part.text[t.End:min(t.End+1, len(o.part.text))], 0).End > len(name) {
			edit.NewText += " " // %0-1 is a difference, but %i-1 is one name.
		}
		edits = append(edits, edit)
	}
	return d.workspaceEdit(edits...), nil
}

func (d *document) workspaceEdit(edits ...protocol.TextEdit) *protocol.WorkspaceEdit {
	return &protocol.WorkspaceEdit{Changes: map[protocol.DocumentUri][]protocol.TextEdit{d.uri: edits}}
}

// spell returns the token for what the user gave as the new name of old, with or without its sigil.
func (d *document) spell(old token, given string) (string, error) {
	sigil := old.text[:1]
	if old.role == symbolName {
		sigil = "@"
	}
	bare := strings.TrimPrefix(strings.TrimSpace(given), sigil)
	name := sigil + bare
	if old.role == symbolName && bare != "" && bare[0] != '"' {
		name = d.server.ir.SymbolRefAttr(bare).String()
	}
	if l := lex.At(name, 0); l.Kind == lex.Invalid || l.Text() != name || old.role == aliasName && strings.Contains(name, ".") {
		return "", fmt.Errorf("'%s' is not a valid name", name)
	}
	return name, nil
}
