package asm

import (
	"io"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// A Printer writes text for a dialect's hooks. A hook may be called more than once
// for an op, and from several goroutines for different ops.
type Printer struct {
	mlir.Writer
	options PrintOptions
	out     io.Writer
	names   *namer
	aliases *aliases
	// collector is set in the dry run that finds the aliases.
	collector *collector
	keeping   *keeping // nil without a Keeper

	root, op       *mlir.Op
	indent         int
	defaultDialect string
	recursion      recursion
	// plain has the text of dialects' types and attributes that have no aliases in them.
	plain     map[mlir.Defined]string
	lastPlain struct {
		mlir.Defined
		text string
	}
	parts      map[mlir.Defined]string // nil but in an AttrPrinter
	dicts      map[dictKey]string
	paramStack paramStack
	typeStack  []mlir.Type // for the parameters
	inDefined  int
	// ordered is set by an attribute whose text depends on what was printed before it.
	ordered bool
	// shallow leaves out the blocks of regions.
	shallow bool
}

func newPrinter(o PrintOptions, names *namer, aliases *aliases) *Printer {
	p := &Printer{options: o, names: names, defaultDialect: "builtin"}
	p.useAliases(aliases)
	p.hooks().Defined, p.hooks().Alias = p.defined, p.alias
	if o.Elide || o.ElideAbove > 0 {
		p.hooks().Elide = func(a mlir.ElementsAttr) bool { return a.Shaped().NumElements() > o.ElideAbove }
	}
	if o.LocalScope {
		p.hooks().Limit = maxOpLength
	}
	return p
}

func (p *Printer) hooks() *plumbing.Hooks[mlir.Attribute, mlir.Location, mlir.Defined, mlir.ElementsAttr, *mlir.Resource] {
	return p.Hooks(plumbing.Key{})
}

// Op returns the op being printed.
func (p *Printer) Op() *mlir.Op { return p.op }

// Newline starts a line at the op's indentation.
func (p *Printer) Newline() {
	p.Buf = append(p.Buf, '\n')
	p.pad()
}

// Indent moves the lines that follow in by the given number of levels, or out if it is negative.
func (p *Printer) Indent(levels int) { p.indent += 2 * levels }

func (p *Printer) pad() {
	const spaces = "                                "
	for n := p.indent; n > 0; n -= len(spaces) {
		p.Text(spaces[:min(n, len(spaces))])
	}
}

// Values writes the names of values with commas between them.
func (p *Printer) Values(values []*mlir.Value) {
	for i, v := range values {
		p.Comma(i)
		p.Value(v)
	}
}

// TypesOf writes the types of values with commas between them.
func (p *Printer) TypesOf(values []*mlir.Value) {
	for i, v := range values {
		p.Comma(i)
		p.Type(v.Type())
	}
}

// FunctionalTypeOf writes (inputs) -> results with the types of values.
func (p *Printer) FunctionalTypeOf(inputs, results []*mlir.Value) {
	p.Text("(")
	p.TypesOf(inputs)
	p.Text(") -> ")
	var room [4]mlir.Type
	types := room[:0]
	for _, v := range results {
		types = append(types, v.Type())
	}
	p.ResultTypes(types)
}

// Ints writes integers in square brackets.
func (p *Printer) Ints(ints []int64) {
	p.Text("[")
	for i, n := range ints {
		p.Comma(i)
		p.Int(n)
	}
	p.Text("]")
}

// SuccessorArgs writes what [Parser.SuccessorArgs] reads: nothing, if there are no values.
func (p *Printer) SuccessorArgs(values []*mlir.Value) {
	if len(values) > 0 && p.collector == nil {
		p.Text("(")
		p.Values(values)
		p.Text(" : ")
		p.TypesOf(values)
		p.Text(")")
	}
}

// AttrDict writes a space and a dictionary of the op's properties and discardable
// attributes, unless there are none. It leaves out those named, and segment sizes.
func (p *Printer) AttrDict(omit ...string) { p.attrDict("", omit) }

// AttrDictWithKeyword is [Printer.AttrDict] with the word "attributes" first.
func (p *Printer) AttrDictWithKeyword(omit ...string) { p.attrDict(" attributes", omit) }

func (p *Printer) attrDict(keyword string, omit []string) {
	var room [16]mlir.NamedAttr
	list := slices.DeleteFunc(p.op.AppendProps(room[:0]), func(e mlir.NamedAttr) bool {
		return e.Name == mlir.OperandSegmentSizes || e.Name == mlir.ResultSegmentSizes
	})
	list = append(list, p.op.Attrs().Entries()...)
	p.sortedDict(keyword, slices.DeleteFunc(list, func(e mlir.NamedAttr) bool { return slices.Contains(omit, e.Name) }))
}

func compareNames(a, b mlir.NamedAttr) int { return strings.Compare(a.Name, b.Name) }

func (p *Printer) sortedDict(keyword string, list []mlir.NamedAttr) {
	if len(list) > 0 {
		slices.SortFunc(list, compareNames)
		p.Text(keyword)
		p.Text(" ")
		p.Dict(list)
	}
}

// OptionalDict writes a space and d, unless it is empty.
func (p *Printer) OptionalDict(d *mlir.DictAttr) {
	if d.Len() > 0 {
		p.Text(" ")
		p.Dict(d.Entries())
	}
}

// Enter notes that the contents of a recursive type are being written, until
// [Printer.Leave]. It reports false, and needs no Leave, if they already are.
func (p *Printer) Enter(a mlir.Attribute) bool { return p.recursion.enter(a) }

// Leave undoes the last [Printer.Enter].
func (p *Printer) Leave() { p.recursion.leave() }
