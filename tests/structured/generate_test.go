package structured

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/interp"
)

// The first paragraph of statements.txt explains the notation of both files.
var (
	//go:embed testdata/frame.txt
	frame string
	//go:embed testdata/statements.txt
	statementsFile string

	statements = strings.Split(strings.TrimSpace(statementsFile), "\n\n")[1:]
)

var (
	choice     = regexp.MustCompile(`«[^«»]*»`)
	use        = regexp.MustCompile(`\$\w+`)
	definition = regexp.MustCompile(`(%\w+):([a-z]\w*)`)
	local      = regexp.MustCompile(`[%^]\w+`)
)

// A value is a name with a kind, which is the alias of its type, or "dim" or "sym" for an index that affine ops take.
type value struct{ name, kind string }

func (v value) is(kind string) bool {
	return v.kind == kind || kind == "dim" && v.kind == "sym" || kind == "index" && (v.kind == "dim" || v.kind == "sym")
}

// A generator writes one random module.
type generator struct {
	// below returns a random number from 0 to n-1.
	below     func(n int) int
	templates []string
	// mostStatements is the most that a function has outside its regions, and poisonOneIn how rarely an operand is poison.
	mostStatements, poisonOneIn int

	text    strings.Builder
	scope   []value
	count   int
	nesting int
	// calls says that the function being written may call @g.
	calls bool
}

func (g *generator) module() string {
	g.expand(frame)
	return g.text.String()
}

// An instance is one use of a template.
type instance struct {
	suffix string
	// bound has what the names of "let" lines stand for.
	bound map[string]string
	open  []openRegion
}

type openRegion struct {
	// outer is the length of the scope outside, to which results are added when the op ends.
	outer   int
	results []value
}

func (g *generator) expand(template string) {
	g.count++
	in := &instance{suffix: fmt.Sprintf("_%d", g.count), bound: map[string]string{}}
	template = choice.ReplaceAllStringFunc(template, func(list string) string {
		options := strings.Split(strings.Trim(list, "«»"), "|")
		return options[g.below(len(options))]
	})
	if rest, ok := strings.CutPrefix(template, "type "); ok {
		kind, lines, _ := strings.Cut(rest, "\n")
		template = strings.ReplaceAll(lines, "TYPE", kind)
	}
	for line := range strings.Lines(template) {
		switch line = strings.TrimSpace(line); {
		case line == "...":
			g.body()
		case strings.HasPrefix(line, "let "):
			name, text, _ := strings.Cut(line[len("let "):], " = ")
			in.bound[name] = g.resolve(in, text)
		default:
			g.line(in, line)
		}
	}
}

func (g *generator) body() {
	const deepest = 3
	n := 0
	if g.nesting == 0 {
		n = 1 + g.below(g.mostStatements)
	} else if g.nesting < deepest {
		n = g.below(3)
	}
	g.nesting++
	for range n {
		if template := g.templates[g.below(len(g.templates))]; g.calls || !strings.Contains(template, "@g") {
			g.expand(template)
		}
	}
	g.nesting--
}

// line writes one line, and keeps track of the values that it brings into scope and takes out of it.
func (g *generator) line(in *instance, line string) {
	closes, opens, isLabel := strings.HasPrefix(line, "}"), strings.HasSuffix(line, "{"), strings.HasPrefix(line, "^")
	if strings.HasPrefix(line, "func.func") {
		g.calls = strings.Contains(line, "@f")
	}
	var results, args []value
	for _, match := range definition.FindAllStringSubmatchIndex(line, -1) {
		v := value{line[match[2]:match[3]] + in.suffix, line[match[4]:match[5]]}
		if strings.HasPrefix(line, "%") && match[0] < strings.Index(line, " = ") {
			results = append(results, v)
		} else {
			args = append(args, v)
		}
	}
	last := len(in.open) - 1
	if closes || isLabel {
		g.scope = g.scope[:in.open[last].outer]
		if closes {
			results, in.open = in.open[last].results, in.open[:last]
		}
	}
	fmt.Fprintln(&g.text, g.resolve(in, definition.ReplaceAllString(line, "$1")))
	if opens {
		in.open, results = append(in.open, openRegion{len(g.scope), results}), nil
	}
	g.scope = slices.Concat(g.scope, results, args)
}

// resolve gives a template's own names their suffix, and chooses its operands.
func (g *generator) resolve(in *instance, text string) string {
	text = local.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(in.bound[name], name+in.suffix) })
	return use.ReplaceAllStringFunc(text, func(kind string) string { return g.operand(kind[1:]) })
}

// operand prefers the latest value of a kind, since patterns look for chains of ops.
func (g *generator) operand(kind string) string {
	var candidates []string
	for _, v := range slices.Backward(g.scope) {
		if v.is(kind) {
			candidates = append(candidates, v.name)
		}
	}
	switch {
	case g.below(g.poisonOneIn) == 1 && kind != "dim" && kind != "sym":
		g.count++
		fmt.Fprintf(&g.text, "%%poison%d = ub.poison : !%s\n", g.count, kind)
		return fmt.Sprintf("%%poison%d", g.count)
	case g.below(2) == 0:
		return candidates[0]
	}
	return candidates[g.below(len(candidates))]
}

// arguments returns numbers for @main: mostly small ones, and now and then one at a limit, or poison.
func (g *generator) arguments() (args []any) {
	indices := []any{0, 0, 0, 1, 1, 2, 2, 3, 4, -1, 7}
	bytes := []any{0, 1, 2, 3, 7, 8, 100, 127, -128, -1}
	bits := []any{false, true}
	for _, options := range [][]any{indices, indices, indices, bytes, bytes, bits, bits} {
		if g.below(g.poisonOneIn) == 1 {
			args = append(args, interp.Poison)
		} else {
			args = append(args, options[g.below(len(options))])
		}
	}
	return args
}
