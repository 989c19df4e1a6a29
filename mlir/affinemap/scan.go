package affinemap

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/lex"
)

// A SyntaxError reports text that is not an affine expression, map or set.
type SyntaxError struct {
	Offset  int // in bytes from the start of the source
	Message string
}

// Error returns the offset and the message.
func (e *SyntaxError) Error() string { return fmt.Sprintf("offset %d: %s", e.Offset, e.Message) }

// A scanner reads the tokens of a construct at the start of a longer text.
type scanner struct{ tok lex.Lexer }

// end returns the offset after the last token that was consumed.
func (s *scanner) end() int { return s.tok.PrevEnd }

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

// peek returns the next token and its offset. At the end of the source the token is empty.
func (s *scanner) peek() (token string, start int) {
	if s.tok.Kind == lex.Float { // there are none here, so the point is what is wrong
		s.tok.End = lex.Digit.RunEnd(s.tok.Src, s.tok.Start)
	}
	return s.tok.Text(), s.tok.Start
}

// take consumes and returns what peek returns.
func (s *scanner) take() (token string, start int) {
	token, start = s.peek()
	s.tok.Next()
	return token, start
}

// accept consumes the next token if it is want.
func (s *scanner) accept(want string) bool {
	if s.tok.Text() != want {
		return false
	}
	s.tok.Next()
	return true
}

func (s *scanner) expect(want string) {
	if !s.accept(want) {
		fail(s.tok.Start, "expected '%s'", want)
	}
}

// list reads items between commas, up to and including the closing token.
func (s *scanner) list(closing string, item func()) {
	if s.accept(closing) {
		return
	}
	for item(); !s.accept(closing); item() {
		if !s.accept(",") {
			fail(s.tok.Start, "expected ',' or '%s'", closing)
		}
	}
}
