package mlir

import "github.com/gomlir/gomlir/internal/plumbing"

// maxDecimalElements is the length above which dense numbers are written in hex.
const maxDecimalElements = 100

func (w *Writer) elements(a ElementsAttr) {
	if w.elides(a) {
		w.Text("dense_resource<__elided__>")
		return
	}
	switch a := a.(type) {
	case *ResourceAttr:
		w.Text("dense_resource<")
		w.Keyword(w.resourceName(a.resource))
	case *SparseAttr:
		w.Text("sparse<")
		if a.indices.Len() > 0 {
			w.denseBody(a.indices, false)
			w.Text(", ")
			w.denseBody(a.values, true)
		}
	default:
		w.Text("dense<")
		w.denseBody(a, true)
	}
	w.Text(">")
}

func (w *Writer) elides(a ElementsAttr) bool {
	if w.hooks.Elide == nil {
		return false
	}
	switch a := a.(type) {
	case *DenseAttr:
		return !a.IsSplat() && w.hooks.Elide(a)
	case *DenseStringsAttr:
		return len(a.strings) != 1 && w.hooks.Elide(a)
	case *SparseAttr:
		return w.elides(a.indices) || w.elides(a.values)
	}
	return false
}

func (w *Writer) denseBody(a ElementsAttr, allowHex bool) {
	switch a := a.(type) {
	case *DenseStringsAttr:
		w.nested(a.typ, len(a.strings), func(i int) { w.Quoted(a.strings[i]) })
	case *DenseAttr:
		stored := len(a.data) / a.size
		if !allowHex || stored <= maxDecimalElements {
			w.nested(a.typ, stored, func(i int) { w.element(&a.packed, i) })
			return
		}
		w.Text(`"0x`)
		w.Buf = plumbing.AppendHex(w.Buf, a.Raw())
		w.Text(`"`)
	}
}

// nested writes n elements in brackets that follow t's shape. One alone is a splat.
func (w *Writer) nested(t ShapedType, n int, element func(i int)) {
	if n <= 1 {
		for i := range n {
			element(i)
		}
		return
	}
	shape := t.Shape()
	brackets := func(i int, bracket string) {
		for d, span := len(shape)-1, 1; d >= 0; d-- {
			span *= int(shape[d])
			if i%span != 0 {
				return
			}
			w.Text(bracket)
		}
	}
	for i := range n {
		w.Comma(i)
		brackets(i, "[")
		element(i)
		brackets(i+1, "]")
	}
}

func (w *Writer) element(p *packed, i int) {
	switch p.elem.(type) {
	case *FloatType:
		w.Buf, _ = p.Float(i).AppendText(w.Buf)
	case *ComplexType:
		parts := p.parts()
		w.Text("(")
		w.element(&parts, 2*i)
		w.Text(",")
		w.element(&parts, 2*i+1)
		w.Text(")")
	default:
		if n := p.Int(i); n.Width() == 1 {
			w.boolean(!n.IsZero())
		} else {
			w.Buf = n.AppendDecimal(w.Buf, !isUnsigned(p.elem))
		}
	}
}

// DenseArrayElems writes the elements of a with commas between them.
func (w *Writer) DenseArrayElems(a *DenseArrayAttr) {
	for i := range a.Len() {
		w.Comma(i)
		w.element(&a.packed, i)
	}
}
