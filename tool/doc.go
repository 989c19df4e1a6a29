package tool

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/load/irdl"
	"github.com/gomlir/gomlir/mlir"
)

var docCommand = &Command{
	Name:    "doc",
	Args:    "[NAME...]",
	Summary: "prints the reference of an op, type, attribute or dialect",
	Doc: `Without a name, it lists the dialects. The "!" of a type and the "#" of an attribute may be left
out, and so may the dialect.`,
	Define: func(c *Call) func(context.Context) error {
		asIRDL := c.Flags(headingPrinting).Bool("irdl", false, "print the named dialects as IRDL, for mlir-opt --irdl-file")
		c.DialectFlags()
		return func(context.Context) error {
			w, err := c.Create("")
			if err != nil {
				return err
			}
			ir := c.NewContext()
			if *asIRDL {
				return writeIRDL(w, ir, c.Args)
			}
			if len(c.Args) == 0 {
				writeDialects(w, ir)
			}
			return writePages(w, ir, c.Args)
		}
	},
}

func writeIRDL(w io.Writer, ir *mlir.Context, names []string) error {
	if len(names) == 0 {
		return Usagef("--irdl needs the name of a dialect")
	}
	var text strings.Builder
	for _, name := range names {
		if ir.Dialect(name) == nil {
			return fmt.Errorf("no dialect is named %q%s", name, suggest.Hint(name, slices.Values(ir.DialectNames())))
		}
		text.WriteString(irdl.Export(ir.Dialect(name)))
	}
	io.WriteString(w, text.String())
	return nil
}

// A page is the reference of one thing.
type page struct {
	name, doc string
	write     func(io.Writer)
}

func writePages(w io.Writer, ir *mlir.Context, names []string) error {
	index := map[string][]page{}
	for _, dialect := range ir.DialectNames() {
		members := pagesOf(ir.Dialect(dialect))
		for _, p := range members {
			bare := strings.TrimLeft(p.name, "!#")
			for name := range map[string]bool{p.name: true, bare: true, strings.TrimPrefix(bare, dialect+"."): true} {
				if ir.Dialect(name) == nil {
					index[name] = append(index[name], p)
				}
			}
		}
		index[dialect] = []page{{dialect, ir.Dialect(dialect).Def().Doc, func(w io.Writer) { writeIndex(w, members) }}}
	}
	gap := ""
	for _, name := range names {
		if index[name] == nil {
			return fmt.Errorf("no op, type, attribute or dialect is named %q%s", name, suggest.Hint(name, maps.Keys(index)))
		}
		for _, p := range index[name] {
			io.WriteString(w, gap)
			for i, paragraph := range strings.Split(strings.TrimSpace(p.name+" "+p.doc), "\n\n") {
				io.WriteString(w, "\n"[:min(i, 1)])
				writeWrapped(w, paragraph, 0)
			}
			p.write(w)
			gap = "\n"
		}
	}
	return nil
}

func pagesOf(dialect *mlir.DialectInfo) (pages []page) {
	for info := range dialect.Ops() {
		pages = append(pages, page{info.Name(), info.Def().Doc, func(w io.Writer) { writeOpReference(w, info) }})
	}
	for info := range dialect.Attrs() {
		write := func(w io.Writer) { writeAttrReference(w, info) }
		if def := info.TypeDef(); def != nil {
			pages = append(pages, page{"!" + def.Name, def.Doc, write})
		} else {
			pages = append(pages, page{"#" + info.Name(), info.AttrDef().Doc, write})
		}
	}
	return pages
}

func writeDialects(w io.Writer, ir *mlir.Context) {
	for _, name := range ir.DialectNames() {
		writeEntry(w, name, firstSentence(ir.Dialect(name).Def().Doc), 14)
	}
}

func writeIndex(w io.Writer, pages []page) {
	fmt.Fprintln(w)
	for _, p := range pages {
		writeEntry(w, p.name, firstSentence(p.doc), helpColumn)
	}
}

func firstSentence(doc string) string {
	doc = strings.Join(strings.Fields(doc), " ")
	if end := strings.Index(doc, ". "); end >= 0 {
		return doc[:end+1]
	}
	return doc
}
