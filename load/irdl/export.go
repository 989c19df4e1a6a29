package irdl

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// Export returns the text of a dialect in IRDL, with which mlir-opt --irdl-file verifies its ops in generic form.
//
// It has the numbers of operands, results and regions, the classes of types and of required attributes, and the
// traits [mlir.SameTypes] and [mlir.SameOperandTypes]. What only Go code knows is not checked. Where IRDL would
// refuse something valid, or has no way to name it, a comment says so.
func Export(d *mlir.DialectInfo) string {
	x := &exporter{dialect: d.Def().Name, exported: map[mlir.Definition]string{}, taken: map[string]bool{}}
	fmt.Fprintf(x, "irdl.dialect %s {\n", symbol(x.dialect))
	for info := range d.Ops() {
		x.declare(info.Def(), info.Name())
	}
	for info := range d.Attrs() {
		x.declare(definitionOf(info), info.Name())
	}
	for info := range d.Attrs() {
		x.defined(info)
	}
	for info := range d.Ops() {
		x.op(info)
	}
	x.WriteString("}\n")
	return x.String()
}

type exporter struct {
	strings.Builder
	dialect string
	// exported has the symbol of each definition that has one.
	exported map[mlir.Definition]string
	taken    map[string]bool
	// These are of the definition being written.
	numValues int
	labels    map[string]bool
}

func definitionOf(info *mlir.AttrInfo) mlir.Definition {
	if info.TypeDef() != nil {
		return info.TypeDef()
	}
	return info.AttrDef()
}

func symbol(name string) string {
	var w mlir.Writer
	w.Symbol(name)
	return string(w.Buf)
}

func (x *exporter) line(format string, args ...any) { fmt.Fprintf(x, "    "+format+"\n", args...) }

var wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Z]*[a-z0-9]*`) })

// snakeCase returns name in small letters and digits, with single underscores between them, as IRDL wants all names.
func snakeCase(name string) string {
	var words []string
	for _, word := range wordPattern().FindAllString(name, -1) {
		if word != "" {
			words = append(words, strings.ToLower(word))
		}
	}
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Insert(words, 0, "x")
	}
	return strings.Join(words, "_")
}

func (x *exporter) declare(def mlir.Definition, name string) {
	switch own := strings.TrimPrefix(name, x.dialect+"."); {
	case own != snakeCase(own):
		fmt.Fprintf(x, "  // %q is left out: names in IRDL have only small letters, digits and underscores.\n", name)
	case x.taken[own]:
		fmt.Fprintf(x, "  // The type or attribute %q is left out: IRDL lets nothing else have its name.\n", name)
	default:
		x.exported[def], x.taken[own] = symbol(own), true
	}
}

// open starts a definition, and reports false instead if it is left out.
func (x *exporter) open(op string, def mlir.Definition) bool {
	name, ok := x.exported[def]
	if ok {
		x.numValues, x.labels = 0, map[string]bool{}
		fmt.Fprintf(x, "  irdl.%s %s {\n", op, name)
	}
	return ok
}

func (x *exporter) close() { x.WriteString("  }\n") }

// value writes an op that has a result, and returns that.
func (x *exporter) value(format string, args ...any) string {
	name := fmt.Sprintf("%%%d", x.numValues)
	x.numValues++
	x.line("%s = irdl.%s", name, fmt.Sprintf(format, args...))
	return name
}

// label returns "name: ", with a name that no other part of the definition has.
func (x *exporter) label(name string) string {
	for name = snakeCase(name); x.labels[name]; {
		name += "2"
	}
	x.labels[name] = true
	return name + ": "
}

func (x *exporter) list(op string, elements []string) {
	if len(elements) > 0 {
		x.line("irdl.%s(%s)", op, strings.Join(elements, ", "))
	}
}

func (x *exporter) defined(info *mlir.AttrInfo) {
	op, format := "attribute", ""
	if def := info.TypeDef(); def != nil {
		op, format = "type", def.Format
	} else {
		format = info.AttrDef().Format
	}
	if !x.open(op, definitionOf(info)) {
		return
	}
	defer x.close()
	if !hasIRDLSyntax(info.Params(), format) {
		x.line("// Its own syntax cannot be read: IRDL has only a list of types and attributes in angle brackets.")
	}
	var params []string
	for i := range info.Params() {
		p := &info.Params()[i]
		params = append(params, x.label(p.Name)+x.attrConstraint(p.Kind()))
	}
	x.list("parameters", params)
}

func hasIRDLSyntax(params mlir.Props, format string) bool {
	var variables []string
	for i := range params {
		switch params[i].Kind().Storage {
		case mlir.AnyStorage, mlir.BoolStorage, mlir.IntStorage, mlir.FloatStorage, mlir.StringStorage, mlir.SymbolRefStorage, mlir.TypeStorage:
			variables = append(variables, "$"+params[i].Name)
		default:
			return false
		}
	}
	format = strings.ReplaceAll(format, " ", "")
	return format == "" && len(params) == 0 || format == "`<`params`>`" || format == "`<`"+strings.Join(variables, "`,`")+"`>`"
}

func (x *exporter) op(info *mlir.OpInfo) {
	def := info.Def()
	if !x.open("operation", def) {
		return
	}
	defer x.close()
	x.noteRefusals(info)
	variables := x.typeVariables(info)
	x.list("operands", x.fields(def.Operands, mlir.OperandSlot, variables))
	x.list("results", x.fields(def.Results, mlir.ResultSlot, variables))
	var attrs, regions []string
	for i := range def.Props {
		if p := &def.Props[i]; p.Required() {
			var w mlir.Writer
			w.Quoted(p.Name)
			attrs = append(attrs, string(w.Buf)+" = "+x.attrConstraint(p.Kind()))
		}
	}
	if len(attrs) > 0 {
		x.line("irdl.attributes {%s}", strings.Join(attrs, ", "))
	}
	for _, r := range def.Regions {
		if r.Blocks == mlir.OneBlock && !r.Variadic {
			regions = append(regions, x.label(r.Name)+x.value("region with size 1"))
		} else if !r.Variadic {
			regions = append(regions, x.label(r.Name)+x.value("region"))
		}
	}
	x.list("regions", regions)
}

// noteRefusals says which valid ops IRDL refuses.
func (x *exporter) noteRefusals(info *mlir.OpInfo) {
	def := info.Def()
	for _, f := range slices.Concat(def.Operands, def.Results) {
		if _, isOneType := f.Is.(mlir.Type); f.Variadic && !isOneType && !info.Has(mlir.SameTypes) {
			x.line("// IRDL wants all values of %q to have one type.", f.Name)
		}
	}
	if info.Has(mlir.EqualVariadics) {
		x.line("// IRDL wants the sizes of its fields as an attribute.")
	}
	if slices.ContainsFunc(def.Regions, func(r mlir.RegionField) bool { return r.Variadic }) {
		x.line("// IRDL has no variadic regions.")
	}
	if info.Has(mlir.Terminator) || info.Has(mlir.NoTerminator) {
		x.line("// IRDL has no traits, so it wants each block to end in a terminator of another dialect.")
	}
}

// typeVariables writes the constraints of the fields. Those that must have one type share theirs.
func (x *exporter) typeVariables(info *mlir.OpInfo) map[mlir.Slot]string {
	variables := map[mlir.Slot]string{}
	fields := [...]mlir.Fields{mlir.OperandSlot: info.Def().Operands, mlir.ResultSlot: info.Def().Results}
	groups := [][]mlir.Slot{nil} // The first has the fields of one type. One that may be empty binds no other.
	for kind, list := range fields {
		for i := range list {
			slot := mlir.Slot{Kind: mlir.SlotKind(kind), Index: i}
			same := info.Has(mlir.SameTypes) || slot.Kind == mlir.OperandSlot && info.Has(mlir.SameOperandTypes)
			if same && !list[i].Variable() {
				groups[0] = append(groups[0], slot)
			} else {
				groups = append(groups, []mlir.Slot{slot})
			}
		}
	}
	for _, group := range groups {
		var classes []string
		for _, s := range group {
			if own := x.classes(fields[s.Kind][s.Index].Is); classes == nil || own != nil && len(own) < len(classes) {
				classes = own
			}
		}
		if len(group) > 0 {
			variable := x.anyOf(classes)
			for _, s := range group {
				variables[s] = variable
			}
		}
	}
	return variables
}

func (x *exporter) fields(fields mlir.Fields, kind mlir.SlotKind, variables map[mlir.Slot]string) (list []string) {
	for i, f := range fields {
		text := x.label(f.Name)
		if f.Optional {
			text += "optional "
		} else if f.Variadic {
			text += "variadic "
		}
		list = append(list, text+variables[mlir.Slot{Kind: kind, Index: i}])
	}
	return list
}
