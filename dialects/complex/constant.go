package complex

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

func materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	if parts, ok := value.(*mlir.ArrayAttr); ok && arePartsOf(parts, t) {
		return Constant(b, t, parts).Op()
	}
	return arith.Materialize(b, value, t)
}

func arePartsOf(parts *mlir.ArrayAttr, t mlir.Type) bool {
	isPart := func(a mlir.Attribute) bool {
		return (mlir.AnyFloatAttr.AcceptsAttr(a) || mlir.AnyIntegerAttr.AcceptsAttr(a)) && mlir.TypeOfAttr(a) == partType(t)
	}
	return parts.Len() == 2 && isPart(parts.At(0)) && isPart(parts.At(1))
}

// Verify checks that the value is the two parts.
func (op *ConstantOp) Verify() error {
	if t := op.Complex().Type(); !arePartsOf(op.Value(), t) {
		return fmt.Errorf("needs two numbers of type %s as its value", partType(t))
	}
	return nil
}

// ResultName names a constant %cst.
func (*ConstantOp) ResultName(int) string { return "cst" }

// Verify checks that both parts have the type's element type.
func (a *NumberAttr) Verify() error {
	if t := partType(a.Type()); a.Real().Type() != t || a.Imag().Type() != t {
		return fmt.Errorf("both parts of #complex.number must be of type %s", t)
	}
	return nil
}

// Parse reads <:f64 1.0, 2.0>.
func (*NumberAttr) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<", ":")
	loc, t := p.Loc(), p.Type()
	if !mlir.AnyFloat.Accepts(t) {
		p.FailAt(loc, "the parts of #complex.number must be floats, not %s", t)
	}
	re := p.TypedAttr(t)
	p.Expect(",")
	im := p.TypedAttr(t)
	p.Expect(">")
	return p.Context().DefinedAttr(NumberDef, re, im, p.Context().ComplexType(t))
}

// Print writes what Parse reads.
func (a *NumberAttr) Print(p *asm.Printer) {
	p.Text("<:")
	p.Type(a.Real().Type())
	p.Text(" ")
	p.Text(a.Real().Value().String())
	p.Text(", ")
	p.Text(a.Imag().Value().String())
	p.Text(">")
}
