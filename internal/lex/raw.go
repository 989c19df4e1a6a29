package lex

import (
	"fmt"
	"strings"
)

// StringEnd returns the offset after the string whose quote is at open, and its first fault if it has any.
// One that is not closed ends with its line.
func StringEnd(src string, open int) (end int, fault *Fault) {
	if n := strings.IndexByte(src[open+1:], '"'); n >= 0 {
		if body := src[open+1 : open+1+n]; strings.IndexByte(body, '\\') < 0 && strings.IndexByte(body, '\n') < 0 {
			return open + n + 2, nil
		}
	}
	for end = open + 1; end < len(src) && src[end] != '\n'; end++ {
		switch {
		case src[end] == '"':
			return end + 1, fault
		case src[end] != '\\':
		case startsEscape(src[end+1:]):
			end++
		case fault == nil:
			fault = &Fault{end, `unknown escape in a string: use \\, \", \n, \t or two hexadecimal digits`}
		}
	}
	if fault == nil {
		fault = &Fault{open, "the string has no closing quote on its line"}
	}
	return end, fault
}

func startsEscape(s string) bool {
	return s != "" && strings.IndexByte(`"\nt`, s[0]) >= 0 || len(s) > 1 && HexDigit.Has(s[0]) && HexDigit.Has(s[1])
}

// Unquote returns the bytes that a valid string literal stands for.
func Unquote(literal string) string {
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

// BracketEnd returns the offset after the bracket that closes the one at open, or else how far it looked and
// the fault. What is between them need not be tokens, as the body of a dialect's type or attribute may be any text.
func BracketEnd(src string, open int) (end int, fault *Fault) {
	var room [32]byte
	closers := room[:0]
	for i := open; i < len(src); i++ {
		switch c := src[i]; c {
		case '(':
			closers = append(closers, ')')
		case '<', '[', '{':
			closers = append(closers, c+2)
		case '>', ']', '}', ')':
			if want := closers[len(closers)-1]; want != c {
				return i, &Fault{i, fmt.Sprintf("expected '%c', found '%c'", want, c)}
			}
			closers = closers[:len(closers)-1]
			if len(closers) == 0 {
				return i + 1, nil
			}
		case '-':
			if strings.HasPrefix(src[i:], "->") {
				i++
			}
		case '"':
			end, fault = StringEnd(src, i)
			if fault != nil {
				return end, fault
			}
			i = end - 1
		}
	}
	return len(src), &Fault{open, fmt.Sprintf("this '%c' is never closed", src[open])}
}
