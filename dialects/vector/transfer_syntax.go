package vector

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Parse reads "%base[indices], %padding, %mask {attributes} : base, vector", where the mask is optional.
func (*TransferReadOp) Parse(p *asm.Parser) {
	base, indices := p.Operand(), p.OperandsIn("[", "]")
	p.Expect(",")
	padding, mask := p.Operand(), parseOptionalOperand(p)
	p.AttrDict()
	baseType := p.ColonType()
	p.Expect(",")
	t := p.Type()
	maskType := completeTransfer(p, baseType, t)
	p.AddOperands(p.Resolve(base, baseType))
	p.AddOperands(p.ResolveAll(indices, mlir.Index)...)
	p.AddOperands(p.Resolve(padding, mlir.ElemType(baseType)))
	p.AddOperands(p.ResolveAll(mask, maskType)...)
	p.AddResults(t)
}

// Print writes what Parse reads.
func (op *TransferReadOp) Print(p *asm.Printer) {
	p.Text(" ")
	printTransfer(p, op, op.Padding())
	p.TypesOf([]*mlir.Value{op.Base(), op.Vector()})
}

// Parse reads "%vector, %base[indices], %mask {attributes} : vector, base", where the mask is optional.
func (*TransferWriteOp) Parse(p *asm.Parser) {
	value := p.Operand()
	p.Expect(",")
	base, indices, mask := p.Operand(), p.OperandsIn("[", "]"), parseOptionalOperand(p)
	p.AttrDict()
	t := p.ColonType()
	p.Expect(",")
	baseType := p.Type()
	maskType := completeTransfer(p, baseType, t)
	p.AddOperands(p.Resolve(value, t))
	p.AddOperands(p.Resolve(base, baseType))
	p.AddOperands(p.ResolveAll(indices, mlir.Index)...)
	p.AddOperands(p.ResolveAll(mask, maskType)...)
	if mlir.AnyTensor.Accepts(baseType) {
		p.AddResults(baseType)
	}
}

// Print writes what Parse reads.
func (op *TransferWriteOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Value(op.ValueToStore())
	p.Text(", ")
	printTransfer(p, op, nil)
	p.TypesOf([]*mlir.Value{op.ValueToStore(), op.Base()})
}

func parseOptionalOperand(p *asm.Parser) []asm.Operand {
	if p.Accept(",") {
		return []asm.Operand{p.Operand()}
	}
	return nil
}

// completeTransfer supplies the properties that were left out, and returns the type that a mask would have.
func completeTransfer(p *asm.Parser, base, t mlir.Type) mlir.Type {
	if !memory.Accepts(base) || !mlir.AnyVector.Accepts(t) {
		p.FailAt(p.OpLoc(), "a transfer is between a ranked memref or tensor and a vector, not %s and %s", mlir.Brief(base), mlir.Brief(t))
	}
	ctx := p.Context()
	if p.GivenAttr("permutation_map") == nil {
		p.SetAttr("permutation_map", ctx.AffineMapAttr(defaultMap(p, base.(mlir.ShapedType), t.(*mlir.VectorType))))
	}
	attr, ok := p.GivenAttr("permutation_map").(*mlir.AffineMapAttr)
	if !ok {
		p.FailAt(p.OpLoc(), "'permutation_map' must be an affine map")
	}
	if p.GivenAttr("in_bounds") == nil {
		p.SetAttr("in_bounds", ctx.ArrayAttr(slices.Repeat([]mlir.Attribute{mlir.False}, len(attr.Map().Results))...))
	}
	return transferMask(ctx, t.(*mlir.VectorType), attr.Map())
}

func defaultMap(p *asm.Parser, base mlir.ShapedType, t *mlir.VectorType) affinemap.Map {
	if base.Rank() == 0 && slices.Equal(t.Shape(), []int64{1}) {
		return affinemap.Map{Results: []affinemap.Expr{affinemap.Const(0)}}
	}
	rank := t.Rank() - len(dimsOf(base.Elem()))
	if rank < 0 || rank > base.Rank() {
		p.FailAt(p.OpLoc(), "a transfer between %s and %s needs a 'permutation_map'", mlir.Brief(base), mlir.Brief(t))
	}
	return affinemap.MinorIdentity(base.Rank(), rank)
}

func printTransfer(p *asm.Printer, op Transfer, padding *mlir.Value) {
	p.Value(op.Base())
	p.Text("[")
	p.Values(op.Indices())
	p.Text("]")
	for _, v := range []*mlir.Value{padding, op.Mask()} {
		if v != nil {
			p.Text(", ")
			p.Value(v)
		}
	}
	var defaults []string
	if op.PermutationMap().Map().IsMinorIdentity() {
		defaults = append(defaults, "permutation_map")
	}
	if !slices.Contains(op.InBounds(), true) {
		defaults = append(defaults, "in_bounds")
	}
	p.AttrDict(defaults...)
	p.Text(" : ")
}
