package llvm

import (
	"math/big"

	"github.com/gomlir/gomlir/mlir"
)

// ViewOffset returns how many bytes the result lies after the base, if all indices are constant.
func (op *GEPOp) ViewOffset(dl *mlir.DataLayout) (int64, bool) {
	var total, step big.Int
	reached := op.ElemType()
	for i, index := range op.Indices() {
		if index.Value != nil {
			n, ok := mlir.ConstInt(index.Value)
			if !ok || !n.IsInt64() || n.Width() != mlir.BitWidth(index.Value.Type()) {
				return 0, false
			}
			index = GEPIndex{Const: n.Int64()}
		}
		record, inStruct := reached.(*StructType)
		if i > 0 {
			reached = indexedType(reached, index)
		}
		if index.Const == 0 {
			continue
		}
		if inStruct && i > 0 {
			offsets, ok := record.Offsets(dl)
			if !ok {
				return 0, false
			}
			step.SetInt64(offsets[index.Const])
		} else if elem, ok := dl.Of(reached); ok && !elem.Scalable {
			step.Mul(big.NewInt(index.Const), big.NewInt(elem.Stride()))
		} else {
			return 0, false
		}
		total.Add(&total, &step)
	}
	return total.Int64(), total.IsInt64()
}
