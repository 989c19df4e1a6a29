package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// The adjoint of reading one element is a tensor that is zero elsewhere. Adding all of that, for each element that a loop
// reads, would take quadratic time.

// addElementsInPlace has each sum with such tensors change only their elements, and reports whether there was one.
func addElementsInPlace(fn *mlir.Op) (changed bool) {
	b, sums := mlir.NewBuilder(fn.Context()), sparseSums{}
	for _, sum := range slices.Collect(mlir.All[*arith.AddFOp](fn)) {
		op := sum.Op()
		operation := opcode.Of(op)
		if !mlir.AnyTensor.Accepts(op.Result(0).Type()) || operation.Flags&opcode.NoSignedZeros == 0 {
			continue
		}
		whole, part := op.Operand(0), op.Operand(1)
		if isZero(whole) || sums.isSparse(whole) && !isZero(part) {
			whole, part = part, whole
		}
		switch {
		case isZero(part):
		case sums.isSparse(whole):
			sums[op.Result(0)] = op.Result(0).OnlyUse() != nil
			continue
		case sums.isSparse(part):
			b.StandAt(op)
			whole = addSparse(b, operation, whole, part)
		default:
			continue
		}
		op.Result(0).ReplaceUses(whole)
		op.Erase()
		changed = true
	}
	return changed
}

// sparseSums has the sums of sparse tensors that serve only one other op.
type sparseSums map[*mlir.Value]bool

// isSparse reports whether v is one element among zeros, or a sum of such.
func (sums sparseSums) isSparse(v *mlir.Value) bool {
	insert, ok := mlir.As[*tensor.InsertOp](v)
	if !ok {
		return sums[v]
	}
	return isZero(insert.Dest())
}

func isZero(v *mlir.Value) bool {
	x, isConstant := mlir.ConstFloat(v)
	return isConstant && x.IsZero()
}

func addSparse(b *mlir.Builder, add opcode.Operation, whole, sparse *mlir.Value) *mlir.Value {
	element, ok := mlir.As[*tensor.InsertOp](sparse)
	if !ok {
		return addSparse(b, add, addSparse(b, add, whole, sparse.Op().Operand(0)), sparse.Op().Operand(1))
	}
	var old *mlir.Value
	if last, ok := mlir.As[*tensor.InsertOp](whole); ok && slices.Equal(last.Indices(), element.Indices()) {
		whole, old = last.Dest(), last.Scalar()
	} else {
		old = tensor.Extract(b, whole, element.Indices()...)
	}
	return tensor.Insert(b, target{}.Compute(b, add, old.Type(), old, element.Scalar()), whole, element.Indices()...)
}
