package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// reloadAddress loads a pointer by itself that the program takes from a vector of floats.
// An optimiser loads a whole struct that way, if one of its fields is a float that is spread over a vector.
func (t *target) reloadAddress(b *mlir.Builder, op *mlir.Op) {
	if op.Def() != llvm.IntToPtrDef || op.Operand(0).Type() != mlir.I64 || op.Result(0).Type() != t.ptr {
		return
	}
	load, offset := t.loadBehind(op.Operand(0))
	if load != nil && autodiff.KindOf(load.Result(0).Type()) == autodiff.Real && !isOrdered(load) {
		b.Point = mlir.After(load)
		replace(op, llvm.Load(b, t.ptr, offsetBy(b, load.Operand(0), i64(b, offset)), llvm.Align(1)))
	}
}

// loadBehind returns the load of which v is some of the bytes, and where those start. It returns nil if it finds none.
func (t *target) loadBehind(v *mlir.Value) (load *mlir.Op, offset int64) {
	for op := v.Op(); op != nil; op = op.Operand(0).Op() {
		var lane int64
		switch op.Def() {
		case llvm.LoadDef:
			return op, offset
		case llvm.BitcastDef:
			continue
		case llvm.ExtractElementDef:
			index, constant := mlir.ConstInt(op.Operand(1))
			if !constant {
				return nil, 0
			}
			lane = index.Int64()
		case llvm.ShuffleVectorDef:
			mask := (*llvm.ShuffleVectorOp)(op).Mask()
			for i, from := range mask {
				if from != mask[0]+int64(i) || from >= laneCount(op.Operand(0).Type()) {
					return nil, 0
				}
			}
			lane = mask[0]
		default:
			return nil, 0
		}
		vector := op.Operand(0).Type()
		if !isFixedVector(vector) || lane < 0 || lane >= laneCount(vector) || mlir.BitWidth(mlir.ElemType(vector))%32 != 0 {
			return nil, 0
		}
		offset += lane * t.sizeOf(mlir.ElemType(vector))
	}
	return nil, 0
}
