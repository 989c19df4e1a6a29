package togo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo/internal/tidy"
)

// A function is the state of the Go function being written.
type function struct {
	// out is where lines go, and start the place at the top of the body.
	out, start *section
	// locals has the variables and labels, by their provisional names.
	locals map[string]*tidy.Variable
	// opposites has the negation of each variable that is a comparison of integers.
	opposites map[string]string
	// exits run before each return.
	exits   []func()
	returns []*section
	shared  map[any]Expr
	forest  *loops.Forest
	// isTangled says that a cycle of blocks has more than one way in.
	isTangled bool
	// loop is the innermost counted loop, and flow the graph of blocks that is being laid out.
	loop *countedLoop
	flow *flow
}

// A section is a list of lines that can grow after later ones are written.
type section struct{ lines []line }

type line struct {
	tidy.Line
	inner *section
}

func (s *section) appendTo(lines []tidy.Line) []tidy.Line {
	for _, l := range s.lines {
		if l.inner != nil {
			lines = l.inner.appendTo(lines)
		} else {
			lines = append(lines, l.Line)
		}
	}
	return lines
}

// reserve returns a section at the current place.
func (p *Printer) reserve() *section {
	s := &section{}
	p.fn.out.lines = append(p.fn.out.lines, line{inner: s})
	return s
}

func (p *Printer) within(s *section, write func()) {
	outer := p.fn.out
	p.fn.out = s
	write()
	p.fn.out = outer
}

// AtStart has write put its statements at the top of the function, where they can use only its parameters.
func (p *Printer) AtStart(write func()) { p.within(p.fn.start, write) }

// AtExit has write put its statements before each return of the function. They can use what [Printer.AtStart] declares.
func (p *Printer) AtExit(write func()) { p.fn.exits = append(p.fn.exits, write) }

// Shared returns what start returned when it was first called, by [Printer.AtStart], for a key in this function.
func (p *Printer) Shared(key any, start func() Expr) Expr {
	if _, ok := p.fn.shared[key]; !ok {
		p.AtStart(func() { p.fn.shared[key] = start() })
	}
	return p.fn.shared[key]
}

// Closure writes the line that opens a function literal, its body, and the line that closes it.
// The literal may run on other goroutines, so its body has a start and exits of its own.
func (p *Printer) Closure(opening string, body func(), closing string) {
	outer := *p.fn
	p.Linef("%s", opening)
	p.fn.start, p.fn.exits, p.fn.returns, p.fn.shared = p.reserve(), nil, nil, map[any]Expr{}
	p.fn.loop, p.fn.flow = nil, nil
	body()
	p.fn.returns = append(p.fn.returns, p.reserve())
	p.writeExits()
	*p.fn = outer
	p.Linef("%s", closing)
}

// Return writes a return from the function.
func (p *Printer) Return(results ...*mlir.Value) {
	p.fn.returns = append(p.fn.returns, p.reserve())
	p.Linef("return %s", results)
}

func (p *Printer) writeExits() {
	for _, before := range p.fn.returns {
		for _, write := range slices.Backward(p.fn.exits) {
			p.within(before, write)
		}
	}
}

// Func declares a function. Write gives its first line, such as "func f(x int) {", and its body.
func (p *Printer) Func(doc string, write func() (body func())) {
	outer := p.fn
	fn := &function{out: &section{}, locals: map[string]*tidy.Variable{}, opposites: map[string]string{}, shared: map[any]Expr{}}
	p.fn = fn
	body := write()
	fn.start = p.reserve()
	body()
	p.writeExits()
	p.Linef("}")
	p.fn = outer
	text, err := tidy.Function(fn.out.appendTo(nil), fn.locals, p.finalNames(fn))
	if err != nil {
		p.Failf("a hook wrote what is not Go: %v", err)
	}
	p.Declare("", comment(doc)+text)
}

func comment(text string) string {
	if text == "" {
		return ""
	}
	return "// " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n// ") + "\n"
}

// Describe returns a comment line that says which symbol a Go name stands for.
func (p *Printer) Describe(symbol mlir.OpLike) string { return comment(p.describe(symbol.Op())) }

func (p *Printer) describe(symbol *mlir.Op) string {
	if p.options.Doc != nil {
		if doc := p.options.Doc(symbol); doc != "" {
			return doc
		}
	}
	name, _ := mlir.SymbolNameOf(symbol)
	return p.Symbol(symbol) + " is @" + strings.Trim(strconv.QuoteToASCII(name), `"`) + "."
}

func (p *Printer) symbolsOf(module *mlir.Op) {
	for op := range module.Region(0).Ops() {
		p.Op(op)
	}
}

// Function declares a function. One that is variadic, as in C, has a last parameter that points to its other arguments,
// each in a multiple of 8 bytes. Enter is given that, and writes the start of the body.
//
// A function without a body is that of C's library with its name, or else a variable for the file's user to set.
func (p *Printer) Function(fn mlir.Function, variadic bool, enter func(extra Expr)) {
	op := fn.Op()
	if op.Region(0).Empty() {
		p.external(fn, variadic)
		return
	}
	_, results := fn.Signature()
	args := op.Region(0).Args()
	p.Func(p.describe(op), func() func() {
		wholes, params := make([]Expr, len(args)), make([]string, len(args))
		for i, arg := range args {
			wholes[i].Text = p.Local("v")
			params[i] = p.Sprintf("%s %s", wholes[i], arg.Type())
		}
		extra := Expr{Text: p.Local("extra")}
		if variadic {
			params = append(params, extra.Text+" "+p.Support("Pointer"))
		}
		p.Linef("func %s(%s) %s {", p.Symbol(op), strings.Join(params, ", "), p.resultList(results))
		for i, arg := range args {
			p.bindWhole(arg, wholes[i])
			p.suggest(wholes[i].Text, "arg")
		}
		return func() {
			p.fn.forest = loops.Find(op)
			for inner := range op.Walk() {
				p.fn.isTangled = p.fn.isTangled || slices.ContainsFunc(inner.Regions(), p.fn.forest.Irreducible)
			}
			enter(extra)
			p.layOut(op.Region(0), nil)
		}
	})
}

// Signature returns the type of a function that [Printer.Function] declares.
func (p *Printer) Signature(args, results []mlir.Type, variadic bool) string {
	var params []string
	for _, t := range args {
		params = append(params, p.Type(t).Name)
	}
	if variadic {
		params = append(params, p.Support("Pointer"))
	}
	return "func(" + strings.Join(params, ", ") + ") " + p.resultList(results)
}

func (p *Printer) resultList(results []mlir.Type) string {
	list := commas(results, func(t mlir.Type) string { return p.Type(t).Name })
	if len(results) > 1 {
		return "(" + list + ")"
	}
	return list
}
