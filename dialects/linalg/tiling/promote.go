package tiling

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Promotion says which operands [Promote] copies, and where to.
type Promotion struct {
	// Operands lists their positions. If it is empty, they are all that a memref.subview gives.
	Operands []int64
	// Stack asks for memref.alloca in place of memref.alloc.
	Stack bool
	// Space and Alignment, if set, are those of the buffers.
	Space     mlir.Attribute
	Alignment int64
}

// Promote makes an op on memrefs work on contiguous copies of some operands, and copies inits back afterwards.
func Promote(r *rewrite.Rewriter, op Tileable, p Promotion) error {
	operands := slices.Clone(op.Op().Operands())
	positions := slices.Compact(slices.Sorted(slices.Values(p.Operands)))
	for i, v := range operands {
		if len(p.Operands) == 0 && mlir.Is[*memref.SubViewOp](v) {
			positions = append(positions, int64(i))
		}
	}
	for _, i := range positions {
		if i < 0 || i >= int64(len(operands)) || !mlir.AnyMemRef.Accepts(operands[i].Type()) {
			return fmt.Errorf("operand %d is no memref", i)
		}
	}
	switch {
	case len(positions) == 0 || !linalg.OnMemRefs(op):
		return errors.New("the op is not on parts of memrefs")
	case p.Alignment < 0 || p.Alignment&(p.Alignment-1) != 0:
		return fmt.Errorf("the alignment must be a power of two, not %d", p.Alignment)
	}
	if err := protect(r, op); err != nil {
		return err
	}
	r.StandAt(op)
	allocate := memref.Alloc
	if p.Stack {
		// Without a scope, each round of a loop would take more of the stack.
		scope := memref.AllocaScope(r, nil).Op()
		r.Move(op, mlir.Before(memref.AllocaScopeReturn(r.At(mlir.AtEnd(r.AddBlock(scope.Region(0)))), nil)))
		r.StandAt(op)
		allocate = memref.Alloca
	}
	start, end := op.InitRange()
	after := r.At(mlir.After(op))
	for _, position := range positions {
		i := int(position)
		sizes := sizesOf(r, operands[i])
		buffer := allocate(r, r.Context().MemRefType(sizes.Static(), linalg.ElemType(operands[i]), nil, p.Space), sizes.Values()...)
		if p.Alignment > 0 {
			r.SetAttr(buffer.Op(), "alignment", r.Context().IntAttr(mlir.I64, p.Alignment))
		}
		linalg.Copy(r.Builder, operands[i], buffer)
		r.SetOperand(op, i, buffer)
		if start <= i && i < end {
			linalg.Copy(after, buffer, operands[i])
		}
		if !p.Stack {
			memref.Dealloc(after, buffer)
		}
	}
	return nil
}
