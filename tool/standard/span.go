package standard

import (
	"fmt"
	"iter"
	"strings"
)

// A span is a piece of an argument's text, and where in the whole it starts.
type span struct {
	text   string
	offset int
}

// A spanError is a fault at an offset in an argument's text.
type spanError struct {
	offset  int
	message string
}

func (e *spanError) Error() string { return e.message }

func (s span) errorf(format string, args ...any) error {
	return &spanError{s.offset, fmt.Sprintf(format, args...)}
}

func (s span) quoted() string { return fmt.Sprintf("%.40q", s.text) }

func (s span) slice(start, end int) span { return span{s.text[start:end], s.offset + start} }

func (s span) from(start int) span { return s.slice(start, len(s.text)) }

// trimmed leaves out the blanks around s, and the comments before it.
func (s span) trimmed() span {
	for {
		s = s.from(len(s.text) - len(strings.TrimLeft(s.text, " \t\n")))
		if !strings.HasPrefix(s.text, "//") {
			s.text = strings.TrimRight(s.text, " \t\n")
			return s
		}
		comment, _, _ := strings.Cut(s.text, "\n")
		s = s.from(len(comment))
	}
}

// inside returns what stands between a prefix and a suffix, if s has both.
func (s span) inside(prefix, suffix string) (span, bool) {
	if len(s.text) < len(prefix)+len(suffix) || !strings.HasPrefix(s.text, prefix) || !strings.HasSuffix(s.text, suffix) {
		return s, false
	}
	return s.slice(len(prefix), len(s.text)-len(suffix)).trimmed(), true
}

// split yields the trimmed pieces between the separators that are in no brackets or string. An empty span has none.
func (s span) split(separator byte) iter.Seq[span] {
	return func(yield func(span) bool) {
		start, depth, inString := 0, 0, false
		for i := 0; i < len(s.text); i++ {
			switch c := s.text[i]; {
			case c == '"':
				inString = !inString
			case inString && c == '\\':
				i++
			case inString:
			case c == '[' || c == '(' || c == '<':
				depth++
			case c == ']' || c == ')' || c == '>':
				depth--
			case c == separator && depth == 0:
				if !yield(s.slice(start, i).trimmed()) {
					return
				}
				start = i + 1
			}
		}
		if s.text != "" {
			yield(s.from(start).trimmed())
		}
	}
}
