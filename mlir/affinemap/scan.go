package affinemap

import (
	"fmt"
	"strings"
)

// A SyntaxError reports text that is not an affine expression, map or set.
type SyntaxError struct {
	Offset  int // in bytes from the start of the source
	Message string
}

// Error returns the offset and the message.
func (e *SyntaxError) Error() string { return fmt.Sprintf("offset %d: %s", e.Offset, e.Message) }

// A scanner reads tokens on demand, so that it never passes the end of the
// construct in the surrounding text.
type scanner struct {
	src string
	end int // of the last token consumed
}

// bailout unwinds the parser to its entry point.
type bailout struct{ err error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case bailout:
		*err = r.err
	default:
		panic(r)
	}
}

func fail(offset int, format string, args ...any) {
	panic(bailout{&SyntaxError{offset, fmt.Sprintf(format, args...)}})
}

// next returns the offset of the next token.
func (s *scanner) next() int {
	i := s.end
	for i < len(s.src) {
		switch c := s.src[i]; {
		case c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == 0:
			i++
		case c == '/' && strings.HasPrefix(s.src[i:], "//"):
			i = s.span(i, func(c byte) bool { return c != '\n' && c != '\r' })
		default:
			return i
		}
	}
	return i
}

// span returns the end of the run of bytes from i that are in a class.
func (s *scanner) span(i int, in func(byte) bool) int {
	for i < len(s.src) && in(s.src[i]) {
		i++
	}
	return i
}

// peek returns the next token and its offset: a word, a number, an arrow or
// one other byte. At the end of the source the token is empty.
func (s *scanner) peek() (token string, start int) {
	start = s.next()
	rest, end := s.src[start:], start+1
	switch {
	case rest == "":
		end = start
	case isLetter(rest[0]):
		end = s.span(start, isWordByte)
	case len(rest) > 2 && rest[:2] == "0x" && isHexDigit(rest[2]):
		end = s.span(start+2, isHexDigit)
	case isDigit(rest[0]):
		end = s.span(start, isDigit)
	case strings.HasPrefix(rest, "->"):
		end++
	}
	return s.src[start:end], start
}

// take consumes and returns what peek returns.
func (s *scanner) take() (token string, start int) {
	token, start = s.peek()
	s.end = start + len(token)
	return token, start
}

// accept consumes the next token if it is want.
func (s *scanner) accept(want string) bool {
	token, start := s.peek()
	if token == want {
		s.end = start + len(token)
	}
	return token == want
}

func (s *scanner) expect(want string) {
	if !s.accept(want) {
		fail(s.next(), "expected '%s'", want)
	}
}

// list reads items between commas, up to and including the closing token.
func (s *scanner) list(closing string, item func()) {
	if s.accept(closing) {
		return
	}
	for item(); !s.accept(closing); item() {
		if !s.accept(",") {
			fail(s.next(), "expected ',' or '%s'", closing)
		}
	}
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isLetter(c byte) bool   { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '$' || c == '.' }
