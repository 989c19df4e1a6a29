package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// ResultName names a constant by whether it holds integers.
func (op *ConstantOp) ResultName(int) string {
	if mlir.AnyInteger.Accepts(mlir.ElemType(op.Output().Type())) {
		return "c"
	}
	return "cst"
}

func hasTypeOfValue(op *mlir.Op) bool {
	return mlir.TypeOfAttr(op.Prop("value")) == op.Result(0).Type()
}

func parseConstant(p *asm.Parser) {
	// StableHLO's own printer writes a quantized constant like the generic form, but without quotes.
	if p.Accept("(") {
		p.Expect(")")
		p.PropDict()
		p.AttrDict()
		p.Expect(":")
		p.AddResults(p.FunctionType().Results()...)
		return
	}
	p.AttrDict()
	value := p.AttrOf(mlir.AnyElementsAttr)
	p.SetAttr("value", value)
	p.AddResults(mlir.TypeOfAttr(value))
}

func printConstant(p *asm.Printer, op *mlir.Op) {
	p.AttrDict("value")
	p.Text(" ")
	p.Attr(op.Prop("value"))
}

func parseAfterAll(p *asm.Parser) {
	operands := p.Operands()
	p.AttrDict()
	t := p.ColonType()
	if fn, ok := t.(*mlir.FunctionType); ok {
		addSignature(p, operands, fn)
		return
	}
	p.AddOperands(p.ResolveAll(operands, t)...)
	p.AddResults(t)
}

func addSignature(p *asm.Parser, operands []asm.Operand, t *mlir.FunctionType) {
	p.AddOperands(p.ResolveEach(operands, t.Inputs())...)
	p.AddResults(t.Results()...)
}

func printAfterAll(p *asm.Printer, op *mlir.Op) {
	p.Text(" ")
	p.Values(op.Operands())
	p.AttrDict()
	p.Text(" : ")
	p.Type(op.Result(0).Type())
}

// keepsTypes reports whether the results, and the arguments of each region, have just the types of the operands.
func keepsTypes(op *mlir.Op) bool {
	types := mlir.TypesOf(op.Operands())
	differs := func(r *mlir.Region) bool { return !mlir.HaveTypes(r.Args(), types) }
	return mlir.HaveTypes(op.Results(), types) && !slices.ContainsFunc(op.Regions(), differs)
}

// parseKeptTypes reads the types of some operands, which are those of the results too.
func parseKeptTypes(p *asm.Parser, operands []asm.Operand) (types []mlir.Type) {
	if len(operands) > 0 {
		p.Expect(":")
		types = p.Types()
	}
	addSignature(p, operands, p.Context().FunctionType(types, types))
	return types
}

func printKeptTypes(p *asm.Printer, op *mlir.Op) {
	if len(op.Operands()) > 0 {
		p.Text(" : ")
		p.TypesOf(op.Operands())
	}
}

func parseBarrier(p *asm.Parser) {
	p.AttrDict()
	if p.Accept("(") {
		p.Expect(")")
		return
	}
	parseKeptTypes(p, p.Operands())
}

func printBarrier(p *asm.Printer, op *mlir.Op) {
	p.AttrDict()
	if len(op.Operands()) == 0 {
		p.Text("()")
		return
	}
	p.Text(" ")
	p.Values(op.Operands())
	printKeptTypes(p, op)
}

// ArgName gives the arguments of both regions the same names, which are written once.
func (*WhileOp) ArgName(*mlir.Value) string { return "iterArg" }

func parseWhile(p *asm.Parser) {
	args, inits := p.Assignments()
	for i, t := range parseKeptTypes(p, inits) {
		args[i].Type = t
	}
	p.AttrDictWithKeyword()
	for _, keyword := range []string{"cond", "do"} {
		p.Expect(keyword)
		p.AddRegion(p.Region(args...))
	}
}

func printWhile(p *asm.Printer, op *mlir.Op) {
	p.Assignments(op.Region(0).Args(), op.Operands())
	printKeptTypes(p, op)
	p.AttrDictWithKeyword()
	p.Newline()
	p.Text("cond ")
	p.Region(op.Region(0), asm.HideArgs)
	p.Text(" do ")
	p.Region(op.Region(1), asm.HideArgs)
}

func parseReduce(p *asm.Parser) {
	var inputs, inits []asm.Operand
	for more := true; more; more = p.Accept(",") {
		p.Expect("(")
		inputs = append(inputs, p.Operand())
		p.Expect("init", ":")
		inits = append(inits, p.Operand())
		p.Expect(")")
	}
	var applied *mlir.OpInfo
	if p.Accept("applies") {
		applied = p.Context().Dialect("stablehlo").Op(p.Peek())
		if applied == nil || len(inputs) != 1 || len(applied.Def().Operands) != 2 || len(applied.Def().Regions) > 0 {
			p.Expected("a binary op of stablehlo, after a single input")
		}
		p.Keyword()
	}
	p.Expect("across", "dimensions", "=")
	p.SetAttr("dimensions", i64s(p.Context(), p.Ints()))
	p.AttrDict()
	p.Expect(":")
	t := p.FunctionType()
	addSignature(p, slices.Concat(inputs, inits), t)
	if applied == nil {
		p.AddRegion(parseReducer(p))
		return
	}
	region, scalar := new(mlir.Region), p.Context().TensorType(nil, mlir.ElemType(t.Inputs()[0]), nil)
	b := p.Builder()
	block := b.AddBlock(region, scalar, scalar)
	b = b.At(mlir.AtEnd(block))
	Return(b, b.Build(applied, &mlir.Parts{Operands: block.Args(), Results: []mlir.Type{scalar}}).Results())
	p.AddRegion(region)
}

// parseReducer reads a region whose arguments are written in pairs, one for each input.
func parseReducer(p *asm.Parser) *mlir.Region {
	var firsts, seconds []asm.Arg
	p.Expect("reducer")
	for p.Accept("(") {
		firsts = append(firsts, p.TypedArg())
		p.Expect(",")
		seconds = append(seconds, p.TypedArg())
		p.Expect(")")
	}
	return p.Region(slices.Concat(firsts, seconds)...)
}

// applied returns the commutative op that is all there is to a reducer, or nil.
func (op *ReduceOp) applied() *mlir.Op {
	body := op.Body().Entry()
	inner, last := body.First(), body.Last()
	if len(op.Inputs()) != 1 || inner.Next() != last || !inner.Has(mlir.Commutative) || inner.Info().Dialect() != op.Op().Info().Dialect() {
		return nil
	}
	scalar := op.Op().Context().TensorType(nil, mlir.ElemType(op.Inputs()[0].Type()), nil)
	if !slices.Equal(inner.Operands(), body.Args()) || !slices.Equal(last.Operands(), inner.Results()) ||
		!mlir.HaveTypes(slices.Concat(body.Args(), inner.Results()), []mlir.Type{scalar, scalar, scalar}) ||
		inner.Attrs().Len()+last.Attrs().Len() > 0 {
		return nil
	}
	return inner
}

func printReduce(p *asm.Printer, generic *mlir.Op) {
	op := (*ReduceOp)(generic)
	for i, input := range op.Inputs() {
		p.Comma(i)
		p.Text("(")
		p.Value(input)
		p.Text(" init: ")
		p.Value(op.InitValues()[i])
		p.Text(")")
	}
	applied := op.applied()
	if applied != nil {
		p.Text(" applies " + applied.Name())
	}
	p.Text(" across dimensions = ")
	p.Ints(op.Dimensions())
	p.AttrDict("dimensions")
	p.Text(" : ")
	p.FunctionalTypeOf(generic.Operands(), generic.Results())
	if applied != nil {
		return
	}
	p.Newline()
	p.Text(" reducer")
	args, n := op.Body().Args(), len(op.Inputs())
	for i := range n {
		p.Text("(")
		p.TypedArg(args[i])
		p.Text(", ")
		p.TypedArg(args[n+i])
		p.Text(") ")
	}
	p.Text(" ")
	p.Region(op.Body(), asm.HideArgs)
}
