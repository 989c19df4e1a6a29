package amdgpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Verify checks the two memrefs and the size of the value.
func (op *GatherToLDSOp) Verify() error {
	src, dst := shaped.MemRefOf(op.Src()), shaped.MemRefOf(op.Dst())
	switch bits := shaped.Lanes(op.TransferType()) * elemBits(op.TransferType()); {
	case !endsContiguous(dst):
		return errors.New("needs a destination whose last dimension is contiguous")
	case src.Elem() != dst.Elem():
		return errors.New("needs a source and a destination of one element type")
	case !slices.Contains([]int64{8, 16, 32, 96, 128}, bits):
		return fmt.Errorf("can transfer 8, 16, 32, 96 or 128 bits, not %s", mlir.Brief(op.TransferType()))
	case !isGlobal(op.Src()) && !isFatBuffer(op.Src()):
		return errors.New("needs a source in global memory or a buffer")
	case !isShared(op.Dst()):
		return errors.New("needs a destination in shared memory")
	}
	return nil
}

func endsContiguous(t *mlir.MemRefType) bool {
	strides, _, ok := t.Strides()
	last := t.Rank() - 1
	return last < 0 || ok && (strides[last] == 1 || t.Shape()[last] == 1)
}

var gatherThroughCasts = rewrite.On("gather-through-casts", func(r *rewrite.Rewriter, op *GatherToLDSOp) {
	for i, v := range op.Op().Operands() {
		if before := memref.BeforeCast(v); before != nil {
			r.SetOperand(op, i, before)
		}
	}
})

// transposedLanes gives, for the bits of an element, how many a transposing load yields.
var transposedLanes = map[int64]int64{4: 16, 6: 16, 8: 8, 16: 4}

// Verify checks the memory space, and that the hardware has a load for the result.
func (op *TransposeLoadOp) Verify() error {
	if !isShared(op.Src()) {
		return errors.New("needs a source in shared memory")
	}
	if t := op.Result().Type(); transposedLanes[elemBits(t)] != shaped.Lanes(t) {
		return fmt.Errorf("can load 16 elements of 4 or 6 bits, 8 of 8 bits or 4 of 16 bits, not %s", t)
	}
	return nil
}

// Verify checks the two memrefs.
func (op *MakeDMABaseOp) Verify() error { return verifyDMABase(op.Global(), op.LDS()) }

// Verify checks the two memrefs.
func (op *MakeGatherDMABaseOp) Verify() error { return verifyDMABase(op.Global(), op.LDS()) }

func verifyDMABase(global, shared *mlir.Value) error {
	switch elem := shaped.MemRefOf(global).Elem(); {
	case elem != shaped.MemRefOf(shared).Elem():
		return errors.New("needs memrefs of one element type")
	case !isGlobal(global) || !isShared(shared):
		return errors.New("needs a memref in global memory, then one in shared memory")
	default:
		return verifyTransferable(elem)
	}
}

func verifyTransferable(elem mlir.Type) error {
	if !transferable.Accepts(elem) {
		return fmt.Errorf("needs elements that are %s, not %s", transferable.Describe(), mlir.Brief(elem))
	}
	return nil
}
