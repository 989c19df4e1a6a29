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
	if len(lists) > 0 {
		f.printf("Ops: withListedOps([]mlir.OpEntry{\n%s}", rows["Ops"])
		for _, list := range lists {
			f.printf(", %s", list.Name)
		}
		f.printf("),\n")
		delete(rows, "Ops")
	}
	for _, field := range [][2]string{{"Ops", "mlir.OpEntry"}, {"Types", "mlir.TypeEntry"}, {"Attrs", "mlir.AttrEntry"}, {"Enums", "*mlir.EnumDef"}} {
		if text := rows[field[0]]; text != "" {
			f.printf("%s: []%s{\n%s},\n", field[0], field[1], text)
		}
	}
	f.printf("}\n")
	if len(lists) > 0 {
		f.printf("%s", withListedOps)
	}
}

const withListedOps = `
// withListedOps adds the ops that have no variable of their own, and so no view.
func withListedOps(entries []mlir.OpEntry, lists ...[]*mlir.OpDef) []mlir.OpEntry {
	known := make(map[*mlir.OpDef]bool, len(entries))
	for _, entry := range entries {
		known[entry.Def] = true
	}
	for _, list := range lists {
		for _, def := range list {
			if !known[def] {
				known[def] = true
				entries = append(entries, mlir.OpEntry{Def: def})
			}
		}
	}
	return entries
}
`
