package scf

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads the op's custom syntax.
func (*IfOp) Parse(p *asm.Parser) {
	p.AddOperands(p.Resolve(p.Operand(), mlir.I1))
	parseResults(p)
	p.AddRegion(p.EnsureTerminator(p.Region(), YieldDef))
	if p.Accept("else") {
		p.AddRegion(p.EnsureTerminator(p.Region(), YieldDef))
	}
	p.AttrDict()
}

// Print writes the op's custom syntax.
func (op *IfOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Value(op.Condition())
	printResults(p, op.Outputs())
	p.Text(" ")
	printBody(p, op.Then())
	if !op.Else().Empty() {
		p.Text(" else ")
		printBody(p, op.Else())
	}
	p.AttrDict()
}

// Parse reads the op's custom syntax.
func (*ExecuteRegionOp) Parse(p *asm.Parser) {
	parseResults(p)
	p.SetAttr("no_inline", mlir.UnitIf(p.Accept("no_inline")))
	p.AddRegion(p.Region())
	p.AttrDict()
}

// Print writes the op's custom syntax.
func (op *ExecuteRegionOp) Print(p *asm.Printer) {
	printShortResults(p, op.Outputs())
	p.Text(" ")
	if op.NoInline() {
		p.Text("no_inline ")
	}
	p.Region(op.Body(), asm.HideArgs)
	p.AttrDict("no_inline")
}

func parseCases(p *asm.Parser, params []asm.Param) {
	var values []int64
	for p.Accept("case") {
		values = append(values, p.Int())
		params[1].Regions = append(params[1].Regions, p.EnsureTerminator(p.Region(), YieldDef))
	}
	params[0].Attr = p.Context().IntsAttr(mlir.I64, values...)
}

func printCases(p *asm.Printer, params []asm.Param) {
	for i, value := range mlir.IntsValue(params[0].Attr) {
		p.Newline()
		p.Text("case ")
		p.Int(value)
		p.Text(" ")
		p.Region(params[1].Regions[i], asm.HideArgs)
	}
}

func parseResults(p *asm.Parser) (types []mlir.Type) {
	if p.Accept("->") {
		types = p.ResultTypes()
		p.AddResults(types...)
	}
	return types
}

// printResults writes an arrow and the types in parentheses, if there are results.
func printResults(p *asm.Printer, results []*mlir.Value) {
	if len(results) > 0 {
		p.Text(" -> (")
		p.TypesOf(results)
		p.Text(")")
	}
}

// printShortResults is printResults without parentheses around one type.
func printShortResults(p *asm.Printer, results []*mlir.Value) {
	if len(results) > 0 {
		p.Text(" -> ")
		p.ResultTypes(mlir.TypesOf(results))
	}
}

// printBody leaves out the terminator of an op without results, unless that would lose attributes.
func printBody(p *asm.Printer, body *mlir.Region) {
	if len(body.Parent().Results()) == 0 && body.Entry().Last().Attrs().Len() == 0 {
		p.Region(body, asm.HideArgs|asm.HideTerminators)
	} else {
		p.Region(body, asm.HideArgs)
	}
}
