package vector

import (
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// readsMask says that an op in vector.mask reads the mask, which is none of its operands. That keeps it from
// being merged with an equal op outside.
func readsMask(op *mlir.Op) []mlir.Effect {
	if mask := MaskOf(op); mask != nil {
		return []mlir.Effect{{Kind: mlir.Reads, Value: mask}}
	}
	return nil
}

// Effects says that the op depends on the vector.mask around it, if any.
func (op *ReductionOp) Effects() []mlir.Effect { return readsMask(op.Op()) }

// Effects says that the op depends on the vector.mask around it, if any.
func (op *MultiReductionOp) Effects() []mlir.Effect { return readsMask(op.Op()) }

// Effects says that the op depends on the vector.mask around it, if any.
func (op *ContractOp) Effects() []mlir.Effect { return readsMask(op.Op()) }

// Effects says that the op depends on the vector.mask around it, if any.
func (op *OuterProductOp) Effects() []mlir.Effect { return readsMask(op.Op()) }

// Effects says that a memref is read. A tensor is a value.
func (op *TransferReadOp) Effects() []mlir.Effect { return transferEffects(op, mlir.Reads) }

// Effects says that a memref is written. A tensor is a value.
func (op *TransferWriteOp) Effects() []mlir.Effect { return transferEffects(op, mlir.Writes) }

func transferEffects(op Transfer, kind mlir.EffectKind) []mlir.Effect {
	if mlir.AnyTensor.Accepts(op.Base().Type()) {
		return readsMask(op.Op())
	}
	return []mlir.Effect{{Kind: kind, Value: op.Base()}}
}

// Speculatable reports whether a tensor is read, at lanes that are known to be in bounds or are checked.
func (op *TransferReadOp) Speculatable() bool { return staysInTensor(op, op.Vector()) }

// Speculatable reports whether a tensor is written, at lanes that are known to be in bounds or are checked.
func (op *TransferWriteOp) Speculatable() bool { return staysInTensor(op, op.ValueToStore()) }

func staysInTensor(op Transfer, vector *mlir.Value) bool {
	base := op.Base()
	if !mlir.AnyTensor.Accepts(base.Type()) || op.Mask() != nil || typeOf(vector).Scalable() {
		return false
	}
	if !shapeop.InBounds(base, op.Indices()) {
		return false
	}
	for i, e := range op.PermutationMap().Map().Results {
		if dim, ok := e.AsDim(); ok && op.InBounds()[i] {
			start := mlir.IntValue(mlir.ConstantOf(op.Indices()[dim]))
			if shaped.ShapeOf(vector)[i] > shapeop.TypeOf(base).Shape()[dim]-start {
				return false
			}
		}
	}
	return true
}

// Speculatable reports whether the sizes are known not to be poison.
func (op *CreateMaskOp) Speculatable() bool { return certain.NotPoison(op.Sizes()...) }
