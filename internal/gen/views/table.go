package views

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// writeTable writes the variable that a dialect's Defs field takes.
func (g *generator) writeTable(own []definition) {
	f := g.file("definitions_gen.go")
	rows := map[string]string{}
	var lists []*Var
	for _, d := range own {
		if d.inTable {
			if !slices.Contains(lists, d.Var) {
				lists = append(lists, d.Var)
			}
			continue
		}
		name := viewName(d.Name, d.def)
		switch d.def.(type) {
		case *mlir.OpDef:
			rows["Ops"] += fmt.Sprintf("{Def: %s, View: func(op *mlir.Op) mlir.View { return (*%s)(op) }},\n", d.Name, name)
		case *mlir.TypeDef:
			rows["Types"] += fmt.Sprintf("{Def: %s, New: func() mlir.Defined { return new(%s) }},\n", d.Name, name)
		case *mlir.AttrDef:
			rows["Attrs"] += fmt.Sprintf("{Def: %s, New: func() mlir.Defined { return new(%s) }},\n", d.Name, name)
		case *mlir.EnumDef:
			rows["Enums"] += d.Name + ",\n"
		}
	}
	if g.Declared["definitions"] {
		g.mistake(own[0].Var, "the package declares the name definitions, which the generated table needs")
	}
	f.printf("\n// definitions lists everything that the package defines, for its dialect's Defs.\n")
	f.printf("var definitions = &mlir.Definitions{\nSyntax: %s,\n", f.qualify(modulePath+"/asm", "asm", "Syntax"))
	for _, list := range lists {
		if g.lazy[list] {
			rows["Families"] += list.Name + ",\n"
		} else {
			rows["Families"] += "func() []*mlir.OpDef { return " + list.Name + " },\n"
		}
	}
	for _, field := range [][2]string{
		{"Ops", "mlir.OpEntry"}, {"Families", "func() []*mlir.OpDef"},
		{"Types", "mlir.TypeEntry"}, {"Attrs", "mlir.AttrEntry"}, {"Enums", "*mlir.EnumDef"},
	} {
		if text := rows[field[0]]; text != "" {
			f.printf("%s: []%s{\n%s},\n", field[0], field[1], text)
		}
	}
	f.printf("}\n")
}
