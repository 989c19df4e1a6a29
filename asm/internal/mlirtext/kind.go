package mlirtext

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
)

// kind returns what two tokens must share to play the same part: the printer chooses its own names.
func kind(token string) string {
	switch c := token[0]; {
	case c == '%' || c == '^':
		return token[:1]
	case c == '#' || c == '!':
		name, _, _ := strings.Cut(token, "<")
		if !strings.Contains(name, ".") && token != "#-}" {
			return token[:1]
		}
		return name
	case lex.Digit.Has(c) && (!strings.Contains(token, "x") || isHex(token)):
		return "0"
	}
	return token
}

func isHex(token string) bool {
	return len(token) > 2 && token[:2] == "0x" && lex.HexDigit.RunEnd(token, 2) == len(token)
}

// sameButBlanks reports whether two texts without strings or line breaks differ only in blanks.
func sameButBlanks(a, b string) bool {
	return a == b || !strings.ContainsAny(a, "\"\n") && strings.Join(strings.Fields(a), "") == strings.ReplaceAll(b, " ", "")
}
