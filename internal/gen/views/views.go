// Package views writes the Go source of a dialect's typed views.
//
// It needs the definitions as live values, so package gen compiles a copy of it together with the
// dialect's definition files, in the dialect's module. It may therefore import only package mlir and the
// standard library.
package views

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A Request describes the package to write views for.
type Request struct {
	Package string
	// Vars are the variables that may hold definitions, in this package and in those it imports.
	Vars []Var
	// Declared holds the names that are written by hand, with methods as "Type.Method".
	Declared map[string]bool
}

// A Var is a package-level variable.
type Var struct {
	Name string
	Pos  string // file:line:column
	File string // the generated file that its view belongs in
	// ImportPath and Package are set for a variable of another package.
	ImportPath, Package string
}

// A Response holds unformatted source by file name, or else mistakes in the definitions.
type Response struct {
	Files    map[string]string
	Mistakes []string
}

// Main answers the request in the file named by the program's argument, and writes the response over it.
func Main(values ...any) {
	if err := answer(os.Args[1], values); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func answer(file string, values []any) error {
	var request Request
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &request)
	}
	if err == nil {
		data, err = json.Marshal(Generate(request, values))
	}
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}

// Generate writes the views. The values are those of request.Vars, in order.
func Generate(request Request, values []any) Response {
	g := &generator{Request: request, vars: map[mlir.Definition]*Var{}, files: map[string]*file{}, claimed: map[string]string{}}
	own := g.collect(values)
	g.check(own)
	if len(g.mistakes) == 0 && len(own) > 0 {
		for _, d := range own {
			g.writeView(d)
		}
		g.writeTable(own)
	}
	if len(g.mistakes) > 0 {
		return Response{Mistakes: g.mistakes}
	}
	response := Response{Files: map[string]string{}}
	for name, f := range g.files {
		response.Files[name] = f.source()
	}
	return response
}

type generator struct {
	Request
	vars     map[mlir.Definition]*Var
	lazy     map[*Var]bool // the families that are functions
	files    map[string]*file
	claimed  map[string]string // what each generated name stands for
	mistakes []string
}

// A definition is one of the package's own.
type definition struct {
	*Var
	def     mlir.Definition
	inTable bool // Var is a list of ops that get no views
}

// text returns the name that MLIR text uses, which is empty for an enum without an attribute.
func (d definition) text() string {
	switch def := d.def.(type) {
	case *mlir.OpDef:
		return def.Name
	case *mlir.TypeDef:
		return "!" + def.Name
	case *mlir.AttrDef:
		return "#" + def.Name
	case *mlir.EnumDef:
		if def.Attr != "" {
			return "#" + def.Attr
		}
	}
	return ""
}

func (g *generator) mistake(v *Var, format string, args ...any) {
	g.mistakes = append(g.mistakes, fmt.Sprintf("%s: error: %s: %s", v.Pos, v.Name, fmt.Sprintf(format, args...)))
}

// collect notes the variable of every definition, and returns the package's own definitions.
func (g *generator) collect(values []any) (own []definition) {
	g.lazy = map[*Var]bool{}
	for _, imported := range []bool{true, false} {
		for i, value := range values {
			v := &g.Vars[i]
			def, ok := asDefinition(value)
			if !ok || (v.ImportPath != "") != imported {
				continue
			}
			switch earlier := g.vars[def]; {
			case earlier == nil:
				g.vars[def] = v
				if !imported {
					own = append(own, definition{Var: v, def: def})
				}
			case earlier.ImportPath == "":
				g.mistake(v, "is the same definition as %s", earlier.Name)
			}
		}
	}
	for i, value := range values {
		table, _ := value.([]*mlir.OpDef)
		if family, ok := value.(func() []*mlir.OpDef); ok && family != nil {
			table, g.lazy[&g.Vars[i]] = family(), true
			if !slices.Equal(table, family()) {
				g.mistake(&g.Vars[i], "must return the same definitions every time: wrap it in sync.OnceValue")
			}
		}
		for _, def := range table {
			v := &g.Vars[i]
			if def != nil && g.vars[def] == nil {
				g.vars[def] = v
				own = append(own, definition{v, def, true})
			}
		}
	}
	return own
}

func asDefinition(value any) (mlir.Definition, bool) {
	switch def := value.(type) {
	case *mlir.OpDef:
		return def, def != nil
	case *mlir.TypeDef:
		return def, def != nil
	case *mlir.AttrDef:
		return def, def != nil
	case *mlir.EnumDef:
		return def, def != nil
	}
	return nil, false
}

func (g *generator) check(own []definition) {
	byText, dialect := map[string]*Var{}, ""
	for _, d := range own {
		if checker, ok := d.def.(interface{ Check() error }); ok {
			if err := checker.Check(); err != nil {
				for line := range strings.SplitSeq(err.Error(), "\n") {
					g.mistake(d.Var, "%s", line)
				}
				continue
			}
		}
		text := d.text()
		if text == "" {
			continue
		}
		if earlier := byText[text]; earlier != nil {
			g.mistake(d.Var, "%s is also the name of %s", text, earlier.Name)
		}
		byText[text] = d.Var
		prefix, _, _ := strings.Cut(strings.TrimLeft(text, "!#"), ".")
		if dialect == "" {
			dialect = prefix
		} else if prefix != dialect {
			g.mistake(d.Var, "%s is not in dialect %s, as the definitions before it are", text, dialect)
		}
	}
}

func (g *generator) writeView(d definition) {
	if d.inTable {
		return
	}
	v := &view{file: g.file(d.File), definition: d, name: viewName(d.Name, d.def)}
	switch def := d.def.(type) {
	case *mlir.OpDef:
		v.writeOp(def)
	case *mlir.TypeDef:
		v.writeDefined("Type", def.Doc, def.Example, def.Params)
	case *mlir.AttrDef:
		v.writeDefined("Attr", def.Doc, def.Example, def.Params)
	case *mlir.EnumDef:
		v.writeEnum(def)
	}
}
