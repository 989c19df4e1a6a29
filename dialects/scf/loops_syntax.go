package scf

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads the op's custom syntax.
func (*ForOp) Parse(p *asm.Parser) {
	p.SetAttr("unsignedCmp", mlir.UnitIf(p.Accept("unsigned")))
	counter := p.Arg()
	var bounds [forControlOperands]asm.Operand
	for i, before := range []string{"=", "to", "step"} {
		p.Expect(before)
		bounds[i] = p.Operand()
	}
	carried, inits := parseCarried(p, "iter_args")
	counter.Type = mlir.Index
	if p.Accept(":") {
		counter.Type = p.Type()
	}
	p.AddOperands(append(p.ResolveAll(bounds[:], counter.Type), inits...)...)
	p.AddRegion(p.Region(append([]asm.Arg{counter}, carried...)...))
	p.AttrDict()
}

// Print writes the op's custom syntax.
func (op *ForOp) Print(p *asm.Printer) {
	if op.UnsignedCmp() {
		p.Text(" unsigned")
	}
	p.Text(" ")
	p.Value(op.Counter())
	for i, before := range []string{" = ", " to ", " step "} {
		p.Text(before)
		p.Value(op.Op().Operand(i))
	}
	printAssignments(p, " iter_args", op.Carried(), op.Inits())
	printResults(p, op.Outputs())
	p.Text(" ")
	if op.Step().Type() != mlir.Index {
		p.Text(" : ")
		p.Type(op.Step().Type())
		p.Text(" ")
	}
	printBody(p, op.Body())
	p.AttrDict("unsignedCmp")
}

// parseCarried reads "keyword(%arg = %init) -> (type)", if it is next.
func parseCarried(p *asm.Parser, keyword string) ([]asm.Arg, []*mlir.Value) {
	if !p.Accept(keyword) {
		return nil, nil
	}
	args, inits := p.Assignments()
	return args, resolveAssignments(p, args, inits, parseResults(p))
}

func resolveAssignments(p *asm.Parser, args []asm.Arg, inits []asm.Operand, types []mlir.Type) []*mlir.Value {
	if len(types) != len(args) {
		p.FailAt(p.OpLoc(), "'%s' carries %d values, but has %d types for them", p.OpInfo().Name(), len(args), len(types))
	}
	for i, t := range types {
		args[i].Type = t
	}
	return p.ResolveEach(inits, types)
}

func printAssignments(p *asm.Printer, before string, args, inits []*mlir.Value) {
	if len(inits) > 0 {
		p.Text(before)
		p.Assignments(args, inits)
	}
}

// Parse reads the op's custom syntax.
func (*WhileOp) Parse(p *asm.Parser) {
	var args []asm.Arg
	var inits []asm.Operand
	if p.At("(") {
		args, inits = p.Assignments()
	}
	p.Expect(":")
	t := p.FunctionType()
	p.AddOperands(resolveAssignments(p, args, inits, t.Inputs())...)
	p.AddResults(t.Results()...)
	p.AddRegion(p.Region(args...))
	p.Expect("do")
	p.AddRegion(p.Region())
	p.AttrDictWithKeyword()
}

// Print writes the op's custom syntax.
func (op *WhileOp) Print(p *asm.Printer) {
	printAssignments(p, " ", op.Before().Args(), op.Inits())
	p.Text(" : ")
	p.FunctionalTypeOf(op.Inits(), op.Outputs())
	p.Text(" ")
	p.Region(op.Before(), asm.HideArgs)
	p.Text(" do ")
	p.Region(op.After(), 0)
	p.AttrDictWithKeyword()
}

// Parse reads the op's custom syntax.
func (*ParallelOp) Parse(p *asm.Parser) {
	counters := parseCounters(p)
	for _, before := range []string{"=", "to", "step"} {
		p.Expect(before)
		p.AddOperands(p.ResolveAll(p.OperandsIn("(", ")"), mlir.Index)...)
	}
	var inits []asm.Operand
	if p.Accept("init") {
		inits = p.OperandsIn("(", ")")
	}
	p.AddOperands(p.ResolveEach(inits, parseResults(p))...)
	p.AddRegion(p.EnsureTerminator(p.Region(counters...), ReduceDef))
	p.AttrDict()
}

// Print writes the op's custom syntax.
func (op *ParallelOp) Print(p *asm.Printer) {
	printValues(p, " ", op.Body().Args())
	for i, before := range []string{" = ", " to ", " step "} {
		printValues(p, before, op.Op().OperandGroup(i))
	}
	if len(op.Inits()) > 0 {
		printValues(p, " init ", op.Inits())
	}
	printShortResults(p, op.Outputs())
	p.Text(" ")
	p.Region(op.Body(), asm.HideArgs)
	p.AttrDict()
}

func parseCounters(p *asm.Parser) (counters []asm.Arg) {
	p.List("(", ")", func() {
		counter := p.Arg()
		counter.Type = mlir.Index
		counters = append(counters, counter)
	})
	return counters
}

func printValues(p *asm.Printer, before string, values []*mlir.Value) {
	p.Text(before)
	p.Text("(")
	p.Values(values)
	p.Text(")")
}

var staticBounds = []string{"staticLowerBound", "staticUpperBound", "staticStep"}

// Parse reads the op's custom syntax.
func (*ForallOp) Parse(p *asm.Parser) {
	counters := parseCounters(p)
	var dynamic [3][]asm.Operand
	static := [3][]int64{0: make([]int64, len(counters)), 2: slices.Repeat([]int64{1}, len(counters))}
	if p.Accept("in") {
		dynamic[1], static[1] = p.MixedList("(", ")")
	} else {
		for i, before := range []string{"=", "to", "step"} {
			p.Expect(before)
			dynamic[i], static[i] = p.MixedList("(", ")")
		}
	}
	for i, name := range staticBounds {
		p.AddOperands(p.ResolveAll(dynamic[i], mlir.Index)...)
		p.SetAttr(name, p.Context().IntsAttr(mlir.I64, static[i]...))
	}
	shared, inits := parseCarried(p, "shared_outs")
	p.AddOperands(inits...)
	body := p.EnsureTerminator(p.Region(append(counters, shared...)...), InParallelDef)
	if end, ok := mlir.As[*InParallelOp](body.Entry().Last()); ok && len(end.Op().Regions()) == 1 {
		ensureBlock(p, end.Body())
	}
	p.AddRegion(body)
	p.AttrDict()
}

// Print writes the op's custom syntax.
func (op *ForallOp) Print(p *asm.Printer) {
	printValues(p, " ", op.Body().Args()[:op.Rank()])
	if !slices.ContainsFunc(op.Counters(), func(c loops.Counter) bool { return !mlir.IsInt(c.Start, 0) || !mlir.IsInt(c.Step, 1) }) {
		p.Text(" in ")
		p.MixedList("(", ")", op.DynamicUpperBounds(), op.StaticUpperBound())
	} else {
		for i, before := range []string{" = ", " to ", " step "} {
			p.Text(before)
			p.MixedList("(", ")", op.Op().OperandGroup(i), mlir.IntsValue(op.Op().PropAt(i)))
		}
	}
	printAssignments(p, " shared_outs", op.Shared(), op.Inits())
	printResults(p, op.Outputs())
	p.Text(" ")
	if op.InParallel().Body().Entry().Empty() {
		printBody(p, op.Body())
	} else {
		p.Region(op.Body(), asm.HideArgs)
	}
	p.AttrDict(staticBounds...)
}

// Parse reads the op's custom syntax.
func (*InParallelOp) Parse(p *asm.Parser) {
	p.AddRegion(ensureBlock(p, p.Region()))
	p.AttrDict()
}

// Print writes the op's custom syntax.
func (op *InParallelOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Region(op.Body(), asm.HideArgs)
	p.AttrDict()
}

func ensureBlock(p *asm.Parser, region *mlir.Region) *mlir.Region {
	if region.Empty() {
		region.Append(p.Context().NewBlock())
	}
	return region
}
