package lsp

import (
	"context"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
)

// Colours and folds go by tokens alone, so they hold still while a line is half typed.

// A colour is the position of a token type in the legend.
type colour uint32

const (
	opColour colour = iota
	valueColour
	blockColour
	symbolColour
	typeColour
	attributeColour
	keywordColour
	propertyColour
	numberColour
	stringColour
	commentColour
	noColour
)

func legend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes:     strings.Fields("function variable label namespace type macro keyword property number string comment"),
		TokenModifiers: []string{},
	}
}

// A painter encodes coloured ranges, which come in order.
type painter struct {
	*document
	data []uint32
	last protocol.Position
	// isType has the words that were tried as types.
	isType map[string]bool
}

func (p *painter) paint(r live.Range, c colour) {
	if c == noColour {
		return
	}
	at := p.positions(r)
	if at.Start.Line != p.last.Line {
		p.last.Character = 0
	}
	p.data = append(p.data, at.Start.Line-p.last.Line, at.Start.Character-p.last.Character, at.End.Character-at.Start.Character, uint32(c), 0)
	p.last = at.Start
}

// paintComments paints those between two tokens.
func (p *painter) paintComments(start, end int) {
	for {
		n := strings.Index(p.text[start:end], "//")
		if n < 0 {
			return
		}
		comment := live.Range{Start: start + n, End: lex.LineEnd(p.text[:end], start+n)}
		p.paint(comment, commentColour)
		start = comment.End
	}
}

func (d *document) colours(ctx context.Context, q query) (protocol.SemanticTokens, error) {
	r := whole(d.text)
	if q.Range != nil {
		r = d.offsets(*q.Range)
		r = live.Range{Start: lineAround(d.text, r.Start).Start, End: lex.LineEnd(d.text, r.End)}
	}
	p, done := &painter{document: d, data: []uint32{}, isType: map[string]bool{}}, r.Start
	for t := range tokensIn(ctx, d.text, r) {
		p.paintComments(done, t.Start)
		p.paint(t.Range, p.colourOf(t))
		done = t.End
	}
	if ctx.Err() == nil {
		p.paintComments(done, r.End)
	}
	return protocol.SemanticTokens{Data: p.data}, ctx.Err()
}

func (p *painter) colourOf(t token) colour {
	switch {
	case t.role == symbolName:
		return symbolColour
	case t.kind == lex.Keyword && t.next == "=":
		return propertyColour
	case t.kind == lex.Keyword && p.namesType(t):
		return typeColour
	case namesOp(t):
		return opColour
	}
	switch t.kind {
	case lex.Value:
		return valueColour
	case lex.Block:
		return blockColour
	case lex.Bang:
		return typeColour
	case lex.Hash:
		return attributeColour
	case lex.Keyword:
		return keywordColour
	case lex.Integer, lex.Float:
		return numberColour
	case lex.String:
		return stringColour
	default:
		return noColour
	}
}

func namesOp(t token) bool {
	switch {
	case !t.startsLine && t.previous != "=" && t.previous != "{":
		return false
	case t.kind == lex.String:
		return t.next == "("
	}
	isCall := strings.HasPrefix(t.next, "@") // which is the usual op with results and no prefix
	return t.kind == lex.Keyword && (t.startsLine || isCall || strings.Contains(t.text, "."))
}

func (p *painter) namesType(t token) bool {
	if t.text[0] == 'x' && (t.previous == "?" || t.previous == "*" || t.previous == "]" || t.Start > 0 && lex.Digit.Has(p.text[t.Start-1])) {
		return true // the rest of a shape
	}
	isType, known := p.isType[t.text]
	if !known {
		_, err := asm.ParseType(p.server.ir, t.text)
		isType = err == nil || slices.Contains([]string{"complex", "memref", "tensor", "tuple", "vector"}, t.text)
		p.isType[t.text] = isType
	}
	return isType
}

// folds returns the lines within braces, but for that of the closing brace.
func (d *document) folds(ctx context.Context, _ query) ([]protocol.FoldingRange, error) {
	folds, open := []protocol.FoldingRange{}, []int(nil)
	for t := range tokensIn(ctx, d.text, whole(d.text)) {
		switch n := len(open); {
		case t.text == "{" || t.text == "{-#":
			open = append(open, t.Start)
		case (t.text == "}" || t.text == "#-}") && n > 0:
			if first, last := d.lineOf(open[n-1]), d.lineOf(t.Start)-1; first < last {
				folds = append(folds, protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last)})
			}
			open = open[:n-1]
		}
	}
	slices.SortStableFunc(folds, func(a, b protocol.FoldingRange) int { return int(a.StartLine) - int(b.StartLine) })
	return folds, ctx.Err()
}
