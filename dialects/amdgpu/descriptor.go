package amdgpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// A DMADescriptor is a [MakeDMADescriptorOp] or a [MakeGatherDMADescriptorOp].
type DMADescriptor interface {
	mlir.OpLike
	Base() *mlir.Value
	WorkgroupMask() *mlir.Value
	EarlyTimeout() *mlir.Value
	PadAmount() *mlir.Value
	PadInterval() *mlir.Value
	AtomicBarrierAddress() *mlir.Value
	AtomicBarrierIndices() []*mlir.Value
	GlobalIncrement() *mlir.Value
	LDSIncrement() *mlir.Value
	IterationCount() *mlir.Value
}

// DMAShape returns the sizes and strides of a transfer's tensor, and the sizes of its tile.
func DMAShape(op DMADescriptor) (sizes, strides, tile shaped.Indices) {
	list := func(i int) shaped.Indices { return shaped.Join(descriptorList(op.Op(), i)) }
	return list(0), list(1), list(2)
}

// descriptorList returns the two halves of list i: the sizes, the strides or the tile.
func descriptorList(op *mlir.Op, i int) (static []int64, dynamic []*mlir.Value) {
	return mlir.IntsValue(op.PropAt(i)), op.OperandGroup(firstListField(op) + i)
}

func firstListField(op *mlir.Op) int { return len(op.Def().Operands) - len(descriptorOperands) }

// Verify checks that the lists agree, and that the options are whole.
func (op *MakeDMADescriptorOp) Verify() error { return verifyDescriptor(op, 5) }

// Verify checks what [MakeDMADescriptorOp.Verify] does, and the type of the indices.
func (op *MakeGatherDMADescriptorOp) Verify() error {
	if base, ok := op.Base().Type().(*TDMGatherBaseType); ok && base.IndexType() != mlir.ElemType(op.Indices().Type()) {
		return fmt.Errorf("needs indices of %s, as its base says", base.IndexType())
	}
	return verifyDescriptor(op, 2)
}

func verifyDescriptor(op DMADescriptor, maxRank int) error {
	for i := range descriptorProps {
		static, dynamic := descriptorList(op.Op(), i)
		if places := len(slices.DeleteFunc(slices.Clone(static), func(n int64) bool { return n != mlir.Dynamic })); places != len(dynamic) {
			return fmt.Errorf("has %d values for the %d dynamic entries of '%s'", len(dynamic), places, descriptorProps[i].Name)
		}
	}
	sizes, _, tile := DMAShape(op)
	strides, _ := descriptorList(op.Op(), 1)
	switch rank := len(sizes); {
	case len(strides) == 0 || strides[len(strides)-1] != 1:
		return errors.New("needs a last stride of 1")
	case rank > maxRank:
		return fmt.Errorf("can have at most %d dimensions", maxRank)
	case len(strides) != rank || len(tile) != rank:
		return errors.New("needs as many strides and tile sizes as sizes")
	case op.AtomicBarrierAddress() != nil && !isShared(op.AtomicBarrierAddress()):
		return errors.New("needs its barrier in shared memory")
	case op.EarlyTimeout() != nil && op.WorkgroupMask() == nil:
		return errors.New("can time out early only with a workgroup mask")
	case (op.PadAmount() == nil) != (op.PadInterval() == nil):
		return errors.New("needs both the amount and the interval of padding")
	case (op.GlobalIncrement() == nil) != (op.LDSIncrement() == nil) || (op.GlobalIncrement() == nil) != (op.IterationCount() == nil):
		return errors.New("needs both increments and the count to iterate")
	}
	if base, ok := op.Base().Type().(*TDMBaseType); ok {
		return verifyTransferable(base.ElementType())
	}
	return nil
}

// Fold makes static the sizes and strides that are positive constants.
func (op *MakeDMADescriptorOp) Fold([]mlir.Attribute) mlir.FoldResult { return foldDescriptor(op.Op()) }

// Fold makes static the sizes and strides that are positive constants.
func (op *MakeGatherDMADescriptorOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return foldDescriptor(op.Op())
}

func foldDescriptor(op *mlir.Op) (result mlir.FoldResult) {
	for i := range descriptorProps {
		static, dynamic := descriptorList(op, i)
		static, total := slices.Clone(static), len(dynamic)
		var kept []*mlir.Value
		for at := range static {
			if static[at] != mlir.Dynamic {
				continue
			}
			if n, ok := mlir.ConstInt(dynamic[0]); ok && n.Int64() > 0 {
				static[at] = n.Int64()
			} else {
				kept = append(kept, dynamic[0])
			}
			dynamic = dynamic[1:]
		}
		if len(kept) < total {
			op.SetPropAt(i, op.Context().IntsAttr(mlir.I64, static...))
			op.SetOperandGroup(firstListField(op)+i, kept...)
			result = mlir.InPlace
		}
	}
	return result
}
