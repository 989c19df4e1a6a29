package mlir

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gomlir/gomlir/internal/plumbing"
)

// A Writer appends the text of types and attributes to a buffer. Its zero value is ready to use, and writes everything in full.
// The printer of package asm is one.
type Writer struct {
	Buf []byte

	hooks    writerHooks
	distinct map[*DistinctAttr]int
	// taken has the names of resources, each with the last suffix that was tried on it.
	taken map[string]int
}

type writerHooks = plumbing.Hooks[Attribute, Location, Defined, ElementsAttr, *Resource]

// Hooks is for gomlir's own printer.
func (w *Writer) Hooks(plumbing.Key) *writerHooks { return &w.hooks }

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
	w := Writer{hooks: writerHooks{Limit: maxStringLength}}
	w.Attr(a)
	return string(w.Buf)
}

// Brief returns the text of a for a message: cut short if it is long.
func Brief(a Attribute) string {
	const length = 200
	isLong := func(a ElementsAttr) bool { return a.Shaped().NumElements() > length }
	w := Writer{hooks: writerHooks{Limit: length, Elide: isLong}}
	w.Attr(a)
	if len(w.Buf) <= length {
		return string(w.Buf)
	}
	return strings.ToValidUTF8(string(w.Buf[:length-utf8.UTFMax]), "") + "..."
}

// resourceName mentions r, and returns its name in the text, which no other resource has.
func (w *Writer) resourceName(r *Resource) string {
	if name, ok := w.hooks.ResourceNames[r]; ok {
		return name
	}
	if w.hooks.ResourceNames == nil {
		w.hooks.ResourceNames, w.taken = map[*Resource]string{}, map[string]int{}
	}
	name := r.name
	for _, taken := w.taken[name]; taken; _, taken = w.taken[name] {
		w.taken[r.name]++
		name = r.name + "_" + strconv.Itoa(w.taken[r.name])
	}
	w.hooks.ResourceNames[r], w.taken[name] = name, 0
	w.hooks.Resources = append(w.hooks.Resources, r)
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

// Keyword writes s bare if it is an identifier, and otherwise as a string literal.
func (w *Writer) Keyword(s string) {
	if plumbing.IsKeyword(s) {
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

// Comma writes the separator that goes before element i of a list.
func (w *Writer) Comma(i int) {
	if i > 0 {
		w.Buf = append(w.Buf, ',', ' ')
	}
}

func (w *Writer) opaque(sigil string, o *opaque) {
	w.Text(sigil)
	w.Text(o.dialect)
	dot := len(w.Buf)
	w.Text(".")
	w.Text(o.data)
	w.Buf = plumbing.Bracket(w.Buf, dot)
}

func (w *Writer) defined(a Defined) {
	info := a.Info()
	switch {
	case w.hooks.Defined != nil:
		w.hooks.Defined(a)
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
