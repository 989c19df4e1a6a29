// Package expect matches diagnostics against the expected-error comments of a source file.
//
// A comment reads expected-SEVERITY[-re][@WHERE] {{text}}. WHERE is +n, -n, above, below or unknown, and
// by default the comment's own line. The text must be part of the message; with -re, each {{...}} within
// it is a regular expression.
package expect

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Message is a diagnostic or one of its notes.
type Message struct {
	Severity     string // error, warning, remark or note
	Line, Column int    // 0 when it has no place in the file
	Text         string
}

// Check compares messages with the comments in source, whose first line has the given number. It returns
// an error message for each comment that is malformed or unmet and, unless onlyExpected is set, for each
// message that no comment expects. Notes need not be expected.
func Check(source []byte, firstLine int, messages []Message, onlyExpected bool) (problems []Message) {
	comments, problems := parseComments(source, firstLine)
	byTarget := map[int][]*comment{}
	for _, c := range comments {
		byTarget[c.target] = append(byTarget[c.target], c)
	}
	for _, m := range messages {
		if !meet(byTarget[m.Line], m) && !onlyExpected && m.Severity != "note" {
			problems = append(problems, Message{"error", m.Line, m.Column, fmt.Sprintf("unexpected %s: %s", m.Severity, m.Text)})
		}
	}
	for _, c := range comments {
		if !c.met {
			problems = append(problems, Message{"error", c.line, c.column, fmt.Sprintf("the expected %s did not appear: %s", c.severity, c.text)})
		}
	}
	slices.SortStableFunc(problems, func(a, b Message) int { return a.Line - b.Line })
	return problems
}

type comment struct {
	severity, text       string
	pattern              *regexp.Regexp
	line, column, target int
	met                  bool
}

// meet marks the first unmet comment that m satisfies. A repeated message needs only one comment.
func meet(comments []*comment, m Message) (expected bool) {
	for _, c := range comments {
		if c.severity == m.Severity && c.pattern.MatchString(m.Text) {
			if !c.met {
				c.met = true
				return true
			}
			expected = true
		}
	}
	return expected
}

func parseComments(source []byte, firstLine int) (comments []*comment, problems []Message) {
	syntax := regexp.MustCompile(`expected-(error|warning|remark|note)(-re)? *(?:@ *([-+]\d+|above|below|unknown))? *(?:\{\{(.*)\}\}|[@{]|$)`)
	var waiting []*comment // for the next line that is no such comment
	number, lastCode := firstLine-1, 0
	for line := range bytes.Lines(source) {
		number++
		var parts [][]byte
		if bytes.Contains(line, []byte("expected-")) {
			parts = syntax.FindSubmatch(bytes.TrimSpace(line))
		}
		if parts == nil {
			for _, c := range waiting {
				c.target = number
			}
			waiting, lastCode = nil, number
			continue
		}
		c := &comment{severity: string(parts[1]), text: string(parts[4]), line: number, target: number}
		c.column = bytes.Index(line, parts[0]) + 1
		var err error
		if parts[4] == nil {
			err = errors.New("write it as expected-" + c.severity + " @+1 {{text}}, with or without the @")
		} else {
			c.pattern, err = compile(c.text, parts[2] != nil)
		}
		if err != nil {
			problems = append(problems, Message{"error", c.line, c.column, "malformed expectation: " + err.Error()})
			continue
		}
		switch where := string(parts[3]); where {
		case "above":
			c.target = lastCode
		case "below":
			waiting = append(waiting, c)
		case "unknown":
			c.target = 0
		default:
			offset, _ := strconv.Atoi(where) // 0 when there is none
			c.target += offset
		}
		comments = append(comments, c)
	}
	return comments, problems
}

func compile(text string, hasRegexps bool) (*regexp.Regexp, error) {
	var expr strings.Builder
	for hasRegexps {
		literal, rest, found := strings.Cut(text, "{{")
		if !found {
			break
		}
		inner, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New("{{ has no }}")
		}
		expr.WriteString(regexp.QuoteMeta(literal) + "(?:" + inner + ")")
		text = rest
	}
	return regexp.Compile(expr.String() + regexp.QuoteMeta(text))
}
