package tablegen

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// An attrRule is a constraint on attributes, and the Go expression that makes it. The zero rule accepts all.
type attrRule struct {
	is     mlir.AttrConstraint
	source string
}

func (a attrRule) orAny() attrRule {
	if a.is == nil {
		return attrRule{mlir.AnyAttr, "mlir.AnyAttr"}
	}
	return a
}

var builtinAttrClasses = map[string]attrRule{
	"Attribute":         {},
	"UnitAttr":          {mlir.Unit, "mlir.Unit"},
	"BoolAttr":          {mlir.Bool, "mlir.Bool"},
	"StringAttr":        {mlir.String, "mlir.String"},
	"IntegerAttr":       {mlir.AnyIntegerAttr, "mlir.AnyIntegerAttr"},
	"FloatAttr":         {mlir.AnyFloatAttr, "mlir.AnyFloatAttr"},
	"TypeAttr":          {mlir.AnyTypeAttr, "mlir.AnyTypeAttr"},
	"TypedAttr":         {mlir.AnyTypedAttr, "mlir.AnyTypedAttr"},
	"ArrayAttr":         {mlir.AnyArrayAttr, "mlir.AnyArrayAttr"},
	"DictionaryAttr":    {mlir.AnyDictAttr, "mlir.AnyDictAttr"},
	"FlatSymbolRefAttr": {mlir.FlatSymbolRef, "mlir.FlatSymbolRef"},
	"SymbolRefAttr":     {mlir.SymbolRef, "mlir.SymbolRef"},
	"AffineMapAttr":     {mlir.AnyAffineMapAttr, "mlir.AnyAffineMapAttr"},
	"IntegerSetAttr":    {mlir.AnyIntegerSetAttr, "mlir.AnyIntegerSetAttr"},
	"ElementsAttr":      {mlir.AnyElementsAttr, "mlir.AnyElementsAttr"},
	"DenseElementsAttr": {mlir.AnyElementsAttr, "mlir.AnyElementsAttr"},

	"DenseIntElementsAttr": {mlir.AnyDenseAttr, "mlir.AnyDenseAttr"},
	"DenseFPElementsAttr":  {mlir.AnyDenseAttr, "mlir.AnyDenseAttr"},
	"DenseBoolArrayAttr":   {mlir.IntsOf(mlir.I1), "mlir.IntsOf(mlir.I1)"},
	"DenseI8ArrayAttr":     {mlir.IntsOf(mlir.I8), "mlir.IntsOf(mlir.I8)"},
	"DenseI16ArrayAttr":    {mlir.IntsOf(mlir.I16), "mlir.IntsOf(mlir.I16)"},
	"DenseI32ArrayAttr":    {mlir.I32Array, "mlir.I32Array"},
	"DenseI64ArrayAttr":    {mlir.I64Array, "mlir.I64Array"},
}

// attrClass is the rule for the attributes of a C++ class.
func (l *loader) attrClass(class string) (attrRule, bool) {
	switch e := l.class(class); {
	case e != nil && e.attr != nil:
		return attrRule{e.attr, l.goRef(e, "mlir.AnyAttr")}, true
	case e != nil && e.enum != nil && e.enum.Attr != "" && strings.HasSuffix(class, "Attr"):
		return attrRule{e.enum, l.goRef(e, "mlir.AnyAttr")}, true
	}
	a, ok := builtinAttrClasses[class]
	return a, ok
}

func intOf(t mlir.Type) attrRule {
	switch t {
	case mlir.I32:
		return attrRule{mlir.Int32, "mlir.Int32"}
	case mlir.I64:
		return attrRule{mlir.Int64, "mlir.Int64"}
	}
	return attrRule{mlir.IntOf(t), "mlir.IntOf(" + goType(t) + ")"}
}

func typeAttrOf(t typeRule) attrRule {
	if t.is == nil {
		return builtinAttrClasses["TypeAttr"]
	}
	return attrRule{mlir.TypeAttrOf(t.is), "mlir.TypeAttrOf(" + t.source + ")"}
}

// attrConstraint translates an Attr record. It reports false if formats cannot write the attribute as upstream does.
func (l *loader) attrConstraint(r *record) (a attrRule, writable bool) {
	if !l.enter() {
		return a, false
	}
	defer l.leave()
	if base := r.ref("baseAttr"); base != nil {
		a, writable = l.attrConstraint(base)
		for _, c := range r.refs("attrConstraints") {
			a = l.confine(a.orAny(), c.ref("predicate").code("predExpr"), c.text("summary"))
		}
		return a, writable
	}
	class := r.code("storageType")
	valueType, _ := l.predicate(r.ref("valueType").ref("predicate")).is.(mlir.Type)
	float, _ := valueType.(*mlir.FloatType)
	switch e := l.entities[r.code("cppType")]; {
	case r.is("EnumInfo") && e != nil && e.enum != nil:
		return l.bareEnum(e), true
	case r.named("SymbolNameAttr"):
		return attrRule{mlir.SymbolName, "mlir.SymbolName"}, true
	case r.is("AnyAttrOf"):
		return l.attrChoice(r.refs("allowedAttributes")), true
	case class == "IntegerAttr" && valueType != nil && float == nil && valueType != mlir.None:
		return intOf(valueType), true
	case class == "FloatAttr" && float != nil:
		return attrRule{mlir.FloatOf(float), "mlir.FloatOf(" + goType(float) + ")"}, true
	case class == "TypeAttr":
		return l.typeAttr(r), true
	case r.is("TypedArrayAttrBase"):
		elem, _ := l.attrConstraint(r.ref("elementAttr"))
		return attrRule{mlir.ArrayOf(elem.orAny().is), "mlir.ArrayOf(" + elem.orAny().source + ")"}, true
	}
	a, known := l.attrClass(cmp.Or(class, "Attribute"))
	if !known {
		l.gap("the attribute class %s", class)
	}
	// Upstream leaves out a type that it can build, and the name of a dialect's attribute.
	elidesType := r.ref("valueType").text("builderCall") != "" && valueType != mlir.None && class != "BoolAttr"
	return a, !elidesType && (known || !strings.Contains(class, "::") && !strings.HasSuffix(class, "ArrayAttr"))
}

func (l *loader) attrChoice(choices []*record) attrRule {
	var constraints []mlir.AttrConstraint
	var sources []string
	for _, choice := range choices {
		a, _ := l.attrConstraint(choice)
		constraints, sources = append(constraints, a.orAny().is), append(sources, a.orAny().source)
	}
	if constraints == nil {
		return attrRule{}
	}
	return attrRule{mlir.AnyAttrOf(constraints...), "mlir.AnyAttrOf(" + strings.Join(sources, ", ") + ")"}
}

// typeAttr finds the constraint on the type in a TypeAttr.
func (l *loader) typeAttr(r *record) attrRule {
	for _, p := range r.ref("predicate").refs("children") {
		if inner := p.refs("children"); len(inner) == 1 && p.code("replacement") == "cast<TypeAttr>($_self).getValue()" {
			if t := l.predicate(inner[0]); t.is != nil {
				return typeAttrOf(t)
			}
		}
	}
	return typeAttrOf(l.typeClass(r.code("returnType")))
}

var (
	boundCode = lazy(`^cast<IntegerAttr>\(\$_self\)\.getInt\(\)(==|!=|>=|<=|>|<)(-?\d{1,18})$`)
	countCode = lazy(`^cast<\w*ArrayAttr>\(\$_self\)\.size\(\)(==|>=|<=)(\d{1,9})$`)
	signCode  = strings.NewReplacer(
		"!cast<IntegerAttr>($_self).getValue().isNegative()", "cast<IntegerAttr>($_self).getInt()>=0",
		".getValue().isStrictlyPositive()", ".getInt()>0")
)

// confine adds one of upstream's common bounds on an integer or on the length of an array.
func (l *loader) confine(a attrRule, code, summary string) attrRule {
	summary = a.is.Describe() + " " + summary
	if m := boundCode().FindStringSubmatch(signCode.Replace(code)); m != nil {
		return attrRule{mlir.IntWhere(a.is, summary, comparison(m[1], m[2])),
			fmt.Sprintf("mlir.IntWhere(%s, %q, func(n int64) bool { return n %s %s })", a.source, summary, m[1], m[2])}
	}
	m, kind := countCode().FindStringSubmatch(code), a.is.Kind()
	if _, isArray := kind.Zero.(*mlir.ArrayAttr); m == nil || !isArray && kind.Storage != mlir.IntsStorage {
		l.gap("the condition of %s", summary)
		return a
	}
	holds, length := comparison(m[1], m[2]), "a.(*mlir.ArrayAttr).Len()"
	if kind.Storage == mlir.IntsStorage {
		length = "a.(*mlir.DenseArrayAttr).Len()"
	}
	return attrRule{mlir.AttrWhere(a.is, summary, func(a mlir.Attribute) bool { return holds(int64(a.(interface{ Len() int }).Len())) }),
		fmt.Sprintf("mlir.AttrWhere(%s, %q, func(a mlir.Attribute) bool { return %s %s %s })", a.source, summary, length, m[1], m[2])}
}

// propertyConstraint translates a Property record, which upstream stores as a C++ value and not as an attribute.
func (l *loader) propertyConstraint(r *record) (a attrRule, writable bool) {
	for i := 0; r.ref("baseProperty") != nil && i < maxDepth; i++ {
		r = r.ref("baseProperty")
	}
	if r.is("_cls_UnitProp") {
		return builtinAttrClasses["UnitAttr"], true
	}
	if r.is("EnumProp") && !r.is("EnumPropWithAttrForm") && !r.is("NamedEnumProp") || r.is("IntProp") || r.is("_cls_StringProp") {
		return l.valueRule(r.code("storageType"))
	}
	l.gap("the property class %s", r.code("storageType"))
	return a, false
}

var numberSuffix = lazy(`^(-?[\d.]+)(?i:u?l*|f)$`)

// setDefault gives p the default that code spells, if that is a plain value.
func (l *loader) setDefault(p *mlir.Prop, code string) {
	text, kind := numberSuffix().ReplaceAllString(plainCode(code), "$1"), p.Kind()
	switch {
	case code == "" || kind.Storage == mlir.UnitStorage:
		return
	case kind.Enum != nil:
		text, _ = l.enumDefault(kind.Enum, text)
	case kind.Storage == mlir.StringStorage:
		text = code
	case strings.HasPrefix(text, "{"):
		text = "[" + strings.ReplaceAll(strings.Trim(text, "{}"), ",", ", ") + "]"
	}
	trial := mlir.TypeDef{Name: "a.b", Params: mlir.Props{{Name: "p", Is: p.Is, Default: text}}}
	_, isArray := kind.Zero.(*mlir.ArrayAttr)
	if text != "" && trial.Check() == nil && (text != "[]" || isArray || kind.Storage == mlir.IntsStorage) {
		p.Default = text
		return
	}
	p.Optional = true
	if !strings.HasSuffix(code, "()") && !strings.Contains(code, "null") && code != "{}" {
		l.gap("the default of %s", p.Name)
	}
}

func propSource(p mlir.Prop, is string) string {
	source := "{Name: " + strconv.Quote(p.Name) + when(is != "", ", Is: "+is) + when(p.Optional, ", Optional: true")
	return source + when(p.Default != "", ", Default: "+strconv.Quote(p.Default)) + "}"
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
