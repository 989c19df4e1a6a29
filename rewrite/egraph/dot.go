package egraph

import (
	"fmt"
	"strings"
)

// Dot returns a picture of the graph in Graphviz's language. A class is a dotted box, and a refinement a dashed arrow.
// The nodes of a selection, which may be nil, are filled.
func (g *Graph) Dot(title string, describe func(Label) string, s *Selection) string {
	g.Rebuild()
	var text strings.Builder
	x := &g.index
	fmt.Fprintf(&text, "digraph {\n  label=%s\n  compound=true\n  node [shape=box, style=rounded]\n", quoted(title))
	for _, class := range x.classes {
		fmt.Fprintf(&text, "  subgraph cluster%d {\n    label=\"\"\n    style=dotted\n", class)
		for _, m := range x.of(class) {
			style := ""
			if s != nil && s.Node(class) == m.id {
				style = `, style="rounded,filled"`
			}
			fmt.Fprintf(&text, "    n%d [label=%s%s]\n", m.id, quoted(describe(m.label)), style)
		}
		text.WriteString("  }\n")
	}
	// An arrow must end at a node, and is cut at the border of that node's class.
	for _, m := range x.members {
		for i, arg := range g.Args(m.id) {
			fmt.Fprintf(&text, "  n%d -> n%d [lhead=cluster%d, taillabel=%d]\n", m.id, x.of(arg)[0].id, arg, i)
		}
	}
	for _, p := range g.refinements.list {
		fmt.Fprintf(&text, "  n%d -> n%d [ltail=cluster%d, lhead=cluster%d, style=dashed]\n", x.of(p.from)[0].id, x.of(p.to)[0].id, p.from, p.to)
	}
	text.WriteString("}\n")
	return text.String()
}

func quoted(text string) string {
	text = strings.Map(func(c rune) rune { return max(c, ' ') }, strings.ToValidUTF8(text, "?"))
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(text) + `"`
}
