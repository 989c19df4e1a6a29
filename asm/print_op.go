package asm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// operation writes an op from its indentation to its location.
func (p *Printer) operation(op *mlir.Op) {
	if p.keeping != nil {
		p.keptOperation(op)
	} else {
		p.plainOperation(op)
	}
}

func (p *Printer) plainOperation(op *mlir.Op) {
	p.pad()
	if len(op.Results()) > 0 {
		p.resultNames(op)
		p.Text(" = ")
	}
	p.opBody(op)
	if p.options.Locations {
		p.Text(" loc(")
		if p.keeping != nil {
			p.keptLoc(op.Loc())
		} else {
			p.BareLoc(op.Loc())
		}
		p.Text(")")
	}
}

func (p *Printer) opBody(op *mlir.Op) {
	outer := p.op
	p.op = op
	var syntax *opSyntax
	if !p.options.Generic && (p.keeping == nil || !p.keeping.writtenGeneric(op)) {
		syntax = opSyntaxOf(op.Info())
	}
	switch {
	case syntax == nil || syntax.format == nil && syntax.hooks.Print == nil || syntax.hooks.Spells != nil && !syntax.hooks.Spells(op):
		p.genericOp(op)
	case syntax.format != nil:
		p.opName(syntax)
		p.elements(&subject{syntax.format, op, op.Props(), op.Info()}, syntax.format.elems)
	default:
		p.opName(syntax)
		syntax.hooks.Print(p, op)
	}
	p.op = outer
}

func (p *Printer) opName(syntax *opSyntax) {
	if syntax.shortName != "" && syntax.dialect == p.defaultDialect && (p.keeping == nil || !p.keeping.writtenInFull(p.op)) {
		p.Text(syntax.shortName)
	} else {
		p.Text(syntax.info.Name())
	}
}

func (p *Printer) genericOp(op *mlir.Op) {
	if p.collector != nil {
		p.collector.genericOp(op)
		return
	}
	p.Quoted(op.Name())
	p.Text("(")
	p.Values(op.Operands())
	p.Text(")")
	if len(op.Successors()) > 0 {
		p.Text("[")
		for i, b := range op.Successors() {
			p.Comma(i)
			p.Successor(b)
		}
		p.Text("]")
	}
	if props := op.Props(); len(props) > 1 {
		p.repeated(dictKey{props: &props[0]}, func() { p.genericProps(op) })
	} else {
		p.genericProps(op)
	}
	if len(op.Regions()) > 0 {
		p.Text(" (")
		for i, r := range op.Regions() {
			p.Comma(i)
			p.Region(r, ShowEmptyBlock|inGenericOp)
		}
		p.Text(")")
	}
	p.OptionalDict(op.Attrs())
	p.Text(" : ")
	p.FunctionalTypeOf(op.Operands(), op.Results())
}

func (p *Printer) genericProps(op *mlir.Op) {
	var room [16]mlir.NamedAttr
	if opaque := op.OpaqueProps(); opaque != nil {
		p.Text(" <")
		p.Attr(opaque)
		p.Text(">")
	} else if props := op.AppendProps(room[:0]); len(props) > 0 {
		p.Text(" <")
		p.Dict(props)
		p.Text(">")
	}
}

// A RegionStyle says what [Printer.Region] leaves out or adds. Styles combine with "|".
type RegionStyle uint8

// The styles. The zero style leaves out only the label of a first block without arguments.
const (
	// HideArgs leaves out the first block's label and arguments, which the op writes itself.
	HideArgs RegionStyle = 1 << iota
	// HideTerminators leaves out the first block's terminator.
	HideTerminators
	// ShowEmptyBlock writes the first block's label if the block has no ops.
	ShowEmptyBlock

	// inGenericOp has no default dialect, which the generic form does not give to the parser.
	inGenericOp RegionStyle = 1 << 7
)

// Region writes a region in braces.
func (p *Printer) Region(r *mlir.Region, style RegionStyle) {
	if p.collector != nil {
		p.collector.region(r, style)
		return
	}
	if p.shallow {
		p.Text("{...}")
		return
	}
	scope, outer := p.names.enter(r), p.defaultDialect
	p.defaultDialect = ""
	if r.Parent().Def() != nil && style&inGenericOp == 0 {
		p.defaultDialect = r.Parent().Def().DefaultDialect
	}
	entry := r.Entry()
	showsHeader := entry != nil && style.showsHeader(entry)
	p.Text("{")
	if p.keeping != nil {
		p.keptBrace(r, showsHeader)
	} else {
		p.Text("\n")
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		if b != entry || showsHeader {
			p.blockHeader(b)
		}
		p.Indent(1)
		end := hiddenOp(b, style)
		if r.Parent() == p.root {
			p.rootOperations(b.First(), end)
		} else {
			p.operations(b.First(), end)
		}
		if p.keeping != nil {
			p.commentLines(p.keeping.notes(b).closing)
		}
		p.Indent(-1)
	}
	p.pad()
	p.Text("}")
	p.defaultDialect = outer
	p.names.leave(scope)
}

// showsHeader reports whether an entry block needs its label. Only in faulty IR is one branched to.
func (style RegionStyle) showsHeader(entry *mlir.Block) bool {
	return style&HideArgs == 0 && (len(entry.Args()) > 0 || entry.HasPredecessors()) || style&ShowEmptyBlock != 0 && entry.Empty()
}

// hiddenOp returns the terminator of b if style leaves it out.
func hiddenOp(b *mlir.Block, style RegionStyle) *mlir.Op {
	if last := b.Last(); style&HideTerminators != 0 && b.IsEntry() && last != nil && last.Has(mlir.Terminator) {
		return last
	}
	return nil
}

// operations writes a line for each op from first up to end.
func (p *Printer) operations(first, end *mlir.Op) {
	for op := first; op != end; op = op.Next() {
		p.operation(op)
		p.Buf = append(p.Buf, '\n')
		p.flushIfFull()
	}
}

func (p *Printer) blockHeader(b *mlir.Block) {
	if p.keeping != nil {
		p.commentLines(p.keeping.notes(b).above)
	}
	p.pad()
	p.Successor(b)
	if len(b.Args()) > 0 {
		p.Text("(")
		for i, arg := range b.Args() {
			p.Comma(i)
			p.TypedArg(arg)
		}
		p.Text(")")
	}
	p.Text(":")
	if p.names.kept != nil {
		p.keptHeaderEnd(b)
		return
	}
	var room [8]int32
	preds := room[:0]
	for pred := range b.Predecessors() {
		preds = append(preds, p.names.block(pred))
	}
	slices.Sort(preds)
	p.predecessorCount(b, len(preds))
	for i, number := range preds {
		p.Comma(i)
		p.blockName(number)
	}
	p.Text("\n")
}

func (p *Printer) predecessorCount(b *mlir.Block, n int) {
	switch {
	case n == 1:
		p.Text("  // pred: ")
	case n > 1:
		p.Text("  // ")
		p.Int(int64(n))
		p.Text(" preds: ")
	case !b.IsEntry():
		p.Text("  // no predecessors")
	}
}

// Arg writes what [Parser.Arg] reads.
func (p *Printer) Arg(arg *mlir.Value) {
	p.Value(arg)
	if p.collector != nil {
		p.Type(arg.Type())
	}
	p.argLoc(arg)
}

// TypedArg writes what [Parser.TypedArg] reads.
func (p *Printer) TypedArg(arg *mlir.Value) { p.argWithAttrs(arg, nil) }

func (p *Printer) argWithAttrs(arg *mlir.Value, attrs *mlir.DictAttr) {
	p.Value(arg)
	p.Text(": ")
	p.Type(arg.Type())
	if p.collector == nil { // upstream finds no aliases here
		p.OptionalDict(attrs)
	}
	p.argLoc(arg)
}

func (p *Printer) argLoc(arg *mlir.Value) {
	switch {
	case !p.options.Locations:
	case p.collector != nil:
		p.Attr(arg.Loc())
	default:
		p.Text(" ")
		p.Unaliased(arg.Loc(), mlir.KeepType)
	}
}

// Assignments writes what [Parser.Assignments] reads.
func (p *Printer) Assignments(args, values []*mlir.Value) {
	p.Text("(")
	for i, v := range values {
		p.Comma(i)
		p.Value(args[i])
		p.Text(" = ")
		p.Value(v)
	}
	p.Text(")")
}
