package mlirtext

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
)

// A Finder finds the functions of a text that may have errors, several times as fast as a lexer would.
type Finder struct {
	Text string
	// IsFunction says whether the op of a name counts as a function.
	IsFunction func(name string) bool

	// Strict goes by braces alone. Otherwise a function that seems to lack a '}' ends where the indentation suggests.
	Strict bool
}

// All returns the functions that start a line and are in no other. It is strict if the text's braces match, and
// reports whether it had to guess an end.
func (f Finder) All() (functions []Token, guessed bool) {
	for at := 0; at < len(f.Text); at = lex.LineEnd(f.Text, at) + 1 {
		if start := at + blanksAt(f.Text, at); f.StartsAt(start) {
			end, closed := f.End(start)
			functions, at, guessed = append(functions, Token{start, end}), end, guessed || !closed
		}
	}
	if guessed && !f.Strict {
		f.Strict = true
		if _, depth := f.braceEnd(0, 0); depth <= 1 {
			return f.All()
		}
	}
	return functions, guessed
}

func blanksAt(text string, line int) (n int) {
	for line+n < len(text) && (text[line+n] == ' ' || text[line+n] == '\t') {
		n++
	}
	return n
}

// StartsAt reports whether the name of a function's op, in quotes or not, starts at an offset.
func (f Finder) StartsAt(offset int) bool {
	if strings.HasPrefix(f.Text[offset:], `"`) {
		offset++
	}
	name := f.Text[offset:lex.InKeyword.RunEnd(f.Text, offset)]
	return strings.Contains(name, ".") && f.IsFunction(name)
}

// End returns the offset after the function that starts at an offset, and whether it closes its braces.
func (f Finder) End(start int) (end int, closed bool) {
	indent := start - strings.LastIndexByte(f.Text[:start], '\n') - 1
	for l := lex.At(f.Text, start); ; {
		last := l.Text()
		if last == "{" {
			var open int
			if l.End, open = f.braceEnd(l.End, indent); open > 0 {
				return len(strings.TrimRight(f.Text[:l.End], " \t\n")), false
			}
		} else if (l.Kind == lex.Hash || l.Kind == lex.Bang) && l.ByteAt(l.End) == '<' {
			if end, fault := lex.BracketEnd(f.Text, l.End); fault == nil {
				l.End = end
			}
		}
		l.Next()
		if l.Kind == lex.End || l.Text() == "}" || l.StartsLine() && f.startsAnother(last, l) {
			return l.PrevEnd, true
		}
	}
}

// startsAnother reports whether the line at l is no part of the function whose last token is given.
func (f Finder) startsAnother(last string, l lex.Lexer) bool {
	isOp := func(word string) bool { return word == "module" }
	return f.StartsAt(l.Start) || !continues(last) && startsStatement(l, isOp)
}

var endsPlainText = [256]bool{'{': true, '}': true, '"': true, '/': true, '\n': true}

// braceEnd returns the offset after the '}' that closes the brace before an offset, in a function with that indent.
// If there is none, it returns where it gave up and how many are open.
func (f Finder) braceEnd(at, indent int) (end, depth int) {
	text := f.Text
	for depth = 1; at < len(text); at++ {
		if !endsPlainText[text[at]] {
			continue
		}
		switch text[at] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return at + 1, 0
			}
		case '"':
			at, _ = lex.StringEnd(text, at)
			at--
		case '/':
			if startsComment(text, at) {
				at = lex.LineEnd(text, at) - 1
			}
		case '\n':
			n := blanksAt(text, at+1)
			if next := at + 1 + n; !f.Strict && n <= indent && (f.StartsAt(next) || n < indent && strings.HasPrefix(text[next:], "}")) {
				return at, depth
			}
			at += n
		}
	}
	return len(text), depth
}

// startsComment tells a comment from slashes in the body of an attribute, as in #my.link<http://host>.
func startsComment(text string, at int) bool {
	if !strings.HasPrefix(text[at:], "//") {
		return false
	}
	line := text[strings.LastIndexByte(text[:at], '\n')+1 : lex.LineEnd(text, at)]
	column := at - strings.LastIndexByte(text[:at], '\n') - 1
	if !strings.Contains(line[:column], "<") {
		return true
	}
	for t := Next(line, 0); t.Start < column; t = Next(line, t.End) {
		if t.End > column {
			return false
		}
	}
	return true
}
