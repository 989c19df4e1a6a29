package transform

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// sequenceOperands is nothing, "%root : type", or "%root, %more : (type, type)".
var sequenceOperands = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		if !p.AtOperand() {
			return
		}
		operands := p.Operands()
		p.Expect(":")
		inParens := p.Accept("(")
		types := p.Types()
		if inParens {
			p.Expect(")")
		}
		if len(types) != len(operands) {
			p.Failf("expected %d types, found %d", len(operands), len(types))
		}
		params[0].Operands, params[1].Types, params[2].Operands, params[3].Types = operands[:1], types[:1], operands[1:], types[1:]
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		values := slices.Concat(params[0].Values, params[2].Values)
		if len(values) == 0 {
			return
		}
		p.Values(values)
		p.Text(" : ")
		if len(values) == 1 {
			p.TypesOf(values)
			return
		}
		p.Text("(")
		p.TypesOf(values)
		p.Text(")")
	},
}

// packedList is a list of numbers and handles, or "*(%handle)" for one handle that has all entries.
var packedList = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		var numbers []int64
		if p.Accept("*") {
			p.Expect("(")
			params[0].Operands = []asm.Operand{p.Operand()}
			p.Expect(")")
		} else {
			params[1].Operands, numbers = p.MixedList("[", "]")
		}
		params[2].Attr = p.Context().IntsAttr(mlir.I64, numbers...)
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if len(params[0].Values) == 0 {
			p.MixedList("[", "]", params[1].Values, mlir.IntsValue(params[2].Attr))
			return
		}
		p.Text("*(")
		p.Values(params[0].Values)
		p.Text(")")
	},
}

// passOptions is a dictionary in which a value, or an element of one, may be a handle.
var passOptions = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		ctx := p.Context()
		single := func() mlir.Attribute {
			if !p.AtOperand() {
				return p.Attr()
			}
			params[1].Operands = append(params[1].Operands, p.Operand())
			return ctx.DefinedAttr(ParamOperandDef, ctx.IntAttr(mlir.I64, int64(len(params[1].Operands)-1)))
		}
		options := ctx.DictAttr()
		p.List("{", "}", func() {
			name := p.KeywordOrQuoted()
			if name == "" || options.Get(name) != nil {
				p.Failf("each option needs a name of its own")
			}
			p.Expect("=")
			if !p.At("[") {
				options = ctx.DictWith(options, name, single())
				return
			}
			var elems []mlir.Attribute
			p.List("[", "]", func() { elems = append(elems, single()) })
			options = ctx.DictWith(options, name, ctx.ArrayAttr(elems...))
		})
		params[0].Attr = options
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		p.Text("{")
		for i, option := range params[0].Attr.(*mlir.DictAttr).Entries() {
			p.Comma(i)
			p.Quoted(option.Name)
			p.Text(" = ")
			printOption(p, option.Value, params[1].Values)
		}
		p.Text("}")
	},
}

func printOption(p *asm.Printer, value mlir.Attribute, operands []*mlir.Value) {
	if operand := OptionOperand(value, operands); operand != nil {
		p.Value(operand)
		return
	}
	array, ok := value.(*mlir.ArrayAttr)
	if !ok {
		p.Attr(value)
		return
	}
	p.Text("[")
	for i, elem := range array.Elems() {
		p.Comma(i)
		printOption(p, elem, operands)
	}
	p.Text("]")
}

// OptionOperand returns the one of a pass's dynamic options that the value of an option stands for, or nil.
func OptionOperand(value mlir.Attribute, operands []*mlir.Value) *mlir.Value {
	if !ParamOperandDef.AcceptsAttr(value) {
		return nil
	}
	if i := mlir.IntValue(value.(mlir.Defined).Param(0)); 0 <= i && i < int64(len(operands)) {
		return operands[i]
	}
	return nil
}

func parseSplit(p *asm.Parser) {
	operands, steps := []asm.Operand{p.Operand()}, mlir.Dynamic
	p.Expect("after")
	if p.AtOperand() {
		operands = append(operands, p.Operand())
	} else {
		steps = p.Int()
	}
	p.SetAttr("static_chunk_sizes", p.Context().IntAttr(mlir.I64, steps))
	p.AttrDict()
	p.Expect(":")
	types := p.Types()
	p.AddOperands(p.ResolveEach(operands, types)...)
	p.AddResults(types[0])
}

func printSplit(p *asm.Printer, op *mlir.Op) {
	p.Text(" ")
	p.Value(op.Operand(0))
	p.Text(" after ")
	p.MixedList("", " ", op.Operands()[1:], []int64{mlir.IntValue(op.Prop("static_chunk_sizes"))})
	p.AttrDict("static_chunk_sizes")
	p.Text(" : ")
	p.TypesOf(op.Operands())
}
