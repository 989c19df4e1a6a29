package tablegen

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// declareDefined declares the types and attributes, so that they can refer to each other.
func (l *loader) declareDefined(d *dump) {
	for _, r := range d.all("AttrOrTypeDef") {
		if r.text("mnemonic") == "" {
			continue
		}
		name, sigil := r.ref("dialect").text("name")+"."+r.text("mnemonic"), "#"
		if r.is("TypeDef") {
			sigil = "!"
		}
		if l.entities[sigil+name] != nil {
			continue
		}
		owner := l.dialectOf(r.ref("dialect"))
		if owner != nil && r.is("EnumAttr") && l.declareEnumAttr(r, name, owner) {
			continue
		}
		e := l.declare(sigil+name, r, r.code("cppType"))
		switch {
		case owner == nil:
			l.link(e, l.known.Dialect(r.ref("dialect").text("name")), name)
		case r.is("TypeDef"):
			e.typ = &mlir.TypeDef{Name: name, Doc: sentence(r.text("summary"))}
			for _, trait := range r.refs("traits") {
				e.typ.Scalar = e.typ.Scalar || strings.Contains(trait.text("trait"), "ElementTypeInterface")
			}
			l.adopt(owner, e, r.text("cppClassName"), "Type")
		default:
			e.attr = &mlir.AttrDef{Name: name, Doc: sentence(r.text("summary"))}
			l.adopt(owner, e, r.text("cppClassName"), "Attr")
		}
	}
}

// link makes e stand for a definition of a dialect that was known before.
func (l *loader) link(e *entity, known *mlir.DialectInfo, name string) {
	if info := known.Type(name); info != nil && e.record.is("TypeDef") {
		e.typ = info.TypeDef()
	}
	switch info := known.Attr(name); {
	case info == nil || e.record.is("TypeDef"):
	case info.Enum() == nil:
		e.attr = info.AttrDef()
	default:
		e.enum = info.Enum()
		if enum := l.entities[e.record.ref("enum").code("cppType")]; enum != nil {
			enum.enum = e.enum
		}
	}
}

func (l *loader) defineParams(e *entity, params *mlir.Props, format *string) {
	r := e.record
	*format = oneLine(r.text("assemblyFormat"))
	if r.flag("genVerifyDecl") {
		l.gap("its verifier")
	}
	understood := !r.flag("hasCustomAssemblyFormat")
	for _, arg := range r.dag("parameters") {
		a, ok := l.valueRule(cmp.Or(arg.record.code("cppType"), plainCode(arg.text)))
		p := mlir.Prop{Name: arg.name, Is: a.is}
		if arg.record.is("AttributeSelfTypeParameter") && e.attr != nil {
			e.attr.TypeParam = arg.name
		} else {
			l.setDefault(&p, arg.record.text("defaultValue"))
		}
		ownSyntax := arg.record.text("parser") != "" && !arg.record.is("EnumParameter") && !arg.record.is("StringRefParameter")
		understood = understood && ok && !ownSyntax && *format != ""
		*params, e.source["Params"] = append(*params, p), append(e.source["Params"], propSource(p, a.source))
	}
	if !understood {
		e.keepVerbatim()
	}
}

// keepVerbatim makes a type or attribute hold the text after its name as its one parameter.
func (e *entity) keepVerbatim() {
	text := mlir.Prop{Name: "text", Is: mlir.String}
	e.verbatim, e.source["Params"] = true, []string{propSource(text, "mlir.String")}
	e.gap("its syntax and parameters")
	if e.typ != nil {
		e.typ.Params, e.typ.Format = mlir.Props{text}, ""
		return
	}
	e.attr.Params, e.attr.Format = mlir.Props{text}, ""
	if e.attr.TypeParam != "" {
		own := mlir.Prop{Name: e.attr.TypeParam, Is: mlir.AnyTypeAttr, Optional: true}
		e.attr.Params, e.source["Params"] = append(e.attr.Params, own), append(e.source["Params"], propSource(own, "mlir.AnyTypeAttr"))
	}
}

// valueRule says how a C++ value is stored as an attribute.
func (l *loader) valueRule(class string) (attrRule, bool) {
	for _, list := range []string{"ArrayRef<", "SmallVector<"} {
		if inner, ok := strings.CutPrefix(class, list); ok && !strings.HasPrefix(inner, list) {
			elem, ok := l.valueRule(strings.TrimSuffix(inner, ">"))
			return attrRule{mlir.ListOf(elem.orAny().is), "mlir.ListOf(" + elem.orAny().source + ")"}, ok
		}
	}
	if inner, ok := strings.CutPrefix(class, "optional<"); ok {
		class = strings.TrimSuffix(inner, ">")
	}
	switch class {
	case "bool":
		return builtinAttrClasses["BoolAttr"], true
	case "StringRef", "string":
		return builtinAttrClasses["StringAttr"], true
	case "int", "int32_t":
		return intOf(mlir.I32), true
	case "int8_t", "int16_t", "int64_t", "unsigned", "unsignedint", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "size_t":
		return intOf(mlir.I64), true
	}
	if e := l.class(class); e != nil && e.enum != nil && !strings.HasSuffix(class, "Attr") {
		return l.bareEnum(e), true
	}
	if a, ok := l.attrClass(class); ok {
		return a, true
	}
	t := l.typeClass(class)
	return typeAttrOf(t), t.unknown == nil
}
