package linalg

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// This file has the syntax of map, reduce, transpose and broadcast, whose results are not written.

var listedSyntax = asm.OpSyntax{
	Parse:  func(p *asm.Parser) { parseOwnBody(p, parseListed(p)) },
	Print:  printListed,
	Spells: HasOwnBody,
}

// parseListed reads the operands, and the list of dimensions that is the op's property, if it has one.
func parseListed(p *asm.Parser) (operands []*mlir.Value) {
	inputs, inits := parseOperands(p)
	if len(inits) == 0 {
		p.Expected("'outs'")
	}
	p.AddResults(shaped.ResultTypes(inits...)...)
	for _, prop := range p.OpInfo().Def().Props {
		p.Expect(prop.Name, "=")
		p.SetAttr(prop.Name, p.Context().IntsAttr(mlir.I64, p.Ints()...))
	}
	p.AttrDict()
	return slices.Concat(inputs, inits)
}

func printListed(p *asm.Printer, op *mlir.Op) {
	printOperands(p, op)
	for i, prop := range op.Def().Props {
		p.Text(" " + prop.Name + " = ")
		p.Ints(mlir.IntsValue(op.PropAt(i)))
		p.Text(" ")
	}
	p.OptionalDict(op.Attrs())
}

// shortOperands returns what the one op in the short form of a body is given: a map's inputs, or a reduction's init and input.
func shortOperands(def *mlir.OpDef, args []*mlir.Value) []*mlir.Value {
	last := len(args) - 1
	if def == MapDef {
		return args[:last]
	}
	return slices.Concat(args[last:], args[:last])
}

// parseWithBody reads a map or a reduction. Its body is either an op's name in braces at the start, or in full at the end.
func parseWithBody(p *asm.Parser) {
	if !p.Accept("{") {
		parseListed(p)
		var args []asm.Arg
		p.List("(", ")", func() { args = append(args, p.TypedArg()) })
		p.AddRegion(p.Region(args...))
		return
	}
	loc, name := p.Loc(), p.Keyword()
	info := p.Context().OpNamed(name)
	if dialect, _, _ := strings.Cut(name, "."); info.Def() == nil && !p.Context().AllowsUnregistered(dialect) {
		p.FailAt(loc, "there is no op '%s'", name)
	}
	var options []mlir.Option
	for _, attr := range p.OptionalDict().Entries() {
		options = append(options, mlir.With(attr.Name, attr.Value))
	}
	p.Expect("}")
	types, region, b := lists.Map(parseListed(p), ElemType), new(mlir.Region), p.Builder()
	b.Point = mlir.AtEnd(b.AddBlock(region, types...))
	parts := mlir.Parts{Operands: shortOperands(p.OpInfo().Def(), region.Args()), Results: types[len(types)-1:]}
	Yield(b, b.Build(info, &parts, options...).Results())
	p.AddRegion(region)
}

// shortBody returns the op that the short form would name, or nil if that form cannot say what the body does.
func shortBody(op *mlir.Op) *mlir.Op {
	body := op.Region(0).Entry()
	only, yield := body.First(), body.Last()
	if only.Next() != yield || len(only.Results()) != 1 || len(only.Regions()) > 0 || len(op.OperandGroup(0)) == 0 ||
		only.OpaqueProps() != nil || yield.Attrs().Len() > 0 ||
		!slices.Equal(yield.Operands(), only.Results()) || !slices.Equal(only.Operands(), shortOperands(op.Def(), body.Args())) {
		return nil
	}
	return only
}

func printWithBody(p *asm.Printer, op *mlir.Op) {
	if only := shortBody(op); only != nil {
		attrs := slices.DeleteFunc(only.AppendProps(nil), func(a mlir.NamedAttr) bool {
			return arith.FastMathDef.AcceptsAttr(a.Value) && mlir.EnumValue(a.Value) == 0
		})
		p.Text(" { " + only.Name())
		p.OptionalDict(op.Context().DictAttr(append(attrs, only.Attrs().Entries()...)...))
		p.Text(" }")
		printListed(p, op)
		return
	}
	printListed(p, op)
	p.Indent(1)
	p.Newline()
	p.Text("(")
	for i, arg := range op.Region(0).Args() {
		p.Comma(i)
		p.TypedArg(arg)
	}
	p.Text(") ")
	p.Region(op.Region(0), asm.HideArgs)
	p.Indent(-1)
}

// Parse reads the op with its body in either form.
func (*MapOp) Parse(p *asm.Parser) { parseWithBody(p) }

// Print writes the short form of the body if there is one.
func (op *MapOp) Print(p *asm.Printer) { printWithBody(p, op.Op()) }

// ArgName calls the elements in and init.
func (op *MapOp) ArgName(arg *mlir.Value) string { return argName(op.Op(), arg, "init") }

// Parse reads the op with its body in either form.
func (*ReduceOp) Parse(p *asm.Parser) { parseWithBody(p) }

// Print writes the short form of the body if there is one.
func (op *ReduceOp) Print(p *asm.Printer) { printWithBody(p, op.Op()) }

// ArgName calls the elements in and init.
func (op *ReduceOp) ArgName(arg *mlir.Value) string { return argName(op.Op(), arg, "init") }

// ResultName calls the results reduced.
func (*ReduceOp) ResultName(i int) string {
	if i > 0 {
		return ""
	}
	return "reduced"
}
