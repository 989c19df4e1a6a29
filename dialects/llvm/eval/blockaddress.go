package eval

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func defineBlockAddresses(r *mlir.Registry) {
	interp.DefineConstant(r, llvm.BlockAddressAttrDef, func(_ *interp.Frame, a *llvm.BlockAddressAttr, _ mlir.Type) interp.Value {
		return addressOfBlock(a.Tag())
	})
	interp.Define(r, indirectBr)
}

// addressOfBlock need only tell the blocks of one function apart, and not be null.
func addressOfBlock(tag *llvm.BlockTagAttr) interp.Value {
	return interp.Bits(uint64(uint32(tag.ID())) + 1)
}

func indirectBr(c *interp.Compiler, op *llvm.IndirectBrOp) interp.Step {
	address, edges := c.Slot(op.Addr()), map[uint64]*interp.Edge{}
	for i, dest := range op.Successors() {
		for inner := range dest.Ops() {
			if tag, ok := mlir.As[*llvm.BlockTagOp](inner); ok {
				edges[addressOfBlock(tag.Tag()).Bits()] = c.Edge(op, i)
			}
		}
	}
	return func(f *interp.Frame) {
		edge := edges[f.Decide(address).Bits()]
		if edge == nil {
			f.Failf(interp.Undefined, "goes to an address that is not one of its successors")
		}
		f.Jump(edge)
	}
}
