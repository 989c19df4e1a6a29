// Package filecheck matches text against CHECK comments in the notation of LLVM's FileCheck.
//
// It knows CHECK, CHECK-NEXT, -SAME, -NOT, -LABEL, -DAG, -EMPTY and -COUNT-n, the {LITERAL} modifier,
// {{regexp}}, [[NAME:regexp]], [[NAME]] and [[@LINE+n]]. Any run of spaces and tabs matches any other.
package filecheck

import (
	"fmt"
	"slices"
	"strings"
)

// An Error is a directive that is malformed or does not hold.
type Error struct {
	line      int // of the directive
	message   string
	InputLine int // where the search began or the unwanted match lies; 0 for a malformed directive
}

// Error gives the directive's line and what is wrong.
func (e *Error) Error() string {
	if e.InputLine == 0 {
		return fmt.Sprintf("%d: %s", e.line, e.message)
	}
	return fmt.Sprintf("%d: %s (at line %d of the output)", e.line, e.message, e.InputLine)
}

// Has reports whether checks holds a directive with one of the prefixes, by default CHECK.
func Has(checks string, prefixes ...string) bool {
	return directiveStart(prefixes).MatchString(checks)
}

// Check matches input against the directives in checks that have one of the prefixes, by default CHECK.
// It returns an [*Error] for the first that fails. Having no directive at all is an error too.
func Check(checks, input string, prefixes ...string) error {
	directives, err := parseDirectives(checks, prefixes)
	if err != nil {
		return err
	}
	m := &matcher{text: squeeze(input), vars: map[string]string{}}
	// Labels are found first. They cut the input into sections that are checked on their own.
	for start := 0; len(directives) > 0; {
		count, end := len(directives), len(m.text)
		if i := slices.IndexFunc(directives, func(d *directive) bool { return d.kind == label }); i >= 0 {
			found, err := m.require(directives[i], span{start, end})
			if err != nil {
				return err
			}
			count, end = i+1, found.end
		}
		if err := m.checkSection(directives[:count], span{start, end}); err != nil {
			return err
		}
		directives, start = directives[count:], end
	}
	return nil
}

type span struct{ start, end int }

type matcher struct {
	text string
	vars map[string]string
}

func (m *matcher) checkSection(directives []*directive, rest span) error {
	var forbidden []*directive
	for len(directives) > 0 {
		d, count := directives[0], 1
		var found span
		var err error
		switch d.kind {
		case not:
			forbidden, directives = append(forbidden, d), directives[1:]
			continue
		case dag:
			for count < len(directives) && directives[count].kind == dag {
				count++
			}
			found, err = m.matchUnordered(directives[:count], rest)
		case empty:
			found, err = m.matchEmpty(d, rest)
		default:
			found, err = m.matchOrdered(d, rest)
		}
		if err != nil {
			return err
		}
		if err := m.forbid(forbidden, span{rest.start, found.start}); err != nil {
			return err
		}
		forbidden, directives, rest.start = nil, directives[count:], found.end
	}
	return m.forbid(forbidden, rest)
}

func (m *matcher) matchOrdered(d *directive, within span) (span, error) {
	all, err := m.require(d, within)
	for i := 1; i < d.count && err == nil; i++ {
		var again span
		again, err = m.require(d, span{all.end, within.end})
		all.end = again.end
	}
	if err != nil {
		return all, err
	}
	switch lines := strings.Count(m.text[within.start:all.start], "\n"); {
	case d.kind == next && lines != 1:
		return all, m.fail(d, all.start, "matches, but not on the line after the previous match")
	case d.kind == same && lines != 0:
		return all, m.fail(d, all.start, "matches, but not on the line of the previous match")
	}
	return all, nil
}

func (m *matcher) matchEmpty(d *directive, within span) (span, error) {
	before, after, found := strings.Cut(m.text[within.start:within.end], "\n")
	at := within.start + len(before) + 1
	if !found || after != "" && after[0] != '\n' {
		return span{}, m.fail(d, min(at, within.end), "the next line is not empty")
	}
	return span{at, at}, nil
}

// matchUnordered gives each directive text of its own, and returns the span that covers them all.
func (m *matcher) matchUnordered(directives []*directive, within span) (span, error) {
	var taken []span
	all := span{within.end, within.start}
	for _, d := range directives {
		for from := within.start; ; {
			found, err := m.require(d, span{from, within.end})
			if err != nil {
				return all, err
			}
			i := slices.IndexFunc(taken, func(t span) bool { return found.start < t.end && t.start < found.end })
			if i < 0 {
				taken, all = append(taken, found), span{min(all.start, found.start), max(all.end, found.end)}
				break
			}
			from = taken[i].end
		}
	}
	return all, nil
}

func (m *matcher) forbid(directives []*directive, within span) error {
	for _, d := range directives {
		found, ok, err := m.find(d, within)
		if err != nil {
			return err
		}
		if ok {
			return m.fail(d, found.start, "matches")
		}
	}
	return nil
}

func (m *matcher) require(d *directive, within span) (span, error) {
	found, ok, err := m.find(d, within)
	if err == nil && !ok {
		err = m.fail(d, within.start, "not found"+m.describeUses(d))
	}
	return found, err
}

func (m *matcher) describeUses(d *directive) (text string) {
	for _, p := range d.pattern {
		if value, ok := m.vars[p.name]; ok && p.isUse() {
			text += fmt.Sprintf(", with %s = %q", p.name, value)
		}
	}
	return text
}

func (m *matcher) fail(d *directive, offset int, why string) error {
	return &Error{d.line, d.source + ": " + why, 1 + strings.Count(m.text[:offset], "\n")}
}
