package llvm

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/gomlir/gomlir/mlir"
)

// AtomicRMW builds the op llvm.atomicrmw and returns its result. See [AtomicRMWOp].
func AtomicRMW(b mlir.Creator, ptr, val *mlir.Value, kind RMWKind, ordering Ordering, options ...mlir.Option) *mlir.Value {
	return b.Create(AtomicRMWDef, mlir.Parts{
		Operands: []*mlir.Value{ptr, val},
		Props:    []mlir.Attribute{kind.Attr(b.Context()), ordering.Attr(b.Context())},
	}, options...).Result(0)
}

// Verify checks that the operation suits the type, and the ordering.
func (op *AtomicRMWOp) Verify() error {
	if op.Ordering() < Monotonic {
		return errors.New("needs an ordering of at least 'monotonic'")
	}
	t := op.Val().Type()
	switch op.BinOp() {
	case RMWXchg:
		return verifyAtomicType(op.Op(), t)
	case RMWFAdd, RMWFSub, RMWFMax, RMWFMin, RMWFMaximum, RMWFMinimum:
		if vector, ok := t.(*mlir.VectorType); ok && vector.Scalable() || !isFloat(mlir.ElemType(t)) {
			return fmt.Errorf("'%s' needs a float or a fixed vector of floats, not %s", op.BinOp(), t)
		}
	default:
		if t != mlir.I8 && t != mlir.I16 && t != mlir.I32 && t != mlir.I64 {
			return fmt.Errorf("'%s' needs an integer of 8, 16, 32 or 64 bits, not %s", op.BinOp(), t)
		}
	}
	return nil
}

// Verify checks the type and the two orderings.
func (op *CmpXchgOp) Verify() error {
	switch failure := op.FailureOrdering(); {
	case min(op.SuccessOrdering(), failure) < Monotonic:
		return errors.New("needs orderings of at least 'monotonic'")
	case failure == Release || failure == AcqRel:
		return fmt.Errorf("cannot have the failure ordering '%s'", failure)
	}
	return verifyAtomicType(op.Op(), op.Val().Type())
}

// Verify checks that the ordering orders something.
func (op *FenceOp) Verify() error {
	if op.Ordering() < Acquire {
		return errors.New("needs one of the orderings 'acquire', 'release', 'acq_rel' and 'seq_cst'")
	}
	return nil
}

func verifyAtomicType(op *mlir.Op, t mlir.Type) error {
	size := int64(mlir.BitWidth(t))
	if is[*PtrType](t) || is[*PPCFP128Type](t) {
		layout, _ := mlir.DataLayoutOf(op).Of(t)
		size = layout.Bits
	}
	if size < 8 || !isPowerOfTwo(size) {
		return fmt.Errorf("cannot access %s atomically: it needs an integer, float or pointer of 1, 2, 4, 8, ... bytes", mlir.Brief(t))
	}
	return nil
}

func isPowerOfTwo(n int64) bool { return bits.OnesCount64(uint64(n)) == 1 }
