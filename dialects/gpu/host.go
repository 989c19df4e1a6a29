package gpu

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Verify checks that there is an operand for each unknown size and each symbol of the layout.
func (op *AllocOp) Verify() error {
	t := op.Memref().Type().(*mlir.MemRefType)
	layout, _ := t.LayoutMap()
	if len(op.DynamicSizes()) != t.NumDynamic() || len(op.SymbolOperands()) != layout.Symbols {
		return fmt.Errorf("needs %d sizes and %d symbols for %s", t.NumDynamic(), layout.Symbols, mlir.Brief(t))
	}
	return nil
}

// Verify checks that the memrefs have the same elements and compatible shapes.
func (op *MemcpyOp) Verify() error {
	if to, from := op.Dst().Type(), op.Src().Type(); mlir.ElemType(to) != mlir.ElemType(from) || !mlir.CompatibleShapes(to, from) {
		return fmt.Errorf("cannot copy %s to %s", mlir.Brief(from), mlir.Brief(to))
	}
	return nil
}

// Verify checks that the value suits the memref.
func (op *MemsetOp) Verify() error {
	if to, value := op.Dst().Type(), op.Value().Type(); mlir.ElemType(to) != mlir.ElemType(value) {
		return fmt.Errorf("cannot fill %s with %s", mlir.Brief(to), mlir.Brief(value))
	}
	return nil
}

// asyncDirective is "async [%a, %b]", where both parts are optional.
var asyncDirective = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) { params[0].Types, params[1].Operands = parseAsync(p) },
	Print: func(p *asm.Printer, params []asm.Param) { printAsync(p, len(params[0].Types) > 0, params[1].Values) },
}

func parseAsync(p *asm.Parser) (token []mlir.Type, dependencies []asm.Operand) {
	if p.Accept("async") {
		token = []mlir.Type{NewTokenType(p.Context())}
	}
	if p.At("[") {
		dependencies = p.OperandsIn("[", "]")
	}
	return token, dependencies
}

func printAsync(p *asm.Printer, givesToken bool, dependencies []*mlir.Value) {
	if givesToken {
		p.Text("async")
	}
	if len(dependencies) == 0 {
		return
	}
	if givesToken {
		p.Text(" ")
	}
	p.Text("[")
	p.Values(dependencies)
	p.Text("]")
}
