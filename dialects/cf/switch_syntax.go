package cf

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Parse reads the op's custom syntax.
func (*SwitchOp) Parse(p *asm.Parser) {
	flag, loc, t := p.Operand(), p.Loc(), p.ColonType()
	if !mlir.AnyInteger.Accepts(t) {
		p.FailAt(loc, "cf.switch needs a flag that is an integer, not %s", t)
	}
	p.AddOperands(p.Resolve(flag, t))
	p.Expect(",", "[", "default", ":")
	p.AddOperands(parseTarget(p)...)
	var values []apint.Int
	var lists [][]*mlir.Value
	for p.Accept(",") {
		values = append(values, parseCaseValue(p, t))
		p.Expect(":")
		lists = append(lists, parseTarget(p))
	}
	p.Expect("]")
	args, sizes := mlir.Flatten(p.Context(), lists)
	p.AddOperands(args...)
	p.SetAttr("case_values", caseValuesAttr(p.Context(), t, values))
	p.SetAttr("case_operand_segments", sizes)
	p.AttrDict()
}

// parseCaseValue accepts either sign whatever the type's, as values are written unsigned.
func parseCaseValue(p *asm.Parser, t mlir.Type) apint.Int {
	width := mlir.BitWidth(t)
	return p.WideInt(p.Context().IntType(max(width, 64))).Trunc(width)
}

func parseTarget(p *asm.Parser) []*mlir.Value {
	p.AddSuccessors(p.Successor())
	return p.ResolveEach(p.SuccessorArgs())
}

// Print writes the op's custom syntax.
func (op *SwitchOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Value(op.Flag())
	p.Text(" : ")
	p.Type(op.Flag().Type())
	p.Text(", [")
	p.Newline()
	p.Text("  default")
	printTarget(p, op.Default())
	for _, c := range op.Cases() {
		p.Text(",")
		p.Newline()
		p.Text("  ")
		p.Buf = c.Value.AppendDecimal(p.Buf, false)
		printTarget(p, c.Target)
	}
	if op.CaseValues() != nil {
		p.Newline()
	}
	p.Text("]")
	p.AttrDict("case_values", "case_operand_segments")
}

func printTarget(p *asm.Printer, t Target) {
	p.Text(": ")
	p.Successor(t.Block)
	p.SuccessorArgs(t.Args)
}
