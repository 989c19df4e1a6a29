package gputorocdl

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// repairPointers gives an op's pointers the address spaces that LLVM wants for it.
func repairPointers(b *mlir.Builder, op *mlir.Op, chip chipset.Version) {
	b.Point, b.Loc = mlir.Before(op), op.Loc()
	switch op.Def() {
	case llvm.AllocaDef, llvm.StackSaveDef:
		if pointer := op.Result(0); spaceOf(pointer) == rocdl.FlatSpace {
			b.Point = mlir.After(op)
			flat := llvm.AddrSpaceCast(b, pointer.Type(), pointer)
			pointer.ReplaceUses(flat)
			flat.Op().SetOperand(0, pointer)
			pointer.SetType(llvm.NewPtrType(b.Context(), rocdl.PrivateSpace))
		}
	case llvm.StackRestoreDef:
		if cast, ok := mlir.As[*llvm.AddrSpaceCastOp](op.Operand(0)); ok && spaceOf(cast.Op().Operand(0)) == rocdl.PrivateSpace {
			op.SetOperand(0, cast.Op().Operand(0))
			if cast.Op().Unused() {
				cast.Op().Erase()
			}
		} else if spaceOf(op.Operand(0)) == rocdl.FlatSpace {
			castOperand(b, op, 0, rocdl.PrivateSpace)
		}
	case llvm.MaskedExpandLoadDef, llvm.MaskedCompressStoreDef:
		i := max(accesses[op.Def()].read, accesses[op.Def()].written)
		if space := spaceOf(op.Operand(i)); space != rocdl.FlatSpace && space != rocdl.FatRawSpace {
			castOperand(b, op, i, rocdl.FlatSpace)
		}
	case llvm.PrefetchDef:
		if !slices.Contains(globalSpaces, spaceOf(op.Operand(0))) {
			op.Erase() // Only global memory has a cache to fill.
		}
	default:
		// Without flat pointers nothing else can be cast to one, so it points to global memory.
		if access, ok := accesses[op.Def()]; ok && !chip.Has(chipset.FlatPointers) {
			for _, i := range []int{access.read, access.written} {
				if i >= 0 && spaceOf(op.Operand(i)) == rocdl.FlatSpace {
					castOperand(b, op, i, rocdl.GlobalSpace)
				}
			}
		}
	}
}

func castOperand(b *mlir.Builder, op *mlir.Op, i int, space int64) {
	t := b.Context().WithElem(op.Operand(i).Type(), llvm.NewPtrType(b.Context(), space))
	op.SetOperand(i, llvm.AddrSpaceCast(b, t, op.Operand(i)))
}
