package mlir

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Writer appends the text of types and attributes to a buffer. Its zero value
// writes everything in full; package asm sets its hooks to write whole files.
type Writer struct {
	Buf []byte
	// Alias, if set, may write something in place of a, and reports whether it did.
	// It is asked about every attribute that is not plain: see [IsPlain].
	Alias func(a Attribute) bool
	// AliasPlain has Alias asked about plain attributes too.
	AliasPlain bool
	// Defined, if set, writes dialects' types and attributes.
	Defined func(a Defined)
	// Elide, if set, says which constants to write without their data.
	Elide func(a ElementsAttr) bool
	// Limit, if positive, is the length of Buf at which attributes become "...".
	// Attributes share their parts, so their text can be very long.
	Limit int

	distinct  map[*DistinctAttr]int
	resources []*Resource
	written   map[*Resource]string
	// taken has the names in written, each with the last suffix that was tried on it.
	taken map[string]int
}

// Elision says whether an attribute's trailing type is written.
type Elision uint8

// The elisions.
const (
	KeepType         Elision = iota
	ElideDefaultType         // leave out i64 and f64, which a number has by default
	ElideType
)

// maxStringLength bounds String methods.
const maxStringLength = 1 << 26

func attrString(a Attribute) string {
	w := Writer{Limit: maxStringLength}
	w.Attr(a)
	return string(w.Buf)
}

// Brief returns the text of a for a message: cut short if it is long.
func Brief(a Attribute) string {
	const length = 200
	w := Writer{Limit: length, Elide: func(a ElementsAttr) bool { return a.Shaped().NumElements() > length }}
	if w.Attr(a); len(w.Buf) <= length {
		return string(w.Buf)
	}
	return strings.ToValidUTF8(string(w.Buf[:length-utf8.UTFMax]), "") + "..."
}

// Resources returns the resources that have been mentioned, in order.
func (w *Writer) Resources() []*Resource { return w.resources }

// ResourceName mentions r, and returns its name in the text, which no other resource has.
func (w *Writer) ResourceName(r *Resource) string {
	if name, ok := w.written[r]; ok {
		return name
	}
	if w.written == nil {
		w.written, w.taken = map[*Resource]string{}, map[string]int{}
	}
	name := r.name
	for _, taken := w.taken[name]; taken; _, taken = w.taken[name] {
		w.taken[r.name]++
		name = r.name + "_" + strconv.Itoa(w.taken[r.name])
	}
	w.written[r], w.taken[name] = name, 0
	w.resources = append(w.resources, r)
	return name
}

// Text writes s as it is.
func (w *Writer) Text(s string) { w.Buf = append(w.Buf, s...) }

// Int writes n in decimal.
func (w *Writer) Int(n int64) {
	if uint64(n) < 10 {
		w.Buf = append(w.Buf, byte('0'+n))
	} else {
		w.Buf = strconv.AppendInt(w.Buf, n, 10)
	}
}

// Size writes n in decimal, or "?" if it is [Dynamic].
func (w *Writer) Size(n int64) {
	if n == Dynamic {
		w.Text("?")
	} else {
		w.Int(n)
	}
}

const hexDigits = "0123456789ABCDEF"

// Quoted writes s as a string literal.
func (w *Writer) Quoted(s string) {
	buf := append(slices.Grow(w.Buf, len(s)+len(`""`)), '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\\':
			buf = append(buf, '\\', '\\')
		case c < ' ' || c > '~' || c == '"':
			buf = append(buf, '\\', hexDigits[c>>4], hexDigits[c&15])
		default:
			buf = append(buf, c)
		}
	}
	w.Buf = append(buf, '"')
}

// Hex writes each byte of data as two hexadecimal digits.
func (w *Writer) Hex(data string) {
	start := len(w.Buf)
	w.Buf = append(w.Buf, make([]byte, 2*len(data))...)
	digits := w.Buf[start:]
	for i := range len(data) {
		digits[2*i], digits[2*i+1] = hexDigits[data[i]>>4], hexDigits[data[i]&15]
	}
}

// Keyword writes s bare if it is an identifier, and otherwise as a string literal.
func (w *Writer) Keyword(s string) {
	bare := s != "" && (isLetter(s[0]) || s[0] == '_')
	for i := 1; bare && i < len(s); i++ {
		bare = isIdentifierByte(s[i]) || s[i] == '$'
	}
	if bare {
		w.Text(s)
	} else {
		w.Quoted(s)
	}
}

// Symbol writes @name.
func (w *Writer) Symbol(name string) {
	w.Text("@")
	w.Keyword(name)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isIdentifierByte(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9' || c == '_' || c == '.'
}

// Comma writes the separator that goes before element i of a list.
func (w *Writer) Comma(i int) {
	if i > 0 {
		w.Buf = append(w.Buf, ',', ' ')
	}
}

// DialectPrefix turns the text from Buf[start] on, which must be a dialect's
// name, a dot and what the dialect wrote, into the form name<text> if the text
// cannot be read back after a dot.
func (w *Writer) DialectPrefix(start int, dialect string) {
	dot := start + len(dialect)
	text := w.Buf[dot+1:]
	i := 0
	for i < len(text) && isIdentifierByte(text[i]) {
		i++
	}
	if i == 0 || !isLetter(text[0]) || i < len(text) && (text[i] != '<' || text[len(text)-1] != '>') {
		w.Buf[dot] = '<'
		w.Text(">")
	}
}

func (w *Writer) opaque(sigil string, o *opaque) {
	w.Text(sigil)
	start := len(w.Buf)
	w.Text(o.dialect)
	w.Text(".")
	w.Text(o.data)
	w.DialectPrefix(start, o.dialect)
}

func (w *Writer) defined(a Defined) {
	info := a.Info()
	switch {
	case w.Defined != nil:
		w.Defined(a)
	case info.dialect.ctx.syntax != nil:
		info.dialect.ctx.syntax.WriteDefined(w, a)
	default:
		if info.typeDef != nil {
			w.Text("!")
		} else {
			w.Text("#")
		}
		w.Text(info.name)
		w.Text("<")
		for i, p := range a.Params() {
			w.Comma(i)
			w.Attr(p)
		}
		w.Text(">")
	}
}
