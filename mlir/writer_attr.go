package mlir

// Attr writes a, with its type.
func (w *Writer) Attr(a Attribute) { w.ElidedAttr(a, KeepType) }

// ElidedAttr writes a, with its type as elide says.
func (w *Writer) ElidedAttr(a Attribute, elide Elision) {
	switch {
	case a == nil:
		w.Text("<<nil>>")
	case w.hooks.Limit > 0 && len(w.Buf) >= w.hooks.Limit:
		w.Text("...")
	case w.hooks.Alias == nil || !a.head().indirect && !w.hooks.AliasPlain || !w.hooks.Alias(a):
		w.Unaliased(a, elide)
	}
}

// Unaliased is [Writer.ElidedAttr] without asking for an alias of a itself.
func (w *Writer) Unaliased(a Attribute, elide Elision) {
	var trailing Type
	switch a := a.(type) {
	case Defined:
		w.defined(a)
		if def := a.Info().attrDef; def != nil && def.TypeParam != "" {
			trailing, _ = a.Param(a.Info().ParamIndex(def.TypeParam)).(Type)
		}
	case *IntegerAttr:
		if a.typ == Type(I1) {
			w.boolean(a == True)
			return
		}
		w.Buf = a.value.AppendDecimal(w.Buf, !isUnsigned(a.typ))
		if elide != ElideDefaultType || a.typ != Type(I64) {
			trailing = a.typ
		}
	case *FloatAttr:
		var hex bool
		w.Buf, hex = a.value.AppendText(w.Buf)
		if elide != ElideDefaultType || a.typ != F64 || hex {
			trailing = a.typ
		}
	case *StringAttr:
		w.Quoted(a.text)
		trailing = a.typ
	case Type:
		w.builtinType(a)
	case ElementsAttr:
		w.elements(a)
		trailing = a.Type()
	case *OpaqueAttr:
		w.opaque("#", &a.opaque)
		trailing = a.typ
	default:
		w.untyped(a)
	}
	if trailing != nil && trailing != Type(None) && elide != ElideType {
		w.Text(" : ")
		w.Type(trailing)
	}
}

func (w *Writer) boolean(b bool) {
	if b {
		w.Text("true")
	} else {
		w.Text("false")
	}
}

func (w *Writer) untyped(a Attribute) {
	switch a := a.(type) {
	case *UnitAttr:
		w.Text("unit")
	case *ArrayAttr:
		w.Text("[")
		for i, e := range a.Elems() {
			w.Comma(i)
			w.ElidedAttr(e, ElideDefaultType)
		}
		w.Text("]")
	case *DictAttr:
		w.Dict(a.Entries())
	case *SymbolRefAttr:
		for i, name := range a.path {
			if i > 0 {
				w.Text("::")
			}
			w.Symbol(name)
		}
	case *DenseArrayAttr:
		w.Text("array<")
		w.Type(a.elem)
		if a.Len() > 0 {
			w.Text(": ")
			w.DenseArrayElems(a)
		}
		w.Text(">")
	case *AffineMapAttr:
		w.Buf = append(a.value.AppendText(append(w.Buf, "affine_map<"...)), '>')
	case *IntegerSetAttr:
		w.Buf = append(a.value.AppendText(append(w.Buf, "affine_set<"...)), '>')
	case *StridedAttr:
		w.strided(a)
	case *DistinctAttr:
		w.distinctAttr(a)
	case Location:
		w.Text("loc(")
		w.locationBody(a)
		w.Text(")")
	}
}

// Dict writes the entries in braces, in the order given.
func (w *Writer) Dict(entries []NamedAttr) {
	w.Text("{")
	for i, e := range entries {
		w.Comma(i)
		w.Keyword(e.Name)
		if !is[*UnitAttr](e.Value) {
			w.Text(" = ")
			w.Attr(e.Value)
		}
	}
	w.Text("}")
}

func (w *Writer) strided(a *StridedAttr) {
	w.Text("strided<[")
	for i, stride := range a.strides {
		w.Comma(i)
		w.Size(stride)
	}
	w.Text("]")
	if a.offset != 0 {
		w.Text(", offset: ")
		w.Size(a.offset)
	}
	w.Text(">")
}

func (w *Writer) distinctAttr(a *DistinctAttr) {
	number, ok := w.distinct[a]
	if !ok {
		if w.distinct == nil {
			w.distinct = map[*DistinctAttr]int{}
		}
		number = len(w.distinct)
		w.distinct[a] = number
	}
	w.Text("distinct[")
	w.Int(int64(number))
	w.Text("]<")
	if !is[*UnitAttr](a.referenced) {
		w.Attr(a.referenced)
	}
	w.Text(">")
}

// BareLoc writes l without the enclosing "loc(" and ")".
func (w *Writer) BareLoc(l Location) {
	switch {
	case w.hooks.Limit > 0 && len(w.Buf) >= w.hooks.Limit:
		w.Text("...")
	case w.hooks.AliasLoc != nil:
		if !w.hooks.AliasLoc(l) {
			w.locationBody(l)
		}
	case w.hooks.Alias == nil || !w.hooks.Alias(l):
		w.locationBody(l)
	}
}

func (w *Writer) locationBody(l Location) {
	switch d := l.get(); d.kind {
	case UnknownLoc:
		w.Text("unknown")
	case FileLoc:
		w.Quoted(d.text)
		w.Text(":")
		w.lineCol(l.line, l.col)
		if d.ranged && d.endLine == l.line {
			w.Text(" to :")
			w.Int(int64(d.endCol))
		} else if d.ranged {
			w.Text(" to ")
			w.lineCol(d.endLine, d.endCol)
		}
	case NameLoc:
		w.Quoted(d.text)
		if child := d.children[0]; child.Kind() != UnknownLoc {
			w.Text("(")
			w.BareLoc(child)
			w.Text(")")
		}
	case CallSiteLoc:
		w.Text("callsite(")
		w.BareLoc(d.children[0])
		w.Text(" at ")
		w.BareLoc(d.children[1])
		w.Text(")")
	case FusedLoc:
		w.Text("fused")
		if d.metadata != nil {
			w.Text("<")
			w.Attr(d.metadata)
			w.Text(">")
		}
		w.Text("[")
		for i, child := range d.children {
			w.Comma(i)
			w.BareLoc(child)
		}
		w.Text("]")
	}
}

func (w *Writer) lineCol(line, col uint32) {
	w.Int(int64(line))
	w.Text(":")
	w.Int(int64(col))
}
