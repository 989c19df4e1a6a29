package asm

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A Listing writes single lines of IR that is being edited. Values and blocks keep the names that they
// had when the listing was made, and later values are named %new0, %new1 and so on. A dialect's attribute
// goes by the alias that it then had in the printed file.
type Listing struct {
	names          *namer
	aliases        *aliases
	printers       [2]*Printer // for custom and for generic syntax
	newHint        int32
	values, blocks int32
}

// NewListing names all that is in root.
func NewListing(root mlir.OpLike) *Listing {
	l := &Listing{names: nameValues(root.Op(), false)}
	l.nameRegions(root.Op())
	l.aliases = aliasesOrNone(root.Op())
	l.names.unique = true
	l.names.hints = append(l.names.hints, "new")
	l.newHint = int32(len(l.names.hints) - 1)
	return l
}

// aliasesOrNone returns the aliases that printing root gives, or nil if it cannot be printed.
func aliasesOrNone(root *mlir.Op) *aliases {
	defer func() { _ = recover() }()
	return collectAliases(root, PrintOptions{}, nil)
}

func (l *Listing) nameRegions(op *mlir.Op) {
	for _, r := range op.Regions() {
		scope := l.names.enter(r)
		l.blocks = max(l.blocks, l.names.block(r.Last()))
		for inner := range r.Ops() {
			l.nameRegions(inner)
		}
		l.names.leave(scope)
	}
}

func (l *Listing) nameNew(values []*mlir.Value, blocks ...*mlir.Block) {
	for _, v := range values {
		if name := l.names.values.At(v); *name == (valueName{}) {
			l.values++
			*name = valueName{hint: l.newHint, number: l.values}
		}
	}
	for _, b := range blocks {
		if number := l.names.blocks.At(b); *number == 0 {
			l.blocks++
			*number = l.blocks
		}
	}
}

// Op returns op on one line, with {...} for each region.
func (l *Listing) Op(op *mlir.Op) string {
	l.nameNew(op.Operands(), op.Successors()...)
	l.nameNew(op.Results())
	for _, r := range op.Regions() {
		l.nameNew(r.Args())
	}
	write := func(p *Printer) { p.operation(op) }
	if line, ok := l.line(false, write); ok {
		return line
	}
	if line, ok := l.line(true, write); ok {
		return line
	}
	return "<<" + op.Name() + ">>"
}

// Block returns the label of b with its arguments.
func (l *Listing) Block(b *mlir.Block) string {
	l.nameNew(b.Args(), b)
	line, _ := l.line(false, func(p *Printer) { p.blockHeader(b) })
	label, _, _ := strings.Cut(line, " // ")
	return label
}

// line reports false if write panics, as custom syntax may on an op that is half edited.
func (l *Listing) line(generic bool, write func(*Printer)) (line string, ok bool) {
	defer func() { _ = recover() }()
	spare := &l.printers[0]
	if generic {
		spare = &l.printers[1]
	}
	p := *spare
	if p == nil {
		p = l.newPrinter(generic)
	}
	*spare = nil // A panic would leave it in the middle of an op.
	write(p)
	line = string(p.Buf)
	if strings.Contains(line, "\n") || strings.Contains(line, "  ") {
		line = strings.Join(strings.Fields(line), " ")
	}
	*spare, p.Buf = p, p.Buf[:0]
	return strings.TrimSpace(line), true
}

func (l *Listing) newPrinter(generic bool) *Printer {
	const longestConstant = 16
	p := newPrinter(PrintOptions{Generic: generic, LocalScope: true, Elide: true, ElideAbove: longestConstant}, l.names, nil)
	p.shallow = true
	p.hooks().Alias = func(a mlir.Attribute) bool {
		_, isDefined := a.(mlir.Defined)
		return isDefined && l.aliases != nil && p.aliasName(l.aliases.find(a))
	}
	return p
}
