package llvm

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads "%count x type : (i64) -> !llvm.ptr".
func (*AllocaOp) Parse(p *asm.Parser) {
	p.SetAttr("inalloca", mlir.UnitIf(p.Accept("inalloca")))
	count := p.Operand()
	p.Expect("x")
	p.SetAttr("elem_type", p.Type())
	for _, attr := range p.OptionalDict().Entries() {
		if attr.Name != "alignment" || !mlir.IsInt(attr.Value, 0) {
			p.SetAttr(attr.Name, attr.Value)
		}
	}
	p.Expect(":")
	loc, t := p.Loc(), p.FunctionType()
	if len(t.Inputs()) != 1 || len(t.Results()) != 1 {
		p.FailAt(loc, "expected a function type with one argument and one result")
	}
	p.AddOperands(p.Resolve(count, t.Inputs()[0]))
	p.AddResults(t.Results()...)
}

// Print writes what [AllocaOp.Parse] reads.
func (op *AllocaOp) Print(p *asm.Printer) {
	p.Text(" ")
	if op.Inalloca() {
		p.Text("inalloca ")
	}
	p.Value(op.ArraySize())
	p.Text(" x ")
	p.Type(op.ElemType())
	if alignment, _ := op.Alignment(); alignment != 0 {
		p.AttrDict("elem_type", "inalloca")
	} else {
		p.AttrDict("elem_type", "inalloca", "alignment")
	}
	p.Text(" : ")
	p.FunctionalTypeOf(op.Op().Operands(), op.Op().Results())
}
