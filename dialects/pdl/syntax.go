package pdl

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads <value>.
func (*RangeType) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	elem := p.TypeIn("pdl")
	p.Expect(">")
	return p.Context().DefinedType(RangeTypeDef, elem)
}

// Print writes what [RangeType.Parse] reads.
func (t *RangeType) Print(p *asm.Printer) {
	p.Text("<")
	p.TypeIn("pdl", t.ElementType())
	p.Text(">")
}

// parseNamedAttributes reads {"name" = %value, ...}, or nothing.
func parseNamedAttributes(p *asm.Parser, params []asm.Param) {
	var names []mlir.Attribute
	if p.At("{") {
		p.List("{", "}", func() {
			names = append(names, p.Context().StringAttr(p.Quoted()))
			p.Expect("=")
			params[0].Operands = append(params[0].Operands, p.Operand())
		})
	}
	params[1].Attr = p.Context().ArrayAttr(names...)
}

func printNamedAttributes(p *asm.Printer, params []asm.Param) {
	names := mlir.ListValue(params[1].Attr, mlir.StringValue)
	if len(names) == 0 {
		return
	}
	p.Text(" {")
	for i, name := range names {
		p.Comma(i)
		p.Quoted(name)
		p.Text(" = ")
		p.Value(params[0].Values[i])
	}
	p.Text("}")
}

// parseResultsType reads the type of one field of results. All results are always a range.
func parseResultsType(p *asm.Parser, params []asm.Param) {
	if params[0].Attr == nil {
		params[1].Types = []mlir.Type{NewRangeType(p.Context(), NewValueType(p.Context()))}
		return
	}
	p.Expect("->")
	params[1].Types = []mlir.Type{p.Type()}
}

func printResultsType(p *asm.Printer, params []asm.Param) {
	if params[0].Attr != nil {
		p.Text(" -> ")
		p.Type(params[1].Types[0])
	}
}

// parseRangeType reads the type of an empty range. That of another follows from its first part.
func parseRangeType(p *asm.Parser, params []asm.Param) {
	if len(params[0].Types) == 0 {
		params[1].Types = []mlir.Type{p.ColonType()}
		return
	}
	params[1].Types = []mlir.Type{NewRangeType(p.Context(), elementOf(params[0].Types[0]))}
}

func printRangeType(p *asm.Printer, params []asm.Param) {
	if len(params[0].Types) == 0 {
		p.Text(": ")
		p.Type(params[1].Types[0])
	}
}

// elementOf returns the type of the elements of a range, and any other type as it is.
func elementOf(t mlir.Type) mlir.Type {
	if r, ok := t.(*RangeType); ok {
		return r.ElementType()
	}
	return t
}
