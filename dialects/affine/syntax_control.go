package affine

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func parseBody(p *asm.Parser, args ...asm.Arg) {
	p.AddRegion(p.EnsureTerminator(p.Region(args...), YieldDef))
}

func printBody(p *asm.Printer, before string, body *mlir.Region) {
	style := asm.HideArgs
	if len(p.Op().Results()) == 0 {
		style |= asm.HideTerminators
	}
	p.Text(before)
	p.Region(body, style)
}

func parseCounter(p *asm.Parser) asm.Arg {
	counter := p.Arg()
	counter.Type = mlir.Index
	return counter
}

// parseBound reads a number, a symbol, or a map with its operands, after choice if it has several results.
func parseBound(p *asm.Parser, choice string) Applied {
	chooses, loc := p.Accept(choice), p.Loc()
	switch {
	case p.AtOperand():
		return Symbol(p.Resolve(p.Operand(), mlir.Index))
	case p.AtNumber():
		return Const(p.Int())
	}
	a := parseApplied(p)
	if len(a.Map.Results) > 1 && !chooses {
		p.FailAt(loc, "expected '%s' before a bound with several results", choice)
	}
	return a
}

func (a Applied) printBound(p *asm.Printer, choice string) {
	if n, ok := a.constant(); ok && len(a.Operands) == 0 {
		p.Int(n)
		return
	}
	if a.isSymbol() {
		p.Value(a.Operands[0])
		return
	}
	if len(a.Map.Results) > 1 {
		p.Text(choice)
	}
	p.Attr(p.Op().Context().AffineMapAttr(a.Map))
	a.printInputs(p)
}

// Parse reads the op's syntax.
func (*ForOp) Parse(p *asm.Parser) {
	args := []asm.Arg{parseCounter(p)}
	p.Expect("=")
	parseBound(p, "max").give(p, "lowerBoundMap")
	p.Expect("to")
	parseBound(p, "min").give(p, "upperBoundMap")
	step := int64(1)
	if p.Accept("step") {
		step = p.Int()
	}
	p.SetAttr("step", p.Context().IntAttr(mlir.Index, step))
	var inits []*mlir.Value
	if p.Accept("iter_args") {
		carried, operands := p.Assignments()
		p.Expect("->")
		types := p.ResultTypes()
		inits = p.ResolveEach(operands, types)
		for i := range carried {
			carried[i].Type = types[i]
		}
		args = append(args, carried...)
		p.AddResults(types...)
	}
	p.AddOperands(inits...)
	parseBody(p, args...)
	p.AttrDict()
}

// Print writes the op's syntax.
func (op *ForOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Arg(op.Counter())
	p.Text(" = ")
	op.Lower().printBound(p, "max ")
	p.Text(" to ")
	op.Upper().printBound(p, "min ")
	if op.Step() != 1 {
		p.Text(" step ")
		p.Int(op.Step())
	}
	if len(op.Inits()) > 0 {
		p.Text(" iter_args")
		p.Assignments(op.Carried(), op.Inits())
		p.Text(" -> (")
		p.TypesOf(op.Results())
		p.Text(")")
	}
	printBody(p, " ", op.Body())
	p.AttrDict("lowerBoundMap", "upperBoundMap", "step")
}

// Parse reads the op's syntax.
func (*IfOp) Parse(p *asm.Parser) {
	loc := p.Loc()
	set, ok := p.Attr().(*mlir.IntegerSetAttr)
	if !ok {
		p.FailAt(loc, "expected an integer set")
	}
	p.SetAttr("condition", set)
	p.AddOperands(parseInputs(p, set.Set().Dims, set.Set().Symbols)...)
	if p.Accept("->") {
		p.AddResults(p.ResultTypes()...)
	}
	parseBody(p)
	if p.Accept("else") {
		parseBody(p)
	}
	p.AttrDict()
}

// Print writes the op's syntax.
func (op *IfOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Attr(op.Condition())
	op.Constrained().printInputs(p)
	if len(op.Results()) > 0 {
		p.Text(" -> ")
		p.ResultTypes(mlir.TypesOf(op.Results()))
	}
	printBody(p, " ", op.Then())
	if !op.Else().Empty() {
		printBody(p, " else ", op.Else())
	}
	p.AttrDict("condition")
}

// parseBounds reads "(0, max(%i, 4))", and returns all expressions, and those of each bound.
func parseBounds(p *asm.Parser, choice string) (all Applied, groups [][]affinemap.Expr) {
	var names asm.AffineOperands
	p.List("(", ")", func() {
		var group []affinemap.Expr
		parseOne := func() { group = append(group, p.AffineExpr(&names)) }
		if p.Accept(choice) {
			p.List("(", ")", parseOne)
		} else {
			parseOne()
		}
		groups = append(groups, group)
	})
	return resolve(p, slices.Concat(groups...), &names), groups
}

func (a Applied) printGroup(p *asm.Printer, choice string) {
	if len(a.Map.Results) == 1 {
		a.printExprs(p, "", "")
	} else {
		a.printExprs(p, choice, ")")
	}
}

// Parse reads the op's syntax.
func (*ParallelOp) Parse(p *asm.Parser) {
	var counters []asm.Arg
	p.List("(", ")", func() { counters = append(counters, parseCounter(p)) })
	p.Expect("=")
	lower, starts := parseBounds(p, "max")
	p.Expect("to")
	upper, ends := parseBounds(p, "min")
	steps := slices.Repeat([]int64{1}, len(counters))
	if p.Accept("step") {
		steps = nil
		p.List("(", ")", func() {
			loc := p.Loc()
			step, ok := p.AffineExpr(new(asm.AffineOperands)).AsConst()
			steps = append(steps, step)
			if !ok {
				p.FailAt(loc, "expected a constant step")
			}
		})
	}
	var reductions []arith.RMWKind
	if p.Accept("reduce") {
		p.List("(", ")", func() { reductions = append(reductions, arith.RMWKind(p.Enum(arith.RMWKindDef))) })
	}
	if p.Accept("->") {
		p.AddResults(p.ResultTypes()...)
	}
	for i, value := range parallelProps(p.Context(), reductions, lower.Map, upper.Map, starts, ends, steps) {
		p.SetAttr(ParallelDef.Props[i].Name, value)
	}
	p.AddOperands(slices.Concat(lower.Operands, upper.Operands)...)
	parseBody(p, counters...)
	p.AttrDict()
}

// Print writes the op's syntax.
func (op *ParallelOp) Print(p *asm.Printer) {
	ranges := op.Ranges()
	list := func(open string, element func(i int)) {
		p.Text(open)
		for i := range ranges {
			p.Comma(i)
			element(i)
		}
		p.Text(")")
	}
	list(" (", func(i int) { p.Value(op.Body().Args()[i]) })
	list(" = (", func(i int) { ranges[i].Lower.printGroup(p, "max(") })
	list(" to (", func(i int) { ranges[i].Upper.printGroup(p, "min(") })
	if slices.ContainsFunc(ranges, func(r Range) bool { return r.Step != 1 }) {
		list(" step (", func(i int) { p.Int(ranges[i].Step) })
	}
	if len(op.Results()) > 0 {
		p.Text(" reduce (")
		for i, kind := range op.Reductions() {
			p.Comma(i)
			p.Quoted(kind.String())
		}
		p.Text(") -> (")
		p.TypesOf(op.Results())
		p.Text(")")
	}
	printBody(p, " ", op.Body())
	p.AttrDict("reductions", "lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps")
}
