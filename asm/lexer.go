package asm

import (
	"strings"
	"unicode/utf8"

	"github.com/gomlir/gomlir/mlir"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	punctuationToken
	keywordToken
	valueToken  // %name
	blockToken  // ^name
	hashToken   // #name
	bangToken   // !name
	symbolToken // @name or @"name"
	integerToken
	floatToken
	stringToken
)

// A cursor is the lexer's whole state, so that a copy can go back.
type cursor struct {
	kind       tokenKind
	start, end int // of the next token
	// line is the next token's, and lineStart the offset of that line.
	line, lineStart int
	// prevLine and prevCol are just after the token before.
	prevLine, prevCol int
}

type lexer struct {
	cursor
	src  string
	file mlir.Location
}

const (
	isDigit = 1 << iota
	isHexDigit
	startsKeyword
	inKeyword
	inName
	isPunctuation
	standsAlone // starts no longer token, and no comment
)

var classes = func() (table [256]uint8) {
	mark := func(chars string, class uint8) {
		for i := range len(chars) {
			table[chars[i]] |= class
		}
	}
	mark("0123456789", isDigit|isHexDigit|inKeyword|inName)
	mark("abcdefABCDEF", isHexDigit)
	mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", startsKeyword|inKeyword|inName)
	mark("$.", inKeyword|inName)
	mark("-", inName)
	mark(":,=<>(){}[]+-*/?|", isPunctuation)
	mark(":,=<>()}[]+*?|", standsAlone)
	return table
}()

func (l *lexer) text() string { return l.src[l.start:l.end] }

func (l *lexer) locAt(offset int) mlir.Location { return l.file.At(l.line, offset-l.lineStart+1) }

func (l *lexer) byteAt(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

func (l *lexer) span(i int, class uint8) int {
	for src := l.src; i < len(src) && classes[src[i]]&class != 0; {
		i++
	}
	return i
}

// next moves on to the next token.
func (l *lexer) next() {
	l.prevLine, l.prevCol = l.line, l.end-l.lineStart+1
	src, i := l.src, l.end
	for ; i < len(src); i++ {
		c := src[i]
		switch {
		case c == ' ':
		case classes[c]&standsAlone != 0:
			l.kind, l.start, l.end = punctuationToken, i, i+1
			return
		case classes[c]&startsKeyword != 0:
			l.kind, l.start, l.end = keywordToken, i, l.span(i+1, inKeyword)
			return
		case c == '%' && classes[l.byteAt(i+1)]&isDigit != 0:
			l.kind, l.start, l.end = valueToken, i, l.span(i+2, isDigit)
			return
		case c == '\n':
			l.line++
			l.lineStart = i + 1
		case c == '\t' || c == 0:
		case c == '/' && l.byteAt(i+1) == '/':
			i = l.lineEnd(i) - 1
		default:
			l.start = i
			l.kind, l.end = l.scan(i, c)
			return
		}
	}
	l.kind, l.start, l.end = endToken, len(src), len(src)
}

func (l *lexer) lineEnd(i int) int {
	if n := strings.IndexByte(l.src[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(l.src)
}

// scan returns the kind and the end of the token that starts with c at i.
func (l *lexer) scan(i int, c byte) (tokenKind, int) {
	switch c {
	case '%':
		return valueToken, l.scanName(i)
	case '^':
		return blockToken, l.scanName(i)
	case '!':
		return bangToken, l.scanName(i)
	case '"':
		return stringToken, l.scanString(i)
	case '@':
		return symbolToken, l.scanSymbol(i)
	case '#':
		if strings.HasPrefix(l.src[i:], "#-}") {
			return punctuationToken, i + 3
		}
		return hashToken, l.scanName(i)
	case '-':
		if l.byteAt(i+1) == '>' {
			return punctuationToken, i + 2
		}
	case '{', '.':
		if rest := l.src[i:]; strings.HasPrefix(rest, "{-#") || strings.HasPrefix(rest, "...") {
			return punctuationToken, i + 3
		}
	}
	switch {
	case classes[c]&isPunctuation != 0:
		return punctuationToken, i + 1
	case classes[c]&isDigit != 0:
		return l.scanNumber(i)
	}
	r, _ := utf8.DecodeRuneInString(l.src[i:])
	panic(failure{mlir.Errorf(l.locAt(i), "unexpected character %q", r)})
}

func (l *lexer) scanName(i int) int {
	class := uint8(inName)
	if classes[l.byteAt(i+1)]&isDigit != 0 {
		class = isDigit
	}
	end := l.span(i+1, class)
	if end == i+1 {
		panic(failure{mlir.Errorf(l.locAt(i), "expected a name after '%c'", l.src[i])})
	}
	return end
}

func (l *lexer) scanSymbol(i int) int {
	switch c := l.byteAt(i + 1); {
	case c == '"':
		return l.scanString(i + 1)
	case classes[c]&startsKeyword == 0:
		panic(failure{mlir.Errorf(l.locAt(i), "expected a letter, '_' or a string after '@'")})
	}
	return l.span(i+1, inKeyword)
}

func (l *lexer) scanNumber(i int) (tokenKind, int) {
	if l.src[i] == '0' && l.byteAt(i+1) == 'x' && classes[l.byteAt(i+2)]&isHexDigit != 0 {
		return integerToken, l.span(i+2, isHexDigit)
	}
	if i = l.span(i, isDigit); l.byteAt(i) != '.' {
		return integerToken, i
	}
	if i = l.span(i+1, isDigit); l.byteAt(i)|0x20 == 'e' {
		digits := i + 1
		if c := l.byteAt(digits); c == '+' || c == '-' {
			digits++
		}
		if end := l.span(digits, isDigit); end > digits {
			i = end
		}
	}
	return floatToken, i
}

func (l *lexer) scanString(open int) int {
	if n := strings.IndexByte(l.src[open+1:], '"'); n >= 0 {
		if body := l.src[open+1 : open+1+n]; strings.IndexByte(body, '\\') < 0 && strings.IndexByte(body, '\n') < 0 {
			return open + n + 2
		}
	}
	for i := open + 1; i < len(l.src) && l.src[i] != '\n'; i++ {
		switch l.src[i] {
		case '"':
			return i + 1
		case '\\':
			if c := l.byteAt(i + 1); strings.IndexByte(`"\nt`, c) < 0 && classes[c]&classes[l.byteAt(i+2)]&isHexDigit == 0 {
				panic(failure{mlir.Errorf(l.locAt(i), `unknown escape in a string: use \\, \", \n, \t or two hexadecimal digits`)})
			}
			i++
		}
	}
	panic(failure{mlir.Errorf(l.locAt(open), "the string has no closing quote on its line")})
}

// countLines brings the line up to offset, which is not before the token's start.
func (l *lexer) countLines(offset int) {
	skipped := l.src[l.start:offset]
	if n := strings.Count(skipped, "\n"); n > 0 {
		l.line += n
		l.lineStart = l.start + strings.LastIndexByte(skipped, '\n') + 1
	}
	l.start = offset
}

// jump goes on reading at offset, which is not before the token's start.
func (l *lexer) jump(offset int) {
	l.countLines(offset)
	l.end = offset
	l.next()
}

// failAtOffset stops with an error at an offset that is not before the token's start.
func (l *lexer) failAtOffset(offset int, format string, args ...any) {
	l.countLines(offset)
	panic(failure{mlir.Errorf(l.locAt(offset), format, args...)})
}

// balanced returns the offset after the bracket that closes the one at open.
func (l *lexer) balanced(open int) int {
	var room [32]byte
	closers := room[:0]
	for i := open; i < len(l.src); i++ {
		switch c := l.src[i]; c {
		case '(':
			closers = append(closers, ')')
		case '<', '[', '{':
			closers = append(closers, c+2)
		case '>', ']', '}', ')':
			if closers[len(closers)-1] != c {
				l.failAtOffset(i, "expected '%c', found '%c'", closers[len(closers)-1], c)
			}
			if closers = closers[:len(closers)-1]; len(closers) == 0 {
				return i + 1
			}
		case '-':
			if l.byteAt(i+1) == '>' {
				i++
			}
		case '"':
			i = l.scanString(i) - 1
		}
	}
	l.failAtOffset(open, "this '%c' is never closed", l.src[open])
	return 0
}

// unquote returns the bytes that a valid string literal stands for.
func unquote(literal string) string {
	body := literal[1 : len(literal)-1]
	if strings.IndexByte(body, '\\') < 0 {
		return body
	}
	out := make([]byte, 0, len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' {
			i++
			switch c = body[i]; c {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			case '"', '\\':
			default:
				i++
				c = hexValue(c)<<4 | hexValue(body[i])
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func hexValue(c byte) byte { return c&15 + 9*(c>>6) }
