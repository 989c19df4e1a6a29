// Package mlirtext works on MLIR text without knowing any op's syntax: it finds where an op in unknown syntax
// ends, and lays text out. It accepts any bytes.
package mlirtext

import (
	"strings"
	"unicode/utf8"

	"github.com/gomlir/gomlir/internal/lex"
)

// A Token is a range of bytes that no blank may be put in. It is one of the lexer's tokens with the letters and
// digits that touch it, as in 4x4xf32, or the whole of a dialect's type or attribute, such as #gpu.address_space<global>.
type Token struct{ Start, End int }

// Next returns the first token at or after an offset, past blanks and comments. At the end it is empty.
func Next(text string, offset int) Token {
	l := lex.Lexer{Src: text, End: offset}
	l.Next()
	t := Token{l.Start, l.End}
	if l.Kind == lex.End || text[t.End-1] == '"' || l.Kind == lex.Punctuation && l.Text() != "..." {
		return t
	}
	for t.End < len(text) && isWordByte(text[t.End]) {
		t.End++
	}
	if (l.Kind == lex.Hash || l.Kind == lex.Bang) && l.ByteAt(t.End) == '<' {
		t.End = bodyEnd(text, t.End)
	}
	return t
}

// In returns the token's text.
func (t Token) In(text string) string { return text[t.Start:t.End] }

func isWordByte(c byte) bool { return lex.InKeyword.Has(c) || c >= utf8.RuneSelf }

// bodyEnd returns the offset after the '>' that closes the '<' at open. Other brackets need not match, as
// the text may be in a syntax that no parser has checked.
func bodyEnd(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			end, _ := lex.StringEnd(text, i)
			i = end - 1
		case c == '<':
			depth++
		case c == '>' && text[i-1] != '-':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// bracket returns 1 for a token that opens a bracket, -1 for one that closes it, and otherwise 0. Angle
// brackets do not count, since they are operators too.
func bracket(token string) int {
	switch token {
	case "(", "[", "{", "{-#":
		return 1
	case ")", "]", "}", "#-}":
		return -1
	}
	return 0
}

// A Gap is what stands between two tokens.
type Gap struct {
	// Trailing is the comment on the line of the first token.
	Trailing string
	// Lines are the comments on lines of their own, with one "" for each run of blank lines.
	Lines []string
	// Broken says that the second token is on a later line.
	Broken bool
}

// ParseGap takes apart the text between two tokens.
func ParseGap(text string) (g Gap) {
	first, rest, broken := strings.Cut(text, "\n")
	g.Trailing, g.Broken = trim(first), broken
	for line := range strings.Lines(rest) {
		comment := trim(line)
		if n := len(g.Lines); comment != "" || strings.HasSuffix(line, "\n") && (n == 0 || g.Lines[n-1] != "") {
			g.Lines = append(g.Lines, comment)
		}
	}
	return g
}

func trim(line string) string { return strings.Trim(line, " \t\n\x00") }
