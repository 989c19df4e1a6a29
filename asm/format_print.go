package asm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A subject is the op, type or attribute that a format prints.
type subject struct {
	format *format
	op     *mlir.Op
	props  []mlir.Attribute
	info   interface{ Default(int) mlir.Attribute }
}

func (s *subject) prop(i int) mlir.Attribute {
	if a := s.props[i]; a != nil {
		return a
	}
	return s.info.Default(i)
}

func (s *subject) values(e *element) []*mlir.Value {
	def := s.op.Def()
	switch {
	case e.kind == resultTypeElem && e.index == len(def.Results):
		return s.op.Results()
	case e.kind == resultTypeElem:
		return s.op.ResultGroup(e.index)
	case e.index == len(def.Operands):
		return s.op.Operands()
	}
	return s.op.OperandGroup(e.index)
}

// fieldOf returns the part of an op's regions or successors that e stands for.
func fieldOf[T any](all []T, e *element, fields int) []T {
	switch {
	case e.index == fields:
		return all
	case e.variadic:
		return all[e.index:]
	}
	return all[e.index : e.index+1]
}

func (s *subject) regions(e *element) []*mlir.Region {
	return fieldOf(s.op.Regions(), e, len(s.op.Def().Regions))
}

func (s *subject) successors(e *element) []*mlir.Block {
	return fieldOf(s.op.Successors(), e, len(s.op.Def().Successors))
}

// has reports whether e has anything to print that is not a default.
func (s *subject) has(e *element) bool {
	switch e.kind {
	case operandElem, operandTypeElem, resultTypeElem:
		return len(s.values(e)) > 0
	case propElem:
		a := s.props[e.index]
		return a != nil && a != s.info.Default(e.index) && (e.storage.Storage != mlir.ListStorage || mlir.Cast[*mlir.ArrayAttr](a).Len() > 0)
	case regionElem:
		regions := s.regions(e)
		return len(regions) > 0 && (e.variadic || !regions[0].Empty())
	case successorElem:
		return len(s.successors(e)) > 0
	case functionalElem:
		return s.has(e.elems[0])
	}
	return s.hasAny(e.elems)
}

func (s *subject) hasAny(elems []*element) bool {
	for _, e := range elems {
		if !e.ref && s.has(e) {
			return true
		}
	}
	return false
}

func (p *Printer) elements(s *subject, elems []*element) {
	for _, e := range elems {
		if e.kind == propElem && (e.isUnit() || s.prop(e.index) == nil) || e.kind == structElem && !slices.ContainsFunc(e.elems, s.shows) {
			continue
		}
		if e.space {
			p.Buf = append(p.Buf, ' ')
		}
		p.element(s, e)
	}
}

func (p *Printer) element(s *subject, e *element) {
	switch e.kind {
	case literalElem, spaceElem:
		p.Text(e.text)
	case newlineElem:
		p.Newline()
	case operandElem:
		p.lists(s, e, p.Values)
	case operandTypeElem, resultTypeElem:
		if e.stripped != "" {
			p.Stripped(s.values(e)[0].Type())
		} else {
			p.lists(s, e, p.TypesOf)
		}
	case propElem:
		p.prop(s, e)
	case attrDictElem:
		p.formatAttrDict(s, e)
	case propDictElem:
		p.formatPropDict(s)
	case functionalElem:
		p.FunctionalTypeOf(s.values(e.elems[0]), s.values(e.elems[1]))
	case groupElem:
		if s.hasAny(e.anchors) != e.inverted {
			p.elements(s, e.elems)
		} else {
			p.elements(s, e.otherwise)
		}
	case oilistElem:
		p.elements(s, e.elems)
	case customElem:
		p.custom(s, e)
	case regionElem:
		p.regionField(s, e)
	case successorElem:
		for i, b := range s.successors(e) {
			p.Comma(i)
			p.Successor(b)
		}
	case paramsElem, structElem:
		p.params(s, e)
	}
}

// lists writes an operand or result field, which may be a list of lists.
func (p *Printer) lists(s *subject, e *element, write func([]*mlir.Value)) {
	if e.segments < 0 {
		write(s.values(e))
		return
	}
	for i, list := range s.op.OperandLists(e.index) {
		p.Comma(i)
		p.Text("(")
		write(list)
		p.Text(")")
	}
}

func (p *Printer) prop(s *subject, e *element) {
	a := s.prop(e.index)
	_, concrete := e.storage.Types.(*mlir.TypeDef)
	switch kind := &e.storage; {
	case e.qualified && (kind.Storage == mlir.DefinedStorage || kind.Storage == mlir.IntsStorage || kind.Enum != nil && kind.Type == nil):
		p.Attr(a)
	case e.qualified && kind.Storage == mlir.ListStorage:
		for i, each := range mlir.Cast[*mlir.ArrayAttr](a).Elems() {
			p.Comma(i)
			p.Attr(each)
		}
	case s.op == nil && concrete && !e.qualified:
		p.Stripped(a)
	case s.op != nil && kind.Enum != nil && kind.Type != nil:
		p.Keyword(kind.Enum.Text(mlir.EnumValue(a))) // an op has several flags in quotes
	default:
		p.stored(kind, a)
	}
}

// shows reports whether a struct or params directive prints its member e.
func (s *subject) shows(e *element) bool { return !e.optional || s.has(e) }

// findsNothing reports whether p only looks for aliases, and e is a parameter that has none.
func (p *Printer) findsNothing(s *subject, e *element) bool {
	if p.collector == nil || p.hooks().AliasPlain || e.kind != propElem {
		return false
	}
	a := s.prop(e.index)
	return a == nil || mlir.IsPlain(a)
}

func (p *Printer) params(s *subject, e *element) {
	n := 0
	for _, param := range e.elems {
		if p.findsNothing(s, param) || !s.shows(param) {
			continue
		}
		p.Comma(n)
		if e.kind == structElem {
			p.Text(param.text)
			p.Text(" = ")
		}
		p.element(s, param)
		n++
	}
}

// unshownProps appends the properties that the format has no other place for.
func (s *subject) unshownProps(list []mlir.NamedAttr) []mlir.NamedAttr {
	f, props := s.format, s.op.Info().Props()
	for i, a := range s.props {
		var shown bool
		switch {
		case a == nil || a == s.info.Default(i):
			continue
		case i < len(f.shown):
			shown = f.shown[i]
		case props[i].Name == mlir.OperandSegmentSizes:
			shown = !f.allOperands
		default:
			shown = !f.allResultTypes
		}
		if !shown {
			list = append(list, mlir.NamedAttr{Name: props[i].Name, Value: a})
		}
	}
	return list
}

func (p *Printer) formatAttrDict(s *subject, e *element) {
	const manyProps = 5
	if len(s.props) < manyProps {
		p.unshownAttrs(s, e)
		return
	}
	p.repeated(dictKey{&s.props[0], s.op.Attrs(), e}, func() { p.unshownAttrs(s, e) })
}

func (p *Printer) unshownAttrs(s *subject, e *element) {
	var room [8]mlir.NamedAttr
	list := room[:0]
	if !s.format.hasPropDict {
		list = s.unshownProps(list)
	}
	p.sortedDict(e.text, append(list, s.op.Attrs().Entries()...))
}

func (p *Printer) formatPropDict(s *subject) {
	if list := s.unshownProps(nil); len(list) > 0 {
		slices.SortFunc(list, compareNames)
		p.Text(" <")
		p.Dict(list)
		p.Text(">")
	}
}

func (p *Printer) regionField(s *subject, e *element) {
	for i, r := range s.regions(e) {
		var style RegionStyle
		if opSyntaxOf(s.op.Info()).terminator != nil && !r.Empty() {
			if last := r.Entry().Last(); last != nil && len(last.Operands())+len(last.Results())+last.Attrs().Len() == 0 {
				style = HideTerminators
			}
		}
		p.Comma(i)
		p.Region(r, style)
	}
}

func (p *Printer) custom(s *subject, e *element) {
	params, types := p.paramStack.push(len(e.elems)), len(p.typeStack)
	for i, arg := range e.elems {
		param := &params[i]
		switch arg.kind {
		case propElem:
			param.Attr = s.prop(arg.index)
		case operandElem:
			param.Values = s.values(arg)
			if arg.segments >= 0 {
				param.Segments = mlir.IntsValue(s.props[arg.segments])
			}
		case operandTypeElem, resultTypeElem:
			start := len(p.typeStack)
			for _, v := range s.values(arg) {
				p.typeStack = append(p.typeStack, v.Type())
			}
			param.Types = slices.Clip(p.typeStack[start:])
		case regionElem:
			param.Regions = s.regions(arg)
		case successorElem:
			param.Successors = s.successors(arg)
		case attrDictElem:
			param.Attr = s.op.Context().DictAttr(append(s.op.AppendProps(nil), s.op.Attrs().Entries()...)...)
		case textElem:
			param.Text = arg.text
		}
	}
	e.directive.Print(p, params)
	p.paramStack.pop(len(params))
	p.typeStack = p.typeStack[:types]
}
