package tool

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A section of a reference writes its heading before its first entry.
type section struct {
	w       io.Writer
	heading string
}

func (s *section) start() {
	if s.heading != "" {
		fmt.Fprintf(s.w, "\n%s:\n", s.heading)
		s.heading = ""
	}
}

// entry writes a name and those of the facts that are not empty.
func (s *section) entry(name string, facts ...string) {
	s.start()
	if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) == 0 {
		fmt.Fprintf(s.w, "  %s\n", name)
		return
	}
	writeEntry(s.w, name, strings.Join(facts, "; "), 22)
}

func when(condition bool, fact string) string {
	if condition {
		return fact
	}
	return ""
}

func writeCode(w io.Writer, heading, code string) {
	if code = strings.Trim(code, "\n"); code != "" {
		fmt.Fprintf(w, "\n%s:\n  %s\n", heading, strings.ReplaceAll(code, "\n", "\n  "))
	}
}

func writeOpReference(w io.Writer, info *mlir.OpInfo) {
	def := info.Def()
	writeCode(w, "Example", def.Example)
	writeCode(w, "Format", def.Format)
	writeFields(&section{w, "Operands"}, def.Operands)
	writeFields(&section{w, "Results"}, def.Results)
	writeProps(&section{w, "Properties"}, def.Props)
	regions, successors, traits := section{w, "Regions"}, section{w, "Successors"}, section{w, "Traits"}
	for _, r := range def.Regions {
		blocks := [...]string{"any number of blocks", "one block", "at most one block", "at least one block"}[r.Blocks]
		regions.entry(r.Name, blocks, when(r.Variadic, "variadic"))
	}
	for _, s := range def.Successors {
		successors.entry(s.Name, when(s.Variadic, "variadic"), when(s.Args != "", "is passed "+s.Args))
	}
	for _, trait := range info.Traits() {
		switch trait := trait.(type) {
		case opcode.Code:
			traits.entry("computes " + string(trait))
		case fmt.Stringer:
			traits.entry(trait.String())
		}
	}
}

func writeAttrReference(w io.Writer, info *mlir.AttrInfo) {
	if def := info.TypeDef(); def != nil {
		writeCode(w, "Example", def.Example)
		writeCode(w, "Format", def.Format)
	} else {
		writeCode(w, "Example", info.AttrDef().Example)
		writeCode(w, "Format", info.AttrDef().Format)
	}
	writeProps(&section{w, "Parameters"}, info.Params())
}

func writeFields(s *section, fields mlir.Fields) {
	for _, f := range fields {
		if f.Is == nil {
			f.Is = mlir.AnyType
		}
		s.entry(f.Name, f.Is.Describe(), when(f.Optional, "optional"), when(f.Variadic, "variadic"),
			when(f.Segments != "", "in lists whose lengths are "+f.Segments), when(f.Effects != 0, "the op "+f.Effects.String()+" it"))
	}
}

func writeProps(s *section, props mlir.Props) {
	for _, p := range props {
		if p.Is == nil {
			p.Is = mlir.AnyAttr
		}
		values := p.Is.Describe()
		if enum := p.Kind().Enum; enum != nil {
			var names []string
			for _, c := range enum.Cases {
				names = append(names, c.Name)
			}
			values = when(enum.Flags, "any of ") + when(!enum.Flags, "one of ") + strings.Join(names, ", ")
		}
		s.entry(p.Name, values, when(!p.Required() && p.Default == "", "optional"), when(p.Default != "", "by default "+p.Default))
	}
}
