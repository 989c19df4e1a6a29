package inspect

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// The options of [OpGraph].
var (
	maxLabelLen      = pass.Int("max-label-len", 20, "the most characters of an attribute or type, or 0 for all")
	printAttrs       = pass.Bool("print-attrs", true, "show properties and attributes")
	printResultTypes = pass.Bool("print-result-types", true, "show the types of values")
	dataFlowEdges    = pass.Bool("print-data-flow-edges", true, "draw an arrow from each value to its uses")
	controlFlowEdges = pass.Bool("print-control-flow-edges", false, "draw a dashed arrow from each op to those that run next")
)

// OpGraph writes the graph to the log, which for gomlir opt is standard error.
var OpGraph = &pass.Pass{
	Name:    "view-op-graph",
	Doc:     "writes a Graphviz picture of the IR to standard error.",
	Options: pass.Options{maxLabelLen, printAttrs, printResultTypes, dataFlowEdges, controlFlowEdges},
	Run:     runOpGraph,
}

func runOpGraph(r *pass.Run) error {
	r.Unchanged()
	return Write(r.Log(), r.Op, Style{
		MaxLabel: maxLabelLen.Get(r), NoAttrs: !printAttrs.Get(r), NoTypes: !printResultTypes.Get(r),
		NoDataFlow: !dataFlowEdges.Get(r), ControlFlow: controlFlowEdges.Get(r),
	})
}

// A Style says what a graph shows.
type Style struct {
	// MaxLabel, if positive, cuts attributes and types to that many characters.
	MaxLabel                     int
	NoAttrs, NoTypes, NoDataFlow bool
	ControlFlow                  bool
	// NoDefaults leaves out the properties that have their default values.
	NoDefaults bool
}

// Write writes the graph of op. Each op and block argument is a node, and each block a box.
func Write(w io.Writer, op mlir.OpLike, style Style) (err error) {
	defer cancel.Catch(&err)
	g := &graph{Style: style, poller: cancel.Of(op.Op()), colors: map[string]int{}}
	g.text.WriteString("digraph G {\n  node [shape = Mrecord, style = filled, fillcolor = white];\n")
	g.op(op.Op(), "  ")
	for each := range op.Op().Walk() {
		g.poller.Poll()
		g.edges(each)
	}
	g.text.WriteString("}\n")
	_, err = w.Write(g.text.Bytes())
	return err
}

type graph struct {
	Style
	poller cancel.Poller
	text   bytes.Buffer
	count  int
	nodes  mlir.Table[*mlir.Op, int]
	ports  mlir.Table[*mlir.Value, string]
	colors map[string]int
}

func (g *graph) next() int {
	g.count++
	return g.count
}

func (g *graph) op(op *mlir.Op, indent string) {
	g.poller.Poll()
	if len(op.Regions()) == 0 {
		g.node(op, indent)
		return
	}
	fmt.Fprintf(&g.text, "%ssubgraph cluster_%d {\n", indent, g.next())
	g.node(op, indent+"  ")
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			g.block(b, indent+"  ")
		}
	}
	g.text.WriteString(indent + "}\n")
}

func (g *graph) block(b *mlir.Block, indent string) {
	fmt.Fprintf(&g.text, "%ssubgraph cluster_%d {\n", indent, g.next())
	for i, arg := range b.Args() {
		n := g.next()
		g.ports.Set(arg, fmt.Sprintf("v%d", n))
		fmt.Fprintf(&g.text, "%s  v%d [label = \"argument %d%s\"];\n", indent, n, i, g.typeLabel(" : ", arg))
	}
	for op := range b.Ops() {
		g.op(op, indent+"  ")
	}
	g.text.WriteString(indent + "}\n")
}

func (g *graph) node(op *mlir.Op, indent string) {
	n := g.next()
	g.nodes.Set(op, n)
	var operands, results []string
	for i := range op.Operands() {
		operands = append(operands, fmt.Sprintf("<in%d> ", i))
	}
	for i, v := range op.Results() {
		g.ports.Set(v, fmt.Sprintf("v%d:out%d", n, i))
		results = append(results, fmt.Sprintf("<out%d> %s", i, g.typeLabel("", v)))
	}
	label := escape(op.Name()) + `\l`
	if !g.NoAttrs {
		opaque, _ := op.OpaqueProps().(*mlir.DictAttr)
		for _, a := range append(append(op.AppendProps(nil), opaque.Entries()...), op.Attrs().Entries()...) {
			if i := op.Info().PropIndex(a.Name); g.NoDefaults && i >= 0 && a.Value == op.Info().Default(i) {
				continue
			}
			label += escape(a.Name) + ": " + g.clip(a.Value) + `\l`
		}
	}
	if len(operands) > 0 {
		label = "{" + strings.Join(operands, "|") + "}|" + label
	}
	if len(results) > 0 {
		label += "|{" + strings.Join(results, "|") + "}"
	}
	fmt.Fprintf(&g.text, "%sv%d [label = \"{%s}\", fillcolor = \"%.3f 0.3 0.95\"];\n", indent, n, label, g.hue(op.Name()))
}

// hue spreads any number of names evenly over the colours, by steps of the golden ratio.
func (g *graph) hue(name string) float64 {
	if _, ok := g.colors[name]; !ok {
		g.colors[name] = len(g.colors)
	}
	return float64(g.colors[name]*618%1000) / 1000
}

func (g *graph) edges(op *mlir.Op) {
	n := g.nodes.Get(op)
	for i, v := range op.Operands() {
		if port := g.ports.Get(v); port != "" && !g.NoDataFlow {
			fmt.Fprintf(&g.text, "  %s:s -> v%d:in%d:n;\n", port, n, i)
		}
	}
	if !g.ControlFlow {
		return
	}
	following := []*mlir.Op{op.Next()}
	for _, b := range op.Successors() {
		following = append(following, b.First())
	}
	for _, next := range following {
		if next != nil && g.nodes.Get(next) != 0 {
			fmt.Fprintf(&g.text, "  v%d -> v%d [style = dashed];\n", n, g.nodes.Get(next))
		}
	}
}

func (g *graph) typeLabel(prefix string, v *mlir.Value) string {
	if g.NoTypes {
		return ""
	}
	return prefix + g.clip(v.Type())
}

func (g *graph) clip(a mlir.Attribute) string {
	text := []rune(a.String())
	if g.MaxLabel > 0 && len(text) > g.MaxLabel {
		return escape(string(text[:g.MaxLabel])) + "..."
	}
	return escape(string(text))
}

// escape makes text a part of the quoted label of a record.
func escape(text string) string {
	var escaped strings.Builder
	for _, c := range text {
		switch {
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&escaped, `\\%02X`, c)
		case c == '&':
			escaped.WriteString("&amp;")
		case strings.ContainsRune(`\"{}<>|`, c):
			escaped.WriteString(`\` + string(c))
		default:
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}
