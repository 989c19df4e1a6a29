package asm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// A frame collects the parts of the op, type or attribute being read. Frames are reused.
type frame struct {
	outer *frame
	op    *mlir.OpInfo
	loc   mlir.Location
	parts mlir.Parts
	attrs []mlir.NamedAttr
	names []resultName
	// sizes has the length of each operand field.
	sizes []int64
	// operands and results have an entry for each field, and then one for all fields.
	operands, results []fieldText
}

// A fieldText is what a format has read of an operand or result field.
type fieldText struct {
	names []Operand
	types []mlir.Type
}

func (p *Parser) pushFrame() *frame {
	var f *frame
	if n := len(p.freeFrames); n == 0 {
		f = new(frame)
	} else {
		f, p.freeFrames = p.freeFrames[n-1], p.freeFrames[:n-1]
		old := &f.parts
		f.parts = mlir.Parts{Operands: old.Operands[:0], Results: old.Results[:0], Props: old.Props[:0], Successors: old.Successors[:0]}
		f.op, f.attrs, f.names, f.sizes = nil, f.attrs[:0], f.names[:0], f.sizes[:0]
	}
	f.outer, p.frame = p.frame, f
	return f
}

func (p *Parser) popFrame() { p.freeFrames, p.frame = append(p.freeFrames, p.frame), p.frame.outer }

func (f *frame) makeProps(n int) { f.parts.Props = append(f.parts.Props, make([]mlir.Attribute, n)...) }

// resetFields returns n empty fields, with the memory of the old ones.
func resetFields(fields []fieldText, n int) []fieldText {
	fields = slices.Grow(fields[:0], n)[:n]
	for i := range fields {
		fields[i].names, fields[i].types = fields[i].names[:0], fields[i].types[:0]
	}
	return fields
}

// OpInfo returns the record of the op being read.
func (p *Parser) OpInfo() *mlir.OpInfo { return p.frame.op }

// OpLoc returns where the name of the op being read stands.
func (p *Parser) OpLoc() mlir.Location { return p.frame.loc }

// Builder returns a builder, at no point yet, for the blocks and ops that the op's syntax leaves implicit.
// They get the op's location.
func (p *Parser) Builder() *mlir.Builder {
	b := p.builder.At(mlir.Point{})
	b.Loc = p.frame.loc
	return b
}

// AddOperands gives the op its next operands. If the op records the lengths of
// its fields, call it once for each field, even an empty one.
func (p *Parser) AddOperands(values ...*mlir.Value) {
	f := p.frame
	f.parts.Operands, f.sizes = append(f.parts.Operands, values...), append(f.sizes, int64(len(values)))
}

// AddResults gives the op its next results. Without any, their types are inferred.
func (p *Parser) AddResults(types ...mlir.Type) {
	p.frame.parts.Results = append(p.frame.parts.Results, types...)
}

// AddRegion gives the op its next region. Nil stands for an empty one, as do any
// of the definition's that are left over. A region with blocks gets the op's
// [mlir.ImplicitTerminator] if it lacks a terminator.
func (p *Parser) AddRegion(r *mlir.Region) { p.frame.parts.Regions = append(p.frame.parts.Regions, r) }

// AddSuccessors gives the op its next successors.
func (p *Parser) AddSuccessors(blocks ...*mlir.Block) {
	p.frame.parts.Successors = append(p.frame.parts.Successors, blocks...)
}

// EnsureTerminator gives r a block if it has none, and ends it with an op of the
// given definition unless it has a terminator. It returns r.
func (p *Parser) EnsureTerminator(r *mlir.Region, def *mlir.OpDef) *mlir.Region {
	p.builder.Loc = p.frame.loc
	p.builder.EnsureTerminator(r, def)
	return r
}

// SetAttr sets the op's property of that name if it has one, and otherwise a
// discardable attribute. A nil value does nothing.
func (p *Parser) SetAttr(name string, value mlir.Attribute) {
	f := p.frame
	if i := f.op.PropIndex(name); i >= 0 && value != nil {
		f.parts.Props[i] = value
	} else if value != nil {
		f.attrs = append(f.attrs, mlir.NamedAttr{Name: name, Value: value})
	}
}

// GivenAttr returns the property or discardable attribute that the op has been given so far, or nil.
func (p *Parser) GivenAttr(name string) mlir.Attribute {
	f := p.frame
	if i := f.op.PropIndex(name); i >= 0 {
		return f.parts.Props[i]
	}
	for _, e := range slices.Backward(f.attrs) {
		if e.Name == name {
			return e.Value
		}
	}
	return nil
}

// AttrDict reads a dictionary, if one is next, into the op's properties and
// discardable attributes.
func (p *Parser) AttrDict() {
	if !p.At("{") {
		return
	}
	loc, f := p.Loc(), p.frame
	base := p.pushEntries()
	for _, e := range p.entries[base:] {
		i := propIndex(f.op, e.Name)
		switch {
		case i < 0:
			f.attrs = append(f.attrs, e)
		case f.parts.Props[i] == nil || f.parts.Props[i] == e.Value:
			f.parts.Props[i] = e.Value
		default:
			p.FailAt(loc, "'%s' is given twice, with different values", e.Name)
		}
	}
	p.entries = p.entries[:base]
}

// AttrDictWithKeyword is [Parser.AttrDict] for a dictionary after the word "attributes".
func (p *Parser) AttrDictWithKeyword() {
	if p.Accept("attributes") {
		if !p.At("{") {
			p.Expected("'{'")
		}
		p.AttrDict()
	}
}

// propIndex also knows the names that segment sizes had before MLIR 17.
func propIndex(info *mlir.OpInfo, name string) int {
	switch name {
	case "operand_segment_sizes":
		name = mlir.OperandSegmentSizes
	case "result_segment_sizes":
		name = mlir.ResultSegmentSizes
	}
	return info.PropIndex(name)
}

// PropDict reads <{...}>, if it is next, into the op's properties.
func (p *Parser) PropDict() {
	if !p.Accept("<") {
		return
	}
	f, base := p.frame, len(p.entries)
	switch {
	case f.op.Def() == nil:
		f.parts.Props[0] = p.Attr()
	case p.At("{"):
		p.pushEntries()
	default:
		dict, ok := p.Attr().(*mlir.DictAttr)
		if !ok {
			p.FailAt(f.loc, "the properties of '%s' must be a dictionary", f.op.Name())
		}
		p.entries = append(p.entries, dict.Entries()...)
	}
	for _, e := range p.entries[base:] {
		i := propIndex(f.op, e.Name)
		if i < 0 {
			p.unknownProp(e.Name)
		}
		f.parts.Props[i] = e.Value
	}
	p.entries = p.entries[:base]
	p.Expect(">")
}

func (p *Parser) unknownProp(name string) {
	info := p.frame.op
	var names []string
	for _, prop := range info.Props() {
		names = append(names, prop.Name)
	}
	dialect, _, _ := strings.Cut(info.Name(), ".")
	p.FailAt(p.frame.loc, "'%s' has no property '%s'%s%s", info.Name(), clip(name), opaqueHint(dialect),
		suggest.Hint(name, slices.Values(names)))
}
