package mlirtext

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
)

// StatementEnd returns the offset after the op whose name starts at an offset, in a syntax that is not known.
// The op ends at a bracket that it did not open, or before a line that starts as an op, a block or an alias
// does. IsOp says whether a name without a dialect is that of an op.
//
// It reports false if the op leaves a bracket open.
func StatementEnd(text string, name int, isOp func(string) bool) (end int, ok bool) {
	depth, last := 0, Next(text, name)
	for {
		t := Next(text, last.End)
		word := t.In(text)
		if word == "" || depth == 0 && (bracket(word) < 0 ||
			strings.Contains(text[last.End:t.Start], "\n") && !continues(last.In(text)) && startsStatement(lex.At(text, t.Start), isOp)) {
			return last.End, depth == 0
		}
		depth, last = depth+bracket(word), t
	}
}

// continues reports whether more must follow a token.
func continues(token string) bool {
	return token == "->" || len(token) == 1 && strings.Contains(",:=<+*|", token)
}

// startsStatement reports whether the tokens from l on look like the start of an op, a block or an alias.
func startsStatement(l lex.Lexer, isOp func(string) bool) bool {
	second := l.Peek()
	switch word, next := l.Text(), second.Text(); l.Kind {
	case lex.Value:
		return definesValues(second)
	case lex.Block:
		return next == ":" || next == "(" && closesBeforeColon(second)
	case lex.String:
		return next == "("
	case lex.Hash, lex.Bang:
		return next == "="
	case lex.Keyword:
		return next != "=" && (strings.Contains(word, ".") || isOp(word))
	default:
		return word == "{-#"
	}
}

// definesValues reports whether what follows a value's name goes on as in "%a:2, %b =".
func definesValues(l lex.Lexer) bool {
	for {
		if l.Text() == ":" {
			l = l.Peek().Peek()
		}
		name := l.Peek()
		if l.Text() != "," || name.Kind != lex.Value {
			// In "%i = %low to %high", on the other hand, no op's name follows.
			return l.Text() == "=" && (name.Kind == lex.String || name.Kind == lex.Keyword)
		}
		l = name.Peek()
	}
}

// closesBeforeColon reports whether a colon follows the bracket that closes the one at l, before any label.
func closesBeforeColon(l lex.Lexer) bool {
	for depth := 0; l.Kind != lex.End && l.Kind != lex.Block; l.Next() {
		depth += bracket(l.Text())
		if depth == 0 {
			l.Next()
			return l.Text() == ":"
		}
	}
	return false
}

// FirstSymbol returns the first @name before any bracket, which most syntax gives to the symbol that it defines.
func FirstSymbol(text string) string {
	for t := Next(text, 0); t.Start < t.End && t.In(text) != "{"; t = Next(text, t.End) {
		switch word := t.In(text); {
		case strings.HasPrefix(word, `@"`) && !strings.Contains(word, `\`):
			return strings.Trim(word[1:], `"`)
		case word[0] == '@':
			return word[1:]
		}
	}
	return ""
}
