package asm

import (
	"slices"

	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

func (p *Parser) definedByFormat(info *mlir.AttrInfo, format *format) mlir.Defined {
	f := p.pushFrame()
	f.makeProps(len(info.Params()))
	p.elements(f, format.elems)
	a := info.Make(f.parts.Props...)
	p.popFrame()
	return a
}

func (p *Parser) elements(f *frame, elems []*element) {
	for _, e := range elems {
		switch e.kind {
		case literalElem:
			p.Expect(e.text)
		case operandElem:
			p.operandField(f, e)
		case operandTypeElem, resultTypeElem:
			p.typeField(f.field(e), e)
		case propElem:
			if e.isUnit() {
				f.parts.Props[e.index] = mlir.UnitValue
			} else if !e.optional || p.atElement(e) {
				f.parts.Props[e.index] = p.prop(e)
			}
		case attrDictElem:
			if e.text == "" {
				p.AttrDict()
			} else {
				p.AttrDictWithKeyword()
			}
		case propDictElem:
			p.PropDict()
		case functionalElem:
			inputs, results := f.field(e.elems[0]), f.field(e.elems[1])
			inputs.types, results.types = p.functionalType(inputs.types, results.types)
		case groupElem:
			p.group(f, e)
		case oilistElem:
			p.oilist(f, e)
		case customElem:
			p.custom(f, e)
		case regionElem:
			p.regionField(f, e)
		case successorElem:
			p.successorField(f, e)
		case paramsElem:
			p.params(f, e)
		case structElem:
			p.structParams(f, e)
		}
	}
}

func (f *frame) field(e *element) *fieldText {
	if e.kind == resultTypeElem {
		return &f.results[e.index]
	}
	return &f.operands[e.index]
}

// atElement reports whether the text of e is next.
func (p *Parser) atElement(e *element) bool {
	switch e.kind {
	case literalElem:
		return p.At(e.text)
	case operandElem:
		return e.segments >= 0 && p.At("(") || p.AtOperand() && !p.atResultNames()
	case operandTypeElem, resultTypeElem:
		return p.AtType()
	case propElem:
		return p.atStored(&e.storage)
	case regionElem, attrDictElem:
		return p.At("{")
	case successorElem:
		return p.AtSuccessor()
	case functionalElem:
		return p.At("(")
	case structElem:
		return p.AtKeyword()
	case paramsElem, groupElem:
		return p.atElement(firstVisible(e.elems))
	}
	return false
}

// atResultNames reports whether the next token starts another op, on a line of its own.
func (p *Parser) atResultNames() bool {
	if !p.tok.StartsLine() {
		return false
	}
	before := p.tok
	p.next()
	assigned := p.At("=")
	p.tok = before
	return assigned
}

func (p *Parser) prop(e *element) mlir.Attribute {
	if e.isUnit() {
		return p.Attr()
	}
	return p.stored(&e.storage)
}

func (p *Parser) operandField(f *frame, e *element) {
	field := f.field(e)
	switch {
	case e.segments >= 0:
		var sizes []int64
		for more := p.At("("); more; more = p.Accept(",") {
			list := p.OperandsIn("(", ")")
			field.names, sizes = append(field.names, list...), append(sizes, int64(len(list)))
		}
		f.parts.Props[e.segments] = p.ctx.IntsAttr(mlir.I32, sizes...)
	case e.variadic:
		field.names = p.appendOperands(field.names)
	case !e.optional || p.AtOperand():
		field.names = append(field.names, p.Operand())
	}
}

func (p *Parser) typeField(field *fieldText, e *element) {
	switch {
	case e.segments >= 0:
		for more := p.At("("); more; more = p.Accept(",") {
			field.types = p.appendTypeList(field.types, "(", ")")
		}
	case (e.variadic || e.optional) && !p.AtType():
	case e.variadic:
		field.types = p.appendTypes(field.types)
	case e.stripped != "" && !p.AtType():
		field.types = append(field.types, p.stripped(e.stripped, true).(mlir.Type))
	default:
		field.types = append(field.types, p.Type())
	}
}

// place puts items into list from the position of e's field on.
func place[T any](list []*T, e *element, fields int, items ...*T) []*T {
	start := e.index % max(fields, 1)
	if missing := start + len(items) - len(list); missing > 0 && len(items) > 0 {
		list = append(list, make([]*T, missing)...)
	}
	copy(list[min(start, len(list)):], items)
	return list
}

func (p *Parser) regionField(f *frame, e *element) {
	var regions []*mlir.Region
	for more := !e.variadic || p.At("{"); more; more = e.variadic && p.Accept(",") {
		regions = append(regions, p.Region())
	}
	def := f.op.Def()
	for _, r := range regions {
		if terminator := opSyntaxOf(f.op).terminator; terminator != nil {
			p.EnsureTerminator(r, terminator)
		} else if r.Empty() && e.index < len(def.Regions) && def.Regions[e.index].Blocks == mlir.OneBlock {
			p.builder.AddBlock(r)
		}
	}
	f.parts.Regions = place(f.parts.Regions, e, len(def.Regions), regions...)
}

func (p *Parser) successorField(f *frame, e *element) {
	var room [2]*mlir.Block
	blocks := room[:0]
	for more := !e.variadic || p.AtSuccessor(); more; more = e.variadic && p.Accept(",") {
		blocks = append(blocks, p.Successor())
	}
	f.parts.Successors = place(f.parts.Successors, e, len(f.op.Def().Successors), blocks...)
}

func (p *Parser) group(f *frame, e *element) {
	first, elems := firstVisible(e.elems), e.otherwise
	if first.kind == customElem {
		start := p.tok.Start
		p.custom(f, first)
		if p.tok.Start > start {
			i := slices.Index(e.elems, first)
			p.elements(f, e.elems[:i])
			elems = e.elems[i+1:]
		}
	} else if p.atElement(first) {
		elems = e.elems
	}
	p.elements(f, elems)
}

func (p *Parser) oilist(f *frame, e *element) {
	var room [8]int
	for seen := room[:0]; ; {
		i := slices.IndexFunc(e.elems, func(clause *element) bool { return p.At(clause.elems[0].text) })
		if i < 0 {
			return
		}
		if slices.Contains(seen, i) {
			p.Failf("'%s' may come only once", p.text())
		}
		seen = append(seen, i)
		p.elements(f, e.elems[i].elems)
	}
}

func (p *Parser) custom(f *frame, e *element) {
	params := p.paramStack.push(len(e.elems))
	for i, arg := range e.elems {
		if params[i].Text = arg.textParam(); arg.ref {
			f.load(&params[i], arg)
		}
	}
	e.directive.Parse(p, params)
	for i, arg := range e.elems {
		if !arg.ref {
			p.store(f, &params[i], arg)
		}
	}
	p.paramStack.pop(len(params))
}

func (e *element) textParam() string {
	if e.kind != textElem {
		return ""
	}
	return e.text
}

func (f *frame) load(param *Param, e *element) {
	switch e.kind {
	case propElem:
		param.Attr = f.parts.Props[e.index]
	case operandElem:
		param.Operands = f.field(e).names
	case operandTypeElem, resultTypeElem:
		param.Types = f.field(e).types
	case regionElem:
		param.Regions = f.parts.Regions[min(e.index, len(f.parts.Regions)):]
	case successorElem:
		param.Successors = f.parts.Successors[min(e.index, len(f.parts.Successors)):]
	}
}

func (p *Parser) store(f *frame, param *Param, e *element) {
	switch e.kind {
	case propElem:
		if param.Attr != nil {
			f.parts.Props[e.index] = param.Attr
		}
	case operandElem:
		if f.field(e).names = append(f.field(e).names, param.Operands...); e.segments >= 0 {
			f.parts.Props[e.segments] = p.ctx.IntsAttr(mlir.I32, param.Segments...)
		}
	case operandTypeElem, resultTypeElem:
		f.field(e).types = append(f.field(e).types, param.Types...)
	case regionElem:
		f.parts.Regions = place(f.parts.Regions, e, len(f.op.Def().Regions), param.Regions...)
	case successorElem:
		f.parts.Successors = place(f.parts.Successors, e, len(f.op.Def().Successors), param.Successors...)
	}
}

func (p *Parser) params(f *frame, e *element) {
	for i, param := range e.elems {
		if param.optional && (i == 0 && !p.atElement(param) || i > 0 && !p.At(",")) {
			return
		}
		if i > 0 {
			p.Expect(",")
		}
		f.parts.Props[param.index] = p.prop(param)
	}
}

// structParams reads "name = value" pairs in any order.
func (p *Parser) structParams(f *frame, e *element) {
	seen := make([]bool, len(e.elems))
	for n, more := 1, p.AtKeyword(); more; n, more = n+1, n < len(seen) && p.Accept(",") {
		name := p.text()
		i := slices.IndexFunc(e.elems, func(param *element) bool { return param.text == name })
		if i < 0 {
			p.unknownParam(e)
		} else if seen[i] {
			p.Failf("the parameter '%s' is given twice", name)
		}
		p.Expect(name, "=")
		if seen[i] = true; e.elems[i].kind == customElem {
			p.custom(f, e.elems[i])
		} else {
			f.parts.Props[e.elems[i].index] = p.prop(e.elems[i])
		}
	}
	for i, param := range e.elems {
		if !seen[i] && !param.optional {
			p.Expected("the parameter '" + param.text + "'")
		}
	}
}

func (p *Parser) unknownParam(e *element) {
	var names []string
	for _, param := range e.elems {
		names = append(names, param.text)
	}
	p.Failf("unknown parameter '%s'%s", clip(p.text()), suggest.Hint(p.text(), slices.Values(names)))
}
