package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseOperands reads "ins(...) outs(...)", each of which may be missing, with dictionaries before and after.
func parseOperands(p *asm.Parser) (inputs, inits []*mlir.Value) {
	group := func(keyword string) []*mlir.Value {
		if !p.Accept(keyword) {
			return nil
		}
		p.Expect("(")
		names := p.Operands()
		p.Expect(":")
		values := p.ResolveEach(names, p.Types())
		p.Expect(")")
		return values
	}
	p.PropDict()
	p.AttrDict()
	inputs, inits = group("ins"), group("outs")
	p.AddOperands(inputs...)
	p.AddOperands(inits...)
	return inputs, inits
}

func printOperands(p *asm.Printer, op *mlir.Op) {
	for i, opening := range []string{" ins(", " outs("} {
		if values := op.OperandGroup(i); len(values) > 0 {
			p.Text(opening)
			p.Values(values)
			p.Text(" : ")
			p.TypesOf(values)
			p.Text(")")
		}
	}
}

func parseResults(p *asm.Parser) {
	if p.Accept("->") {
		p.AddResults(p.ResultTypes()...)
	}
}

func printResults(p *asm.Printer, op *mlir.Op) {
	if len(op.Results()) > 0 {
		p.Text(" -> ")
		p.ResultTypes(mlir.TypesOf(op.Results()))
	}
}

func parseNamed(p *asm.Parser) {
	info := p.OpInfo()
	if info.Def() == ElementwiseDef {
		p.Expect("kind", "=")
		p.SetAttr("kind", p.Attr())
	}
	if info.PropIndex(mapsProp.Name) >= 0 && p.Accept(mapsProp.Name) {
		p.Expect("=")
		p.SetAttr(mapsProp.Name, p.Attr())
	}
	inputs, inits := parseOperands(p)
	p.AttrDict()
	parseResults(p)
	operands := slices.Concat(inputs, inits)
	implied := impliedMaps(info, p.GivenAttr, operands)
	p.SetAttr(implied.Name, implied.Value)
	parseOwnBody(p, operands)
}

// impliedMaps returns the attribute in which MLIR stores the maps of a named op. Its value is nil if there is none to add.
func impliedMaps(info *mlir.OpInfo, prop func(name string) mlir.Attribute, operands []*mlir.Value) (maps mlir.NamedAttr) {
	if info.PropIndex(mapsProp.Name) >= 0 {
		if prop(mapsProp.Name) == nil {
			maps = mlir.NamedAttr{Name: mapsProp.Name, Value: defaultMaps(info.Context(), info.Def(), operands)}
		}
	} else if row := RowOf(info.Def()); row != nil && row.Loops != "" && info.Dialect().Def().Name == "linalg" {
		maps = mlir.NamedAttr{Name: memoizedMaps, Value: MapsAttr(info.Context(), row.maps(prop))}
	}
	return maps
}

func parseOwnBody(p *asm.Parser, operands []*mlir.Value) {
	region, err := ownRegion(p.Builder(), p.OpInfo(), p.GivenAttr, operands)
	if err != nil {
		p.FailAt(p.OpLoc(), "'%s' %v", p.OpInfo().Name(), err)
	}
	p.AddRegion(region)
}

func printNamed(p *asm.Printer, op *mlir.Op) {
	omit := []string{memoizedMaps}
	if op.Def() == ElementwiseDef {
		p.Text(" kind=")
		p.Attr(op.Prop("kind"))
		omit = append(omit, "kind")
	}
	if i := op.Info().PropIndex(mapsProp.Name); i >= 0 {
		if maps := op.PropAt(i); maps != nil && maps != defaultMaps(op.Context(), op.Def(), op.Operands()) {
			p.Text(" indexing_maps = [")
			for i, m := range maps.(*mlir.ArrayAttr).Elems() {
				p.Comma(i)
				p.Attr(m)
			}
			p.Text("]")
		}
		omit = append(omit, mapsProp.Name)
	}
	p.AttrDict(omit...)
	printOperands(p, op)
	printResults(p, op)
}

// Parse reads the dictionary, which may be an alias and has the iterators as strings, and then the operands and the body.
func (*GenericOp) Parse(p *asm.Parser) {
	loc := p.Loc()
	traits, ok := p.Attr().(*mlir.DictAttr)
	if !ok {
		p.FailAt(loc, "expected a dictionary with indexing_maps and iterator_types")
	}
	for _, entry := range traits.Entries() {
		if list, ok := entry.Value.(*mlir.ArrayAttr); ok && entry.Name == "iterator_types" {
			entry.Value = mlir.ListAttr(p.Context(), list.Elems(), func(a mlir.Attribute) mlir.Attribute {
				name, ok := a.(*mlir.StringAttr)
				if !ok {
					return a
				}
				kind, ok := IteratorDef.Lookup(name.Text())
				if !ok {
					p.FailAt(loc, `an iterator is "parallel" or "reduction", not %s`, mlir.Brief(a))
				}
				return p.Context().EnumAttr(IteratorDef, kind)
			})
		}
		p.SetAttr(entry.Name, entry.Value)
	}
	parseOperands(p)
	if p.Accept("attrs") {
		p.Expect("=")
		p.AttrDict()
	}
	p.AddRegion(p.Region())
	parseResults(p)
}

// Print writes what Parse reads.
func (op *GenericOp) Print(p *asm.Printer) {
	ctx := op.Op().Context()
	iterators := mlir.ListAttr(ctx, op.IteratorTypes(), func(i Iterator) mlir.Attribute { return ctx.StringAttr(i.String()) })
	traits := []mlir.NamedAttr{
		{Name: "doc", Value: op.Op().Prop("doc")}, {Name: mapsProp.Name, Value: op.Op().Prop(mapsProp.Name)},
		{Name: "iterator_types", Value: iterators}, {Name: "library_call", Value: op.Op().Prop("library_call")},
	}
	p.Text(" ")
	p.Dict(slices.DeleteFunc(traits, func(a mlir.NamedAttr) bool { return a.Value == nil }))
	printOperands(p, op.Op())
	if attrs := op.Op().Attrs(); attrs.Len() > 0 {
		p.Text(" attrs = ")
		p.OptionalDict(attrs)
	}
	p.Text(" ")
	p.Region(op.Op().Region(0), 0)
	printResults(p, op.Op())
}

// ArgName calls the elements in and out.
func (op *GenericOp) ArgName(arg *mlir.Value) string { return argName(op.Op(), arg, "out") }

func argName(op *mlir.Op, arg *mlir.Value, ofInit string) string {
	if arg.Index() < len(op.OperandGroup(0)) {
		return "in"
	}
	return ofInit
}

// Parse reads the values and then their types.
func (*YieldOp) Parse(p *asm.Parser) {
	names := p.Operands()
	p.AttrDict()
	if len(names) > 0 {
		p.Expect(":")
		p.AddOperands(p.ResolveEach(names, p.Types())...)
	}
}

// Print writes what Parse reads.
func (op *YieldOp) Print(p *asm.Printer) {
	if len(op.Values()) == 0 {
		p.AttrDict()
		return
	}
	p.Text(" ")
	p.Values(op.Values())
	p.AttrDict()
	p.Text(" : ")
	p.TypesOf(op.Values())
}
