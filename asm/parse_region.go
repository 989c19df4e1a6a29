package asm

import (
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// An Arg is an argument of a region's first block that is written outside the region.
type Arg struct {
	Name Operand
	Type mlir.Type
	// Attrs is nil unless [Parser.Signature] read attributes.
	Attrs *mlir.DictAttr

	loc trailingLoc
}

// Arg reads %name and its optional location. The caller sets the type.
func (p *Parser) Arg() Arg {
	name := p.valueName()
	return Arg{Name: name, loc: p.trailingLoc()}
}

// TypedArg reads "%name: type" and its optional location.
func (p *Parser) TypedArg() Arg {
	name := p.valueName()
	return Arg{Name: name, Type: p.ColonType(), loc: p.trailingLoc()}
}

// Assignments reads "(%a = %x, %b = %y)". The caller sets the arguments' types.
func (p *Parser) Assignments() (args []Arg, values []Operand) {
	p.List("(", ")", func() {
		args = append(args, p.Arg())
		p.Expect("=")
		values = append(values, p.Operand())
	})
	return args, values
}

// Region reads a region in braces, whose first block has the given arguments if
// there are any. Pass the result to [Parser.AddRegion].
func (p *Parser) Region(args ...Arg) *mlir.Region {
	p.nest()
	open := p.tok.Start
	p.Expect("{")
	region, blocks, values := new(mlir.Region), p.blocks.open(), len(p.values.bound)
	if len(args) > 0 && p.AtSuccessor() {
		p.Failf("the first block may not have a label, as its arguments are already named")
	}
	if len(args) > 0 || !p.AtSuccessor() && !p.At("}") {
		p.builder.AddBlock(region)
	}
	for _, arg := range args {
		p.addArg(region.Entry(), arg)
	}
	for !p.At("}") && p.tok.Kind != lex.End {
		if p.AtSuccessor() {
			p.blockHeader(region)
		} else if block := region.Last(); !p.opsInParallel(block) {
			p.statement(block, func() { p.operation(block) })
		}
	}
	if p.tok.Kind == lex.End {
		p.reportUndefined(p.expected("'}'"))
		p.recovery.muted = true
	}
	if p.spans != nil {
		p.spans.tell(Span{Kind: RegionSpan, Start: open, End: p.tok.End, Region: region})
	}
	p.next()
	p.closeBlocks(blocks, region)
	p.values.forget(values)
	if r := p.recovery; r != nil {
		r.regions, r.afterRegion = append(r.regions, region), p.tok
	}
	p.depth--
	return region
}

func (p *Parser) addArg(block *mlir.Block, arg Arg) {
	v := p.builder.AddArg(block, arg.Type, arg.Name.loc)
	if arg.loc.written {
		p.setLoc(v, arg.loc)
	}
	p.define(arg.Name, block.Args()[v.Index():])
}

// A blockScope knows the labels of the open regions. Only the innermost's are visible.
type blockScope struct {
	nameTable[label]
	// hidden holds what the open regions' labels replaced.
	hidden   []hiddenLabel
	depth    int
	unplaced mlir.Region
}

type label struct {
	block *mlir.Block
	loc   mlir.Location
	depth int
}

type hiddenLabel struct {
	label
	slot int32
}

func (s *blockScope) open() int {
	s.depth++
	return len(s.hidden)
}

func (s *blockScope) defineMissing(region *mlir.Region) {
	for _, h := range s.hidden {
		if block := s.at(h.slot).value.block; block.Region() == nil {
			region.Append(block)
		}
	}
}

func (p *Parser) closeBlocks(mark int, region *mlir.Region) {
	s := &p.blocks
	for _, h := range s.hidden[mark:] {
		if l := s.at(h.slot); l.value.block.Region() == nil {
			if !p.recovery.excuses(l.name) {
				p.reportUndefined(mlir.Errorf(l.value.loc, "the block '%s' is not defined in this region", clip(l.name)))
			}
			region.Append(l.value.block)
		}
		s.at(h.slot).value = h.label
	}
	s.hidden = s.hidden[:mark]
	s.depth--
}

// AtSuccessor reports whether the name of a block is next.
func (p *Parser) AtSuccessor() bool { return p.tok.Kind == lex.Block }

// Successor reads ^name.
func (p *Parser) Successor() *mlir.Block { return p.label(false) }

func (p *Parser) label(defines bool) *mlir.Block {
	s, loc, start := &p.blocks, p.Loc(), p.tok.Start
	slot := s.slot(p.take(lex.Block, "a block such as ^name"), "bb")
	if s.at(slot).value.depth != s.depth {
		s.hidden = append(s.hidden, hiddenLabel{s.at(slot).value, slot})
		block := p.builder.AddBlock(&s.unplaced) // its IDs are close together, even beside other goroutines
		block.Detach()
		s.at(slot).value = label{block, loc, s.depth}
	}
	block := s.at(slot).value.block
	if p.spans != nil {
		p.spans.hold(Span{Kind: BlockSpan, Defines: defines, Start: start, End: p.tok.PrevEnd, Block: block})
	}
	return block
}

// SuccessorArgs reads the "(%a, %b : i1, i8)" that may follow a successor.
func (p *Parser) SuccessorArgs() (operands []Operand, types []mlir.Type) {
	if !p.Accept("(") {
		return nil, nil
	}
	if operands = p.Operands(); len(operands) > 0 {
		p.Expect(":")
		types = p.Types()
	}
	p.Expect(")")
	return operands, types
}

// blockHeader adds the block whose label is next to a region.
func (p *Parser) blockHeader(region *mlir.Region) {
	p.statement(nil, func() {
		loc, name := p.Loc(), p.text()
		block := p.label(true)
		if block.Region() != nil {
			p.builder.AddBlock(region) // for its ops
			p.FailAt(loc, "the block '%s' is already defined", clip(name))
		}
		region.Append(block)
		if p.At("(") {
			p.List("(", ")", func() { p.addArg(block, p.TypedArg()) })
		}
		p.Expect(":")
	})
}
