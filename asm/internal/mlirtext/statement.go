package mlirtext

import "strings"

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
			strings.Contains(text[last.End:t.Start], "\n") && !continues(last.In(text)) && startsStatement(text, t, isOp)) {
			return last.End, depth == 0
		}
		depth, last = depth+bracket(word), t
	}
}

// continues reports whether more must follow a token.
func continues(token string) bool {
	return token == "->" || len(token) == 1 && strings.Contains(",:=<+*|", token)
}

func startsStatement(text string, t Token, isOp func(string) bool) bool {
	word, second := t.In(text), Next(text, t.End)
	next := second.In(text)
	switch word[0] {
	case '%':
		return definesValues(text, second)
	case '^':
		return next == ":" || next == "(" && Next(text, closerEnd(text, second)).In(text) == ":"
	case '"':
		return next == "("
	case '#', '!':
		return next == "="
	case '{':
		return word == "{-#"
	default:
		return next != "=" && (word[0] > '9' && strings.Contains(word, ".") && word[0] != '@' || isOp(word))
	}
}

// definesValues reports whether what follows a value's name goes on as in "%a:2, %b =".
func definesValues(text string, t Token) bool {
	for {
		if t.In(text) == ":" {
			t = Next(text, Next(text, t.End).End)
		}
		name := Next(text, t.End)
		if t.In(text) != "," || !strings.HasPrefix(name.In(text), "%") {
			// In "%i = %low to %high", on the other hand, no op's name follows.
			return t.In(text) == "=" && name.End > name.Start && (text[name.Start] == '"' || text[name.Start] >= 'A')
		}
		t = Next(text, name.End)
	}
}

// closerEnd returns the offset after the bracket that closes t.
func closerEnd(text string, t Token) int {
	for depth := 1; depth > 0 && t.End > t.Start; depth += bracket(t.In(text)) {
		t = Next(text, t.End)
	}
	return t.End
}
