package lsp

import (
	"context"
	"iter"
	"strings"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// Names are found among the tokens, not only where the parser saw them, so that renaming reaches into ops that have
// errors or unknown syntax.

// A token is one of the lexer's, with its role.
type token struct {
	live.Range
	text string
	kind lex.Kind
	role role
	// next is the token after it, and previous the one before.
	previous, next string
	startsLine     bool
}

// A role says what a token names.
type role uint8

const (
	noName role = iota
	valueName
	blockName
	symbolName // @name, or the string of a sym_name
	aliasName
)

// tokensIn yields the tokens of a range, until ctx is cancelled.
func tokensIn(ctx context.Context, text string, r live.Range) iter.Seq[token] {
	return func(yield func(token) bool) {
		const pollInterval = 1 << 12
		var last, beforeLast token
		bodies := bodies{text: text[:r.End]}
		for n, l := 0, lex.At(text[:r.End], r.Start); l.Kind != lex.End && (n%pollInterval != 0 || ctx.Err() == nil); n++ {
			t := token{Range: live.Range{Start: l.Start, End: l.End}, text: l.Text(), kind: l.Kind, previous: last.text}
			t.startsLine = n == 0 || l.StartsLine()
			bodies.next(&l)
			t.next = l.Text()
			switch isResultNumber := last.kind == lex.Value && t.kind == lex.Hash && lex.Digit.Has(t.text[1]); {
			case t.kind == lex.Value:
				t.role = valueName
			case t.kind == lex.Block:
				t.role = blockName
			case t.kind == lex.Symbol, t.kind == lex.String && last.text == "=" && strings.Trim(beforeLast.text, `"`) == mlir.SymbolNameProp:
				t.role = symbolName
			case (t.kind == lex.Hash || t.kind == lex.Bang) && !isResultNumber && l.ByteAt(t.End) != '<' && !strings.Contains(t.text, "."):
				t.role = aliasName
			}
			if !yield(t) {
				return
			}
			beforeLast, last = last, t
		}
	}
}

// bodies finds those of attributes and types that end on their line. They hold no comment, whatever #my.link<http://host> has.
type bodies struct {
	text string
	// end is that of the latest body, and lineEnd that of its line.
	end, lineEnd int
	closed       bool
}

// next moves a lexer on by one token.
func (b *bodies) next(l *lex.Lexer) {
	if (l.Kind == lex.Hash || l.Kind == lex.Bang) && l.Start >= b.end && l.ByteAt(l.End) == '<' {
		if l.Start >= b.lineEnd {
			b.lineEnd = lex.LineEnd(b.text, l.Start)
		}
		end, fault := lex.BracketEnd(b.text[:b.lineEnd], l.End)
		b.end, b.closed = end, fault == nil
	}
	for b.closed && l.End < b.end {
		rest, isComment := strings.CutPrefix(strings.TrimLeft(b.text[l.End:b.end], " \t"), "//")
		if !isComment {
			break
		}
		l.End = b.end - len(rest)
	}
	l.Next()
}

func whole(text string) live.Range { return live.Range{End: len(text)} }

func lineAround(text string, offset int) live.Range {
	return live.Range{Start: strings.LastIndexByte(text[:offset], '\n') + 1, End: lex.LineEnd(text, offset)}
}

// tokenAt returns the token that is not punctuation at an offset or just before it, or else the zero token.
func tokenAt(ctx context.Context, text string, offset int) (found token) {
	for t := range tokensIn(ctx, text, lineAround(text, offset)) {
		if t.Start > offset {
			break
		}
		if t.Holds(offset) && t.kind != lex.Punctuation && (found.role == noName || t.role != noName) {
			found = t
		}
	}
	return found
}

// symbol returns the name that a token with the role [symbolName] spells.
func (t token) symbol() string {
	name := strings.TrimPrefix(t.text, "@")
	if name[0] == '"' {
		return lex.Unquote(name)
	}
	return name
}

// definesAlias reports whether the token starts the definition of an alias.
func (t token) definesAlias() bool { return t.role == aliasName && t.next == "=" && t.startsLine }
