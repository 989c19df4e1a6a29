package tablegen

import (
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

const module = "github.com/gomlir/gomlir/"

// GoSource returns the files of a Go package, of the given name, that defines one of the set's dialects. It is
// a start for a person to edit, and needs gomlir gen to write its views. Constraints that mention another
// dialect accept anything, with a comment that says what was meant.
func (s *Set) GoSource(def *mlir.Dialect, pkg string) (map[string][]byte, error) {
	i := slices.Index(s.Dialects, def)
	if i < 0 {
		return nil, fmt.Errorf("the dialect %s is not in the set", def.Name)
	}
	d := s.dialects[i]
	usesShared := slices.ContainsFunc(d.members, func(e *entity) bool {
		return e.op != nil && strings.Contains(e.op.Format, "custom<"+sharedPrefix)
	})
	attach := when(usesShared, "Attach: tablegen.DefineDirectives,\n")
	bodies := map[string]string{"dialect.go": fmt.Sprintf(dialectSource, module, def.Name, def.Doc, attach)}
	for _, shared := range d.shared {
		bodies["constraints_def.go"] += "var " + shared.name + " = " + shared.source + "\n\n"
	}
	for _, e := range d.members {
		file, view, literal := e.goSource()
		bodies[file] += fmt.Sprintf("// %s defines [%s].\nvar %[1]s = %[3]s\n\n", e.goName, view, literal)
		if e.verbatim {
			bodies["syntax.go"] += fmt.Sprintf(verbatimSource, view, e.goName, strings.ToLower(view[len(view)-4:][:1]), view[len(view)-4:])
		}
	}
	files := map[string][]byte{}
	for name, body := range bodies {
		head := when(name == "dialect.go", fmt.Sprintf("// Package %s is an MLIR dialect. Its *_def.go files describe it.\n", pkg))
		source, err := format.Source([]byte(head + "package " + pkg + "\n\n" + imports(body) + body))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = source
	}
	return files, nil
}

const dialectSource = `//go:generate go run %scmd/gomlir-gen

// Dialect is what a context or a tool is given in order to know these ops.
var Dialect = &mlir.Dialect{
Name: %q,
Doc: %q,
Defs: definitions,
%s}
`

var literals = lazy(`"(\\.|[^"\\])*"`)

func imports(body string) string {
	body = literals().ReplaceAllString(body, "")
	var paths string
	for _, pkg := range []string{"slices", "strings"} {
		paths += when(strings.Contains(body, pkg+"."), strconv.Quote(pkg)+"\n")
	}
	paths += "\n" + when(strings.Contains(body, "asm."), strconv.Quote(module+"asm")+"\n")
	paths += when(strings.Contains(body, "tablegen."), strconv.Quote(module+"load/tablegen")+"\n")
	return "import (\n" + paths + strconv.Quote(module+"mlir") + "\n)\n\n"
}

// A literal is a composite literal that is being written.
type literal struct{ strings.Builder }

func (w *literal) code(key, source string) {
	if source != "" {
		fmt.Fprintf(w, "%s: %s,\n", key, source)
	}
}

func (w *literal) text(key, text string) { w.code(key, when(text != "", strconv.Quote(text))) }

func (w *literal) list(key, goType string, elements []string) {
	if line := strings.Join(elements, ", "); len(line) > 90 || strings.Contains(line, "\n") {
		w.code(key, "mlir."+goType+"{\n"+strings.Join(elements, ",\n")+",\n}")
	} else if line != "" {
		w.code(key, "mlir."+goType+"{"+line+"}")
	}
}

// goSource returns the file for the definition, the name of its view, and its literal.
func (e *entity) goSource() (file, view, source string) {
	var w literal
	var kind string
	view = strings.TrimSuffix(e.goName, "Def")
	switch {
	case e.op != nil:
		file, kind = "ops_def.go", "Op"
		w.text("Name", e.op.Name)
		w.text("Doc", e.op.Doc)
		for _, list := range [][2]string{{"Operands", "Fields"}, {"Results", "Fields"}, {"Props"}, {"Regions"}, {"Successors"}, {"Traits"}} {
			w.list(list[0], list[1]+when(list[1] == "", list[0]), e.source[list[0]])
		}
		w.text("Format", e.op.Format)
		w.text("DefaultDialect", e.op.DefaultDialect)
	case e.typ != nil:
		file, kind = "types_def.go", "Type"
		w.text("Name", e.typ.Name)
		w.text("Doc", e.typ.Doc)
		w.list("Params", "Props", e.source["Params"])
		w.text("Format", e.typ.Format)
		w.code("Scalar", when(e.typ.Scalar, "true"))
	case e.attr != nil:
		file, kind = "attrs_def.go", "Attr"
		w.text("Name", e.attr.Name)
		w.text("Doc", e.attr.Doc)
		w.list("Params", "Props", e.source["Params"])
		w.text("Format", e.attr.Format)
		w.text("TypeParam", e.attr.TypeParam)
	default:
		w.enum(e.enum, view)
		return "enums_def.go", view, "&mlir.EnumDef{\n" + w.String() + "}"
	}
	return file, strings.TrimSuffix(view, kind) + kind, "&mlir." + kind + "Def{\n" + w.String() + "}"
}

func (w *literal) enum(def *mlir.EnumDef, view string) {
	var cases []string
	seen := map[string]bool{}
	for i, c := range def.Cases {
		name := strings.ToLower(exported(c.Name))
		cases = append(cases, fmt.Sprintf("{Name: %q, Value: %d%s%s}", c.Name, c.Value,
			when(seen[name], fmt.Sprintf(", GoName: \"%s%d\"", view, i)), when(c.ReadOnly, ", ReadOnly: true")))
		seen[name] = true
	}
	w.text("Doc", def.Doc)
	w.list("Cases", "EnumCases", cases)
	w.code("Flags", when(def.Flags, "true"))
	w.text("Separator", def.Separator)
	if def.Type != nil && def.Type != mlir.I64 {
		w.code("Type", goType(def.Type))
	}
	w.text("Attr", def.Attr)
	w.text("Format", def.Format)
}
