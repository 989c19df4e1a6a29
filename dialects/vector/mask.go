package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A Maskable op may stand in a vector.mask.
type Maskable interface {
	// MaskType returns the type of the mask that the op takes, once it has verified.
	MaskType() *mlir.VectorType
}

// MaskOf returns the mask of the vector.mask around op, or nil.
func MaskOf(op mlir.OpLike) *mlir.Value {
	if around, ok := mlir.As[*MaskOp](op.Op().Parent()); ok {
		return around.Mask()
	}
	return nil
}

// Masked returns the op in the region, or nil if that only yields.
func (op *MaskOp) Masked() *mlir.Op { return op.MaskRegion().Entry().Last().Prev() }

// Governs says that the masked op works only on some lanes, which keeps rewrite rules away from it.
func (op *MaskOp) Governs(inner *mlir.Op) bool { return inner == op.Masked() }

// BuildMasked builds a vector.mask around an op that is already in place, and returns it. With a nil mask it returns the op.
func BuildMasked(b *mlir.Builder, mask *mlir.Value, op *mlir.Op) *mlir.Op {
	if mask == nil {
		return op
	}
	around := Mask(b, mlir.TypesOf(op.Results()), mask, nil)
	body := b.AddBlock(around.MaskRegion())
	op.Move(mlir.AtEnd(body))
	Yield(b.At(mlir.AtEnd(body)), op.Results())
	return around.Op()
}

func maskFor(v *mlir.Value) *mlir.VectorType { return vectorOf(v.Context(), dimsOf(v.Type()), mlir.I1) }

// MaskType has a lane for each element.
func (op *ReductionOp) MaskType() *mlir.VectorType { return maskFor(op.Vector()) }

// MaskType has a lane for each element of the source.
func (op *MultiReductionOp) MaskType() *mlir.VectorType { return maskFor(op.Source()) }

// MaskType has a lane for each product.
func (op *OuterProductOp) MaskType() *mlir.VectorType { return maskFor(op.Result()) }

// MaskType has a lane for each index.
func (op *GatherOp) MaskType() *mlir.VectorType { return maskFor(op.Indices()) }

// MaskType has a lane for each product.
func (op *ContractOp) MaskType() *mlir.VectorType {
	return vectorOf(op.Op().Context(), op.loops(), mlir.I1)
}

// MaskType has a lane for each element in memory.
func (op *TransferReadOp) MaskType() *mlir.VectorType {
	return transferMask(op.Op().Context(), typeOf(op.Vector()), op.PermutationMap().Map())
}

// MaskType has a lane for each element in memory.
func (op *TransferWriteOp) MaskType() *mlir.VectorType {
	return transferMask(op.Op().Context(), typeOf(op.ValueToStore()), op.PermutationMap().Map())
}

// Verify checks that the box is empty or lies within the vector.
func (op *ConstantMaskOp) Verify() error {
	sizes, dims := op.MaskDimSizes(), atLeastOne(dimsOf(op.Result().Type()))
	if len(sizes) != len(dims) {
		return fmt.Errorf("needs %d sizes, not %d", len(dims), len(sizes))
	}
	for i, size := range sizes {
		switch {
		case size < 0 || size > dims[i].size:
			return fmt.Errorf("size %d does not fit dimension %d, of size %d", size, i, dims[i].size)
		case dims[i].scalable && size != 0 && size != dims[i].size:
			return fmt.Errorf("must enable all or none of the scalable dimension %d", i)
		case (size == 0) != (sizes[0] == 0):
			return errors.New("needs all sizes to be 0 if one is")
		}
	}
	return nil
}

// Verify checks the number of sizes.
func (op *CreateMaskOp) Verify() error {
	if want := max(typeOf(op.Result()).Rank(), 1); len(op.Sizes()) != want {
		return fmt.Errorf("needs %d sizes, not %d", want, len(op.Sizes()))
	}
	return nil
}

// VerifyRegions checks that the region gives the results of at most one op, which takes such a mask.
func (op *MaskOp) VerifyRegions() error {
	body := op.MaskRegion().Entry()
	masked, yield := body.First(), body.Last()
	if len(yield.Operands()) != len(op.Results()) {
		return fmt.Errorf("has %d results, but its region yields %d", len(op.Results()), len(yield.Operands()))
	}
	if masked == yield {
		return nil
	}
	maskable, ok := mlir.As[Maskable](masked)
	switch {
	case masked.Next() != yield:
		return errors.New("can mask only one op")
	case !ok && masked.Def() != nil:
		return fmt.Errorf("cannot mask '%s'", masked.Name())
	case !slices.Equal(masked.Results(), yield.Operands()) || !mlir.HaveTypes(op.Results(), mlir.TypesOf(masked.Results())):
		return errors.New("must give the results of the masked op")
	case !ok:
		return nil
	case op.Passthru() != nil && !mlir.Is[*TransferReadOp](masked):
		return fmt.Errorf("takes no values for the other lanes of '%s'", masked.Name())
	case op.Passthru() != nil && op.Passthru().Type() != masked.Result(0).Type():
		return wantType("the values for the other lanes", op.Passthru(), masked.Result(0).Type())
	}
	return wantType("its mask", op.Mask(), maskable.MaskType())
}

// Parse reads "%mask, %passthru { op } : mask -> results". The region yields the op's results by itself.
func (*MaskOp) Parse(p *asm.Parser) {
	mask, passthru := p.Operand(), parseOptionalOperand(p)
	region := p.Region()
	if body := region.Entry(); body != nil && !body.Empty() && body.First() == body.Last() && !body.Last().Has(mlir.Terminator) {
		Yield(mlir.NewBuilder(p.Context()).At(mlir.AtEnd(body)), body.First().Results(), p.OpLoc())
	}
	p.AddRegion(p.EnsureTerminator(region, YieldDef))
	p.AttrDict()
	p.AddOperands(p.Resolve(mask, p.ColonType()))
	var results []mlir.Type
	if p.Accept("->") {
		results = p.ResultTypes()
	}
	if len(passthru) > len(results) {
		p.FailAt(passthru[0].Loc(), "values for the other lanes need a result")
	}
	p.AddOperands(p.ResolveEach(passthru, results[:len(passthru)])...)
	p.AddResults(results...)
}

// Print writes what Parse reads.
func (op *MaskOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Values(op.Op().Operands())
	p.Text(" { ")
	p.InlineOp(op.MaskRegion().Entry().First())
	p.Text(" }")
	p.AttrDict()
	p.Text(" : ")
	p.Type(op.Mask().Type())
	if len(op.Results()) > 0 {
		p.Text(" -> ")
		p.ResultTypes(mlir.TypesOf(op.Results()))
	}
}
