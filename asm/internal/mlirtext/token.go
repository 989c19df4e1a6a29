// Package mlirtext works on MLIR text as tokens, without knowing any op's syntax: it finds where an op in
// unknown syntax ends, and lays text out. It accepts any bytes.
package mlirtext

import "strings"

// A Token is a range of bytes. The whole of a dialect's type or attribute, such as #gpu.address_space<global>,
// is one token, because blanks may matter inside it.
type Token struct{ Start, End int }

// Next returns the first token at or after an offset, past blanks and comments. At the end it is empty.
func Next(text string, offset int) Token {
	for offset < len(text) {
		switch c := text[offset]; {
		case c == ' ' || c == '\t' || c == '\n' || c == 0:
			offset++
		case strings.HasPrefix(text[offset:], "//"):
			offset = lineEnd(text, offset)
		default:
			return Token{offset, tokenEnd(text, offset)}
		}
	}
	return Token{len(text), len(text)}
}

// In returns the token's text.
func (t Token) In(text string) string { return text[t.Start:t.End] }

func lineEnd(text string, offset int) int {
	if n := strings.IndexByte(text[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(text)
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '.' || c == '$' || c >= 0x80
}

func tokenEnd(text string, start int) int {
	for _, long := range [...]string{"->", "{-#", "#-}"} {
		if strings.HasPrefix(text[start:], long) {
			return start + len(long)
		}
	}
	c, end := text[start], start+1
	switch {
	case c == '"':
		return stringEnd(text, start)
	case c == '@' && strings.HasPrefix(text[end:], `"`):
		return stringEnd(text, end)
	case !isWordByte(c) && strings.IndexByte("%^#!@", c) < 0:
		return end
	}
	dashed := c != '@' && !isWordByte(c) && end < len(text) && (text[end] < '0' || text[end] > '9')
	for end < len(text) && (isWordByte(text[end]) || dashed && text[end] == '-') {
		end++
	}
	if '0' <= c && c <= '9' && text[end-1]|0x20 == 'e' && strings.Contains(text[start:end], ".") && end < len(text) && (text[end] == '+' || text[end] == '-') {
		for end++; end < len(text) && isWordByte(text[end]); {
			end++
		}
	}
	if (c == '#' || c == '!') && strings.HasPrefix(text[end:], "<") {
		return bodyEnd(text, end)
	}
	return end
}

func stringEnd(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		case '\n':
			return i
		}
	}
	return len(text)
}

// bodyEnd returns the offset after the '>' that closes the '<' at open.
func bodyEnd(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = stringEnd(text, i) - 1
		case c == '<':
			depth++
		case c == '>' && text[i-1] != '-':
			if depth--; depth == 0 {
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
