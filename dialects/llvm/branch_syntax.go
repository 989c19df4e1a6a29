package llvm

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseTarget reads a successor, and returns the values that are passed to it.
func parseTarget(p *asm.Parser) []*mlir.Value {
	p.AddSuccessors(p.Successor())
	return p.ResolveEach(p.SuccessorArgs())
}

func printTarget(p *asm.Printer, dest *mlir.Block, args []*mlir.Value) {
	p.Successor(dest)
	p.SuccessorArgs(args)
}

// addOperandLists gives the op a field that has segments.
func addOperandLists(p *asm.Parser, sizesProp string, lists [][]*mlir.Value) {
	flat, sizes := mlir.Flatten(p.Context(), lists)
	p.AddOperands(flat...)
	p.SetAttr(sizesProp, sizes)
}

// parseSubject reads "%x : type,", the first operand of a branch with many targets.
func parseSubject(p *asm.Parser) mlir.Type {
	operand, t := p.Operand(), p.ColonType()
	p.AddOperands(p.Resolve(operand, t))
	p.Expect(",")
	return t
}

func printSubject(p *asm.Printer, v *mlir.Value) {
	p.Text(" ")
	p.Value(v)
	p.Text(" : ")
	p.Type(v.Type())
	p.Text(", ")
}

// printLines writes a list in square brackets, with a line for each element.
func printLines(p *asm.Printer, n int, element func(i int)) {
	p.Text("[")
	for i := range n {
		if i > 0 {
			p.Text(",")
		}
		p.Newline()
		element(i)
	}
	p.Newline()
	p.Text("]")
}

// Parse reads "%n : i32, ^default [0: ^zero, 1: ^one]".
func (*SwitchOp) Parse(p *asm.Parser) {
	t, ok := parseSubject(p).(*mlir.IntegerType)
	if !ok {
		p.FailAt(p.OpLoc(), "a switch needs an integer")
	}
	p.AddOperands(parseTarget(p)...)
	var values []mlir.Attribute
	var args [][]*mlir.Value
	p.List("[", "]", func() {
		values = append(values, parseWrapping(p, t))
		p.Expect(":")
		args = append(args, parseTarget(p))
	})
	ctx := p.Context()
	if len(values) > 0 {
		p.SetAttr("case_values", ctx.DenseAttr(ctx.VectorType([]int64{int64(len(values))}, t), values...))
	}
	addOperandLists(p, "case_operand_segments", args)
	p.AttrDict()
}

// Print writes what [SwitchOp.Parse] reads.
func (op *SwitchOp) Print(p *asm.Printer) {
	printSubject(p, op.Value())
	printTarget(p, op.DefaultDestination(), op.DefaultOperands())
	p.Text(" ")
	args := op.CaseOperands()
	printLines(p, len(args), func(i int) {
		p.Text("  ")
		p.Buf = append(op.CaseValues().Int(i).AppendDecimal(p.Buf, true), ": "...)
		printTarget(p, op.CaseDestinations()[i], args[i])
	})
	p.AttrDict("case_values", "case_operand_segments")
}

// Parse reads "%address : !llvm.ptr, [^first, ^second]".
func (*IndirectBrOp) Parse(p *asm.Parser) {
	parseSubject(p)
	var args [][]*mlir.Value
	p.List("[", "]", func() { args = append(args, parseTarget(p)) })
	addOperandLists(p, "indbr_operand_segments", args)
	p.AttrDict()
}

// Print writes what [IndirectBrOp.Parse] reads.
func (op *IndirectBrOp) Print(p *asm.Printer) {
	printSubject(p, op.Addr())
	args := op.SuccOperands()
	if len(args) == 0 {
		p.Text("[]")
	} else {
		printLines(p, len(args), func(i int) { printTarget(p, op.Successors()[i], args[i]) })
	}
	p.AttrDict("indbr_operand_segments")
}

// Parse reads `has_side_effects "text", "constraints"(%x) to ^next [^taken] : (i32) -> i32`.
func (*CallBrOp) Parse(p *asm.Parser) {
	p.SetAttr("has_side_effects", mlir.UnitIf(p.Accept("has_side_effects")))
	p.SetAttr("asm_string", p.Context().StringAttr(p.Quoted()))
	p.Expect(",")
	p.SetAttr("constraints", p.Context().StringAttr(p.Quoted()))
	args := p.OperandsIn("(", ")")
	p.Expect("to")
	passed := parseTarget(p)
	var indirect [][]*mlir.Value
	p.List("[", "]", func() { indirect = append(indirect, parseTarget(p)) })
	p.AttrDict()
	loc := p.Loc()
	t, ok := p.ColonType().(*mlir.FunctionType)
	if !ok {
		p.FailAt(loc, "expected a function type")
	}
	p.AddResults(t.Results()...)
	p.AddOperands(p.ResolveEach(args, t.Inputs())...)
	p.AddOperands(passed...)
	addOperandLists(p, "indirect_operand_segments", indirect)
}

// Print writes what [CallBrOp.Parse] reads.
func (op *CallBrOp) Print(p *asm.Printer) {
	if op.HasSideEffects() {
		p.Text(" has_side_effects")
	}
	p.Text(" ")
	p.Quoted(op.AsmString())
	p.Text(", ")
	p.Quoted(op.Constraints())
	printArgs(p, op.Args())
	p.Text(" to ")
	printTarget(p, op.DefaultDest(), op.DefaultOperands())
	p.Text(" [")
	for i, args := range op.IndirectOperands() {
		p.Comma(i)
		printTarget(p, op.IndirectDests()[i], args)
	}
	p.Text("]")
	p.AttrDict("has_side_effects", "asm_string", "constraints", "indirect_operand_segments")
	p.Text(" : ")
	p.Type(p.Op().Context().FunctionType(mlir.TypesOf(op.Args()), mlir.TypesOf(p.Op().Results())))
}
