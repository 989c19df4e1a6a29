// Package lex divides MLIR text into tokens, for all that reads it: the parsers and the formatter.
// It accepts any bytes.
package lex

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Kind is a kind of token.
type Kind uint8

// The kinds of token.
const (
	End Kind = iota // of the text, where the token is empty
	Punctuation
	Keyword
	Value  // %name
	Block  // ^name
	Hash   // #name
	Bang   // !name
	Symbol // @name or @"name"
	Integer
	Float
	String
	// Invalid is a character that starts no token, a sigil without a name, or a faulty string.
	Invalid
)

// A Fault says what is wrong at an offset.
type Fault struct {
	Offset  int
	Message string
}

// A Lexer stands at one token of a text. It is a plain value, so a copy can look ahead or go back.
type Lexer struct {
	Src string
	// OnFault, if set, is told what is wrong with each invalid token, before the lexer moves to that.
	OnFault func(Fault)

	Kind       Kind
	Start, End int
	// Line is the token's, and LineStart the offset of that line.
	Line, LineStart int
	// PrevLine and PrevEnd are just after the token before.
	PrevLine, PrevEnd int
}

// At returns a lexer at the first token from an offset on, which counts lines from there.
func At(src string, offset int) Lexer {
	l := Lexer{Src: src, End: offset, LineStart: offset}
	l.Next()
	return l
}

// Text returns the token's text.
func (l *Lexer) Text() string { return l.Src[l.Start:l.End] }

// StartsLine reports whether the token before is on an earlier line.
func (l *Lexer) StartsLine() bool { return l.PrevLine != l.Line }

// ByteAt returns the byte at an offset, or 0 after the end of the text.
func (l *Lexer) ByteAt(i int) byte {
	if i < len(l.Src) {
		return l.Src[i]
	}
	return 0
}

// Next moves to the first token from l.End on, past blanks and comments.
func (l *Lexer) Next() {
	src, i := l.Src, l.End
	l.PrevLine, l.PrevEnd = l.Line, i
	for ; i < len(src); i++ {
		c := src[i]
		switch {
		case c == ' ':
		case standsAlone.Has(c):
			l.Kind, l.Start, l.End = Punctuation, i, i+1
			return
		case StartsKeyword.Has(c):
			l.Kind, l.Start, l.End = Keyword, i, InKeyword.RunEnd(src, i+1)
			return
		case c == '%' && Digit.Has(l.ByteAt(i+1)):
			l.Kind, l.Start, l.End = Value, i, Digit.RunEnd(src, i+2)
			return
		case c == '%' && InName.Has(l.ByteAt(i+1)):
			l.Kind, l.Start, l.End = Value, i, InName.RunEnd(src, i+2)
			return
		case c == '\n':
			l.Line++
			l.LineStart = i + 1
		case c == '\t' || c == '\r' || c == 0:
		case c == '/' && l.ByteAt(i+1) == '/':
			i = LineEnd(src, i) - 1
		default:
			l.Start = i
			l.Kind, l.End = l.scan(i, c)
			return
		}
	}
	l.Kind, l.Start, l.End = End, len(src), len(src)
}

// Peek returns a lexer at the token after l's. It tells of no faults.
func (l Lexer) Peek() Lexer {
	l.OnFault = nil
	l.Next()
	return l
}

// Jump moves to the first token from an offset on, which is not before the token's start.
func (l *Lexer) Jump(offset int) {
	l.Line, l.LineStart = l.LineOf(offset)
	l.End = offset
	l.Next()
}

// LineOf returns the line of an offset that is not before the token's start, and where that line starts.
func (l *Lexer) LineOf(offset int) (line, start int) {
	between := l.Src[l.Start:offset]
	if n := strings.Count(between, "\n"); n > 0 {
		return l.Line + n, l.Start + strings.LastIndexByte(between, '\n') + 1
	}
	return l.Line, l.LineStart
}

// LineEnd returns the offset of the first line break from i on, or else of the end.
func LineEnd(src string, i int) int {
	if n := strings.IndexByte(src[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(src)
}

// scan returns the kind and the end of the token that starts with c at i.
func (l *Lexer) scan(i int, c byte) (Kind, int) {
	switch c {
	case '%':
		return l.name(Value, i)
	case '^':
		return l.name(Block, i)
	case '!':
		return l.name(Bang, i)
	case '"':
		return l.quoted(String, i)
	case '@':
		return l.symbol(i)
	case '#':
		if strings.HasPrefix(l.Src[i:], "#-}") {
			return Punctuation, i + 3
		}
		return l.name(Hash, i)
	case '-':
		if l.ByteAt(i+1) == '>' {
			return Punctuation, i + 2
		}
	case '{', '.':
		if rest := l.Src[i:]; strings.HasPrefix(rest, "{-#") || strings.HasPrefix(rest, "...") {
			return Punctuation, i + 3
		}
	}
	switch {
	case Mark.Has(c):
		return Punctuation, i + 1
	case Digit.Has(c):
		return l.number(i)
	}
	r, size := utf8.DecodeRuneInString(l.Src[i:])
	return l.invalid(i, "unexpected character %q", r), i + size
}

func (l *Lexer) invalid(offset int, format string, about rune) Kind {
	if l.OnFault != nil {
		l.OnFault(Fault{offset, fmt.Sprintf(format, about)})
	}
	return Invalid
}

func (l *Lexer) name(kind Kind, i int) (Kind, int) {
	class := InName
	if Digit.Has(l.ByteAt(i + 1)) {
		class = Digit
	}
	end := class.RunEnd(l.Src, i+1)
	if end == i+1 {
		kind = l.invalid(i, "expected a name after %q", rune(l.Src[i]))
	}
	return kind, end
}

func (l *Lexer) symbol(i int) (Kind, int) {
	switch c := l.ByteAt(i + 1); {
	case c == '"':
		return l.quoted(Symbol, i+1)
	case !StartsKeyword.Has(c):
		return l.invalid(i, "expected a letter, '_' or a string after %q", '@'), i + 1
	}
	return Symbol, InKeyword.RunEnd(l.Src, i+1)
}

func (l *Lexer) quoted(kind Kind, open int) (Kind, int) {
	end, fault := StringEnd(l.Src, open)
	if fault == nil {
		return kind, end
	}
	if l.OnFault != nil {
		l.OnFault(*fault)
	}
	return Invalid, end
}

func (l *Lexer) number(i int) (Kind, int) {
	if l.Src[i] == '0' && l.ByteAt(i+1) == 'x' && HexDigit.Has(l.ByteAt(i+2)) {
		return Integer, HexDigit.RunEnd(l.Src, i+2)
	}
	i = Digit.RunEnd(l.Src, i)
	if l.ByteAt(i) != '.' {
		return Integer, i
	}
	i = Digit.RunEnd(l.Src, i+1)
	if l.ByteAt(i)|0x20 == 'e' {
		digits := i + 1
		if c := l.ByteAt(digits); c == '+' || c == '-' {
			digits++
		}
		if end := Digit.RunEnd(l.Src, digits); end > digits {
			i = end
		}
	}
	return Float, i
}
