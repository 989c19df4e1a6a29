package plumbing

import (
	"github.com/gomlir/gomlir/internal/lex"
)

// A Key opens the hooks of an mlir.Writer. No package outside gomlir can make one.
type Key struct{ _ struct{} }

// Hooks steer an mlir.Writer. The type parameters are the types of package mlir that have these names.
type Hooks[Attribute, Location, Defined, ElementsAttr any, Resource comparable] struct {
	// Alias, if set, may write something in place of a, and reports whether it did.
	// It is asked about every attribute that is not plain: see mlir.IsPlain.
	Alias func(a Attribute) bool
	// AliasLoc, if set, is asked about a location in place of Alias, which would have to allocate for it.
	AliasLoc func(l Location) bool
	// AliasPlain has Alias asked about plain attributes too.
	AliasPlain bool
	// Defined, if set, writes dialects' types and attributes.
	Defined func(a Defined)
	// Elide, if set, says which constants to write without their data.
	Elide func(a ElementsAttr) bool
	// Limit, if positive, is the length of the buffer at which attributes become "...".
	// Attributes share their parts, so their text can be very long.
	Limit int

	// The writer lists here the resources that it has mentioned, in order, and the unique name that it gave each.
	Resources     []Resource
	ResourceNames map[Resource]string
}

// LongTuple is the length above which a tuple is printed through an alias.
const LongTuple = 16

// AppendHex appends each byte of data as two hexadecimal digits, in capitals.
func AppendHex(buf []byte, data string) []byte {
	const hexDigits = "0123456789ABCDEF"
	start := len(buf)
	buf = append(buf, make([]byte, 2*len(data))...)
	digits := buf[start:]
	for i := range len(data) {
		digits[2*i], digits[2*i+1] = hexDigits[data[i]>>4], hexDigits[data[i]&15]
	}
	return buf
}

// Bracket turns "dialect.text" at the end of buf, whose dot is at the given index, into "dialect<text>"
// if the text cannot be read back after a dot.
func Bracket(buf []byte, dot int) []byte {
	text := buf[dot+1:]
	i := 0
	for i < len(text) && IsIdentifierByte(text[i]) {
		i++
	}
	if i > 0 && isLetter(text[0]) && (i == len(text) || text[i] == '<' && text[len(text)-1] == '>') {
		return buf
	}
	buf[dot] = '<'
	return append(buf, '>')
}

// IsKeyword reports whether s can be written without quotes.
func IsKeyword(s string) bool {
	return s != "" && lex.StartsKeyword.Has(s[0]) && lex.InKeyword.RunEnd(s, 1) == len(s)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsIdentifierByte reports whether c may continue the name of a type or attribute.
func IsIdentifierByte(c byte) bool {
	return lex.InKeyword.Has(c) && c != '$'
}
