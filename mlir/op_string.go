package mlir

import (
	"strconv"
	"strings"
)

// String returns the op's text. It never panics: an op that is invalid is written
// in generic form.
func (op *Op) String() string {
	switch {
	case op == nil:
		return "<<nil op>>"
	case op.erased:
		return "<<erased op '" + op.Name() + "'>>"
	case op.Context().syntax != nil:
		return op.Context().syntax.OpString(op)
	}
	w := plainWriter{Writer: Writer{hooks: writerHooks{Limit: maxStringLength}}, names: map[any]string{}}
	w.op(op, 0)
	return string(w.Buf)
}

// A plainWriter writes the generic form for a context that has no [Syntax].
type plainWriter struct {
	Writer
	names map[any]string // of values and blocks
}

func writeNames[T comparable](w *plainWriter, sigil string, list []T) {
	for i, x := range list {
		if w.names[x] == "" {
			w.names[x] = sigil + strconv.Itoa(len(w.names))
		}
		w.Comma(i)
		w.Text(w.names[x])
	}
}

func (w *plainWriter) op(op *Op, depth int) {
	writeNames(w, "%", op.results())
	if len(op.results()) > 0 {
		w.Text(" = ")
	}
	w.Quoted(op.Name())
	w.Text("(")
	writeNames(w, "%", op.operands())
	w.Text(")")
	if len(op.Successors()) > 0 {
		w.Text("[")
		writeNames(w, "^bb", op.Successors())
		w.Text("]")
	}
	props := op.OpaqueProps()
	if list := op.AppendProps(nil); len(list) > 0 {
		props = op.Context().DictAttr(list...)
	}
	if props != nil {
		w.Text(" <")
		w.Attr(props)
		w.Text(">")
	}
	if len(op.Regions()) > 0 {
		w.Text(" (")
		for i, r := range op.Regions() {
			w.Comma(i)
			w.region(r, depth)
		}
		w.Text(")")
	}
	if op.attrs != nil {
		w.Text(" ")
		w.Attr(op.attrs)
	}
	w.Text(" : ")
	w.FunctionalType(TypesOf(op.operands()), TypesOf(op.results()))
}

func (w *plainWriter) region(r *Region, depth int) {
	indent := "\n" + strings.Repeat("  ", depth)
	w.Text("{")
	for b := range r.Blocks() {
		w.Text(indent)
		writeNames(w, "^bb", []*Block{b})
		w.Text("(")
		for i, arg := range b.args {
			w.Comma(i)
			writeNames(w, "%", []*Value{arg})
			w.Text(": ")
			w.Type(arg.typ)
		}
		w.Text("):")
		for op := range b.Ops() {
			w.Text(indent + "  ")
			w.op(op, depth+1)
		}
	}
	w.Text(indent + "}")
}
