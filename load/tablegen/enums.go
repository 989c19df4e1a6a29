package tablegen

import (
	"math/bits"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// declareEnums makes the enums. One belongs to the dialect of its attribute, or else of its first user.
func (l *loader) declareEnums(d *dump) {
	for _, r := range d.all("EnumInfo") {
		if e := l.declare(r.code("cppType"), r, r.code("cppType")); e != nil {
			e.enum = enumOf(r)
		}
	}
}

func enumOf(r *record) *mlir.EnumDef {
	def := &mlir.EnumDef{Doc: sentence(r.text("summary")), Flags: r.is("BitEnumBase"), Type: intTypes[r.number("bitwidth")]}
	if separator := field[string](r, "separator"); separator != "|" {
		def.Separator = separator
	}
	for _, c := range r.refs("enumerants") {
		value := uint64(c.number("value"))
		group := def.Flags && bits.OnesCount64(value) > 1
		def.Cases = append(def.Cases, mlir.EnumCase{Name: c.text("str"), Value: value, ReadOnly: group && !r.flag("printBitEnumPrimaryGroups")})
	}
	return def
}

var intTypes = map[int64]*mlir.IntegerType{1: mlir.I1, 8: mlir.I8, 16: mlir.I16, 32: mlir.I32, 64: mlir.I64}

// declareEnumAttr gives an enum the attribute that r defines. It reports false if the enum has one already.
func (l *loader) declareEnumAttr(r *record, name string, d *dialect) bool {
	e := l.entities[r.ref("enum").code("cppType")]
	if e == nil || e.enum == nil || e.enum.Attr != "" || r.flag("hasCustomAssemblyFormat") || r.text("assemblyFormat") == "" {
		return false
	}
	l.entities["#"+name], l.byClass[r.code("cppType")], l.byClass[r.text("cppClassName")] = e, e, e
	e.key, e.enum.Attr = "#"+name, name
	if format := oneLine(r.text("assemblyFormat")); format != "`<` $value `>`" {
		e.enum.Format = format
	}
	l.adopt(d, e, e.record.text("className"), "Enum")
	return true
}

// bareEnum is the rule for an enum that is stored as an integer.
func (l *loader) bareEnum(e *entity) attrRule {
	if e.dialect == nil && e.enum.Attr == "" {
		l.adopt(l.current.dialect, e, e.record.text("className"), "Enum")
	}
	if source := l.goRef(e, "mlir.AnyAttr"); source != e.goName || e.enum.Attr == "" {
		return attrRule{e.enum.Bare(), source}
	}
	return attrRule{e.enum.Bare(), e.goName + ".Bare()"}
}

// enumDefault turns C++ such as Flags::a | Flags::b into the keywords of the cases.
func (l *loader) enumDefault(enum *mlir.EnumDef, code string) (string, bool) {
	var union uint64
	for _, e := range l.entities {
		if e.enum != enum || !e.record.is("EnumInfo") {
			continue
		}
		symbols := map[string]uint64{}
		for _, c := range e.record.refs("enumerants") {
			symbols[c.text("symbol")] = uint64(c.number("value"))
		}
		for symbol := range strings.SplitSeq(code, "|") {
			value, ok := symbols[unqualified(symbol)]
			union |= value
			if !ok {
				return "", false
			}
		}
		return enum.Text(union), true
	}
	return "", false
}

// oneLine joins the lines of a format, and keeps the blanks within backquotes.
func oneLine(format string) string {
	parts := strings.Split(format, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = blanks().ReplaceAllString(parts[i], " ")
	}
	return strings.Join(parts, "`")
}
