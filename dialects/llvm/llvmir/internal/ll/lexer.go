package ll

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A tokenKind is one of the constants below or a punctuation character.
type tokenKind byte

const (
	tokEOF      tokenKind = iota
	tokWord               // add, i32, DW_TAG_member
	tokLabel              // name:, 7:, "name":
	tokNumber             // -1, 2.5e3, 0xK4000
	tokString             // "text"
	tokLocal              // %name
	tokGlobal             // @name
	tokComdat             // $name
	tokMetaName           // !name
	tokMetaID             // !7
	tokHash               // #7, #dbg_value
	tokEllipsis           // ...
)

// A lexer holds the current token. Its text is a slice of the source, without
// the sigil or colon but with any quotes.
type lexer struct {
	src     string
	kind    tokenKind
	text    string
	pos     Pos
	end     int // of the current token
	prevEnd int // of the token before
}

var isNameByte = byteSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._")

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

func (l *lexer) seek(offset int) {
	l.end = offset
	l.next()
}

func (l *lexer) next() {
	src, i := l.src, l.end
	l.prevEnd = i
	for ; i < len(src); i++ {
		switch c := src[i]; c {
		case ' ', '\n', '\t', '\r':
		case ';', '/':
			i = l.commentEnd(i) - 1
		case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', '^', ':':
			l.kind, l.text, l.pos, l.end = tokenKind(c), "", Pos(i), i+1
			return
		default:
			l.pos = Pos(i)
			l.scan(c, i)
			return
		}
	}
	l.kind, l.text, l.pos, l.end = tokEOF, "", Pos(len(src)), len(src)
}

func (l *lexer) scan(c byte, start int) {
	switch c {
	case '%':
		l.scanName(tokLocal, start+1)
	case '@':
		l.scanName(tokGlobal, start+1)
	case '#':
		l.scanName(tokHash, start+1)
	case '!':
		l.scanMetadata(start + 1)
	case '"':
		l.set(tokString, start, l.stringEnd(start))
		l.takeColon()
	case '$':
		l.set(tokWord, start, l.nameEnd(start))
		if !l.takeColon() {
			l.scanName(tokComdat, start+1)
		}
	default:
		l.scanWord(c, start)
	}
}

func (l *lexer) set(kind tokenKind, start, end int) {
	l.kind, l.text, l.end = kind, l.src[start:end], end
}

func (l *lexer) at(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

func (l *lexer) takeColon() bool {
	if l.at(l.end) != ':' {
		return false
	}
	l.kind = tokLabel
	l.end++
	return true
}

func (l *lexer) scanWord(c byte, start int) {
	if !isNameByte[c] && c != '+' {
		_, size := utf8.DecodeRuneInString(l.src[start:])
		Fail(l.pos, "unexpected character %q", l.src[start:start+size])
	}
	l.set(tokWord, start, l.nameEnd(start+1))
	switch {
	case l.takeColon():
	case isDigit(c) || c == '-' || c == '+':
		end := l.end
		if l.at(end) == '+' && l.src[end-1]|0x20 == 'e' {
			end = l.nameEnd(end + 1)
		}
		l.set(tokNumber, start, end)
	case l.text == "...":
		l.kind = tokEllipsis
	}
}

func (l *lexer) scanName(kind tokenKind, start int) {
	end := l.nameEnd(start)
	if end == start {
		if l.at(start) != '"' {
			Fail(l.pos, "expected a name after '%c'", l.src[start-1])
		}
		end = l.stringEnd(start)
	}
	l.set(kind, start, end)
}

func (l *lexer) scanMetadata(start int) {
	end := l.nameEnd(start)
	for l.at(end) == '\\' {
		end = l.nameEnd(end + 1)
	}
	switch {
	case end == start:
		l.set('!', start, end)
	case isDigit(l.src[start]):
		l.set(tokMetaID, start, end)
	default:
		l.set(tokMetaName, start, end)
	}
}

func (l *lexer) nameEnd(i int) int {
	src := l.src
	for i < len(src) && isNameByte[src[i]] {
		i++
	}
	return i
}

func (l *lexer) stringEnd(quote int) int {
	n := strings.IndexByte(l.src[quote+1:], '"')
	if n < 0 {
		Fail(Pos(quote), "this string is never closed")
	}
	return quote + n + 2
}

func (l *lexer) commentEnd(start int) int {
	if l.src[start] == ';' {
		if n := strings.IndexByte(l.src[start:], '\n'); n >= 0 {
			return start + n
		}
		return len(l.src)
	}
	if l.at(start+1) != '*' {
		Fail(Pos(start), `unexpected character "/"`)
	}
	n := strings.Index(l.src[start+2:], "*/")
	if n < 0 {
		Fail(Pos(start), "this comment is never closed")
	}
	return start + n + 4
}

var mattersToBraces = byteSet(`{}";/`)

// skipBraces moves past the '}' that closes the current '{', making no tokens.
func (l *lexer) skipBraces() {
	src, depth := l.src, 0
	for i := int(l.pos); i < len(src); i++ {
		if !mattersToBraces[src[i]] {
			continue
		}
		switch src[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				l.seek(i + 1)
				return
			}
		case '"':
			i = l.stringEnd(i) - 1
		default:
			i = l.commentEnd(i) - 1
		}
	}
	Fail(l.pos, "this '{' is never closed")
}

// unquote returns the bytes that a token's text stands for.
func unquote(text string) string {
	if text != "" && text[0] == '"' {
		text = text[1 : len(text)-1]
	}
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) && text[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(text) {
			if n, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		out.WriteByte(c)
	}
	return out.String()
}

// A Name identifies a global, a local value or a type. %7 and %"7" differ.
type Name struct {
	Text     string
	Numbered bool
}

func nameOf(text string) Name { return Name{unquote(text), isDigits(text)} }

func (n Name) String() string {
	plain := n.Text != "" && (n.Numbered || !isDigit(n.Text[0]))
	for i := 0; plain && i < len(n.Text); i++ {
		plain = isNameByte[n.Text[i]]
	}
	if plain {
		return clip(n.Text)
	}
	return strconv.Quote(clip(n.Text))
}

// Printable makes text from the source fit for one line of a message.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, clip(text))
}

// clip shortens text for a message.
func clip(text string) string {
	const limit = 120
	if len(text) > limit {
		return text[:limit] + "..."
	}
	return text
}
