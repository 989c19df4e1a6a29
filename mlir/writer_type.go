package mlir

// Type writes t.
func (w *Writer) Type(t Type) {
	if n, ok := t.(*IntegerType); ok && n.sign == Signless {
		w.Buf = append(w.Buf, 'i')
		w.Int(int64(n.width))
		return
	}
	w.ElidedAttr(t, KeepType)
}

// Types writes the types with commas between them.
func (w *Writer) Types(types []Type) {
	for i, t := range types {
		w.Comma(i)
		w.Type(t)
	}
}

// ResultTypes writes the types as they stand after an arrow: in parentheses,
// unless there is one that needs none.
func (w *Writer) ResultTypes(types []Type) {
	if len(types) == 1 && !is[*FunctionType](types[0]) {
		w.Type(types[0])
		return
	}
	w.Text("(")
	w.Types(types)
	w.Text(")")
}

// FunctionalType writes (inputs) -> results.
func (w *Writer) FunctionalType(inputs, results []Type) {
	w.Text("(")
	w.Types(inputs)
	w.Text(") -> ")
	w.ResultTypes(results)
}

func (w *Writer) builtinType(t Type) {
	switch t := t.(type) {
	case *IntegerType:
		w.Buf = t.appendText(w.Buf)
	case *FunctionType:
		w.FunctionalType(t.inputs, t.results)
	case *ComplexType:
		w.Text("complex<")
		w.Type(t.elem)
		w.Text(">")
	case *TupleType:
		w.Text("tuple<")
		w.Types(t.elems)
		w.Text(">")
	case *VectorType:
		w.shape("vector<", &t.shaped, t.scalable)
		w.Text(">")
	case *TensorType:
		w.shape("tensor<", &t.shaped, nil)
		w.trailing(t.encoding, KeepType)
		w.Text(">")
	case *MemRefType:
		w.shape("memref<", &t.shaped, nil)
		w.trailing(t.layout, ElideDefaultType)
		w.trailing(t.space, ElideDefaultType)
		w.Text(">")
	case *OpaqueType:
		w.opaque("!", &t.opaque)
	default:
		w.Text(t.String())
	}
}

func (w *Writer) shape(open string, s *shaped, scalable []bool) {
	w.Text(open)
	if s.unranked {
		w.Text("*x")
	}
	for i, size := range s.shape {
		if scalable != nil && scalable[i] {
			w.Text("[")
			w.Size(size)
			w.Text("]x")
		} else {
			w.Size(size)
			w.Text("x")
		}
	}
	w.Type(s.elem)
}

func (w *Writer) trailing(a Attribute, elide Elision) {
	if a != nil {
		w.Text(", ")
		w.ElidedAttr(a, elide)
	}
}
