package memref

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

func attachSyntax(r *mlir.Registry) {
	asm.DefineDirective(r, "TypeAndInitialValue", asm.Directive{Parse: parseInitialValue, Print: printInitialValue})
	shapeop.NameResults(r, map[*mlir.OpDef]string{
		AllocDef: "alloc", AllocaDef: "alloca", AssumeAlignmentDef: "assume_align", CastDef: "cast",
		CollapseShapeDef: "collapse_shape", DimDef: "dim", ExpandShapeDef: "expand_shape",
		ExtractAlignedPointerAsIndexDef: "intptr", MemorySpaceCastDef: "memspacecast", ReinterpretCastDef: "reinterpret_cast",
		ReshapeDef: "reshape", SubViewDef: "subview", TransposeDef: "transpose", ViewDef: "view",
	})
}

func parseInitialValue(p *asm.Parser, params []asm.Param) {
	loc, t := p.Loc(), p.Type()
	if !static.Accepts(t) {
		p.FailAt(loc, "expected %s, not %s", static.Describe(), mlir.Brief(t))
	}
	params[0].Attr = t
	if !p.Accept("=") {
		return
	}
	if p.Accept("uninitialized") {
		params[1].Attr = mlir.UnitIf(true)
		return
	}
	loc, memref := p.Loc(), t.(*mlir.MemRefType)
	params[1].Attr = p.TypedAttr(p.Context().TensorType(memref.Shape(), memref.Elem(), nil))
	if !mlir.AnyElementsAttr.AcceptsAttr(params[1].Attr) {
		p.FailAt(loc, "expected elements or 'uninitialized'")
	}
}

func printInitialValue(p *asm.Printer, params []asm.Param) {
	p.Attr(params[0].Attr)
	switch value := params[1].Attr.(type) {
	case nil:
	case *mlir.UnitAttr:
		p.Text(" = uninitialized")
	default:
		p.Text(" = ")
		p.ElidedAttr(value, mlir.ElideType)
	}
}

// Parse reads the op's syntax.
func (*AllocaScopeOp) Parse(p *asm.Parser) {
	if p.Accept("->") {
		p.AddResults(p.ResultTypes()...)
	}
	p.AddRegion(p.EnsureTerminator(p.Region(), AllocaScopeReturnDef))
	p.AttrDict()
}

// Print writes the op's syntax.
func (op *AllocaScopeOp) Print(p *asm.Printer) {
	style := asm.HideTerminators
	p.Text(" ")
	if len(op.Results()) > 0 {
		p.Text(" -> (")
		p.TypesOf(op.Results())
		p.Text(")")
		style = 0
	}
	p.Text(" ")
	p.Region(op.Body(), style)
	p.AttrDict()
}

// Parse reads the op's syntax.
func (*TransposeOp) Parse(p *asm.Parser) {
	source := p.Operand()
	p.SetAttr("permutation", p.Context().AffineMapAttr(p.AffineMap()))
	p.AttrDict()
	p.AddOperands(p.Resolve(source, p.ColonType()))
	p.Expect("to")
	p.AddResults(p.Type())
}

// Print writes the op's syntax.
func (op *TransposeOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Value(op.Source())
	p.Text(" " + op.Permutation().Map().String())
	p.AttrDict("permutation")
	shapeop.PrintTypes(p, op.Source())
	p.Text(" to ")
	p.Type(op.Result().Type())
}

// parsePlace reads "%m[%i, %j]". The function that it returns reads the memref's type, and adds the operands.
func parsePlace(p *asm.Parser) func() {
	memref, indices := p.Operand(), p.ResolveAll(p.OperandsIn("[", "]"), mlir.Index)
	return func() {
		t := shapeop.ParseMemRefType(p)
		if rank := t.(*mlir.MemRefType).Rank(); rank != len(indices) {
			p.FailAt(memref.Loc(), "expected %d indices for %s, not %d", rank, mlir.Brief(t), len(indices))
		}
		p.AddOperands(p.Resolve(memref, t))
		p.AddOperands(indices...)
	}
}

func (place Place) print(p *asm.Printer, before string) {
	p.Text(before)
	p.Value(place.Memref)
	p.Text("[")
	p.Values(place.Indices)
	p.Text("]")
}

// Parse reads the op's syntax.
func (*PrefetchOp) Parse(p *asm.Parser) {
	finish := parsePlace(p)
	shapeop.ParseHints(p)
	p.AttrDict()
	p.Expect(":")
	finish()
}

// Print writes the op's syntax.
func (op *PrefetchOp) Print(p *asm.Printer) {
	Place{op.Memref(), op.Indices()}.print(p, " ")
	shapeop.PrintHints(p)
	shapeop.PrintTypes(p, op.Memref())
}

// Parse reads the op's syntax.
func (*DMAStartOp) Parse(p *asm.Parser) {
	from := parsePlace(p)
	p.Expect(",")
	to := parsePlace(p)
	p.Expect(",")
	count := p.Resolve(p.Operand(), mlir.Index)
	p.Expect(",")
	tag := parsePlace(p)
	var strides []*mlir.Value
	for p.Accept(",") {
		strides = append(strides, p.Resolve(p.Operand(), mlir.Index))
	}
	p.AttrDict()
	p.Expect(":")
	from()
	p.Expect(",")
	to()
	p.AddOperands(count)
	p.Expect(",")
	tag()
	p.AddOperands(strides...)
}

// Print writes the op's syntax.
func (op *DMAStartOp) Print(p *asm.Printer) {
	t := op.Transfer()
	t.From.print(p, " ")
	t.To.print(p, ", ")
	shapeop.PrintMore(p, t.Count)
	t.Tag.print(p, ", ")
	shapeop.PrintMore(p, t.Stride, t.PerStride)
	p.AttrDict()
	shapeop.PrintTypes(p, t.From.Memref, t.To.Memref, t.Tag.Memref)
}
