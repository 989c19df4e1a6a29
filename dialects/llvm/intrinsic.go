package llvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Verify checks that the result is a pair of the operand's type.
func (op *SinCosOp) Verify() error {
	t := op.Val().Type()
	if pair, ok := op.Res().Type().(*StructType); !ok || !slices.Equal(pair.Elems(), []mlir.Type{t, t}) {
		return fmt.Errorf("the result must be a struct of two %s, not %s", t, op.Res().Type())
	}
	return nil
}

// Verify checks that there is a pointer for each lane.
func (op *MaskedGatherOp) Verify() error { return verifyLanePointers(op.Ptrs(), op.Res()) }

// Verify checks that there is a pointer for each lane.
func (op *MaskedScatterOp) Verify() error { return verifyLanePointers(op.Ptrs(), op.Value()) }

func verifyLanePointers(ptrs, lanes *mlir.Value) error {
	if want := ptrs.Context().WithElem(lanes.Type(), mlir.ElemType(ptrs.Type())); ptrs.Type() != want {
		return fmt.Errorf("'ptrs' must have a pointer for each lane, %s, not %s", want, ptrs.Type())
	}
	return nil
}

// Verify checks that the part can be in the whole.
func (op *VectorInsertOp) Verify() error { return verifySubvector(op.Srcvec(), op.Dstvec()) }

// Verify checks that the part can be in the whole.
func (op *VectorExtractOp) Verify() error { return verifySubvector(op.Res(), op.Srcvec()) }

func verifySubvector(partValue, wholeValue *mlir.Value) error {
	const maxBits = 1 << 17
	part, whole := partValue.Type().(*mlir.VectorType), wholeValue.Type().(*mlir.VectorType)
	for _, t := range []*mlir.VectorType{part, whole} {
		if width := int64(mlir.BitWidth(t.Elem())); width > 0 && t.NumElements() > maxBits/width {
			return fmt.Errorf("%s has more than %d bits", t, maxBits)
		}
	}
	if part.Scalable() && !whole.Scalable() {
		return fmt.Errorf("the scalable %s cannot be a part of the fixed %s", part, whole)
	}
	return nil
}

// Verify checks that the result is twice as long as each operand.
func (op *Interleave2Op) Verify() error {
	half := op.Vec1().Type().(*mlir.VectorType)
	want := op.Op().Context().ScalableVectorType([]int64{2 * half.NumElements()}, half.ScalableDims(), half.Elem())
	if op.Res().Type() != want {
		return fmt.Errorf("the result must have the lanes of both operands, %s, not %s", want, op.Res().Type())
	}
	return nil
}
